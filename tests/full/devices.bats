#!/usr/bin/env bats
# A booted arm64 system, reached through dropbear, OpenSSH's server and adbd; see tests/lab/.
# shellcheck disable=SC2154,SC2016 # bats sets output; some text expands on the device.
load ../common
load ../device
load ../manual
load ../real-models

setup_file() {
  needs_docker
  provide_base
  local shared=$BATS_FILE_TMPDIR image
  cd "$shared" || return
  for key in key host_key; do ssh-keygen -q -t ed25519 -N '' -f $key; done
  image=$(docker build --quiet --label org.envgen=1 --build-arg ENVGEN_MIRROR "$ROOT/tests/lab")
  LAB=$(docker run --detach --rm --init --network none -v "$shared:/shared" "$image")

  # The board is known only to the user's own configuration, which ssh would read from the real home.
  cat >config <<CONFIG
Host openssh stranger
  Port 23
Host *
  User root
  ProxyCommand docker exec -i $LAB nc -q 0 127.0.0.1 %p
  IdentityFile $shared/key
  UserKnownHostsFile $shared/known_hosts
  StrictHostKeyChecking yes
CONFIG
  mkdir bin
  printf '#!/bin/sh\nexec %s -F %s "$@"\n' "$(command -v ssh)" "$shared/config" >bin/ssh
  chmod +x bin/ssh
  export LAB PATH=$shared/bin:$PATH ADB_SERVER_SOCKET=localfilesystem:$shared/adb
  for host in dropbear openssh; do eventually up ssh -oStrictHostKeyChecking=accept-new $host echo up; done
}

teardown_file() {
  docker kill "$LAB"
}

ADB=adb://127.0.0.1:6555
TARGETS="ssh://dropbear ssh://root@openssh:23 $ADB"

adb_answers() {
  adb connect "${ADB#adb://}" >/dev/null
  adb -s "${ADB#adb://}" shell echo up </dev/null
}

all_are_up() {
  for host in dropbear openssh; do eventually up ssh -n $host echo up; done
  eventually up adb_answers
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  all_are_up
  there 'for place in /mnt/card /var/tmp /tmp /root; do while umount $place; do :; done; done 2>/dev/null
    rm -rf /var/tmp/* /tmp/* /root/envgen-0'
  device_artifact aarch64-linux-gnu-gcc cortex-a53
}

# Through a server that the test does not kill.
there() {
  if [ "${ON-}" = ssh://dropbear ]; then ssh -n openssh "$1"; else ssh -n dropbear "$1"; fi
}

kill_server() {
  case $ON in
    *dropbear*) there 'killall -9 dropbear' ;;
    *openssh*) there 'killall -9 sshd sshd-session' ;;
    *) there 'killall -9 adbd' ;;
  esac
}

@test "a model goes from the running board to a timed runtime, over ssh and adb" {
  provide_models
  envgen init cam.yaml --on ssh://dropbear --model "$MODELS/text-detector.onnx"
  same "$(shown '.profile.board | "\(.cpu) \(."page-size")"' cam.yaml)" 'cortex-a53 4096'
  contains "$(there 'uname -r')" "$(shown .profile.board.kernel cam.yaml)"
  run -1 grep -E 'passwd|key' <(tar -tf cam.rootfs.tar | grep -v '\.so')
  envgen build cam.yaml
  for ON in ssh://dropbear $ADB; do
    run -0 envgen test dist/cam.tar.gz --on "$ON" --summary s.json
    echo "# ${output//$'\n'/$'\n'# }" >&3
    contains "$output" "Times on $ON (under QEMU, so not a board's speed)"
    same "$(jq -c '.profiles[] | [.device.machine, .checks.timing, [.timings[].threads]]' s.json)" '["qemu","passed",[1,2,1,2]]'
  done
  run -1 grep Sending <<<"$output"

  there 'rm -r /var/tmp/envgen-0; mv /lib/aarch64-linux-gnu/libstdc++.so.6 /libstdc++'
  run envgen test dist/cam.tar.gz --on ssh://dropbear
  there 'mv /libstdc++ /lib/aarch64-linux-gnu/libstdc++.so.6'
  same "$status" 1
  contains "$output" 'needs libstdc++.so.6'
  empty "$(there 'find / -xdev -name "envgen-*"')"
}

# debian_on_board SUITE: unpacks a system with dpkg there, as /tmp/SUITE.
# shellcheck disable=SC2029 # The suite is named here.
debian_on_board() {
  printf '%s\n' 'extends: cortex-a53' "rootfs: {debian: {suite: $1, packages: [busybox, dpkg, libc-bin]}}" >"$1-board.yaml"
  printf '%s\n' "board: $1-board.yaml" 'stack: {cpuinfo: {}}' >"$1.yaml"
  envgen lock "$1.yaml"
  envgen "$1.yaml" | docker build --quiet --target rootfs - >image
  copy_out "$(cat image)" envgen/work/out/rootfs/rootfs.tar
  ssh dropbear "mkdir /tmp/$1 && cd /tmp/$1 && tar -x && mkdir -p dev proc && mount -o bind /dev dev && mount -t proc proc proc &&
    chroot . /usr/bin/busybox --install -s /usr/bin" <rootfs.tar
  sed -n '/^      debs-rootfs:/,/^      [a-z]/s/^        - //p' "$1.lock" | awk '{
    print "Package: " $1 "\nArchitecture: " $2 "\nVersion: " $3
    print "Status: install ok installed\nMaintainer: none\nDescription: unpacked\n" }' |
    ssh dropbear "cat >/tmp/$1/var/lib/dpkg/status"
}

@test "the board's own dpkg installs, upgrades and removes the .deb, and an older system's refuses it" {
  cp -R "$FIXTURES"/{calculator.yaml,recipes} .
  for version in 1 2; do
    envgen build calculator.yaml --set outputs=deb --set package.version=$version \
      --set "stack.calculator.before='mkdir \$PREFIX/share && touch \$PREFIX/share/only-$version'"
    mv dist/calculator.deb $version.deb
  done
  for suite in trixie bookworm; do
    debian_on_board $suite
    # shellcheck disable=SC2029 # The suite is named here.
    tar -c ./?.deb | ssh dropbear "tar -x -C /tmp/$suite"
  done

  there 'chroot /tmp/trixie dpkg --install 1.deb'
  contains "$(there 'chroot /tmp/trixie /opt/calculator/bin/selftest')" '3 passed, 0 failed'
  there 'chroot /tmp/trixie sh -ec "dpkg --install 2.deb; dpkg --verify calculator; /opt/calculator/bin/selftest"'
  same "$(there 'cd /tmp/trixie/opt/calculator/share && echo only-*')" only-2
  there 'chroot /tmp/trixie dpkg --remove calculator'
  empty "$(there 'find /tmp/trixie -xdev -name "*calculator*"')"

  run -1 there 'chroot /tmp/bookworm dpkg --install 1.deb'
  contains "$output" 'calculator depends on libc6 (>= 2.38); however'
  there 'umount /tmp/*/dev /tmp/*/proc'
}

@test "a test writes in its own folder alone, and run passes the streams and the status on" {
  for ON in $TARGETS; do
    there 'rm -rf /var/tmp/*; touch /before; sleep 1'
    envgen test app.tar.gz --on "$ON"
    empty "$(there 'find / -xdev -newer /before ! -path "/var/tmp*"')"
    keeps_odd_names /tmp
    rm -rf ./a\ b*
    device_artifact aarch64-linux-gnu-gcc cortex-a53
  done
}

@test "the manual's example passes" {
  eventually up ssh -oStrictHostKeyChecking=accept-new camera echo up
  follow docs/software.md your-software-and-models
  follow docs/checking.md test-and-time-on-the-board
}

@test "probe describes the board, and keeps its libraries" {
  run -0 envgen probe --on $ADB board.tar
  contains "$output" 'cpu: cortex-a53'
  envgen audit app --rootfs board.tar
}

@test "an unknown or changed host key stops the test" {
  run -3 envgen test app.tar.gz --on ssh://stranger
  contains "$output" 'Host key verification failed'
  contains "$output" 'cannot reach ssh://stranger'
  run -3 envgen test app.tar.gz --on adb://absent
  contains "$output" 'cannot reach adb://absent'
}

@test "a hung case and an interruption leave nothing running" {
  for ON in $TARGETS; do
    stops_a_hung_case
    leaves_nothing_after_an_interruption
  done
}

@test "a server that dies in mid-run ends the test, or the program, and all that they started" {
  with_sleeper
  for ON in $TARGETS; do
    for command in 'test app.tar.gz' 'run app.tar.gz sleeper'; do
      # shellcheck disable=SC2086 # Words.
      in_background $command --on "$ON"
      eventually 2 sleepers
      kill_server
      ends_with 3 "lost the connection to $ON"
      eventually 0 sleepers
      all_are_up
    done
  done
}

@test "a server that dies in mid-transfer ends the test, and the next one sends only the rest" {
  head -c 8M /dev/urandom >app/lib/weights
  pack app
  for ON in $TARGETS; do
    there 'rm -rf /var/tmp/*'
    in_background test app.tar.gz --on "$ON"
    there 'until [ -s /var/tmp/envgen-0/app/lib/weights ]; do :; done; killall -STOP tar'
    kill_server
    ends_with 3 "lost the connection to $ON"
    eventually none there 'pidof tar || echo none'
    all_are_up
    run -0 envgen test app.tar.gz --on "$ON"
    contains "$output" 'Sending 4 files'
  done
}

@test "a full disk, one that runs nothing and a read-only home are passed over, for a FAT card" {
  there 'mount -t tmpfs -o size=64k full /var/tmp; mount -t tmpfs -o noexec inert /tmp
    mount --bind /root /root; mount -o remount,ro,bind /root'
  for ON in $TARGETS; do
    run -3 envgen test app.tar.gz --on "$ON"
    contains "$output" '/var/tmp has 64 kB free'
    contains "$output" '/tmp does not let programs run'
    [ "$ON" = $ADB ] || contains "$output" '/root cannot be written'
    empty "$(there 'find /tmp /var/tmp /root -name "envgen-*"')"
  done
  there 'mount -t vfat /dev/vda /mnt/card'
  for ON in $TARGETS; do
    there 'rm -rf /mnt/card/*'
    run -0 envgen test app.tar.gz --on "$ON"
    contains "$output" 'to /mnt/card/envgen-0/app'
    run -0 envgen test app.tar.gz --on "$ON"
    run -1 grep Sending <<<"$output"
  done
}

@test "a disk that fills during the transfer is named" {
  there 'mount -t tmpfs -o nr_inodes=8 small /var/tmp'
  for ON in $TARGETS; do
    run -3 envgen test app.tar.gz --on "$ON/var/tmp"
    contains "$output" 'No space left on device'
    there 'rm -rf /var/tmp/*'
  done
}

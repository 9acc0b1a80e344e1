#!/usr/bin/env bats
# Firmware as it is downloaded: disk and flash images, bare or compressed.
# shellcheck disable=SC2154 # bats sets output and stderr.
load common
load audit
load firmware

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  export XDG_CACHE_HOME=$PWD/cache
  image_tools
  board a64
  mkdir board/{dev,usr}
  ln -s /lib board/usr/lib
  echo 'PRETTY_NAME="Boardly 1"' >board/etc/os-release
}

# ordinary ARGUMENT...: envgen, as a user who is not root.
ordinary() {
  [ "$(id -u)" = 0 ] || { envgen "$@" && return; } || return
  unshare --user --map-user=1000 --map-group=1000 "$ENVGEN" "$@"
}

# judged ROOTFS: what probe and audit print, with the path left out.
judged() {
  ordinary probe "$1" --json | jq -c 'del(.. | .path? | strings)'
  ordinary audit app --rootfs "$1" || echo "status $?"
}

@test "each form of one root filesystem gives the same probe and audit, to an ordinary user" {
  library board/lib/libboard.so.1 'int here(void) { return 0; }'
  mv board/lib/libboard.so.1{,.2} && ln -s /usr/lib/libboard.so.1.2 board/lib/libboard.so.1
  library newer/libboard.so.1 'int here(void) { return 0; } int absent(void) { return 0; }'
  program 'int main(void) { return here() + absent(); }' newer/libboard.so.1
  every_form
  run -0 judged board
  expected=$output
  contains "$expected" absent
  contains "$expected" 'status 1'
  for form in "${FORMS[@]}"; do
    run -0 judged "$form"
    same "$form: $output" "$form: $expected"
  done
}

@test "of two equal slots the first is taken; where they differ, one must be chosen" {
  ext a.ext4 && ext b.ext4 board -L spare
  disk equal.img gpt a.ext4 b.ext4
  for _ in unpacked kept; do
    run -0 --separate-stderr envgen probe equal.img
    same "$stderr" 'equal.img has 2 equal root filesystems; taking 1, a (ext4)'
  done

  cp -a board other && rm other/lib/libm.so.6 b.ext4 && ext b.ext4 other -L spare
  disk two.img gpt a.ext4 b.ext4
  program 'double cos(double); int main(int n) { return cos(n); }' -lm
  refused $'2 root filesystems that differ' probe two.img
  contains "$stderr" $'\n  1, a (ext4)\n  2, b, spare (ext4)'
  envgen audit app --rootfs two.img --partition 1
  for name in 2 b spare; do
    run -1 envgen audit app --rootfs two.img --partition $name
    contains "$output" libm.so.6
  done
  refused 'has no root filesystem called 3' probe two.img --partition 3
  refused 'board is no disk image' probe board --partition 1

  envgen init p.yaml --rootfs two.img --partition b --cpu cortex-a53
  same "$(shown '.profile.board.rootfs.partition' p.yaml)" b
  printf '%s\n' 'cpu: cortex-a53' 'rootfs: {path: two.img, partition: 2}' >b.yaml
  run -1 envgen audit app --board b.yaml
  envgen audit app --board b.yaml --set board.rootfs.partition=a
}

@test "a build gets from an image the files that it gets from the folder, without their secrets" {
  echo 'root:secret-marker' >board/etc/shadow
  mksquashfs board root.squashfs -quiet -no-progress
  for rootfs in board root.squashfs; do
    envgen dockerfile quick --set "board.rootfs={path: $rootfs}" -o "from-$rootfs"
  done
  diff -r --no-dereference from-board from-root.squashfs
  run -1 grep -r secret-marker from-root.squashfs
  run -0 envgen scripts quick --set 'board.rootfs={path: root.squashfs}' -o scripts
  contains "$output" "source=$(echo "$PWD"/cache/envgen/firmware/*/files),target=/inputs/rootfs"
}

@test "an image is unpacked once, for its owner alone, until it changes or the cache is pruned" {
  chmod 4755 board/lib/libm.so.6
  mksquashfs board root.squashfs -quiet -no-progress -action 'chmod(0)@name(etc)'
  envgen probe root.squashfs
  same "$(stat -c %a cache/envgen/firmware/* cache/envgen/firmware/*/files/{etc,lib/libm.so.6} | xargs)" '700 700 755'
  PATH=/nowhere "$ENVGEN" probe root.squashfs

  rm board/lib/libc.so.6 board/lib/ld-*
  mksquashfs board root.squashfs -quiet -no-progress -noappend
  run -3 env PATH=/nowhere "$ENVGEN" probe root.squashfs
  contains "$output" "root.squashfs needs unsquashfs to be unpacked; run 'apt install squashfs-tools'"
  refused 'no readable C library' probe root.squashfs
  same "$(find cache/envgen/firmware -name libm.so.6 | wc -l)" 1

  # With no engine to find, pruning touches only this cache.
  run -0 --separate-stderr env PATH=/nowhere "$ENVGEN" cache --json
  (($(jq .other.size <<<"$output") > $(stat -c %s board/lib/libm.so.6)))
  PATH=/nowhere "$ENVGEN" cache prune --max-size 0
  silent find cache/envgen/firmware -mindepth 1
}

@test "an image that is cut short is refused, in every form that can show it, and leaves nothing" {
  every_form
  for form in root.{ext4,squashfs,squashfs.bz2,erofs,ubifs,simg} ubifs.ubi mbr.img{,.gz,.xz} 'my 卡.wic'{,.zst} disk.zip; do
    head -c $(($(stat -c %s "$form") / 4)) "$form" >short
    echo "$form"
    refused 'cut short' probe short
  done
  silent find cache -type f
}

@test "an encrypted, unknown or vast image gets a message that says what was found" {
  mkfs.vfat -n BOOT -C boot.vfat 2048
  { printf 'LUKS\xba\xbe\0\1' && head -c 1M /dev/zero; } >secret.luks
  disk locked.img gpt boot.vfat secret.luks
  refused 'it is encrypted' probe locked.img
  contains "$stderr" $'\n  1, boot, BOOT (vfat)\n  2, secret (crypto_LUKS)'
  zip -q -P password locked.zip boot.vfat
  refused 'locked.zip is encrypted' probe locked.zip
  refused $'It holds:\n  BOOT (vfat)' probe boot.vfat
  seq 1000 | xz >numbers.xz
  refused $'It holds:\n  unknown' probe numbers.xz

  ext vast.ext4 && truncate -s 257G vast.ext4
  refused 'over the limit of 256 GiB' probe vast.ext4
  cp boot.vfat nested
  for _ in {1..10}; do zip -qm0 nested.zip nested && mv nested.zip nested; done
  refused 'over the limit of 8 levels' probe nested
}

@test "an image that would fill the disk is refused" {
  ext root.ext4 && gzip -1 root.ext4 && mkdir cache
  unshare --map-root-user --mount true || skip 'no user namespaces'
  # This one would fit, but only in the disk's last 64 MiB.
  head -c 100M <(yes) >board/large && mksquashfs board root.squashfs -quiet -no-progress -comp lz4
  for pair in 32m:root.ext4.gz 120m:root.squashfs; do
    # shellcheck disable=SC2016 # The inner shell expands it.
    run -3 unshare --map-root-user --mount sh -c 'mount -t tmpfs -o "size=${1%:*}" none cache && "$0" probe "${1#*:}"' "$ENVGEN" $pair
    contains "$output" 'No space left on device; set XDG_CACHE_HOME'
  done
}

@test "an ext4 keeps its small files, holes and hard links, and no name leads out of the cache" {
  truncate -s 200M board/sparse && ln board/sparse board/same
  ln -s "$(printf 'long/%.0s' {1..20})" board/long
  touch board/aaaaaaaaaaaaaaaaaaaa
  ext root.ext4 board -O inline_data,^metadata_csum -I 256
  envgen probe root.ext4
  diff -r --no-dereference -x lost+found board cache/envgen/firmware/*/files
  (($(du -sm cache | cut -f1) < 20))
  LC_ALL=C sed 's,aaaaaaaaaaaaaaaaaaaa,../../../../../../ab,' root.ext4 >escaping.ext4
  refused 'a name is empty, repeated or has a slash' probe escaping.ext4
  silent find . -name ab
}

@test "a damaged data partition is named, and does not keep the root from being chosen" {
  ext root.ext4 && mkdir var && ext data.ext4 var
  disk card.img dos root.ext4 data.ext4
  truncate -s -4M card.img
  refused 'has a part, 2 (ext4), that is cut short' probe card.img
  envgen probe card.img --partition 1
}

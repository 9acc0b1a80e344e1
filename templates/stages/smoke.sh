# shellcheck shell=sh
# Unpacks the tarball into the board's root filesystem and runs its selftest there, under QEMU as
# the board's CPU. Only then do the results appear, in $WORK/dist.

still_valid() {
  cmp -s "$WORK/dist/$ARTIFACT.tar.gz" "$WORK/out/package/$ARTIFACT.tar.gz" &&
    [ -f "$WORK/dist/$ARTIFACT.report.json" ]
}

# A chroot, because `qemu -L` falls back to this machine's files for those that the board lacks.
# chroot(1) cannot choose the working folder, and containers forbid unshare(1) even to root.
write_emulator() {
  [ "$(id -u)" -eq 0 ] || as_root='unshare --map-root-user'
  cat >emulator <<EOF
#!/bin/sh
ulimit -c 0
exec timeout --foreground -k 5 300 ${as_root-} python3 -I -c 'import os, sys
os.chroot(sys.argv[1]); os.chdir(sys.argv[2]); os.execve("/.qemu", sys.argv[3:], {})' \\
  '$BUILD/root' "/opt/\$ARTIFACT" qemu -cpu '$QEMU_CPU' "\$@"
EOF
  chmod +x emulator
}

main() {
  merge rootfs root
  mkdir -p root/opt root/tmp
  tar -xf "$WORK/out/package/$ARTIFACT.tar.gz" -C root/opt --no-same-owner
  cp "$WORK/out/qemu/qemu" root/.qemu
  write_emulator

  status=0
  SELFTEST_EMULATOR=$BUILD/emulator sh "root/opt/$ARTIFACT/bin/selftest" >results || status=$?
  cat results
  [ "$status" -eq 0 ] || fail "the smoke test failed as a $QEMU_CPU"

  merge package dist
  python3 "$SCRIPTS/stages/report.py" "dist/$ARTIFACT.tar.gz.sha256" <results >"dist/$ARTIFACT.report.json"
  mv dist "$WORK/dist"
  echo "$WORK/dist/$ARTIFACT.tar.gz"
}

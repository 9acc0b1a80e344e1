# The emulated board: its root filesystem, and QEMU as its CPU.
uses systems/enter.py

ROOT=$BUILD/root

# save_board FOLDER: gathers it there, from the steps rootfs and qemu, and QEMU_OPTIONS.
save_board() {
  mkdir -p "$1"
  cp -R "$WORK/out/rootfs/rootfs.tar" "$WORK"/out/qemu/qemu* "$1"
  echo "$QEMU_OPTIONS" >"$1/qemu-options"
}

# unpack_board FOLDER: fills $ROOT from what save_board left in FOLDER, and writes
# $BUILD/emulator, which runs a program there. Files to run go under $ROOT/.envgen, since any usual
# folder can be a link that leads out of $ROOT.
unpack_board() {
  mkdir -p "$ROOT"
  tar -xf "$1/rootfs.tar" -C "$ROOT" --no-same-owner
  rm -rf "${ROOT:?}/tmp" "$ROOT/.envgen" "$ROOT/.qemu" "$ROOT/.qemu-libraries" "${ROOT:?}/sys" "$ROOT/proc"
  mkdir "$ROOT/tmp" "$ROOT/.envgen" "$ROOT/proc"
  # To choose its kernels, a runtime asks here about the cores. QEMU makes up the first file, except on x86-64.
  printf 'processor\t: 0\napicid\t\t: 0\n' >"$ROOT/proc/cpuinfo"
  mkdir -p "$ROOT/sys/devices/system/cpu"
  for list in kernel_max online possible present; do echo 0 >"$ROOT/sys/devices/system/cpu/$list"; done
  # Not every engine lets a device be made, and a plain file serves to throw output away.
  [ ! -L "$ROOT/dev" ] || rm "$ROOT/dev"
  install -D -m 666 /dev/null "$ROOT/dev/null"
  cp "$1/qemu" "$ROOT/.qemu"
  [ ! -d "$1/qemu-libraries" ] || cp -RL "$1/qemu-libraries" "$ROOT/.qemu-libraries"
  cp "$SCRIPTS/systems/enter.py" "$BUILD"
  # Some releases of podman and buildah do not let even root call chroot.
  chroot / true 2>/dev/null || map_root='unshare --map-root-user'
  ${map_root-} true ||
    fail "the emulated board needs chroot or a user namespace; give the engine --cap-add SYS_CHROOT"
  cat >"$BUILD/emulator" <<EOF
#!/bin/sh
ulimit -c 0
exec timeout --foreground -k 5 "\${SELFTEST_SECONDS:-300}" ${map_root-} python3 -I $BUILD/enter.py $ROOT $(cat "$1/qemu-options") "\$@"
EOF
  chmod +x "$BUILD/emulator"
}

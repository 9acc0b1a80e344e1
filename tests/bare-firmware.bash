# Firmware as a vendor ships it: a C library and BusyBox, with no headers and no libstdc++.
load "$ROOT/tests/firmware"

# debian_files FOLDER CPU SUITE PACKAGES [LINE]: unpacks those packages there, without any headers.
debian_files() {
  printf '%s\n' "cpu: $2" "rootfs: {debian: {suite: $3, packages: [$4]}}" "${5-}" >packages.yaml
  envgen sysroot packages.yaml -o "$1" >/dev/null
  rm -rf "${1:?}"/usr/{include,share,lib/gcc}
  find "$1" \( -name '*.[ao]' -o -name 'libstdc++*' \) -delete
}

# glibc_2_17 FOLDER: for AArch64, from conda-forge's sysroot.
glibc_2_17() {
  command -v micromamba >/dev/null || skip 'no micromamba'
  micromamba create --yes --quiet --prefix "$PWD/conda" --channel conda-forge sysroot_linux-aarch64=2.17
  debian_files busybox cortex-a53 trixie busybox-static
  install -D busybox/usr/bin/busybox "$1/bin/busybox"
  ln -s busybox "$1/bin/sh"
  mkdir "$1/lib64" && ln -s lib64 "$1/lib"
  cp -a conda/aarch64-conda-linux-gnu/sysroot/lib64/{ld-*,lib{c,dl,m,pthread,rt}{-2.17.so,.so.?}} "$1/lib64"
}

# card FOLDER: makes FOLDER.img.xz, a disk with a boot partition and those files.
card() {
  PATH=$PATH:/usr/sbin
  rm -f boot.vfat
  mkfs.vfat -C boot.vfat 2048 >/dev/null
  mke2fs -q -t ext4 -d "$1" "$1.ext4" 64M >/dev/null
  disk "$1.img" dos boot.vfat "$1.ext4"
  xz -0 "$1.img"
}

#!/bin/sh
# Installs, on Debian or Ubuntu, what is missing of each GROUP that packages_of knows.
# usage: tools/deps.sh GROUP...
set -eu

packages_of() {
  case $1 in
    build)
      echo gcc libc6-dev pkg-config
      echo libarchive-dev libblkid-dev libcurl4-openssl-dev libelf-dev libext2fs-dev libglib2.0-dev libjansson-dev
      echo libiberty-dev libssl-dev libyaml-dev
      echo llvm-runtime # for libLLVM, whose own package has a version in its name
      ;;
    engine)
      echo mmdebstrap debian-archive-keyring ca-certificates
      docker info >/dev/null 2>&1 || echo buildah uidmap
      ;;
    package) echo dpkg-dev scdoc ;;
    test)
      echo bats buildah uidmap busybox cmake g++ gnupg jq ninja-build perl procps python3 shellcheck
      echo gcc-aarch64-linux-gnu gcc-arm-linux-gnueabi gcc-arm-linux-gnueabihf
      echo libc6-dev-arm64-cross libc6-dev-armel-cross libc6-dev-armhf-cross
      echo cpio gcc-mingw-w64-x86-64-posix lld
      echo gdb git openssl patchelf python3-venv qemu-user-static strace xz-utils zip
      echo android-sdk-libsparse-utils dosfstools e2fsprogs erofs-utils fdisk mtd-utils squashfs-tools
      echo bzip2 zstd
      echo bash-completion libxml2-utils man-db zsh
      ;;
    full) echo adb gdb-multiarch libfaketime lintian openssh-client wine wine64 ;;
    lint) echo clang-format clang-tidy g++ libopenblas-dev libprotobuf-dev opencl-c-headers protobuf-compiler python3-venv shellcheck ;;
  esac
}

missing=
for package in $(for group; do packages_of "$group"; done); do
  dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
    missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing with apt:$missing" >&2
sudo=
[ "$(id -u)" -eq 0 ] || sudo=sudo
# One unreachable third-party archive must not stop this; the install fails if it matters.
$sudo apt-get update -qq || true
# shellcheck disable=SC2086 # A list of names.
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
  -o Dpkg::Use-Pty=false $missing >/dev/null

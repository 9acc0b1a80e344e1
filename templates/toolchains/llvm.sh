# shellcheck shell=sh disable=SC2034 # stages/env.sh reads these.
# The distribution's clang and lld. Start-up files, libgcc and libstdc++ are the sysroot's.

find_toolchain() {
  TOOL_PREFIX=/usr/bin/llvm-
  C_COMPILER=/usr/bin/clang
  CXX_COMPILER=/usr/bin/clang++
  prepend FLAGS "--target=$TRIPLET"
  prepend LINK_FLAGS -fuse-ld=lld
}

# shellcheck disable=SC2034 # steps/toolchain/env.sh reads these.
# The clang and lld inside Zig, on the sysroot that the step zig has made. BINUTILS names the rest.

find_toolchain() {
  zig=$WORK/out/zig
  TOOL_PREFIX=/usr/bin/$BINUTILS-
  C_COMPILER=$zig/bin/clang
  CXX_COMPILER=$zig/bin/clang++
  SYSROOT=$zig/sysroot
  prepend FLAGS "--target=$TRIPLET" "-resource-dir=$zig/clang" "--gcc-toolchain=$SYSROOT/usr" \
    -stdlib=libc++ -Wno-unused-command-line-argument -include "$SYSROOT/usr/include/zig-config.h"
  prepend LINK_FLAGS -fuse-ld=lld "--ld-path=$zig/bin/ld.lld" --rtlib=libgcc --unwindlib=libgcc -static-libgcc
  cp -R "$zig/share" "$OUT"
}

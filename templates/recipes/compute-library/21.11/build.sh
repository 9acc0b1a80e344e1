# shellcheck shell=sh
case $BOARD_ARCH in
  armv7-a) arch=armv7a ;;
  armv8-a) arch=arm64-v8a ;;
  *) arch=arm64-v8.2-a ;;
esac

# The library embeds SCons' arguments, and the commit of any repository that it is built under.
export GIT_CEILING_DIRECTORIES="$WORK"

# SCons indexes an archive only if it finds a plain ranlib, which a cross toolchain does not bring.
mkdir -p "$BUILD/bin"
ln -sf "$(command -v "$RANLIB")" "$BUILD/bin/ranlib"
PATH=$PATH:$BUILD/bin

# This SConstruct always puts a prefix before the compilers' names, even if it is given an empty one.
CC=${CC#"$CROSS_PREFIX"} CXX=${CXX#"$CROSS_PREFIX"}

# It also adds -mfloat-abi=hard; our flags come later and win. scons_build is not used, since the
# prefix would land before the launcher of a tuned build.
set -- build/libarm_compute-static.a build/libarm_compute_core-static.a
scons -j "$JOBS" arch="$arch" os=linux neon="$OPTION_NEON" opencl="$OPTION_OPENCL" embed_kernels=1 \
  examples=0 Werror=0 compiler_prefix="$CROSS_PREFIX" toolchain_prefix="$CROSS_PREFIX" \
  extra_cxx_flags="$BOARD_FLAGS -fPIC" "$@"

mkdir -p "$PREFIX/lib" "$PREFIX/include"
cp "$@" "$PREFIX/lib"
cp -R arm_compute support include/CL include/half "$PREFIX/include"

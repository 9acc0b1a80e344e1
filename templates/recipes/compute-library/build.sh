# shellcheck shell=sh
# The library embeds SCons' arguments, and the commit of any repository that it is built under.
export GIT_CEILING_DIRECTORIES="$WORK"

# SConscript fails unless SCons finds a plain ranlib, which a cross toolchain does not bring.
mkdir -p "$BUILD/bin"
ln -sf "$(command -v "$RANLIB")" "$BUILD/bin/ranlib"
PATH=$PATH:$BUILD/bin

# SConstruct adds -mfloat-abi=hard and a compiler prefix of its own; ours come later and win.
scons_build arch="${CPU_SPELLING:-$BOARD_ARCH}" os="$BOARD_OS" neon="$OPTION_NEON" opencl="$OPTION_OPENCL" embed_kernels=1 \
  examples=0 Werror=0 compiler_prefix= toolchain_prefix="$CROSS_PREFIX" \
  extra_cxx_flags="$BOARD_FLAGS -fPIC" build/libarm_compute-static.a

install -D -m 644 build/libarm_compute-static.a "$PREFIX/lib/libarm_compute-static.a"
mkdir -p "$PREFIX/include"
cp -R arm_compute support include/CL include/half "$PREFIX/include"

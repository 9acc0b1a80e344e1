# shellcheck shell=sh
# Whatever is left unsaid here, OpenBLAS takes from the machine that builds it.

compiler_defines() {
  case $("$CC" -dM -E -x c /dev/null) in *"#define $1 "*) ;; *) return 1 ;; esac
}

x86_kernels() {
  if compiler_defines __AVX2__ && compiler_defines __FMA__; then
    echo HASWELL
  elif compiler_defines __AVX__; then
    echo SANDYBRIDGE
  elif compiler_defines __SSE4_2__; then
    echo NEHALEM
  else
    echo GENERIC
  fi
}

# One of the names in TargetList.txt.
kernels() {
  case $BOARD_PROCESSOR:$BOARD_FPU in
    *-d16) echo ARMV6 ;; # Those for ARMv7 use 32 registers.
    x86_64:*) x86_kernels ;;
    *) echo "${CPU_SPELLING:?the CPU has no spelling for openblas}" ;;
  esac
}

target=$(kernels)
set -- TARGET="$target" CROSS=1 HOSTCC=gcc NUM_THREADS="$OPTION_THREADS" MAKE_NB_JOBS=0 \
  NOFORTRAN=1 NO_LAPACK=1 NO_STATIC=1 BUILD_SINGLE=1
[ -n "$BOARD_FPU" ] || set -- "$@" BINARY=64
[ "$BOARD_FLOAT_ABI" != softfp ] || set -- "$@" ARM_SOFTFP_ABI=1
! "$OPTION_DOUBLE" || set -- "$@" BUILD_DOUBLE=1
! "$OPTION_COMPLEX" || set -- "$@" BUILD_COMPLEX=1
! "$OPTION_DOUBLE" || ! "$OPTION_COMPLEX" || set -- "$@" BUILD_COMPLEX16=1

if [ "$BOARD_OS" = windows ]; then
  # Objects end in .obj there, but this list says .o, which a rule for profiling then makes.
  sed -i 's/\.o$/.obj/' kernel/x86_64/KERNEL.generic
  # Every file includes windows.h, and this halves the time.
  CFLAGS="$CFLAGS -DWIN32_LEAN_AND_MEAN"
fi

make_build -s "$@" shared
make_build -s "$@" PREFIX="$PREFIX" install
sed -i 's/libopenblas\.lib/libopenblas.dll.a/' "$PREFIX/lib/cmake/openblas/OpenBLASConfig.cmake"

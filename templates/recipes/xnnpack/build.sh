# shellcheck shell=sh
# On Arm it chooses its kernels at run time, so those for newer CPUs do no harm, but few 32-bit systems
# can run them. On RISC-V the kernel's flag for vectors is also set by CPUs with an older draft.
newer=ON
[ -z "$BOARD_FPU" ] || newer=$(on_off has "$BOARD_FEATURES" dotprod)
# Some kernels pass pointers that GCC 14 takes for errors. The sections let a linker drop the unused.
CFLAGS="$CFLAGS -w -Wno-incompatible-pointer-types -ffunction-sections -fdata-sections"
CXXFLAGS="$CXXFLAGS -w -ffunction-sections -fdata-sections"
cmake_configure -DCMAKE_PROJECT_XNNPACK_INCLUDE="$RECIPE/dependencies.cmake" \
  -DCPUINFO_SOURCE_DIR="$DEPS" -DFXDIV_SOURCE_DIR="$SOURCE/contained/fxdiv" \
  -DPTHREADPOOL_SOURCE_DIR="$SOURCE/contained/pthreadpool" -DXNNPACK_LIBRARY_TYPE=static \
  -DXNNPACK_BUILD_TESTS=OFF -DXNNPACK_BUILD_BENCHMARKS=OFF -DXNNPACK_BUILD_ALL_MICROKERNELS=OFF \
  -DXNNPACK_ENABLE_KLEIDIAI=OFF -DXNNPACK_ENABLE_ARM_SME=OFF -DXNNPACK_ENABLE_ARM_SME2=OFF \
  -DXNNPACK_ENABLE_ARM_BF16=OFF -DXNNPACK_ENABLE_ARM_DOTPROD="$newer" \
  -DXNNPACK_ENABLE_ARM_FP16_SCALAR="$newer" -DXNNPACK_ENABLE_ARM_FP16_VECTOR="$newer" \
  -DXNNPACK_ENABLE_RISCV_VECTOR="$(on_off has "$BOARD_FEATURES" v)"
install -D -m 644 -t "$PREFIX/include" include/xnnpack.h contained/pthreadpool/include/pthreadpool.h

if has "$OPTION_FORMS" library; then
  cmake_build XNNPACK
  install -D -m 644 -t "$PREFIX/lib" "$BUILD/libXNNPACK.a" "$BUILD/libmicrokernels-prod.a" \
    "$BUILD/pthreadpool/libpthreadpool.a" "$DEPS/lib/libcpuinfo.a"
  pkg_config_file xnnpack '-lXNNPACK -lmicrokernels-prod -lpthreadpool -lcpuinfo -lstdc++ -lm -pthread'
fi

# The commands, with the headers and the sources that they name. Most kernels are for no product.
if has "$OPTION_FORMS" source; then
  offered=$PREFIX/sources/xnnpack
  install -D -t "$offered" "$RECIPE/keep-kernels.sh"
  ninja -C "$BUILD" -t commands XNNPACK | grep -v 'build.identifier\.c$' |
    sed "s,$SOURCE,@SOURCE@,g; s,$DEPS,@SOURCE@/../..,g" >"$offered/commands"
  { find . -name '*.h' && sed -n 's,.* -c @SOURCE@/,,p' "$offered/commands"; } |
    xargs cp --parents -t "$offered"
fi

# shellcheck shell=sh
truncate -s 0 cmake/external/xnnpack.cmake
# The board's flags say which FPU it has.
sed -i '/-mfpu=neon"/d' cmake/onnxruntime_mlas.cmake
patch -p1 --batch --fuzz=0 -i "$RECIPE/trim/fuse-in-ort-files.patch"
extended=$(on_off "$OPTION_XNNPACK")
if [ "$BOARD_ARCH" = x86-64 ]; then
  patch -p1 --batch --fuzz=0 -i "$RECIPE/trim/blocks-of-channels.patch"
  extended=ON
  # A minimal build leaves out AVX-512, which doubles the speed. It has no operator for Q4Gemm.
  sed -i 's/^#if !defined(ORT_MINIMAL_BUILD)/#if 1/; /Q4GemmDispatch = /d' onnxruntime/core/mlas/lib/platform.cpp \
    onnxruntime/core/mlas/lib/convsym.cpp
fi
# Upstream's tool for lists of operators also edits that of the kernels for training.
install -D /dev/null orttraining/orttraining/training_ops/cpu/cpu_training_kernels.cc

minimal_configure() (
  cd cmake || exit
  cmake_configure -DCMAKE_PROJECT_onnxruntime_INCLUDE="$RECIPE/trim/options.cmake" \
    -DCMAKE_CXX_FLAGS_RELEASE='-Os -DNDEBUG -w' --compile-no-warning-as-error \
    -DONNX_CUSTOM_PROTOC_EXECUTABLE="$(command -v protoc)" -Dprotobuf_WITH_ZLIB=OFF \
    -Donnxruntime_BUILD_SHARED_LIB=ON -Donnxruntime_BUILD_UNIT_TESTS=OFF \
    -Donnxruntime_MINIMAL_BUILD=ON -Donnxruntime_REDUCED_OPS_BUILD=ON \
    -Donnxruntime_DISABLE_EXCEPTIONS=OFF -Donnxruntime_EXTENDED_MINIMAL_BUILD="$extended" \
    -Donnxruntime_USE_XNNPACK="$(on_off "$OPTION_XNNPACK")"
)

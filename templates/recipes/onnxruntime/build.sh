# shellcheck shell=sh
truncate -s 0 cmake/external/xnnpack.cmake
# The board's flags say which FPU it has.
sed -i '/-mfpu=neon"/d' cmake/onnxruntime_mlas.cmake

# A batch can hold the files of several static libraries, so the linker must search them as one.
(
  cd cmake || exit
  cmake_configure -DCMAKE_PROJECT_onnxruntime_INCLUDE="$RECIPE/dependencies.cmake" \
    -DCMAKE_CXX_FLAGS_RELEASE='-O2 -ftree-vectorize -DNDEBUG -w' --compile-no-warning-as-error \
    -DCMAKE_SHARED_LINKER_FLAGS="$LDFLAGS -Wl,--start-group" -DCMAKE_CXX_STANDARD_LIBRARIES=-Wl,--end-group \
    -DONNX_CUSTOM_PROTOC_EXECUTABLE="$(command -v protoc)" -Dprotobuf_WITH_ZLIB=OFF \
    -Donnxruntime_BUILD_SHARED_LIB=ON -Donnxruntime_BUILD_UNIT_TESTS=OFF \
    -Donnxruntime_USE_XNNPACK="$(on_off "$OPTION_XNNPACK")"
)
cmake_build onnxruntime onnxruntime_providers_shared
cmake_install

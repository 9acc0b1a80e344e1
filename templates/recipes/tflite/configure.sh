# shellcheck shell=sh
# TF Lite's headers count on others to include <cstdint>, which newer ones of GCC no longer do.
CXXFLAGS="$CXXFLAGS -w -include cstdint"
truncate -s 0 tensorflow/lite/tools/cmake/modules/Find*.cmake
# It links Abseil's flags and statuses, but of all that they bring it uses only a hash table.
sed -i 's/absl::flags$/absl::flat_hash_set/; /absl::status$/d' tensorflow/lite/CMakeLists.txt

# tflite_configure [ARGUMENT...]: ruy has fast kernels only for NEON.
tflite_configure() (
  cd tensorflow/lite || exit
  case $BOARD_PROCESSOR:$BOARD_FPU in aarch64:* | *:*neon*) ruy=ON ;; *) ruy=OFF ;; esac
  [ "$VERSION" != 2.5.0 ] || ruy=OFF OPTION_DELEGATES=
  cmake_configure -DCMAKE_PROJECT_tensorflow-lite_INCLUDE="$RECIPE/dependencies.cmake" \
    -DBUILD_SHARED_LIBS=ON -DCMAKE_SHARED_LINKER_FLAGS="$LDFLAGS -Wl,--no-undefined" \
    -DTFLITE_ENABLE_RUY=$ruy -DTFLITE_ENABLE_XNNPACK="$(on_off has "$OPTION_DELEGATES" xnnpack)" "$@"
)

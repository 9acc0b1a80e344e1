# shellcheck shell=sh
# Arm NN builds with -Werror, and was released before today's compilers and their warnings. Its
# private headers count on others to include <cstdint>, which those of GCC 15 no longer do.
CXXFLAGS="$CXXFLAGS -w -include cstdint"

# As a shared library, the tests' timeline decoder would destroy libarmnn's global strings again.
cmake_configure \
  -DARMNNREF="$(on_off has "$OPTION_BACKENDS" ref)" \
  -DARMCOMPUTENEON="$(on_off has "$OPTION_BACKENDS" neon)" \
  -DARMCOMPUTECL="$(on_off has "$OPTION_BACKENDS" opencl)" \
  -DARMCOMPUTE_ROOT="$DEPS" -DARMCOMPUTE_LIBRARIES="$DEPS/lib/libarm_compute-static.a" \
  -DBUILD_ONNX_PARSER="$(on_off has "$OPTION_PARSERS" onnx)" \
  -DONNX_GENERATED_SOURCES="$DEPS/share" -DPROTOBUF_ROOT="$DEPS" \
  -DBUILD_TF_LITE_PARSER="$(on_off has "$OPTION_PARSERS" tflite)" \
  -DTENSORFLOW_ROOT="$DEPS/include" -DTF_LITE_GENERATED_PATH="$DEPS/include/tensorflow/lite/schema" \
  -DBUILD_ARMNN_SERIALIZER="$OPTION_SERIALIZER" \
  -DFLATBUFFERS_ROOT="$DEPS" -DFLATC_DIR="$DEPS/host/bin" \
  -DBUILD_TESTS="$OPTION_EXECUTE_NETWORK" -DBUILD_UNIT_TESTS="$OPTION_TESTS" \
  -DARMNN_SAMPLE_APPS_ENABLED=OFF -DBUILD_GATORD_MOCK=OFF -DBUILD_TIMELINE_DECODER="$OPTION_TESTS" \
  -DBUILD_STATIC_PIPE_LIBS=ON -DBUILD_BASE_PIPE_SERVER=OFF -DUSE_CCACHE=OFF

set -- armnn
! has "$OPTION_PARSERS" onnx || set -- "$@" armnnOnnxParser
! has "$OPTION_PARSERS" tflite || set -- "$@" armnnTfLiteParser
[ "$OPTION_SERIALIZER" = false ] || set -- "$@" armnnSerializer
[ "$OPTION_EXECUTE_NETWORK" = false ] || set -- "$@" ExecuteNetwork
[ "$OPTION_TESTS" = false ] || set -- "$@" UnitTests
cmake_build "$@"

# Upstream's install rules want static libraries and programs that are not shipped, and its CMake
# package names folders of the build and leaves out the parsers.
mkdir -p "$PREFIX/lib/cmake/armnn"
cp -P "$BUILD"/libarmnn*.so* "$PREFIX/lib"
cp -R include "$PREFIX"
[ "$OPTION_EXECUTE_NETWORK" = false ] ||
  install -D "$BUILD/tests/ExecuteNetwork" "$PREFIX/bin/ExecuteNetwork"
if [ "$OPTION_TESTS" = true ]; then
  install -D "$BUILD/UnitTests" "$PREFIX/bin/UnitTests"
  find "$BUILD" -name 'libtimelineDecoder*.so*' -exec cp -P -t "$PREFIX/lib" {} +
fi

cat >"$PREFIX/lib/cmake/armnn/ArmnnConfig.cmake" <<'CMAKE'
# Defines Armnn::Armnn, and Armnn::armnnOnnxParser and the like for the libraries beside it.
get_filename_component(_armnn_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
foreach(_armnn_name Armnn armnnOnnxParser armnnTfLiteParser armnnSerializer)
  string(REPLACE Armnn armnn _armnn_file "lib${_armnn_name}.so")
  if(EXISTS "${_armnn_prefix}/lib/${_armnn_file}" AND NOT TARGET Armnn::${_armnn_name})
    add_library(Armnn::${_armnn_name} SHARED IMPORTED)
    set_target_properties(Armnn::${_armnn_name} PROPERTIES
      IMPORTED_LOCATION "${_armnn_prefix}/lib/${_armnn_file}"
      INTERFACE_INCLUDE_DIRECTORIES "${_armnn_prefix}/include"
      INTERFACE_COMPILE_FEATURES cxx_std_17)
    if(NOT _armnn_name STREQUAL "Armnn")
      set_property(TARGET Armnn::${_armnn_name} PROPERTY INTERFACE_LINK_LIBRARIES Armnn::Armnn)
    endif()
  endif()
endforeach()
set(ARMNN_LIBRARIES Armnn::Armnn)
CMAKE

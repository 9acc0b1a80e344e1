# What ONNX Runtime would download, from the sources that envgen supplies. CMake reads this file
# after project().
set(contained "$ENV{SOURCE}/contained")
set(FETCHCONTENT_FULLY_DISCONNECTED ON)

# These are compiled by their own CMake files.
set(FETCHCONTENT_SOURCE_DIR_ABSEIL_CPP "${contained}/abseil")
set(FETCHCONTENT_SOURCE_DIR_ONNX "${contained}/onnx")
set(FETCHCONTENT_SOURCE_DIR_PROTOBUF "${contained}/protobuf")
set(FETCHCONTENT_SOURCE_DIR_RE2 "${contained}/re2")

# FetchContent is content with a folder that has no CMakeLists.txt.
set(nothing "$ENV{DEPS}/lib")

# provide(CONTENT TARGET HEADERS [LIBRARY...])
function(provide content target headers)
  set(FETCHCONTENT_SOURCE_DIR_${content} "${nothing}" PARENT_SCOPE)
  add_library(${target} INTERFACE IMPORTED)
  set_target_properties(${target} PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${headers}" INTERFACE_LINK_LIBRARIES "${ARGN}")
endfunction()

provide(DATE date::date "${contained}/date/include")
provide(EIGEN Eigen3::Eigen "${contained}/eigen")
provide(FLATBUFFERS flatbuffers::flatbuffers "${contained}/flatbuffers/include")
provide(GSL Microsoft.GSL::GSL "${contained}/gsl/include")
provide(MP11 Boost::mp11 "${contained}/boost/libs/mp11/include")
provide(NLOHMANN_JSON nlohmann_json::nlohmann_json "${contained}/json/single_include")
provide(PYTORCH_CPUINFO cpuinfo::cpuinfo "$ENV{DEPS}/include" "$ENV{DEPS}/lib/libcpuinfo.a")
set(safeint_SOURCE_DIR "${contained}/safeint" CACHE PATH "")
# Only later releases of protobuf use it.
set(FETCHCONTENT_SOURCE_DIR_UTF8_RANGE "${nothing}")

if(onnxruntime_USE_XNNPACK)
  provide(PTHREADPOOL pthreadpool "$ENV{DEPS}/include" "$ENV{DEPS}/lib/libpthreadpool.a")
  provide(GOOGLEXNNPACK XNNPACK "$ENV{DEPS}/include"
    "$ENV{DEPS}/lib/libXNNPACK.a" "$ENV{DEPS}/lib/libmicrokernels-prod.a" pthreadpool cpuinfo::cpuinfo)
  set(onnxruntime_EXTERNAL_LIBRARIES_XNNPACK XNNPACK)
endif()

# The matrix kernels get upstream's -O3. The schemas and the graph's rewriting run only while a model
# is loaded.
function(choose_optimisation)
  target_compile_options(onnxruntime_mlas PRIVATE -O3)
  foreach(target onnx onnxruntime_graph onnxruntime_optimizer)
    target_compile_options(${target} PRIVATE -Os)
  endforeach()
endfunction()
cmake_language(DEFER CALL choose_optimisation)

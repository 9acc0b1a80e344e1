# The targets that TF Lite links to, from the sources that envgen supplies. Upstream's find modules
# would download them; build.sh empties those, and has CMake read this file after project().
set(contained "$ENV{SOURCE}/contained")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

function(headers target)
  add_library(${target} INTERFACE IMPORTED)
  set_property(TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${ARGN})
endfunction()

function(add_static_abseil)
  set(BUILD_SHARED_LIBS OFF)
  set(CMAKE_CXX_STANDARD 17)
  set(ABSL_PROPAGATE_CXX_STD ON)
  add_subdirectory("${contained}/abseil" abseil EXCLUDE_FROM_ALL)
endfunction()
add_static_abseil()

# Without the GPU delegate, the runtime uses nothing of ml_dtypes.
headers(ml_dtypes)
headers(gemmlowp::gemmlowp "${contained}/gemmlowp")
headers(Eigen3::Eigen "${contained}/eigen")
set_property(TARGET Eigen3::Eigen PROPERTY INTERFACE_COMPILE_DEFINITIONS EIGEN_MPL2_ONLY)

# Only its own kernels for NEON would use this translation to SSE, and XNNPACK has better ones.
headers(NEON_2_SSE::NEON_2_SSE)
set_property(TARGET NEON_2_SSE::NEON_2_SSE PROPERTY INTERFACE_COMPILE_DEFINITIONS TF_LITE_DISABLE_X86_NEON)

add_library(farmhash STATIC "${contained}/farmhash/src/farmhash.cc")
target_include_directories(farmhash PUBLIC "${contained}/farmhash/src")
add_library(fft2d_fftsg2d STATIC "${contained}/fft2d/fftsg.c" "${contained}/fft2d/fftsg2d.c")

set(PTHREADPOOL_SOURCE_DIR "${contained}/pthreadpool")
set(FXDIV_SOURCE_DIR "${contained}/fxdiv")
set(PTHREADPOOL_LIBRARY_TYPE static CACHE STRING "")

headers(flatbuffers::flatbuffers "$ENV{DEPS}/include")
set_property(TARGET flatbuffers::flatbuffers
  PROPERTY INTERFACE_LINK_LIBRARIES "$ENV{DEPS}/lib/libflatbuffers.a")

file(GLOB ruy_libraries "$ENV{DEPS}/lib/libruy*" "$ENV{DEPS}/lib/libcpuinfo*" "$ENV{DEPS}/lib/libclog*")
headers(ruy::ruy "$ENV{DEPS}/include")
set_property(TARGET ruy::ruy
  PROPERTY INTERFACE_LINK_LIBRARIES -Wl,--start-group ${ruy_libraries} -Wl,--end-group -pthread)

if(TFLITE_ENABLE_XNNPACK)
  headers(XNNPACK "$ENV{DEPS}/include" "${contained}/fp16/include" "$ENV{SOURCE}/third_party/eigen3")
  # Nothing of it is exported, so the linker keeps only what the delegate calls.
  set_property(TARGET XNNPACK PROPERTY INTERFACE_LINK_LIBRARIES
    "$ENV{DEPS}/lib/libXNNPACK.a" "$ENV{DEPS}/lib/libmicrokernels-prod.a"
    "$<TARGET_FILE:pthreadpool>" "$ENV{DEPS}/lib/libcpuinfo.a"
    "-Wl,--gc-sections,--exclude-libs,libXNNPACK.a:libmicrokernels-prod.a")
  # As in the official builds, it also takes quantised operators.
  set_property(TARGET XNNPACK PROPERTY INTERFACE_COMPILE_DEFINITIONS
    XNNPACK_DELEGATE_ENABLE_QS8 XNNPACK_DELEGATE_ENABLE_QU8)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/../dependencies.cmake")

# This replaces the function of that file. All is optimised for size, except what computes.
function(choose_optimisation)
  target_compile_options(onnxruntime_mlas PRIVATE -O3)
  target_compile_options(onnxruntime_providers PRIVATE -O2 -ftree-vectorize)
  set_source_files_properties("${ONNXRUNTIME_ROOT}/core/util/math_cpu.cc"
    "${ONNXRUNTIME_ROOT}/core/framework/transpose_helper.cc" "${ONNXRUNTIME_ROOT}/core/framework/copy.cc"
    PROPERTIES COMPILE_OPTIONS "-O2;-ftree-vectorize")
endfunction()

# The module for Python. Upstream's own target would ask CMake to find a Python that it can run, and
# take NumPy 2 and dlpack. after.sh puts the headers in place.
file(GLOB sources "${ONNXRUNTIME_ROOT}/python/*.cc")
onnxruntime_add_shared_library(python_module EXCLUDE_FROM_ALL ${sources})
set_target_properties(python_module PROPERTIES PREFIX "" OUTPUT_NAME onnxruntime_pybind11_state NO_SONAME ON)
target_include_directories(python_module SYSTEM PRIVATE "$ENV{BUILD}/python-headers")
target_compile_options(python_module PRIVATE -Os -fvisibility=hidden)
target_link_options(python_module PRIVATE
  "LINKER:--version-script=${ONNXRUNTIME_ROOT}/python/version_script.lds" LINKER:--gc-sections)
target_link_libraries(python_module PRIVATE ${onnxruntime_INTERNAL_LIBRARIES} ${onnxruntime_EXTERNAL_LIBRARIES})
add_dependencies(python_module ${onnxruntime_EXTERNAL_DEPENDENCIES})

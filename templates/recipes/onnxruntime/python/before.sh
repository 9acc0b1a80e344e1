# shellcheck shell=sh
[ -z "${PYTHON-}" ] || python_need_headers
# pybind11 needs the run-time types of the whole library.
sed -i 's/"Disable RTTI" ON/"Disable RTTI" OFF/' cmake/CMakeLists.txt
# shellcheck disable=SC2016 # CMake expands it.
grep -q module.cmake cmake/CMakeLists.txt || echo 'include("$ENV{RECIPE}/python/module.cmake")' >>cmake/CMakeLists.txt
# A trimmed library has no schemas to show.
if [ "$OPTION_TRIM" = true ]; then
  rm -f onnxruntime/python/onnxruntime_pybind_schema.cc
  sed -Ei '/^  add(GlobalSchemaFunctions|Op(Schema|Kernel)Submodule)\(m\);/d' onnxruntime/python/onnxruntime_pybind_state.cc
fi

# shellcheck shell=sh
# Stands in for ONNX Runtime's trim/build.sh: upstream's own reduced build, with the same options.
[ -s "$OPERATORS" ] || exit 0 # It has no core.
# shellcheck source=templates/recipes/onnxruntime/trim/configure.sh
. "$RECIPE/trim/configure.sh"
python3 tools/ci_build/reduce_op_kernels.py "$OPERATORS" --cmake_build_dir "$BUILD" \
  --enable_type_reduction --is_extended_minimal_build_or_higher
minimal_configure
cmake_build onnxruntime
cmake_install

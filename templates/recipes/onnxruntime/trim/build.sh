# shellcheck shell=sh
# shellcheck source=templates/recipes/onnxruntime/trim/configure.sh
. "$RECIPE/trim/configure.sh"
# No converted model has that layout, whose kernels bear the usual names.
truncate -s 0 onnxruntime/contrib_ops/cpu/nchwc_ops.cc
python3 "$RECIPE/trim/choose.py" "$OPERATORS" "$BUILD"
if "$OPTION_XNNPACK"; then
  kinds=
  ! grep -q 'QuantizeLinear\|DequantizeLinear\|QLinear' "$OPERATORS" || kinds=8-bit
  ! grep -q MLFloat16 "$OPERATORS" || kinds="$kinds float16"
  # shellcheck disable=SC2086 # A list of words.
  sh "$DEPS/sources/xnnpack/keep-kernels.sh" $kinds
fi

minimal_configure
trim_build onnxruntime --alias 'ExecutionProvider_(\w+?)_k' \
  --always '*/core/common/* */core/flatbuffers/* */core/framework/* */core/graph/* */core/optimizer/*
    */core/platform/* */core/session/* onnxruntime/lora/* */*_provider_factory.cc' \
  --varying '*/providers/cpu/*/* */contrib_ops/* */*_execution_provider.cc */providers/xnnpack/*/*
    */math_cpu.cc */xnnpack/src/configs/*'
cmake_install

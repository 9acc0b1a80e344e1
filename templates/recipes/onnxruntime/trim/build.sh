# shellcheck shell=sh
# shellcheck source=templates/recipes/onnxruntime/trim/configure.sh
. "$RECIPE/trim/configure.sh"
python3 "$RECIPE/trim/choose.py" "$OPERATORS" "$BUILD"
minimal_configure
trim_build onnxruntime --alias 'ExecutionProvider_(\w+?)_k' \
  --always '*/core/common/* */core/flatbuffers/* */core/framework/* */core/graph/* */core/optimizer/*
    */core/platform/* */core/session/* onnxruntime/lora/* */*_provider_factory.cc' \
  --varying '*/providers/cpu/*/* */contrib_ops/* */*_execution_provider.cc */providers/xnnpack/*/*
    */math_cpu.cc */xnnpack/src/configs/*'
cmake_install

#!/bin/sh
# Counts the instructions of one inference in examples/onnxruntime, with our ONNX Runtime as a
# Cortex-A53 and a Cortex-A7, trimmed as a Cortex-A7, and with the official one as a Cortex-A53.
# FOLDER keeps the work.
# usage: bench/inference.sh ENVGEN FOLDER
set -eu
envgen=$(realpath "$1") top=$(dirname "$(realpath "$0")")/..
mkdir -p "$2"
cd "$2"

"$top/bench/onnx-files.sh" arm64

for cpu in cortex-a53 cortex-a7; do
  "$envgen" build "$top/examples/onnxruntime/infer.yaml" --set board=$cpu --set name=$cpu
  tar -xf dist/$cpu.tar.gz
  [ -d root-$cpu ] || "$envgen" sysroot $cpu -o root-$cpu
done

for model in resnet18 minilm; do
  printf '%s\n' 'board: cortex-a7' 'stack: {onnxruntime: {trim: true}}' 'bundle: auto' \
    "smoke: [{name: m, model: models/$model.onnx}]" >p.yaml
  "$envgen" build p.yaml
  mkdir -p trimmed-$model
  tar -xf dist/p.tar.gz -C trimmed-$model --strip-components=1
  cp cortex-a7/bin/infer trimmed-$model/bin
done

"$top/bench/count.sh" "$envgen" inference.py

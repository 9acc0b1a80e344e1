#!/bin/sh
# Times our full and trimmed ONNX Runtime and the official one on this x86-64 machine, which should be
# idle. FOLDER keeps the work.
# usage: bench/native.sh ENVGEN FOLDER
set -eu
envgen=$(realpath "$1") top=$(dirname "$(realpath "$0")")/..
mkdir -p "$2"
cd "$2"

"$top/bench/onnx-files.sh" amd64
install -D wheel/onnxruntime/capi/libonnxruntime.so.1.* libraries/official/libonnxruntime.so.1

cat >full.yaml <<'YAML'
board: pc
stack: {onnxruntime: {}}
bundle: all
smoke:
  - {name: resnet18, model: models/resnet18.onnx, backends: onnxruntime}
  - {name: minilm, model: models/minilm.onnx, backends: onnxruntime, shapes: {sequence_length: 128}}
YAML
printf '%s\n' 'extends: full.yaml' 'stack: {onnxruntime: {trim: true}}' >trimmed.yaml
for build in full trimmed; do
  "$envgen" build $build.yaml
  tar -xf dist/$build.tar.gz
  install -D $build/lib/libonnxruntime.so.1 libraries/$build/libonnxruntime.so.1
done

image=$(docker build --quiet --build-arg ENVGEN_MIRROR --file "$top/bench/perf-test.Dockerfile" "$top/bench")
python/bin/python -Bu "$top/bench/native.py" "$envgen" "$image"

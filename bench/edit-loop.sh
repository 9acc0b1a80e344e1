#!/bin/sh
# Times a one-line edit of examples/onnxruntime, from `envgen shell` to the end of a run under QEMU,
# beside a command that does nothing. ONNX Runtime is trimmed to the small model of its own smoke case.
# FOLDER keeps the work. Each OPTION goes to envgen.
# usage: bench/edit-loop.sh ENVGEN FOLDER [OPTION...]
set -eu
envgen=$(realpath "$1") top=$(dirname "$(realpath "$0")")/..
mkdir -p "$2"
cd "$2"
shift 2
cp "$top"/examples/onnxruntime/* .
PYTHONPATH=$top/templates/features/model-check/runner python3 -B "$top/templates/recipes/onnxruntime/smoke/network.py" model

set -- "$envgen" shell infer.yaml --set stack.onnxruntime.trim=true --set 'smoke=[{model: model/network.onnx}]' "$@" --
"$@" sh -c 'cmake -B build && cmake --build build' >/dev/null

# seconds COMMAND...
seconds() {
  start=$(date +%s%N)
  "$@" >said
  echo "$(($(date +%s%N) - start))" | awk '{ printf "%.2f", $1 / 1e9 }'
}

for edit in 1 2 3 4 5; do
  sed -i "s/run %ld [a-z0-9]* %/run %ld edit$edit %/" infer.c
  idle=$(seconds "$@" true)
  whole=$(seconds "$@" sh -c 'cmake --build build && emulate build/infer xnnpack dist/*.kit/share/models/network/model.ort')
  grep -q "^run 1 edit$edit " said
  echo "$whole s for the edit, and $idle s for nothing"
done

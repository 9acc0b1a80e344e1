#!/bin/sh
# Runs the formatters and linters on all code.
# usage: tools/lint.sh BUILD-FOLDER COMPILER-FLAG...
set -eu
build=$1
python_tools=$build/python
shift

# each PATTERN COMMAND...: runs COMMAND on the project's files that match, on all cores.
# One at a time, since clang-tidy's analyser no longer knows va_start in a second file.
each() {
  pattern=$1
  shift
  echo "lint: $1 $pattern"
  files=$(find .ci bench cmd examples packaging templates tests tools -type f | grep -E "$pattern")
  echo "$files" | xargs -d '\n' -n 1 -P "$(nproc)" "$@"
}

if [ ! -x "$python_tools/bin/mypy" ]; then
  python3 -m venv "$python_tools"
  "$python_tools/bin/pip" install --quiet -r tools/requirements.txt
fi

each '\.(c|cpp|h|hpp)$' clang-format --dry-run --Werror
each '\.(sh|bash|bats)$|^\.ci/run$' shellcheck --external-sources
each '\.py$' "$python_tools/bin/ruff" check --quiet
each '\.py$' "$python_tools/bin/ruff" format --quiet --diff
"$python_tools/bin/mypy" --strict templates bench packaging

# tidy PATTERN COMPILER-FLAG...
tidy() {
  sources=$1
  shift
  printf '%s\n' "$@" >"$build/compile_flags.txt"
  each "$sources" clang-tidy --quiet -p "$build"
}

# The recipes' own sources include their libraries' headers, which envgen's own steps download.
headers=$PWD/$build/headers
mkdir -p "$headers"
"$build/envgen" scripts myarm -o "$build/scripts" >/dev/null
for name in armnn flatbuffers tflite; do
  ENVGEN_WORK="$build/work" sh "$build"/scripts/*-"src-$name.sh" >/dev/null
  [ $name = tflite ] && members='*/tensorflow/lite' || members='*/include'
  tar -xf "$build/work/out/src-$name/archive" -C "$headers" --strip-components=1 \
    --wildcards --no-wildcards-match-slash "$members"
done
ENVGEN_WORK="$build/work" sh "$build"/scripts/*-src-onnx-schema.sh >/dev/null
tar -xf "$build/work/out/src-onnx-schema/archive" -C "$headers" --strip-components=1 \
  --wildcards --no-wildcards-match-slash '*/onnx/onnx.proto'
sed -i '/^option optimize_for = LITE_RUNTIME;$/d' "$headers/onnx/onnx.proto" # as its recipe does
"$build/envgen" scripts onnxruntime-armhf -o "$build/onnxruntime" >/dev/null
for pair in cpuinfo:include/cpuinfo.h xnnpack:include/xnnpack.h xnnpack--pthreadpool:include/pthreadpool.h \
  'onnxruntime:include/onnxruntime/core/session/*.h'; do
  ENVGEN_WORK="$build/work" sh "$build"/onnxruntime/*-"src-${pair%:*}.sh" >/dev/null
  tar -xf "$build/work/out/src-${pair%:*}/archive" -C "$headers" --transform 's,.*/,,' --wildcards "*${pair#*:}"
done
protoc -I "$headers" --cpp_out="$headers" onnx/onnx.proto

tidy '\.c$' "$@" -I"$PWD/cmd/envgen" -isystem "$headers"
tidy '\.cpp$' -std=c++17 -I"$PWD/templates/features/model-check" -isystem "$headers" -isystem "$headers/include" \
  -DWITH_ONNXPARSER -DWITH_SERIALIZER -DWITH_TFLITEPARSER

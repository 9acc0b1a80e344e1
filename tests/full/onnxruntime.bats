#!/usr/bin/env bats
# ONNX Runtime, with real models that come with no other file.
# shellcheck disable=SC2154,SC2016 # bats sets output; the container's shell expands some text.
load ../common
load ../builders
load ../numpy
load ../real-models

setup_file() {
  needs_docker
  provide_base
  provide_models
}

# for_model BOARD MODEL [KEYS]: writes MODEL.yaml.
for_model() {
  local bundle=auto
  [ "$1" != d1 ] || bundle=all
  printf '%s\n' "board: $1" 'stack: {onnxruntime: {}}' "bundle: $bundle" \
    "smoke: [{model: $MODELS/$2.onnx${3:+, $3}}]" >"$2.yaml"
}

# passes BOARD MODEL [KEYS]
passes() {
  for_model "$@"
  envgen build "$2.yaml"
  same "$(statuses passed "dist/$2.report.json")" \
    "onnxruntime/network onnxruntime/network-xnnpack model/$2-onnxruntime model/$2-xnnpack"
  jq -r --arg board "$1" '.smoke.cases[2:][] | "# \($board) \(.name): \(.detail)"' "dist/$2.report.json" >&3
}

all_but_whisper() {
  for model in resnet18 resnet18-int8 minilm minilm-int8 text-detector; do passes "$1" $model; done
  passes "$1" speech 'values: {scales: [0, 1, 0]}, shapes: {phonemes: 8}'
}

@test "models of images, text and speech pass as a Cortex-A7" {
  all_but_whisper cortex-a7
}

@test "models of images, text and speech pass as a Cortex-A53" {
  all_but_whisper cortex-a53
}

@test "whisper's encoder, whose weights are in a second file, passes as a Cortex-A7" {
  passes cortex-a7 whisper 'timeout: 3600'
}

@test "whisper's encoder passes as a Cortex-A53" {
  passes cortex-a53 whisper 'timeout: 3600'
}

@test "a model passes with the softfp ABI" {
  passes myarm text-detector
}

@test "a model passes on RISC-V" {
  passes d1 text-detector
}

@test "the pipe compiles ONNX Runtime again, and gives the same bytes" {
  use_builder buildkit
  for_model cortex-a7 text-detector
  envgen build text-detector.yaml
  serve_wheels onnx
  envgen text-detector.yaml | build_by_hand -
  grep -q 'onnxruntime started' log || skip 'the engine had cached this build'
  same "$(built_sha256 text-detector.tar.gz)" "$(sha256sum <dist/text-detector.tar.gz)"
}

@test "a case fails once its model's last layer is changed, or gives zeros" {
  for pair in minilm:1.01 minilm-int8:1.5; do
    model=${pair%:*}
    for_model cortex-a53 "$model"
    envgen build "$model.yaml"
    tar -xf "dist/$model.tar.gz" --strip-components=1 "$model/share/models"
    read -ra options <"share/models/$model/reference-options"
    for factor in 1 "${pair#*:}" 0; do
      numpy "import onnx
model = onnx.load('$MODELS/$model.onnx')
for weights in model.graph.initializer:
  if 'layer.5.output.LayerNorm' in weights.name:
    weights.raw_data = (onnx.numpy_helper.to_array(weights) * float32($factor)).tobytes()
onnx.save(model, 'changed.onnx')"
      run envgen run "dist/$model.tar.gz" -- onnxruntime-check changed.onnx "${options[@]}"
      echo "# $model times $factor: $output" >&3
      if [ "$factor" = 1 ]; then same "$status" 0; else contains "$status $output" 'but should be' && same "$status" 1; fi
    done
  done
}

@test "inputs and outputs of every common type pass, on both backends" {
  local type inputs='' outputs='' nodes=''
  for type in bool double float16 {,u}int{8,16,32,64}; do
    inputs+=", ${type}[N, 9] ${type}_in" outputs+=", ${type}[9, N] ${type}_out" nodes+=" ${type}_out = Transpose(${type}_in)"
  done
  MODELS=$PWD
  onnx_model types.onnx "g (float16[1, 2, 5, 5] x $inputs) => (float16[1, 1, 5, 5] y $outputs)
    <float[1, 2, 1, 1] w = {0.5, -2}> { h = Cast<to = 10>(w) y = Conv(x, h) $nodes }"
  passes cortex-a53 types
}

@test "a case's timeout ends it" {
  for_model cortex-a53 resnet18 'timeout: 1, backends: xnnpack'
  run -1 envgen build resnet18.yaml
  contains "$output" "model/resnet18-xnnpack: ran out of time; a case's 'timeout' gives it longer"
}

@test "the reference's files are the same on hosts with and without AVX2, although its kernels differ" {
  for_model cortex-a53 text-detector
  use_builder buildkit
  serve_wheels onnx
  envgen text-detector.yaml | build_by_hand - --target reference-text-detector
  image=$(cat image)
  # Each program of the step, its own QEMU too, runs under a QEMU that stands for the host.
  run -0 docker run --rm --network none --label org.envgen=1 "$image" bash -ec '
    work=/envgen/work SCRIPTS=/envgen
    qemu=$work/out/host-qemu/qemu
    . /envgen/features/wheels/wheels.sh
    mkdir /try && cd /try && unpack_wheels $work/out/wheels-onnx
    task() {
      with_wheels "${@:3}" /usr/bin/python3 /envgen/features/reference/record.py $1 onnx \
        /envgen/reference-text-detector.json $2
    }
    task prepare old $qemu -cpu Nehalem,check=off
    task record old $qemu -cpu Nehalem,check=off $qemu -cpu SandyBridge,check=off
    diff -r old/share $work/out/reference-text-detector/share
    task record old $qemu -cpu Haswell,check=off
    diff -r old/share $work/out/reference-text-detector/share || true'
  contains "$output" 'reference-outputs.npz differ'
}

@test "the example builds against the shipped CMake package, and XNNPACK and cpuinfo serve alone" {
  envgen build "$ROOT/examples/onnxruntime/infer.yaml" --set 'stack.xnnpack={}' --set 'stack.cpuinfo={}'
  same "$(statuses passed dist/infer.report.json)" \
    'cpuinfo/cores xnnpack/multiply onnxruntime/network onnxruntime/network-xnnpack infer/1'
}

@test "ONNX's node tests pass as they do with the official library, as a Cortex-A7" {
  "$ROOT/tests/onnx/nodes.sh" "$ENVGEN" onnxruntime-armhf | sed 's/^/# /' >&3
  same "${PIPESTATUS[0]}" 0
}

@test "ONNX's node tests pass as they do with the official library, as a Cortex-A53" {
  "$ROOT/tests/onnx/nodes.sh" "$ENVGEN" onnxruntime-aarch64 | sed 's/^/# /' >&3
  same "${PIPESTATUS[0]}" 0
}

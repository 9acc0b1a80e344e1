#!/usr/bin/env bats
# ONNX Runtime and TF Lite, trimmed to real models.
# shellcheck disable=SC2154 # bats sets output.
load ../common
load ../real-models

setup_file() {
  needs_docker
  provide_base
  provide_models
}

# passes BOARD RUNTIME FILE [KEYS]: builds dist/p.tar.gz. It fails if a search found no file for a symbol.
passes() {
  printf '%s\n' "board: $1" "stack: {$2: {trim: true}}" "bundle: ${BUNDLE:-auto}" "smoke: [{name: m, model: $3${4:+, $4}}]" >p.yaml
  envgen build p.yaml
  run -1 grep 'No source names' dist/p.log
  contains "$(statuses passed dist/p.report.json)" "model/m-$2"
  jq -r --arg model "${3##*/}" '.smoke.cases[] | "# \($model) \(.name): \(.detail)"' dist/p.report.json >&3
  tar -tvf dist/p.tar.gz | awk '/^-.*lib(onnxruntime|tensorflow)[^\/]*\.so/ { print "#", $3, $6 }' >&3
}

@test "ONNX Runtime is trimmed to an image classifier, and names the operator that another model lacks" {
  passes cortex-a7 onnxruntime "$MODELS/resnet18.onnx"
  same "$(tar -tf dist/p.tar.gz | grep -o 'models/m/model.*')" models/m/model.ort
  mv dist/p.tar.gz resnet.tar.gz

  passes cortex-a7 onnxruntime "$MODELS/text-detector.onnx"
  run -1 grep 'onnxruntime--core started' dist/p.log
  tar -xf dist/p.tar.gz --strip-components=1 p/share/models
  read -ra options <share/models/m/reference-options
  for provider in '' XNNPACK; do
    run -1 envgen run resnet.tar.gz -- onnxruntime-check ${provider:+--provider $provider} share/models/m/model.ort "${options[@]}"
    contains "$output" 'Could not find an implementation for Mul'
  done
}

@test "ONNX Runtime is trimmed to a classifier in 8 bits" {
  passes cortex-a7 onnxruntime "$MODELS/resnet18-int8.onnx"
}

@test "ONNX Runtime is trimmed to a text encoder" {
  passes cortex-a7 onnxruntime "$MODELS/minilm.onnx"
}

@test "ONNX Runtime is trimmed to a speech synthesiser" {
  passes cortex-a7 onnxruntime "$MODELS/speech.onnx" 'values: {scales: [0, 1, 0]}, shapes: {phonemes: 8}'
}

@test "ONNX Runtime is trimmed to a text detector, with the softfp ABI and on RISC-V" {
  passes myarm onnxruntime "$MODELS/text-detector.onnx"
  BUNDLE=all passes d1 onnxruntime "$MODELS/text-detector.onnx"
}

@test "ONNX Runtime is trimmed without XNNPACK, to a text encoder in 8 bits" {
  printf '%s\n' 'extends: onnxruntime-aarch64' 'stack: {onnxruntime: {trim: true, xnnpack: false}}' \
    "smoke: [{name: m, model: $MODELS/minilm-int8.onnx}]" >p.yaml
  envgen build p.yaml
  same "$(statuses passed dist/p.report.json)" model/m-onnxruntime
}

@test "TF Lite is trimmed to each of five of MediaPipe's models" {
  mediapipe_models
  for model in face_detection/face_detection_full_range_sparse iris_landmark/iris_landmark \
    hand_landmark/hand_landmark_lite palm_detection/palm_detection_lite pose_detection/pose_detection; do
    passes cortex-a7 tflite "mediapipe/modules/$model.tflite"
  done
}

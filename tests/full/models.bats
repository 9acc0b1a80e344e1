#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # bats sets stderr; some text must not expand.
load ../common
load ../models

setup_file() {
  needs_docker
  provide_base
  with_tensorflow "$BATS_FILE_TMPDIR/models" make-models.py
}

setup() {
  copy_calculator
  cp -R "$BATS_FILE_TMPDIR"/models/* .
}

NET='frozen-graph: net.pb, inputs: {input: [1, 8, 8, 3]}, outputs: output'
SSD="inputs: {input: [1, 8, 8, 3]}, sample: image.npy, outputs: [$(printf '"TFLite_Detection_PostProcess:%s", ' 0 1 2 3)]"

# numbers FILE: the type and the values of that .npy file, one a line.
numbers() {
  python3 -c '
import array, ast, sys
header, values = open(sys.argv[1], "rb").read()[10:].split(b"\n", 1)
kind = ast.literal_eval(header.decode())["descr"][1:]
print(kind, *array.array({"f4": "f", "i1": "b", "u1": "B"}[kind], values), sep="\n")' "$1"
}

# scores_near FILE TYPE ZERO STEPS TOLERANCE: (value - ZERO) / STEPS is what TensorFlow itself gave.
scores_near() {
  same "$(numbers "$1" | head -n 1)" "$2"
  same "$(paste <(numbers "$1") <(numbers scores.npy) | awk -v zero="$3" -v steps="$4" -v most="$5" '
    NR > 1 { error = ($1 - zero) / steps - $2; print (error * error <= most * most ? "near" : $0) }' |
    xargs)" 'near near near near near'
}

# cases STATUS: the names of the models' cases that have it in the report.
cases() {
  jq -r '.smoke.cases[] | select(.status == $status) | .name' --arg status "$1" dist/p.report.json |
    sed -n 's,^model/,,p' | xargs
}

@test "graphs and SavedModels become float and 8-bit models that compute the same, twice over" {
  mv saved 'my 模型'
  cat >p.yaml <<YAML
extends: calculator.yaml
models:
  float: {$NET, sample: image.npy}
  signed: {$NET, sample: image.npy, quantise: int8, calibration: images.npy}
  unsigned: {$NET, sample: image.npy, quantise: uint8, calibration: images.npy}
  saved: {saved-model: my 模型, outputs: [scores, boosted], sample: {image: image.npy, boost: boosts.npy}}
  saved-signed: {saved-model: my 模型, quantise: int8, calibration: {image: images.npy, boost: boosts.npy}}
YAML
  envgen build p.yaml
  same "$(cases 'not tested')" 'float saved saved-signed signed unsigned'
  same "$(grep -c ' [0-9a-f]\{64\} tensorflow.*\.whl$' dist/p.lock)" 1
  tar -xf dist/p.tar.gz
  made=p/share/models
  same "$(cd $made/saved && echo *)" "model.tflite $(echo reference-{input,output}-00{1,2}.npy)"
  scores_near $made/float/reference-output-001.npy f4 0 1 1e-6
  scores_near $made/saved/reference-output-001.npy f4 0 1 1e-6
  scores_near $made/signed/reference-output-001.npy i1 -128 256 0.01
  scores_near $made/unsigned/reference-output-001.npy u1 0 256 0.01
  same "$(numbers $made/saved-signed/reference-input-002.npy | sed -n '1p; $=' | xargs)" 'i1 193'

  refused 'add --input float.source=PATH' reproduce dist/p.tar.gz
  run -0 envgen reproduce dist/p.tar.gz --offline --input=float.{source=net.pb,sample-1=image.npy} \
    --input=saved.{source='my 模型',sample-1=boosts.npy} --input=saved-signed.calibration-2=images.npy
  contains "$output" Reproduced
  contains "$(steps_run reproduced/p.log)" convert
}

@test "each runner is compared with the recorded outputs, and narrowing that converts nothing again" {
  cat >p.yaml <<'YAML'
extends: calculator.yaml
stack: {calculator: null, scaler: {backends: fixed}}
models:
  double: {frozen-graph: double.pb, inputs: {"input:0": 4}, outputs: "output:0"}
YAML
  run -1 envgen build p.yaml
  contains "$(cat dist/p.log)" " - model/double-Twice: 'y' is within 0"
  grep 'not ok [0-9]* - model/double-Thrice' <<<"$output"
  envgen build p.yaml --set models.double.backends=Twice
  same "$(cases passed)" double-Twice
  [[ $(steps_run dist/p.log) != *convert* ]]
}

@test "a model that cannot be converted fails the build, with the cause" {
  # fails CAUSE KEYS
  fails() {
    run -1 envgen build calculator.yaml --set "models.bad={$2}"
    contains "$output" "cannot convert the model bad: $1"
  }
  fails 'TF Lite has no operator for MatrixDeterminant' \
    'frozen-graph: determinant.pb, inputs: {input: [1, 3, 3]}, outputs: output'
  fails "its CONV_2D has no range, and would stay in floats; add 'default-range'" \
    "frozen-graph: ssd-8-bit.pb, $SSD, quantise: uint8, ranges: {input: [0, 1]}"
  fails "it has no output 'outpt'; try output" "${NET/%output/outpt}"
  fails "the calibration for 'image' has the shape [16, 5], but the input is [1, 8, 8, 3]" \
    'saved-model: saved, quantise: int8, calibration: {image: boosts.npy, boost: boosts.npy}'
}

@test "an SSD converts in floats, trained for 8 bits and calibrated, and gives the host's boxes as the board" {
  cat >p.yaml <<YAML
extends: tflite-aarch64
models:
  float: {frozen-graph: ssd.pb, $SSD}
  trained: {frozen-graph: ssd-8-bit.pb, $SSD, quantise: uint8, ranges: {input: [0, 1]}, default-range: [0, 6]}
  calibrated: {frozen-graph: ssd.pb, $SSD, quantise: int8, calibration: images.npy}
YAML
  envgen build p.yaml
  same "$(cases passed)" 'calibrated-tflite float-tflite trained-tflite'
  same "$(grep -c 'custom operators: TFLite_Detection_PostProcess$' dist/p.log)" 3
  tar -xf dist/p.tar.gz
  # The best box is the same in all three, so the ranges mean what they say.
  for name in trained calibrated; do
    paste <(numbers p/share/models/$name/reference-output-001.npy) <(numbers p/share/models/float/reference-output-001.npy) |
      awk 'NR == 1 && $1 != "f4" || NR <= 5 && ($1 - $2) ^ 2 > 1e-4 { exit 1 }'
  done
}

@test "a custom operator that the runtime lacks fails the conversion" {
  echo CONV_2D >recipes/scaler/operators.txt
  sed -i 's/format: tflite/&, operators: operators.txt/' recipes/scaler/recipe.yaml
  run -1 envgen build calculator.yaml --set 'stack={calculator: null, scaler: {backends: fixed}}' --set "models.ssd={frozen-graph: ssd.pb, $SSD}"
  contains "$output" 'cannot convert the model ssd: scaler has no operator for TFLite_Detection_PostProcess'
}

@test "myarm runs a frozen graph, float and quantised, on both CPU backends and the delegate" {
  cat >p.yaml <<YAML
extends: myarm
models:
  float: {$NET}
  quantised: {$NET, quantise: int8, calibration: images.npy, tolerance: 2}
YAML
  envgen build p.yaml
  for name in {float,quantised}-{,delegate-}Cpu{Ref,Acc}; do
    contains " $(cases passed) " " $name "
  done
  contains "$(grep ' - model/quantised-delegate-CpuAcc' dist/p.log)" 'the delegate took all'
}

@test "myarm fails a model with an operator that Arm NN lacks, and names it" {
  cat >p.yaml <<'YAML'
extends: myarm
models:
  sums: {frozen-graph: cumsum.pb, inputs: {input: [1, 8]}, outputs: output, backends: [CpuRef, delegate-CpuRef]}
YAML
  run -1 envgen build p.yaml
  contains "$output" CUMSUM
  for runner in CpuRef delegate-CpuRef; do
    contains "$(awk -v name=" - model/sums-$runner:" '
      /ok [0-9]+ - / || / passed, / { inside = index($0, name) } inside' dist/p.log)" CUMSUM
  done
}

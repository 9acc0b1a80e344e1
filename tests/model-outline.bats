#!/usr/bin/env bats
# What envgen reads in a model's file before it builds anything: its operators and further files.
# shellcheck disable=SC2016 # Some text must not expand.
load common
load numpy

ERF='g (float[4] x) => (float[4] y) { y = Erf(x) }'
WEIGHTED='g (float[2] x) => (float[2] y) <float[2] w = {1, 2}> { y = Add(x, w) }'

# for_model STACK: writes p.yaml.
for_model() {
  printf '%s\n' 'board: cortex-a53' "stack: $1" 'smoke: [{model: net.onnx}]' >p.yaml
}

@test "an operator that the runtime lacks is named, with a runtime that has it" {
  onnx_model net.onnx "$ERF"
  for_model '{armnn: {backends: [ref, neon], parsers: [onnx]}}'
  refused 'armnn cannot load net.onnx, since it lacks Erf; run it with onnxruntime' check p.yaml
  for_model '{onnxruntime: {}}'
  envgen check p.yaml
}

@test "a newer opset, an operator's missing version, and one inside a branch or a function are named" {
  for_model '{onnxruntime: {}}'
  onnx_model net.onnx "$ERF" 23
  refused 'lacks version 23 of opset (it has 1-22); export it again' check p.yaml
  onnx_model net.onnx 'g (float[4] x) => (float[4] y) { y = LpNormalization(x) }' 22
  refused 'lacks version 22 of LpNormalization (it has 1-21)' check p.yaml
  onnx_model net.onnx 'g (bool c, float[4] x) => (float[4] y) { y = If <then_branch = a () => (t) { t = own.Deep(x) },
    else_branch = b () => (e) { e = own.Twice(x) }> (c) }
    <domain: "own", opset_import: ["" : 17]> Twice (v) => (w) { w = own.Inner(v) }'
  refused 'since it lacks own.Deep, own.Inner; export' check p.yaml
}

@test "init --model chooses the runtime, and writes a case that needs nothing else" {
  mkdir 'my models' && onnx_model 'my models/net.onnx' "$ERF"
  envgen init sub/p.yaml --model 'my models/net.onnx' --cpu cortex-a7
  same "$(shown '[(.profile.stack | keys), .profile.smoke[0].model]' sub/p.yaml)" \
    "[[\"onnxruntime\"],\"$PWD/my models/net.onnx\"]"
  same "$(shown .profile.stack.onnxruntime.trim sub/p.yaml)" true
  python_tool python "$FIXTURES/small-models.py"
  envgen init q.yaml --model net.tflite
  same "$(shown '.profile.stack | keys' q.yaml)" '["tflite"]'
}

@test "a profile with a model alone is written as a folder and as text" {
  onnx_model net.onnx "$ERF"
  for_model '{onnxruntime: {}}'
  envgen dockerfile p.yaml -o folder
  grep -F 'scripts/features/wheels/ ' folder/Dockerfile
  envgen dockerfile p.yaml >text
  grep -F 'AS reference-net' text
  refused 'other than model.onnx' check p.yaml --set 'smoke=[{model: net.onnx, data: {model.onnx: p.yaml}}]'
}

@test "init --model writes nothing for a model that no runtime loads, or a file that is no model" {
  onnx_model net.onnx 'g (float[4] x) => (float[4] y) { y = own.Magic(x) }'
  refused 'no runtime can load the model: onnxruntime lacks own.Magic' init p.yaml --model net.onnx
  printf '%s\n' 'version https://git-lfs.github.com/spec/v1' "oid sha256:$(sha256sum <net.onnx | cut -c1-64)" 'size 90387606' |
    tee pointer.onnx >net.pt
  refused 'pointer.onnx holds no model that envgen can read' init p.yaml --model pointer.onnx
  refused 'name a whole .onnx or .tflite file' init p.yaml --model net.pt
  refused gone.onnx init p.yaml --model gone.onnx
  [ ! -e p.yaml ]
}

@test "a TF Lite model's operator is named if its version or its number is too new, or if it is custom" {
  python_tool python "$FIXTURES/small-models.py" 3:7 9:12 200:1 Mfcc Magic
  printf '%s\n' 'extends: tflite-aarch64' 'smoke: [{model: net.tflite}]' >p.yaml
  refused 'lacks version 12 of FULLY_CONNECTED (it has 1-10), Magic, built-in operator 200; export' check p.yaml
}

@test "the files of a model's weights are shipped beside it, also when two models share one" {
  for_model '{onnxruntime: {}}'
  onnx_model net.onnx "$WEIGHTED" 17 'sub/my $(weights)'
  refused "cannot read $PWD/sub/my \$(weights)" check p.yaml
  mkdir sub && mv weights.bin 'sub/my $(weights)' && cp net.onnx two.onnx
  envgen scripts p.yaml --set 'smoke=[{model: net.onnx}, {model: two.onnx}]' -o scripts >/dev/null
  eval "$(sed '$d' scripts/*-models.sh)"
  same "$(grep data-1 <<<"$COPIES" | sort)" \
    "$(printf '/inputs/net.data-1 share/models/%s/sub/my $(weights)\n' net two)"
}

@test "a model cannot make envgen ship a file from outside its folder" {
  for_model '{onnxruntime: {}}'
  mkdir blobs snapshot && echo secret >key
  sed -i 's,net.onnx,snapshot/&,' p.yaml
  for name in ../key "$PWD/key" a/../../key; do
    onnx_model snapshot/net.onnx "$WEIGHTED" 17 "$name"
    refused "a path inside the model's folder" check p.yaml
  done
  onnx_model blobs/1 "$WEIGHTED" 17 w.bin
  ln -sf ../blobs/1 snapshot/net.onnx && ln -s ../key snapshot/w.bin
  refused "is a link that leaves the model's folder" check p.yaml
  envgen check p.yaml --set 'smoke=[{model: snapshot/net.onnx, data: {w.bin: key}}]'
  mv weights.bin blobs/2 && ln -sf ../blobs/2 snapshot/w.bin
  envgen check p.yaml
}

@test "a reference does not depend on the board, the runtime or how its case is judged" {
  onnx_model net.onnx 'g (float[4] x) => (float[4] y) { y = Relu(x) }'
  for_model '{onnxruntime: {}}'
  envgen scripts p.yaml -o one >/dev/null
  envgen scripts quick --set board=cortex-a7 --set "smoke=[{model: $PWD/net.onnx, timeout: 900, top-k: 1}]" -o two >/dev/null
  same "$(cat one/*reference-net.{sh,json})" "$(cat two/*reference-net.{sh,json})"
  grep '^within 900 smoke_case model/net-CpuRef .* $(cat share/models/net/reference-options) --top-k 1$' two/smoke-cases.sh
}

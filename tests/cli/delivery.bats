#!/usr/bin/env bats
# The keys `outputs`, `package` and `wheels`, and the cases that run a script.
load ../common

# wrong MESSAGE LINE...
wrong() {
  printf '%s\n' 'board: cortex-a53' "${@:2}" >ab.yaml
  refused "$1" check ab.yaml
}

@test "a package's keys must suit dpkg and registries" {
  local stack='stack: {cpuinfo: {}}'
  wrong "did you mean 'deb'" "$stack" 'outputs: [dep]'
  wrong 'a version that starts with a digit' "$stack" 'package: {version: v1}'
  wrong 'NAME <ADDRESS>' "$stack" 'package: {maintainer: somebody}'
  wrong "write 'package: {name: NAME}'" "$stack" 'outputs: oci' 'name: é'
  refused 'deb is only for Linux' check windows-x86_64 --set outputs=deb
}

@test "a profile's name becomes one that a package can have" {
  envgen scripts quick --set 'name=My_Camera (2)' --set outputs=oci -o scripts
  contains "$(cat scripts/*-package.sh)" 'PACKAGE_NAME=my-camera-2'
}

@test "a wheel needs a version, once, and a board that can have a Python" {
  wrong 'write NAME==VERSION' 'wheels: [numpy]'
  wrong 'a-b is here twice' 'wheels: [A_b==1, {package: a.b==2}]'
  wrong 'KEY=VALUE' 'wheels: {package: a==1, options: -DX}'
  wrong "remove 'link: static'" 'wheels: a==1' 'link: static'
}

@test "a script's case has its own keys, and needs a wheel" {
  echo pass >try.py
  wrong "a case with a 'script' has no 'tolerance'" 'wheels: a==1' 'smoke: {script: try.py, tolerance: 1}'
  wrong "a case with a 'model' has no 'files'" 'wheels: a==1' 'smoke: {model: m.onnx, files: try.py}'
  wrong 'absent.bin' 'wheels: a==1' 'smoke: {script: try.py, files: absent.bin}'
  wrong "add 'wheels'" 'stack: {cpuinfo: {}}' 'smoke: {script: try.py}'
}

@test "the resolved profile of wheels and scripts plans the same steps" {
  echo pass >try.py
  echo weights >'a model.bin'
  printf '%s\n' 'board: cortex-a53' "wheels: [a==1, {package: b==2, variables: {X: \$(y) 'z'}}]" \
    'smoke: {script: try.py, files: a model.bin}' >p.yaml
  shown .profile p.yaml >again.yaml
  same "$(shown '[.steps[].name]' again.yaml)" "$(shown '[.steps[].name]' p.yaml)"
  envgen scripts p.yaml -o scripts
  same "$(eval "$(grep '^  export X=' scripts/recipes/python-b/build.sh)" && echo "$X")" "\$(y) 'z'"
}

@test "the example for llama-cpp-python is valid" {
  cp "$ROOT"/examples/llama-cpp-python/* .
  echo weights >model.gguf
  envgen check llama.yaml
}

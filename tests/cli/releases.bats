#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats sets stderr.
load ../common

versions() {
  shown '[.components[] | "\(.name) \(.version)"] | sort | join(", ")' "$@"
}

# refused_once MESSAGE ARGUMENT...
refused_once() {
  refused "$1" check "${@:2}"
  same "$(grep -c error: <<<"$stderr")" 1
}

OLD_SET='compute-library 21.11, flatbuffers 1.12.0, onnx-schema 1.6.0, protobuf 3.12.0 or 3.12.4, tflite 2.5.0, tflite-schema 2.5.0'
NEW_SET='compute-library 24.11, flatbuffers 23.5.26, onnx-schema 1.17.0, protobuf 3.21.12, tflite 2.14.1, tflite-schema 2.14.1'

@test "the Ubuntu 18.04 profiles have that flow's versions, and nothing from Debian's archive" {
  for board in aarch64:aarch64-linux-gnu armhf:arm-linux-gnueabihf myarm:arm-linux-gnueabi; do
    name=ubuntu18-${board%:*}
    envgen check "$name"
    same "$(versions "$name")" "armnn 21.11, cmake 3.19.0, compute-library 21.11, flatbuffers 1.12.0, onnx-schema 1.6.0, protobuf 3.12.0, ruy 54774a7, tflite 2.5.0, tflite-schema 2.5.0"
    same "$(shown '.steps[] | select(.name == "toolchain").purpose' "$name")" "Install g++-${board#*:}"
    envgen dockerfile "$name" >Dockerfile
    grep '^ARG BASE=ubuntu:18.04@sha256:' Dockerfile
    run -1 grep pool/main Dockerfile
  done
}

@test "a release gets the files of its own folder in place of the recipe's, and no other release's" {
  envgen scripts ubuntu18-myarm -o old
  envgen scripts myarm -o new
  same "$(cd old/recipes && echo protobuf/*.sh protobuf/*/*.sh)" \
    'protobuf/*.sh protobuf/3.12.0/build.sh protobuf/3.12.0/host.sh'
  same "$(cd new/recipes && echo protobuf/*.sh protobuf/*/*.sh)" \
    'protobuf/build.sh protobuf/host.sh protobuf/*/*.sh'
}

@test "protobuf 3.12.0 is built as the tested 3.12.4 is, after autoreconf" {
  cd "$ROOT/templates/recipes/protobuf"
  for script in build.sh host.sh; do
    same "$(cat "3.12.0/$script")" "$(grep -v ^autoreconf "3.12.4/$script")"
  done
}

@test "a release of the other flow is refused, and both working sets are named" {
  for pin in compute-library=21.11 flatbuffers=1.12.0 onnx-schema=1.6.0 protobuf=3.12.4 tflite=2.5.0 tflite-schema=2.5.0; do
    refused_once "armnn 23.08 is not known to work with ${pin/=/ }" myarm --set "stack.${pin/=/.version=}"
    contains "$stderr" "(it works with $NEW_SET), or armnn 21.11 (it works with $OLD_SET)"
  done
  refused_once "armnn 21.11 is not known to work with tflite 2.14.1; use tflite 2.5.0 (it works with $OLD_SET), or armnn 23.08" \
    ubuntu18-myarm --set stack.tflite.version=2.14.1
}

@test "without Arm NN, generated code and TF Lite still get only their own libraries" {
  profile '{onnx-schema: {version: 1.6.0}}'
  recipe unused
  same "$(versions p.yaml)" 'onnx-schema 1.6.0, protobuf 3.12.0'
  refused_once 'onnx-schema 1.6.0 is not known to work with protobuf 3.21.12; use protobuf 3.12.0 or 3.12.4' \
    p.yaml --set stack.protobuf.version=3.21.12
  refused_once 'tflite 2.14.1 is not known to work with ruy 54774a7' \
    tflite-aarch64 --set stack.ruy.version=54774a7
}

@test "two recipes that no version of a third suits are both named" {
  recipe library 'releases: {"2": {}, "1": {}}'
  recipe old 'needs: [{recipe: library}]' 'releases: {"1": {works-with: {library: [1]}}}'
  recipe new 'needs: [{recipe: library}]' 'releases: {"7": {works-with: {library: [2]}}}'
  profile '{old: {}, new: {}}'
  refused_once 'p.yaml:1:9: error: old 1 (it works with library 1) and new 7 (it works with library 2) need different versions of library' p.yaml
}

@test "a recipe that is only a tool cannot be built for the board" {
  refused_once 'cmake is only a tool for the host' quick --set 'stack.cmake={}'
}

@test "a tool that is built from source gets its recipe's packages" {
  recipe unused
  profile '{onnx-schema: {version: 1.6.0}}'
  envgen scripts p.yaml --set stack.protobuf.version=3.12.4 -o scripts
  grep -x "BUILD_PACKAGES='g++ autoconf automake libtool'" scripts/*-debs-host-protobuf.sh

  recipe maker 'tool: {program: maker}' 'needs: [{package: bison}]'
  mv recipes/maker/{build,host}.sh
  recipe app 'needs: [{tool: maker}]'
  profile '{app: {}}'
  envgen scripts p.yaml -o other
  grep -x "BUILD_PACKAGES='g++ bison'" other/*-debs-host-maker.sh
}

@test "a prebuilt release gives each board its own download, and refuses a board that it lacks" {
  recipe ready 'releases:' '  "1":' '    prebuilt:' \
    "      arm64: {url: 'https://example.org/64.deb', sha256: $(printf 'a%.0s' {1..64})}" \
    "      armel: {url: 'https://example.org/32.deb', sha256: $(printf 'b%.0s' {1..64})}"
  profile '{ready: {}}'
  for pair in myarm:32 cortex-a53:64; do
    envgen scripts p.yaml --set "board=${pair%:*}" -o "${pair#*:}" >/dev/null
    same "$(grep -o 'example.org/.*deb' "${pair#*:}"/*-src-ready.sh)" "example.org/${pair#*:}.deb"
  done
  refused armhf check p.yaml --set board=cortex-a7
}

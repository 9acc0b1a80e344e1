#!/usr/bin/env bats
# Boards that come with no SDK: Zig's toolchain, static linking, and x86-64.
# shellcheck disable=SC2154 # bats sets output.
load ../common
load ../bare-firmware
load ../real-models

setup_file() {
  needs_docker
  provide_base
  provide_models
}

# from_card FOLDER CPU: goes from an image of it to a passing ONNX Runtime that bundles nothing.
from_card() {
  card "$1"
  envgen init p.yaml --rootfs "$1.img.xz" --cpu "$2" --model "$MODELS/resnet18.onnx"
  contains "$(cat p.yaml)" 'kind: zig'
  envgen build p.yaml
  contains "$(statuses passed dist/p.report.json)" model/resnet18-onnxruntime
  same "$(jq -r .audit.status dist/p.report.json)" passed
  same "$(tar -tf dist/p.tar.gz | grep -o '^p/lib/[^/]*\.so' | sort -u)" p/lib/libonnxruntime.so
}

# layered ARGUMENT...: builds two libraries, and programs that find them through CMake and pkg-config.
layered() {
  printf '%s\n' 'board: cortex-a53' "recipes: [$FIXTURES/recipes]" 'stack: {layered: {}}' >p.yaml
  envgen build p.yaml "$@"
  same "$(statuses passed dist/p.report.json)" 'layered/cmake layered/pkg-config'
}

@test "an image with glibc 2.17 and a model give a passing ONNX Runtime" {
  glibc_2_17 old
  from_card old cortex-a53
}

@test "an image with Debian 11 for armhf and a model give a passing ONNX Runtime" {
  debian_files bullseye cortex-a53 bullseye 'libc6, busybox-static' 'float-abi: hard'
  from_card bullseye cortex-a53
}

@test "an image with musl and a model give a passing ONNX Runtime" {
  debian_files musl cortex-a53 trixie 'musl, busybox-static'
  rm -rf musl/usr/lib/aarch64-linux-gnu musl/usr/lib/ld-linux*
  from_card musl cortex-a53
}

@test "with Zig, one library catches what another throws" {
  layered --set toolchain.kind=zig --set board.rootfs.debian.suite=bullseye
}

@test "static libraries work through their CMake and pkg-config files, with GCC and with Zig" {
  for board in myarm raspberry-pi-zero; do
    layered --set link=static --set board=$board
    same "$(tar -tf dist/p.tar.gz | sed -n 's,^p/lib/\(lib\),\1,p' | xargs)" 'liblower-code.a liblower.a libupper-code.a libupper.a'
    envgen verify dist/p.tar.gz --smoke
    contains "$(envgen run dist/p.tar.gz -- by-cmake)" 'caught 7 is odd'
  done
}

@test "a static TF Lite gives a model's outputs as an ARM1176" {
  mediapipe_models
  envgen init p.yaml --cpu arm1176jzf-s --model mediapipe/modules/iris_landmark/iris_landmark.tflite
  envgen build p.yaml
  same "$(jq -r '.smoke | "\(.cpu) \(.rootfs)"' dist/p.report.json)" 'arm1176 an empty root filesystem'
  contains "$(statuses passed dist/p.report.json)" model/iris
}

# The two also differ in XNNPACK, since each way converts models differently for blocks of channels.
@test "ONNX Runtime for x86-64-v2 runs without AVX, where the audit refuses that for v3" {
  printf '%s\n' 'board: pc' 'stack: {onnxruntime: {trim: true}}' 'smoke:' >v2.yaml
  printf '  - {model: %s}\n' "$MODELS"/{resnet18,resnet18-int8,text-detector}.onnx >>v2.yaml
  printf '%s\n' 'extends: v2.yaml' 'board: {cpu: x86-64-v3}' 'stack: {onnxruntime: {xnnpack: false}}' >v3.yaml
  for level in v2 v3; do
    envgen build $level.yaml
    contains "$(statuses passed dist/$level.report.json)" model/text-detector-onnxruntime
  done
  contains "$(jq -r .smoke.cpu dist/v2.report.json)" Nehalem
  run -1 envgen audit dist/v3.tar.gz --board pc
  contains "$output" 'which the CPU x86-64-v2 lacks'
}

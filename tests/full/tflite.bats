#!/usr/bin/env bats
# TF Lite with XNNPACK, which is newer than the delegate that calls it.
# shellcheck disable=SC2154 # bats sets output.
load ../common
load ../models

setup_file() {
  needs_docker
  provide_base
  with_tensorflow "$BATS_FILE_TMPDIR/models" delegated-models.py
}

# computes_all BOARD
computes_all() {
  envgen build tflite-aarch64 --set "board=$1" --set name=p --set bundle=auto
  for model in "$BATS_FILE_TMPDIR"/models/*.tflite; do
    cp "${model%.tflite}".* .
    name=$(basename "$model" .tflite)
    [[ $name == *-int8 ]] && noise=0.1 || noise=0.003
    run -0 envgen run dist/p.tar.gz -- tflite-check "$name.tflite" --input "$name.input.npy" --expect "$name.output.npy" --noise "$noise"
    contains "$output" 'XNNPACK took'
    rm "$name".*
  done
}

@test "each operator that XNNPACK takes gives TensorFlow's outputs as a Cortex-A7" {
  computes_all cortex-a7
}

@test "each operator that XNNPACK takes gives TensorFlow's outputs as a Cortex-A53" {
  computes_all cortex-a53
}

#!/usr/bin/env bats
# Arm NN's GpuAcc with PoCL as the OpenCL driver, on this x86-64 machine.
# shellcheck disable=SC2154 # bats sets output.
load ../common

setup_file() {
  needs_docker
  provide_base
  cd "$BATS_FILE_TMPDIR" || return
  printf '%s\n' 'board: pc' 'stack: {armnn: {backends: [ref, opencl], parsers: [onnx]}}' >p.yaml
  envgen build p.yaml
  tar -xf dist/p.tar.gz
  IMAGE=$(docker build --quiet --label org.envgen=1 --build-arg ENVGEN_MIRROR --file "$FIXTURES/pocl.Dockerfile" "$FIXTURES")
  export IMAGE
}

# with_pocl [VARIABLE=VALUE...] COMMAND...
with_pocl() {
  docker run --rm --network none --label org.envgen=1 -v "$BATS_FILE_TMPDIR/p:/p:ro" -w /p "$IMAGE" env "$@"
}

@test "Compute Library refuses PoCL even as a GPU, since its work groups must be of one size" {
  run -1 with_pocl LD_LIBRARY_PATH=/as-gpu bin/armnn-smoke GpuAcc network
  contains "$output" 'Non uniform workgroup size is not supported'
}

@test "with that hidden too, GpuAcc gives the right numbers, but for a tanh that PoCL cannot compile" {
  disguise=(LD_LIBRARY_PATH=/as-gpu NON_UNIFORM=1)
  run -0 with_pocl "${disguise[@]}" bin/selftest
  contains "$output" 'armnn/network-GpuAcc: the network gives'
  run -1 with_pocl "${disguise[@]}" bin/armnn-smoke GpuAcc onnx share/armnn/smoke/onnx
  contains "$output" "undeclared identifier '_cl_tanh_op'"
  rm -r "$BATS_FILE_TMPDIR/p/share/armnn/smoke/onnx/test_Tanh"
  run -0 with_pocl "${disguise[@]}" bin/armnn-smoke GpuAcc onnx share/armnn/smoke/onnx
  contains "$output" '12 models are within'
  echo "# ${lines[-1]}" >&3
}

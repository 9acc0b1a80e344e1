#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # bats sets stderr; some text must not expand.
load ../common

setup_file() {
  provide_base
}

statuses() {
  jq -r '[.smoke.cases[] | select(.status == $status) | .name] | join(" ")' --arg status "$1" "$2"
}

@test "quick builds, and its smoke program notices wrong numbers and a fallback" {
  envgen build quick
  same "$(statuses passed dist/quick.report.json)" 'armnn/network-CpuRef armnn/onnx-CpuRef'

  mkdir recipes
  cp -R "$ROOT/templates/recipes/armnn" recipes
  echo 'cp "$data"/onnx/test_ReLU/test_data_set_0/input_0.pb "$data"/onnx/test_ReLU/test_data_set_0/output_0.pb' \
    >>recipes/armnn/smoke/build.sh
  echo '  - {name: elsewhere, run: [bin/armnn-smoke, CpuAcc, network]}' >>recipes/armnn/recipe.yaml
  run -1 envgen build quick --set recipes=recipes
  same "$(steps_run dist/quick.log | sed 's/package smoke //')" smoke-armnn
  contains "$(cat dist/quick.log)" 'is 0.000000, but should be -'
  contains "$(cat dist/quick.log)" 'a layer fell back from CpuAcc'
}

@test "myarm builds through the pipe within 4 GiB, and both CPU backends give the right numbers" {
  needs_docker
  envgen "$ROOT/profiles/myarm.yaml" |
    DOCKER_BUILDKIT=0 docker build --memory 4g --memory-swap 4g --iidfile image - >log
  copy_out "$(cat image)" myarm.report.json
  same "$(statuses passed myarm.report.json)" \
    "$(echo armnn/{network,onnx,tflite,serializer}-Cpu{Ref,Acc} armnn/ExecuteNetwork)"
  same "$(statuses 'not tested' myarm.report.json)" armnn/network-GpuAcc
}

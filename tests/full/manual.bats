#!/usr/bin/env bats
# The examples of the README and the manual that need an engine. installed.bats follows those that install.
# shellcheck disable=SC2154 # bats sets output.
load ../common
load ../manual
load ../models
load ../private-docker
load ../tools

setup_file() {
  needs_docker
  provide_base
}

clean_up() {
  stop_private_docker
  # The examples give their images names, which would keep them from being pruned.
  for image in "${NAMED[@]}"; do docker rmi --no-prune "$image" || true; done
}

@test "README: myarm through the pipe" {
  NAMED=(myarm)
  follow README.md a-profile
  tar -tf myarm.tar.gz myarm/bin/ExecuteNetwork
}

@test "Getting started: building quick" {
  follow docs/getting-started.md build-a-runtime
}

@test "Your board: from firmware to a tarball that has run on it" {
  follow docs/board.md your-board
  envgen verify dist/trial.tar.gz --input rootfs=firmware
}

@test "Your board: Windows" {
  follow docs/board.md windows
  [ -s dist/windows-x86_64.zip ]
}

@test "Your software: an application on Arm NN, of which an edit compiles nothing else" {
  follow docs/software.md link-against-the-runtime
  echo "int edited = $((RANDOM * 32768 + RANDOM));" >>app/main.cpp
  envgen build product.yaml
  same "$(steps_run dist/product.log)" 'app package smoke src-app'
}

@test "Your software: the edit loop" {
  files_of docs/software.md your-software-and-models
  follow docs/software.md edit-without-a-whole-build
}

@test "Your software: ggml" {
  follow docs/software.md build-someone-elses-source
  run -0 --separate-stderr envgen run dist/ggml.tar.gz -- multiply
  contains "$output" '60.00 55.00 50.00 110.00'
}

@test "Your software: a wheel" {
  follow docs/software.md build-wheels-for-the-boards-python
}

@test "Your software: a recipe" {
  follow docs/software.md write-a-recipe
}

@test "Your models: checking one" {
  sigmoid_model classifier.onnx image.npy scores.npy
  follow docs/software.md check-your-model
}

@test "Your models: trimming the runtime" {
  sigmoid_model classifier.onnx image.npy scores.npy
  files_of docs/software.md check-your-model
  follow docs/software.md trim-the-runtime-to-your-models
}

@test "Your models: giving the expected outputs" {
  sigmoid_model classifier.onnx image.npy scores.npy
  follow docs/software.md give-your-own-expected-outputs
}

@test "Your models: converting one" {
  with_tensorflow . make-models.py
  follow docs/software.md convert-a-tensorflow-model
}

@test "Building: every way gives the same tarball" {
  NAMED=(tiny tiny-env)
  follow docs/building.md building-and-troubleshooting without-an-image-registry write-the-build-as-a-folder
  cmp {dist,.}/tiny.tar.gz
  docker rmi --no-prune tiny && rm tiny.tar.gz
  follow docs/building.md build-through-a-pipe
  copy_out tiny tiny.tar.gz
  cmp {dist,.}/tiny.tar.gz
  follow docs/building.md build-with-shell-scripts
  docker run --rm -v "$PWD/scripts:/scripts" tiny-env chown -R "$(id -u)" /scripts
  cmp {dist,scripts/work/dist}/tiny.tar.gz
}

@test "Building: a step that fails" {
  follow docs/building.md when-a-step-fails
  tar -tf dist/counter.tar.gz counter/lib/libatomic.so.1
}

@test "Checking: running, verifying and comparing" {
  follow docs/software.md your-software-and-models
  follow docs/checking.md run-a-program-as-the-board verify-a-tarball compare-two-tarballs
}

@test "Releasing: locking and sealing" {
  NAMED=(hello)
  files_of docs/software.md your-software-and-models
  follow docs/releasing.md releasing seal-the-build-in-one-file keep-private-things-out keep-the-lock-up-to-date
  contains "$(tar -xOf public.tar withheld.yaml)" hello.source
}

@test "Releasing: a machine with no network, images or downloads" {
  files_of docs/software.md your-software-and-models
  envgen lock hello.yaml
  envgen context hello.yaml -o hello.tar
  private_docker
  XDG_CACHE_HOME=$PWD/cache follow docs/releasing.md work-without-a-network
  same "$(statuses passed dist/hello.report.json)" hello/1
}

@test "Releasing: a package and an image" {
  files_of docs/software.md your-software-and-models
  follow docs/releasing.md make-a-debian-package-or-an-image
}

@test "Releasing: signing, reproducing and debugging" {
  files_of docs/software.md your-software-and-models
  follow docs/releasing.md sign-the-build check-a-signature-without-envgen reproduce-a-tarball
  follow docs/releasing.md licences-and-debug-symbols
}

@test "CI: a fleet, its baseline and its shards" {
  files_of docs/software.md your-software-and-models
  follow docs/ci.md ci compare-with-last-night use-several-machines
  same "$(jq -s '[.[].profiles[]] | length' shard-*.json)" 3
}

@test "CI: buildx bake" {
  needs_buildx
  files_of docs/software.md your-software-and-models
  files_of docs/ci.md ci
  follow docs/ci.md use-buildx-bake
  envgen verify bake/dist/fleet-cortex-a7-small.tar.gz
}

@test "Status: a shipped profile" {
  follow docs/status.md status-and-benchmarks
}

#!/usr/bin/env bats
# The parts of the Ubuntu 18.04 flow that can be built from Debian's archive and pip's index.
load ../common

setup_file() {
  provide_base --set base=debian:bullseye-slim
}

# Makes ./onnx a git repository of ONNX 1.6.0's files, as its wheel has them.
make_onnx_repository() {
  python3 -m venv python
  python/bin/pip install --quiet --target onnx --no-deps --no-compile --only-binary :all: \
    --python-version 3.7 --platform manylinux1_x86_64 onnx==1.6.0
  mv onnx/onnx-1.6.0.dist-info/LICENSE.txt onnx/LICENSE
  git -C onnx init --quiet
  git -C onnx add LICENSE onnx/onnx.proto onnx/backend/test/data/pytorch-converted
  git -C onnx -c user.name=test -c user.email=test@localhost commit --quiet -m 1.6.0
}

@test "protobuf 3.12 builds by autotools for host and board, and reads a model through ONNX 1.6.0's schema" {
  make_onnx_repository
  commit=$(git -C onnx rev-parse HEAD)
  mkdir recipes
  cp -R "$ROOT"/templates/recipes/{onnx-schema,protobuf} "$FIXTURES/releases/onnx-reader" recipes
  sed -i "s,git: .*,git: file://$PWD/onnx,; s/commit: .*/commit: $commit/" recipes/onnx-schema/recipe.yaml
  # Debian 11 has this very protoc, which Ubuntu 18.04 does not.
  sed -i '/package: protobuf-compiler/d' recipes/protobuf/recipe.yaml
  cat >p.yaml <<'YAML'
extends: ubuntu18-myarm
base: debian:bullseye-slim
recipes: [recipes]
stack:
  armnn: null
  onnx-reader: {}
  onnx-schema: {version: 1.6.0}
  protobuf: {version: 3.12.4}
YAML
  envgen build p.yaml
  same "$(jq -r '.smoke.cases[] | "\(.status): \(.detail)"' dist/p.report.json)" \
    'passed: protobuf 3012004 read input: "0" output: "1" op_type: "Relu"'

  tar -xf dist/p.tar.gz
  same "$(jq -r '.commits["onnx-schema"]' p/share/envgen/packages.json)" "$commit"
  same "$(jq -r '.packages[].name | select(test("^(automake|protobuf-compiler)$"))' \
    p/share/envgen/packages.json)" automake
}

@test "the steps run with Ubuntu 18.04's versions of Python, CMake and patchelf" {
  needs_docker
  command -v micromamba || skip 'no micromamba'
  for tool in python=3.6 cmake=3.10 patchelf=0.9; do
    micromamba create --quiet --yes --always-copy --prefix "$PWD/inputs/${tool%=*}" --channel conda-forge "$tool"
  done
  copy_calculator
  # Steps look in /usr/sbin first. A sysroot of packages makes every Python script run.
  # To Python 3.6, the steps' locale means ASCII, which this name is not.
  BEFORE='ln -s /inputs/python/bin/python3 /inputs/cmake/bin/cmake /inputs/patchelf/bin/patchelf /usr/sbin' \
    scripts_in debian:bullseye-slim smoke calculator.yaml --set base=debian:bullseye-slim \
    --set name=größe --set build.tuned=false --set 'stack.build-systems={}' --set board.rootfs.debian.suite=bullseye \
    --set 'board.sysroot={debian: {suite: bullseye}}' --set toolchain.link-flags=-pthread \
    --set 'stack.calculator.before=python3 -V | grep -F 3.6. && cmake --version | grep -F 3.10. && patchelf --version | grep -F 0.9'
  same "$(jq -r '[.smoke.cases[] | select(.status == "passed").name] | sort | join(" ")' "$WORK/dist/größe.report.json")" \
    "$(echo build-systems/{autotools,cmake,make,scons} calculator/sum)"
  tar -xf "$WORK/dist/größe.tar.gz"
  same "$(jq -r .name "$WORK/dist/größe.report.json" größe/share/envgen/manifest.json | xargs)" 'größe größe'
  contains "$(jq -r '.components[].name' größe/share/envgen/größe.cdx.json)" libc6-dev
}

@test "a CPU that the base image's QEMU lacks is named" {
  needs_docker
  copy_calculator
  run -1 scripts_in debian:bullseye-slim preflight calculator.yaml --set base=debian:bullseye-slim \
    --set 'board={arch: armv8.2-a, cpu: cortex-a76}' --set board.rootfs=toolchain
  contains "$output" 'this QEMU knows no cortex-a76'
}

@test "the scripts of the Ubuntu 18.04 profiles pass shellcheck" {
  for name in ubuntu18-{aarch64,armhf,myarm}; do
    envgen scripts "$name" -o "$name"
    (cd "$name" && shellcheck [0-9]*.sh)
  done
  find ubuntu18-myarm/recipes -name '*.sh' -exec shellcheck --exclude=SC1091 {} +
}

#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # bats sets stderr; some text must not expand.
load ../common

setup_file() {
  provide_base
}

# passed REPORT: the audit's status, and how many smoke cases passed.
passed() {
  jq -r '"\(.audit.status) \([.smoke.cases[] | select(.status == "passed")] | length)"' "$1"
}

@test "myarm-sdk builds through the pipe with an SDK of its shape" {
  needs_docker
  "$ROOT/tests/make-sdk.sh" sdk
  envgen "$ROOT/profiles/myarm-sdk.yaml" --set toolchain.path=sdk | docker build --iidfile image - >log
  copy_out "$(cat image)" myarm-sdk.report.json
  same "$(passed myarm-sdk.report.json)" 'not tested 9'
  copy_out "$(cat image)" myarm-sdk.tar.gz
  envgen audit myarm-sdk.tar.gz --rootfs sdk/sysroots/unknown-linux-gnueabi --cpu cortex-a9
}

@test "conda-forge's toolchain goes from envgen init to a passing Arm NN" {
  command -v micromamba || skip 'no micromamba'
  micromamba create --yes --prefix "$PWD/sdk" --channel conda-forge \
    gxx_impl_linux-aarch64 sysroot_linux-aarch64=2.17
  envgen init conda.yaml --sdk sdk
  envgen build conda.yaml
  same "$(passed dist/conda.report.json)" 'passed 2'
}

@test "llvm builds quick for Debian 11" {
  envgen build quick --set board.rootfs.debian.suite=bullseye --set toolchain.kind=llvm
  same "$(passed dist/quick.report.json)" 'passed 2'
}

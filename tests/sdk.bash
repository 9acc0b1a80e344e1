# The set-up of the tests that build with the SDK of make-sdk.sh.
# shellcheck disable=SC2034 # The tests use the paths.

TOOLS=sysroots/unknown-linux/usr/bin/arm-unknown-linux-gnueabi
LIBRARIES=sysroots/unknown-linux/usr/lib/arm-unknown-linux-gnueabi

setup_file() {
  docker info >/dev/null 2>&1 || return 0
  provide_base
  export SDK="$BATS_FILE_TMPDIR/厂商 sdk, v1"
  "$ROOT/tests/make-sdk.sh" "$SDK"
  envgen scripts myarm-sdk --set "toolchain.path=$SDK" -o "$BATS_FILE_TMPDIR/scripts"
  IMAGE=$(docker build --quiet --force-rm - <"$BATS_FILE_TMPDIR/scripts/Dockerfile")
  export IMAGE
}

setup() {
  needs_docker
  copy_calculator
  printf '%s\n' 'extends: calculator.yaml' 'board: myarm' 'toolchain: {kind: sdk, path: toolchain}' >p.yaml
}

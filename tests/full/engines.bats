#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # bats sets stderr; some text must not expand.
load ../common

setup_file() {
  provide_base
  envgen build "$FIXTURES/flatbuffers.yaml" -o "$BATS_FILE_TMPDIR"
}

same_tarball() {
  cmp "$BATS_FILE_TMPDIR/flatbuffers.tar.gz" "$1"
  echo "# $(sha256sum <"$1")" >&3
}

# obeys_jobs_and_signals ENGINE, which has already built the fixture's toolchain.
obeys_jobs_and_signals() {
  run -1 envgen build "$FIXTURES/calculator.yaml" --engine "$1" --jobs 7 \
    --set 'stack.calculator.before=echo "error: $JOBS jobs"; false'
  contains "$output" $'the step calculator failed:\n  error: 7 jobs'
  run -1 grep '==> toolchain started' dist/calculator.log
  interrupt TERM --engine "$1"
}

@test "Docker's legacy builder gives the same tarball" {
  needs_docker
  envgen "$FIXTURES/flatbuffers.yaml" | DOCKER_BUILDKIT=0 docker build --iidfile image -
  copy_out "$(cat image)" flatbuffers.tar.gz
  same_tarball flatbuffers.tar.gz
}

@test "BuildKit gives the same tarball" {
  needs_docker
  # Clients from 23.0 on reach BuildKit only through the buildx plugin.
  for client in $(type -ap docker) ''; do
    [ -n "$client" ] || skip 'no Docker client here can use BuildKit'
    echo $'FROM scratch\nLABEL org.envgen=1' | DOCKER_BUILDKIT=1 "$client" build - && break
  done
  local -x PATH=${client%/*}:$PATH DOCKER_BUILDKIT=1
  envgen build "$FIXTURES/flatbuffers.yaml" --engine docker
  contains "$(cat dist/flatbuffers.log)" '[internal] load build definition'
  same_tarball dist/flatbuffers.tar.gz
  obeys_jobs_and_signals docker
}

@test "buildah gives the same tarball" {
  envgen build "$FIXTURES/flatbuffers.yaml" --engine buildah
  same_tarball dist/flatbuffers.tar.gz
  obeys_jobs_and_signals buildah
}

@test "podman gives the same tarball" {
  podman info >/dev/null 2>&1 || skip 'no podman'
  podman run --rm "$(provide_base --engine podman)" true || skip 'podman cannot start a container'
  envgen build "$FIXTURES/flatbuffers.yaml" --engine podman
  same_tarball dist/flatbuffers.tar.gz
  obeys_jobs_and_signals podman
}

@test "the scripts in the env image give the same tarball" {
  needs_docker
  image=$(envgen "$FIXTURES/flatbuffers.yaml" | docker build --quiet --target env -)
  envgen scripts "$FIXTURES/flatbuffers.yaml" -o scripts
  docker run --rm -v "$PWD/scripts:/scripts:ro" -e ENVGEN_WORK=/elsewhere "$image" \
    sh -c '/scripts/build-all.sh >&2 && cat /elsewhere/dist/flatbuffers.tar.gz' >flatbuffers.tar.gz
  same_tarball flatbuffers.tar.gz
}

@test "the scripts on a plain Debian system install what they need" {
  needs_docker
  envgen build "$FIXTURES/calculator.yaml"
  envgen scripts "$FIXTURES/calculator.yaml" -o scripts
  docker run --rm -v "$PWD/scripts:/scripts:ro" -e ENVGEN_WORK=/elsewhere debian:trixie-slim \
    sh -c '/scripts/build-all.sh >&2 && cat /elsewhere/dist/calculator.tar.gz' >calculator.tar.gz
  cmp dist/calculator.tar.gz calculator.tar.gz
}

@test "a host tool that the distribution lacks is built from source" {
  recipe generator 'tool: {program: generate, package: make}' 'needs: [{tool: generator}]' \
    'releases: {"0.1": {}}' 'smoke: [{name: runs, run: [bin/generated], expect: from 0.1}]'
  cat >recipes/generator/host.sh <<'SH'
mkdir "$PREFIX/bin"
echo 'int puts(const char *); int main() { puts("0.1"); }' | $CC -xc - -o "$PREFIX/bin/generate"
SH
  cat >recipes/generator/build.sh <<'SH'
mkdir "$PREFIX/bin"
echo "int puts(const char *); int main() { puts(\"from $(generate)\"); }" |
  $CC $CFLAGS -xc - -o "$PREFIX/bin/generated"
SH
  profile '{generator: {}}'
  run -0 envgen build p.yaml
  contains "$output" 'generator/runs: from 0.1'
}

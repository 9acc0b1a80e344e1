# Builds by hand, as a user who has only the output of `envgen dockerfile` does.
# shellcheck disable=SC2016 # The inner shell expands them.

# use_builder legacy|buildkit|buildah: also for `envgen build --engine $ENGINE`.
use_builder() {
  ENGINE=docker
  case $1 in
    legacy) needs_docker && export DOCKER_BUILDKIT=0 ;;
    buildkit)
      needs_docker
      PATH=$(env -u DOCKER_BUILDKIT "$ROOT/tools/with-buildkit.sh" sh -c '[ "${DOCKER_BUILDKIT-}" ] && echo "$PATH"') ||
        skip 'no Docker client here can use BuildKit'
      export DOCKER_BUILDKIT=1
      ;;
    buildah)
      buildah info >/dev/null 2>&1 || skip 'no buildah'
      ENGINE=buildah
      ;;
  esac
  provide_base --engine $ENGINE
}

# serve_wheels FORMAT: an index of that format's official wheels, for build_by_hand with Docker. A
# container knows none of the authorities that this machine's own index may need.
serve_wheels() {
  local wheel name
  sh "$ROOT/templates/steps/fetch/pip-download.sh" index \
    "$(grep -E "^(all|$(dpkg --print-architecture)) " "$ROOT/templates/formats/$1_wheels.txt")"
  for wheel in index/*.whl; do
    name=${wheel%%-*}
    mkdir "${name//_/-}" && mv "$wheel" "${name//_/-}"
  done
  serve index
  BY_HAND=(--network host --build-arg "PIP_INDEX_URL=$URL")
}

# build_by_hand FOLDER|- [OPTION...]: builds that, or the text on standard input. Leaves the output in
# ./log, and the image's ID in ./image. The options are Docker's.
build_by_hand() {
  if [ "$ENGINE" = docker ]; then
    docker build --force-rm --iidfile image "${BY_HAND[@]}" "$@"
  else
    [ "$1" != - ] || { mkdir -p nothing && set -- --file - nothing; }
    buildah build --force-rm --layers --isolation=chroot --cap-add=CAP_SYS_CHROOT --iidfile image "$@"
  fi >log 2>&1 || { tail -n 40 log && return 1; }
}

# built_sha256 FILE: of that file in ./image.
built_sha256() {
  local container
  if [ "$ENGINE" = docker ]; then
    copy_out "$(cat image)" "$1" >&2
  else
    container=$(buildah from "$(cat image)")
    cp "$(buildah mount "$container")/$1" . && buildah rm "$container" >&2
  fi && sha256sum <"$1" && rm "$1"
}

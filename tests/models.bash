# TensorFlow for the tests of `models`.
# shellcheck disable=SC2016 # The container's shell expands these.

# with_tensorflow FOLDER SCRIPT: runs that fixture in FOLDER, with the converter's own TensorFlow.
with_tensorflow() {
  local wheels=$BATS_FILE_TMPDIR/wheels image
  [ -d "$wheels" ] || sh "$ROOT/templates/steps/fetch/pip-download.sh" "$wheels" \
    "$(grep -E "^(all|$(dpkg --print-architecture)) " "$ROOT/templates/formats/tflite_wheels.txt")"
  image=$(stage_image host "$FIXTURES/calculator.yaml")
  mkdir -p "$1"
  docker run --rm --network none --user "$(id -u)" -e HOME=/tmp -w /tmp -v "$ROOT:/project:ro" \
    -v "$wheels:/wheels:ro" -v "$(realpath "$1"):/models" "$image" sh -ec '
      . /project/templates/features/wheels/wheels.sh
      unpack_wheels /wheels
      with_wheels python3 "/project/tests/fixtures/$0" /models' "$2"
}

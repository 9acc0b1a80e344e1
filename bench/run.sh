#!/bin/sh
# Builds BENCH_PROFILE, or else myarm, in the env image, and prints what each component cost
# untuned and tuned.
# usage: bench/run.sh ENVGEN FOLDER "TASK..." [COMPONENT]
# A task is untuned, tuned, or compare, which checks the two results for myarm against each other. Its
# checks are tasks too: exports, speed and unit-tests.
# FOLDER keeps the work, so a second run measures only what is unfinished or has changed.
set -eu
envgen=$1 tasks=$3 component=${4-} profile=${BENCH_PROFILE:-myarm}
mkdir -p "$2/$profile"
folder=$(realpath "$2/$profile")
bench=$(dirname "$(realpath "$0")")

"$envgen" base "$profile" --engine docker >/dev/null
image=$("$envgen" dockerfile "$profile" | docker build --quiet --target env -)

# in_env SUBFOLDER PROGRAM ARGUMENT...: runs one of the bench's programs, with that folder at /results.
in_env() {
  results=$folder/$1 program=$2
  shift 2
  docker run --rm --init --label org.envgen=1 -v "$bench:/bench:ro" -v "$results:/results" \
    -e ENVGEN_MIRROR "$image" python3 -Bu "/bench/$program" /results "$@"
}

# build NAME SETTING
build() {
  echo "== $1"
  "$envgen" scripts "$profile" --set "$2" -o "$folder/$1" >/dev/null
  "$envgen" show "$profile" --set "$2" --json >"$folder/$1/plan.json"
  in_env "$1" measure.py ${component:+"$component"}
}

# Starting from the tuned build spares building Arm NN's dependencies again.
build_tests() {
  [ -d "$folder/tests" ] || cp -a "$folder/tuned" "$folder/tests"
  build tests stack.armnn.tests=true
}

# compare [CHECK]
compare() (
  image=$(docker build --quiet --build-arg ENV_IMAGE="$image" --build-arg ENVGEN_MIRROR \
    --file "$bench/compare.Dockerfile" "$bench")
  in_env . compare.py "$@"
)

for task in $tasks; do
  case $task in
    untuned) build untuned build.tuned=false ;;
    tuned) build tuned build.tuned=true ;;
    exports | speed) compare "$task" ;;
    unit-tests) build_tests; compare "$task" ;;
    compare) build_tests; compare ;;
    *) echo "unknown task '$task'; see the top of $0" >&2 && exit 2 ;;
  esac
done
in_env . table.py

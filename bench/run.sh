#!/bin/sh
# Builds BENCH_PROFILE, or else myarm, in the env image, and prints what each component cost
# untuned and tuned.
# usage: bench/run.sh ENVGEN FOLDER "TASK..." [COMPONENT]
# A task is untuned, tuned, or compare, which checks the two results for myarm against each other. Its
# checks are tasks too: exports, speed and unit-tests. The task profile lists the functions that their
# inferences run, also for the file BENCH_MODEL. The task trimmed cuts COMPONENT to the file
# BENCH_MODEL, and reduced does so to ONNX Runtime in upstream's way.
# FOLDER keeps the work, so a second run measures only what is unfinished or has changed.
set -eu
envgen=$1 tasks=$3 component=${4-} profile=${BENCH_PROFILE:-myarm} model=${BENCH_MODEL:+$(realpath "$BENCH_MODEL")}
mkdir -p "$2/$profile"
folder=$(realpath "$2/$profile")
bench=$(dirname "$(realpath "$0")")

"$envgen" base "$profile" --engine docker >/dev/null
# BuildKit starts only from an image that has a name.
image=localhost/envgen-bench:$profile
"$envgen" dockerfile "$profile" | docker build --quiet --target env --tag "$image" - >/dev/null

# in_env SUBFOLDER PROGRAM ARGUMENT...: runs one of the bench's programs, with that folder at /results.
in_env() {
  results=$folder/$1 program=$2
  shift 2
  docker run --rm --init --label org.envgen=1 -v "$bench:/bench:ro" -v "$results:/results" \
    ${model:+-v "$model:/inputs/bench.model:ro"} ${PIP_INDEX_URL:+--network host -e PIP_INDEX_URL} -e ENVGEN_MIRROR \
    "$image" python3 -Bu "/bench/$program" /results "$@"
}

# build NAME OPTION...
build() {
  name=$1
  shift
  echo "== $name"
  "$envgen" scripts "$profile" "$@" -o "$folder/$name" >/dev/null
  "$envgen" show "$profile" "$@" --json >"$folder/$name/plan.json"
  in_env "$name" measure.py ${component:+"$component"}
}

# build_for_model NAME OPTION...
build_for_model() {
  name=$1-$(basename "${model:?name a model in BENCH_MODEL}")
  shift
  build "$name" --set "stack.${component:?name the runtime in COMPONENT}.trim=true" \
    --set "smoke=[{name: bench, model: $(printf %s "$model" | jq -Rs .)}]" "$@"
}

build_reduced() {
  mkdir -p "$folder/recipes"
  cp -R "$bench/../templates/recipes/onnxruntime" "$folder/recipes"
  cp "$bench/upstream-reduced.sh" "$folder/recipes/onnxruntime/trim/build.sh"
  build_for_model reduced --set recipes="$folder/recipes" --set build.tuned=false --set 'stack.xnnpack={}'
}

# Starting from the tuned build spares building Arm NN's dependencies again.
build_tests() {
  [ -d "$folder/tests" ] || cp -a "$folder/tuned" "$folder/tests"
  build tests --set stack.armnn.tests=true
}

# compare [CHECK]
compare() (
  image=$(docker build --quiet --build-arg ENV_IMAGE="$image" --build-arg ENVGEN_MIRROR \
    --file "$bench/compare.Dockerfile" "$bench")
  in_env . compare.py "$@"
)

for task in $tasks; do
  case $task in
    untuned) build untuned --set build.tuned=false ;;
    tuned) build tuned --set build.tuned=true ;;
    trimmed) build_for_model trimmed ;;
    reduced) build_reduced ;;
    exports | speed | profile) compare "$task" ;;
    unit-tests) build_tests; compare "$task" ;;
    compare) build_tests; compare ;;
    *) echo "unknown task '$task'; see the top of $0" >&2 && exit 2 ;;
  esac
done
in_env . table.py

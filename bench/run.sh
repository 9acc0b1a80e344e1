#!/bin/sh
# Builds myarm untuned and tuned in the env image, and compares what each component cost.
# usage: bench/run.sh ENVGEN FOLDER "BUILD..." [COMPONENT]
# FOLDER keeps the work, so a second run measures only what is unfinished or has changed.
set -eu
envgen=$1 builds=$3 component=${4-}
mkdir -p "$2"
folder=$(realpath "$2")
bench=$(dirname "$(realpath "$0")")

"$envgen" base myarm --engine docker >/dev/null
image=$("$envgen" dockerfile myarm | docker build --quiet --target env -)

in_env() {
  docker run --rm --init --label org.envgen=1 -v "$bench:/bench:ro" -v "$folder:/results" \
    -e ENVGEN_MIRROR "$image" "$@"
}

for build in $builds; do
  set -- myarm --set "build.tuned=$([ "$build" = tuned ] && echo true || echo false)"
  "$envgen" scripts "$@" -o "$folder/$build" >/dev/null
  "$envgen" show "$@" --json >"$folder/$build/plan.json"
  in_env python3 -B /bench/measure.py "/results/$build" ${component:+"$component"}
done
in_env python3 -B /bench/table.py /results

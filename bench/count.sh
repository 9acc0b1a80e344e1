#!/bin/sh
# Runs one of the bench's programs in the working folder, with a QEMU that can count instructions.
# usage: bench/count.sh ENVGEN PROGRAM
set -eu
envgen=$1 top=$(dirname "$(realpath "$0")")/..
# BuildKit starts only from an image that has a name.
image=localhost/envgen-bench:counting
"$envgen" dockerfile onnxruntime-aarch64 | docker build --quiet --target env --tag $image - >/dev/null
image=$(docker build --quiet --build-arg ENV_IMAGE="$image" --build-arg ENVGEN_MIRROR \
  --file "$top/bench/compare.Dockerfile" "$top/bench")
docker run --rm --init --label org.envgen=1 -v "$(realpath "$top"):/project:ro" -v "$PWD:/results" -w /results \
  "$image" python3 -Bu "/project/bench/$2"

#!/bin/sh
# Checks every batch of PROFILE, and renews the records beside this script. Between them, myarm,
# tflite-aarch64 and onnxruntime-armhf have each batched recipe with everything on. It stops after
# LAST-RECIPE. FOLDER keeps the work, so a second run checks only what has changed.
# usage: tests/batches/renew.sh ENVGEN PROFILE FOLDER [LAST-RECIPE]
set -eu
envgen=$1 profile=$2 here=$(dirname "$(realpath "$0")")
"$envgen" base "$profile" --engine docker >/dev/null
"$envgen" scripts "$profile" --set build.verify=true -o "$3" >/dev/null
image=$("$envgen" dockerfile "$profile" | docker build --quiet --target env -)
docker run --rm --init --label org.envgen=1 -v "$here:/records" -v "$(realpath "$3"):/scripts" \
  -e ENVGEN_MIRROR "$image" sh /records/verify.sh /scripts /records ${4:+"$4"}

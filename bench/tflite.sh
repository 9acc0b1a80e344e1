#!/bin/sh
# Counts the instructions of one inference of MobileNetV2, in floats and in 8 bits: with our TF Lite as
# a Cortex-A53 and a Cortex-A7, trimmed as a Cortex-A7, and with the official wheel as a Cortex-A53.
# FOLDER keeps the work. With OTHER-ENVGEN, it also counts that one's TF Lite as a Cortex-A7.
# usage: bench/tflite.sh ENVGEN FOLDER [OTHER-ENVGEN]
set -eu
envgen=$(realpath "$1") other=${3:+$(realpath "$3")} top=$(realpath "$(dirname "$(realpath "$0")")/..")
official=tflite_runtime-2.14.0-cp311-cp311-manylinux_2_34_aarch64.whl
mkdir -p "$2/models"
cd "$2"

if [ ! -f models/mobilenet-int8.output.npy ]; then
  sh "$top/templates/steps/fetch/pip-download.sh" wheels \
    "$(grep -E "^(all|$(dpkg --print-architecture)) " "$top/templates/formats/tflite_wheels.txt")"
  image=$("$envgen" dockerfile tflite-aarch64 | docker build --quiet --target host -)
  docker run --rm --network none -w /tmp -v "$top:/project:ro" -v "$PWD:/results" -e SCRIPTS=/project/templates "$image" sh -ec '
    . /project/templates/features/wheels/wheels.sh
    unpack_wheels /results/wheels
    with_wheels python3 -B /project/tests/fixtures/delegated-models.py /results/models'
fi

# build NAME ENVGEN OPTION...: leaves the tarball's folder as NAME.
build() {
  name=$1 program=$2
  shift 2
  "$program" build "$top/bench/tflite/invoke.yaml" --set "name=$name" "$@"
  tar -xf "dist/$name.tar.gz"
}
build cortex-a53 "$envgen"
build cortex-a7 "$envgen" --set board=cortex-a7
[ -z "$other" ] || build other "$other" --set board=cortex-a7
for kind in float int8; do
  build trimmed-$kind "$envgen" --set board=cortex-a7 --set stack.tflite.trim=true \
    --set "smoke=[{model: models/mobilenet-$kind.tflite}]"
done

for cpu in cortex-a53 cortex-a7; do
  [ -d root-$cpu ] || "$envgen" sysroot $cpu -o root-$cpu
done
# The official library comes only as a module for Python 3.11, which Debian 12 has.
echo '{cpu: cortex-a53, rootfs: {debian: {suite: bookworm, packages: [python3-numpy, libstdc++6]}}}' >python.yaml
[ -d root-python ] || "$envgen" sysroot python.yaml -o root-python
echo "tflite-runtime==2.14.0 --hash=sha256:ce9fa5d770a9725c746dcbf6f59f3178233b3759f09982e8b2db8d2234c333b0" |
  python3 -m pip download --quiet --no-deps --only-binary :all: --python-version 3.11 \
    --platform manylinux_2_34_aarch64 --require-hashes --requirement /dev/stdin
python3 -m zipfile --extract $official root-python/usr/lib/python3/dist-packages

"$top/bench/count.sh" "$envgen" tflite.py

#!/bin/sh
# Fills the working folder with the real models, a Python that can read them, and ONNX Runtime's
# official wheel for that architecture of Debian's, unpacked.
# usage: bench/onnx-files.sh ARCHITECTURE
set -eu
top=$(dirname "$(realpath "$0")")/..
mkdir -p models
python3 -m venv python
python/bin/pip install --quiet -r "$top/tests/fixtures/resnet18.requirements.txt"
[ -f models/whisper.onnx ] || python/bin/python -B "$top/tests/fixtures/real-models.py" models
sh "$top/templates/steps/fetch/pip-download.sh" wheel "$(grep "^$1 .* onnxruntime-" "$top/templates/formats/onnx_wheels.txt")"
python3 -m zipfile --extract wheel/*.whl wheel

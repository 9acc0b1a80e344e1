#!/bin/sh
# Builds PROFILE with a driver, and runs ONNX's node tests on its ONNX Runtime as the board, and on
# the official one here. It works in the current folder, and leaves each verdict in verdicts.txt.
# usage: tests/onnx/nodes.sh ENVGEN PROFILE
set -eu
envgen=$1 profile=$2 here=$(dirname "$(realpath "$0")")
python3 -m venv python
python/bin/pip install --quiet onnx==1.17.0 onnxruntime==1.21.1
"$envgen" build "$profile" --set name=nodes --set "projects.driver.source=$here/node-driver" \
  --set projects.driver.build=cmake --set projects.driver.needs=onnxruntime

tar -xf dist/nodes.tar.gz --strip-components=1 nodes/include
cp python/lib/*/site-packages/onnxruntime/capi/libonnxruntime.so.1.* libonnxruntime.so.1
g++ -std=c++17 -Iinclude/onnxruntime "$here/node-driver/main.cpp" libonnxruntime.so.1 -Wl,-rpath,"$PWD" -o official
python/bin/python -B "$here/nodes.py" ./official -- "$envgen" run dist/nodes.tar.gz -- node-driver

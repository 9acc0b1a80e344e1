# shellcheck shell=sh disable=SC2046,SC2086 # The flags are lists.
PYTHONPATH=runner python3 network.py "$PREFIX/share/onnxruntime/smoke"

# As a customer would: only pkg-config says where the headers and the library are.
mkdir -p "$PREFIX/bin"
"$CXX" $BOARD_FLAGS -std=c++17 -O1 -Wno-psabi check.cpp $(pkg-config --cflags --libs libonnxruntime) \
  -o "$PREFIX/bin/onnxruntime-check"

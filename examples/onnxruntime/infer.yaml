# ONNX Runtime, and the program beside this file.
extends: onnxruntime-armhf
projects:
  infer:
    source: .
    build: cmake
    needs: [onnxruntime]
    smoke: {run: [bin/infer, xnnpack, share/onnxruntime/smoke/network.onnx], expect: run 1 took}

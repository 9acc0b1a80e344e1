# ONNX Runtime and XNNPACK, for a Cortex-A9 with the softfp ABI.
format: 1
board: myarm
stack:
  onnxruntime: {}

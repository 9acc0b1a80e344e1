# ONNX Runtime and XNNPACK, for a Cortex-A7 board with hard float.
format: 1
board: cortex-a7
stack:
  onnxruntime: {}
bundle: auto

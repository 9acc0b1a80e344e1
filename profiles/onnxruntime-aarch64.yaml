# ONNX Runtime and XNNPACK, for a Cortex-A53 board.
format: 1
board: cortex-a53
stack:
  onnxruntime: {}
bundle: auto

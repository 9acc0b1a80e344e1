# ONNX Runtime and XNNPACK, for an Allwinner D1, with every library that it needs.
format: 1
board: d1
stack:
  onnxruntime: {}
bundle: all

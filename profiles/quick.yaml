# The smallest Arm NN that runs an ONNX model, for a Cortex-A53 board that has no libstdc++.
format: 1
board: cortex-a53
stack:
  armnn:
    backends: [ref]
    parsers: [onnx]
bundle: [libstdc++.so.6]

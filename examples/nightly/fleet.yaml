# Arm NN for three boards, with and without its serializer: six builds.
stack:
  armnn: {backends: [ref, neon], parsers: [onnx]}
matrix:
  board: [cortex-a53, imx8m, raspberry-pi-4]
  stack.armnn.serializer: [true, false]

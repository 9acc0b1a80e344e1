# Arm NN for three boards, with and without its serializer: six builds.
extends: quick
matrix:
  board: [cortex-a53, cortex-a7, imx8m]
  stack.armnn.serializer: [true, false]

# An i.MX 6 Solo, Dual or Quad (Cortex-A9, hard float); name your firmware as its rootfs.
format: 1
arch: armv7-a
cpu: cortex-a9
fpu: neon
float-abi: hard
rootfs: toolchain

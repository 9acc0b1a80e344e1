# An STM32MP1 (Cortex-A7, hard float); name your firmware as its rootfs.
format: 1
cpu: cortex-a7
fpu: neon-vfpv4
float-abi: hard
rootfs: toolchain

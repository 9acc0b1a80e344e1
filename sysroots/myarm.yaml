# A Cortex-A9 with NEON and the softfp ABI.
format: 1
arch: armv7-a
cpu: cortex-a9
fpu: neon
float-abi: softfp
rootfs: toolchain

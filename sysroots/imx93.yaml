# An i.MX 93 (Cortex-A55); name your firmware as its rootfs.
format: 1
cpu: cortex-a55
rootfs: toolchain

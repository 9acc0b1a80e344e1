# An i.MX 8M, Mini, Nano or Plus (Cortex-A53); name your firmware as its rootfs.
format: 1
arch: armv8-a
cpu: cortex-a53
rootfs: toolchain

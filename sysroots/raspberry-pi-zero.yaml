# A Raspberry Pi 1, Zero or Zero W (ARM1176, hard float); name your firmware as its rootfs, or link statically.
format: 1
cpu: arm1176jzf-s
float-abi: hard
rootfs: toolchain

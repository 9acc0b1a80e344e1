# A Jetson Nano or TX1 (Cortex-A57); name your firmware as its rootfs.
format: 1
cpu: cortex-a57
features: [aes, sha2]
rootfs: toolchain

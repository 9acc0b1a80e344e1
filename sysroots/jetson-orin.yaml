# A Jetson AGX Orin, Orin NX or Orin Nano (Cortex-A78AE); name your firmware as its rootfs.
format: 1
cpu: cortex-a78ae
features: [aes, sha2]
rootfs: toolchain

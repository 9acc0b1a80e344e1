# A Rockchip RK3588 (Cortex-A76 and A55); name your firmware as its rootfs.
format: 1
cpu: cortex-a76
features: [aes, sha2]
rootfs: toolchain

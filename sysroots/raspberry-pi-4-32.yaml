# A Raspberry Pi 4 on 32-bit Debian 12.
format: 1
cpu: cortex-a72
float-abi: hard
features: [no-aes, no-sha2]
rootfs:
  debian: {suite: bookworm, arch: armhf, packages: [libc6, libstdc++6]}

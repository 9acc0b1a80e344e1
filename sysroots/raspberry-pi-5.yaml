# A Raspberry Pi 5 on 64-bit Debian 12, whose kernel has pages of 16 KiB.
format: 1
cpu: cortex-a76
features: [aes, sha2]
page-size: 16384
rootfs:
  debian: {suite: bookworm, arch: arm64, packages: [libc6, libstdc++6]}

# A Raspberry Pi 4 on 64-bit Debian 12.
format: 1
arch: armv8-a
cpu: cortex-a72
rootfs:
  debian: {suite: bookworm, arch: arm64, packages: [libc6, libstdc++6]}

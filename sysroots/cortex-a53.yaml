# A 64-bit Cortex-A53 with Debian 13's C library and nothing else.
format: 1
arch: armv8-a
cpu: cortex-a53
rootfs:
  debian: {suite: trixie, arch: arm64, packages: [libc6]}

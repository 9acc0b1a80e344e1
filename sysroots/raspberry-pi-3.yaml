# A Raspberry Pi 3 or Zero 2 W on 64-bit Debian 12.
format: 1
cpu: cortex-a53
features: [no-aes, no-sha2]
rootfs:
  debian: {suite: bookworm, arch: arm64, packages: [libc6, libstdc++6]}

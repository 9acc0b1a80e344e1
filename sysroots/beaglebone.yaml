# A BeagleBone Black or Green (Cortex-A8) on Debian 12.
format: 1
cpu: cortex-a8
fpu: neon
float-abi: hard
rootfs:
  debian: {suite: bookworm, arch: armhf, packages: [libc6, libstdc++6]}

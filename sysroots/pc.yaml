# A 64-bit PC without AVX on Debian 13. For AVX2 and FMA write x86-64-v3.
format: 1
cpu: x86-64-v2
rootfs:
  debian: {suite: trixie, arch: amd64, packages: [libc6, libstdc++6]}

# A StarFive VisionFive 2 (SiFive U74) on Debian 13.
format: 1
cpu: sifive-u74
features: [zba, zbb]
rootfs:
  debian: {suite: trixie, arch: riscv64, packages: [libc6, libstdc++6]}

format: 1
summary: cpuinfo, which tells a program what its CPU can do, as a static library
licence: BSD-2-Clause
licence-files: [LICENSE]
systems: [linux]

releases:
  "0.0~git20250327":
    source:
      debian: pool/main/c/cpuinfo/cpuinfo_0.0~git20250327.39ea79a.orig.tar.xz
      date: 2026-12-30
      sha256: 2a10028948f7f0663c56cc34405484391ee3d7ccdf09fe51d73897937b99d9d4
    unpack: [CMakeLists.txt, cmake, include, libcpuinfo.pc.in, src]

smoke:
  - {name: cores, run: [bin/cpuinfo-smoke], expect: processors}

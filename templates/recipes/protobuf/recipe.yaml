format: 1
summary: Protocol Buffers' C++ runtime, which reads ONNX models
licence: BSD-3-Clause
licence-files: [LICENSE]

releases:
  "3.21.12":
    source:
      debian: pool/main/p/protobuf/protobuf_3.21.12.orig.tar.gz
      date: 2026-12-25
      sha256: 930c2c3b5ecc6c9c12615cf5ad93f1cd6e12d0aba862b572e076259970ac3a53
    unpack: [CMakeLists.txt, configure.ac, cmake, src]

tool:
  program: protoc
  package: protobuf-compiler

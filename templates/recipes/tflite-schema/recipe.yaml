format: 1
summary: TensorFlow Lite's model format as a C++ header
licence: Apache-2.0
licence-files: [LICENSE]

releases:
  "2.14.1":
    source:
      debian: pool/main/t/tensorflow/tensorflow_2.14.1+dfsg.orig.tar.xz
      date: 2026-12-25
      sha256: 9dfff0627def4e999f66a80d0fb57fd0651d12d525dcd67d6c24f1e9bca72b93
    unpack:
      - tensorflow/lite/schema/schema.fbs
      - tensorflow/lite/version.h
      - tensorflow/core/public/version.h

needs:
  - tool: flatbuffers

format: 1
summary: FlatBuffers, the serialization library behind TF Lite's and Arm NN's model files
licence: Apache-2.0
licence-files: [LICENSE]

releases:
  "23.5.26":
    source:
      debian: pool/main/f/flatbuffers/flatbuffers_23.5.26+dfsg.orig.tar.xz
      date: 2026-12-25
      sha256: 0d309fd2c47bbbebd450e68d1419c336d53d1b8f5ce47e1f1f7f28f452fc6f3b

tool:
  program: flatc
  package: flatbuffers-compiler

smoke:
  - name: round-trip
    run: [bin/flatbuffers-smoke]

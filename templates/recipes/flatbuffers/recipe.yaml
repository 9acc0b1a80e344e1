format: 1
summary: FlatBuffers, the serialization library behind TF Lite's and Arm NN's model files
cpe: google:flatbuffers
licence: Apache-2.0
licence-files: [LICENSE]

releases:
  "23.5.26":
    source:
      debian: pool/main/f/flatbuffers/flatbuffers_23.5.26+dfsg.orig.tar.xz
      date: 2026-12-25
      sha256: 0d309fd2c47bbbebd450e68d1419c336d53d1b8f5ce47e1f1f7f28f452fc6f3b

  # This release has never been built: see docs/status.md.
  "1.12.0":
    source:
      url: https://github.com/google/flatbuffers/archive/v1.12.0.tar.gz
      sha256: 62f2223fb9181d1d6338451375628975775f7522185266cd5296571ac152bc45
    licence-files: [LICENSE.txt]

options:
  forms:
    type: list
    choices: [library, headers]
    default: [library]
    at-least-one: true
    summary: What other recipes get. The library comes with its headers, which suffice to read a file

tool:
  program: flatc
  package: flatbuffers-compiler

smoke:
  - name: round-trip
    run: [bin/flatbuffers-smoke]

requires:
  - toolchain: c++

# A real recipe with a bundled library. Its tarball has the sha256 beside it, on any amd64 machine.
board: cortex-a53
stack:
  flatbuffers: {}
bundle: [libstdc++.so.6]

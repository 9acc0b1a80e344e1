format: 1
summary: ruy, the matrix multiplication library of TF Lite, as static libraries
licence: Apache-2.0 AND BSD-2-Clause

releases:
  "0.0.0~git20230215":
    licence: Apache-2.0
    source:
      debian: pool/main/r/ruy/ruy_0.0.0~git20230215.21a85fe.orig.tar.xz
      date: 2026-12-31
      sha256: 717877afeb179f922724bafb2d26336723589a197825380900d4d706cba9f23c
    unpack: [ruy]
    licence-files: [LICENSE]

  # The commits that TF Lite 2.14.1 names. This release has never been built.
  "3286a34":
    source:
      git: https://github.com/google/ruy
      commit: 3286a34cc8de6149ac6844107dfdffac91531e72
      submodules: false
    licence-files: [LICENSE, contained/cpuinfo/LICENSE]
    contains:
      - name: cpuinfo
        licence: BSD-2-Clause
        source:
          git: https://github.com/pytorch/cpuinfo
          commit: 3dc310302210c1891ffcfb12ae67b11a3ad3a150

  # The commit that TensorFlow 2.5.0 names. This release has never been built.
  "54774a7":
    licence: Apache-2.0
    source:
      git: https://github.com/google/ruy
      commit: 54774a7a2cf85963777289193629d4bd42de4a59
      submodules: false
    licence-files: [LICENSE]

needs:
  - {recipe: cpuinfo, when: {version: "0.0.0~git20230215"}}

requires:
  - toolchain: c++

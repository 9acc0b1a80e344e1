format: 1
summary: The TensorFlow Lite runtime, whole or trimmed to your models
cpe: google:tensorflow
licence: Apache-2.0 AND BSD-2-Clause AND MIT AND MPL-2.0 AND LicenseRef-Ooura

releases:
  "2.14.1":
    source:
      debian: pool/main/t/tensorflow/tensorflow_2.14.1+dfsg.orig.tar.xz
      date: 2026-12-25
      sha256: 9dfff0627def4e999f66a80d0fb57fd0651d12d525dcd67d6c24f1e9bca72b93
    unpack:
      - tensorflow/core/public
      - tensorflow/lite
      - tensorflow/tsl
      - third_party/eigen3
      - third_party/fft2d
    licence-files:
      - LICENSE
      - contained/abseil/LICENSE
      - contained/eigen/COPYING.MPL2
      - contained/farmhash/COPYING
      - contained/fft2d/readme2d.txt
      - contained/fp16/LICENSE
      - contained/fxdiv/LICENSE
      - contained/gemmlowp/LICENSE
      - contained/pthreadpool/LICENSE
    patches: [patches/0001-suit-a-newer-xnnpack.patch]
    # What its CMake files would download; dependencies.cmake hands these to them.
    contains:
      - name: abseil
        version: "20240722.0"
        cpe: abseil:common_libraries
        licence: Apache-2.0
        source:
          debian: pool/main/a/abseil/abseil_20240722.0.orig.tar.gz
          date: 2026-12-25
          sha256: df6d1f5ef540725f3851201176a60486aab332410788465c9877910bb471c34a
      - name: eigen
        version: "3.4.0"
        licence: MPL-2.0
        source:
          debian: pool/main/e/eigen3/eigen3_3.4.0.orig.tar.bz2
          date: 2026-12-25
          sha256: b4c198460eba6f28d34894e3a5710998818515104d6e74e5cc331ce31e46e626
      - name: farmhash
        version: "0~git20190513"
        licence: MIT
        source:
          debian: pool/main/f/farmhash/farmhash_0~git20190513.0d859a8.orig.tar.xz
          date: 2026-12-25
          sha256: e2fc97337d22a598d1b35697c20a9a9c638abccff2793e2cab12d01eec5bc496
      - name: fft2d
        version: "1.0"
        licence: LicenseRef-Ooura
        source:
          debian: pool/main/o/oourafft/oourafft_1.0.orig.tar.gz
          date: 2026-12-25
          sha256: 5f4dabc2ae21e1f537425d58a49cdca1c49ea11db0d6271e2a4b27e9697548eb
      - name: fp16
        version: "0.0~git20200514"
        licence: MIT
        source:
          debian: pool/main/f/fp16/fp16_0.0~git20200514.4dfe081.orig.tar.xz
          date: 2026-12-31
          sha256: 7d7782b37b74136e0e12593a2a93ccbe7db831f4374cc408e44623d9b708b54e
      - name: fxdiv
        version: "0.0~git20200417"
        licence: MIT
        source:
          debian: pool/main/f/fxdiv/fxdiv_0.0~git20200417.b408327.orig.tar.xz
          date: 2026-12-25
          sha256: 7953482badaf4cb34026c3487c257b8e4ab2df061c019bd6fabbbc12ad52c44b
      - name: gemmlowp
        version: "0.0~git20211220"
        licence: Apache-2.0
        source:
          debian: pool/main/g/gemmlowp/gemmlowp_0.0~git20211220.e844ffd.orig.tar.xz
          date: 2026-12-25
          sha256: b43ad962deaa41ba6727888a48ecf4dad181a70fcdd82505d9dbdcc8388a98e7
      - name: pthreadpool
        version: "0.0~git20240616"
        licence: BSD-2-Clause
        source:
          debian: pool/main/p/pthreadpool/pthreadpool_0.0~git20240616.560c60d.orig.tar.xz
          date: 2026-12-25
          sha256: 4cc3cbd933b28131d2a34edc54f76af9fb41bc490af5eae1a5bd3cd07ea90708
    works-with:
      flatbuffers: ["23.5.26"]
      ruy: ["0.0.0~git20230215", "3286a34"]
      tflite-schema: ["2.14.1"]

  # This release has never been built: see docs/status.md.
  "2.5.0":
    licence: Apache-2.0 AND MIT AND MPL-2.0 AND LicenseRef-Ooura
    source:
      url: https://github.com/tensorflow/tensorflow/archive/refs/tags/v2.5.0.tar.gz
      sha256: 233875ea27fc357f6b714b2a0de5f6ff124b50c1ee9b3b41f9e726e9e677b86c
    licence-files:
      - LICENSE
      - contained/abseil/LICENSE
      - contained/eigen/COPYING.MPL2
      - contained/farmhash/COPYING
      - contained/fft2d/readme2d.txt
      - contained/gemmlowp/LICENSE
    # The pins of TensorFlow's Bazel workspace, since its CMake files follow some branches.
    contains:
      - name: abseil
        licence: Apache-2.0
        source:
          git: https://github.com/abseil/abseil-cpp
          commit: 6f9d96a1f41439ac172ee2ef7ccd8edf0e5d068c
      - name: eigen
        licence: MPL-2.0
        source:
          git: https://gitlab.com/libeigen/eigen.git
          commit: f612df273689a19d25b45ca4f8269463207c4fee
      - name: farmhash
        licence: MIT
        source:
          git: https://github.com/google/farmhash
          commit: 816a4ae622e964763ca0862d9dbd19324a1eaf45
      - name: fft2d
        version: "1.0"
        licence: LicenseRef-Ooura
        source:
          url: https://github.com/petewarden/OouraFFT/archive/v1.0.tar.gz
          sha256: 5f4dabc2ae21e1f537425d58a49cdca1c49ea11db0d6271e2a4b27e9697548eb
      - name: gemmlowp
        licence: Apache-2.0
        source:
          git: https://github.com/google/gemmlowp
          commit: fda83bdc38b118cc6b56753bd540caa49e570745
    works-with:
      cmake: ["3.19.0"]
      flatbuffers: ["1.12.0"]
      ruy: ["54774a7"]
      tflite-schema: ["2.5.0"]

systems: [linux]

options:
  delegates:
    type: list
    choices: [xnnpack]
    default: [xnnpack]
    summary: Fast kernels, which TF Lite then uses by itself. The release 2.5.0 has none
  trim:
    type: bool
    default: false
    summary: Only the operators and types that the profile's models need

trim: {format: tflite, when: {trim: true}}

needs:
  - {tool: cmake, when: {version: "2.5.0"}}
  - {recipe: flatbuffers, with: {forms: [library]}, when: {trim: false}}
  - {recipe: flatbuffers, with: {forms: [headers]}, when: {trim: true}}
  - recipe: ruy
  - recipe: tflite-schema
  - {recipe: xnnpack, with: {forms: [library]}, when: {version: "2.14.1", delegates: xnnpack, trim: false}}
  - {recipe: xnnpack, with: {forms: [source]}, when: {version: "2.14.1", delegates: xnnpack, trim: true}}
  - tool: flatbuffers
  - {package: python3-flatbuffers, when: {trim: true}}

runners:
  - {backend: tflite, format: tflite, operators: operators.txt, run: [bin/tflite-check]}

smoke:
  - name: network
    when: {trim: false}
    run:
      - bin/tflite-check
      - share/tflite/smoke/network.tflite
      - --input
      - share/tflite/smoke/input.raw
      - --expect
      - share/tflite/smoke/output.raw

requires:
  - toolchain: c++
  - {option: {version: "2.14.1"}, when: {trim: true}}

format: 1
summary: ONNX Runtime, with all of its operators for the CPU, or trimmed to your models
cpe: microsoft:onnx_runtime
licence: MIT AND Apache-2.0 AND BSD-3-Clause AND BSL-1.0 AND MPL-2.0
systems: [linux]

releases:
  "1.21.0":
    source:
      debian: pool/main/o/onnxruntime/onnxruntime_1.21.0+dfsg.orig.tar.xz
      date: 2026-12-30
      sha256: 32df1f82bd6b07b18372c0f387133214905cbde7a586b3ad83f0ed0075f80273
    unpack:
      - VERSION_NUMBER
      - cmake
      - include
      - onnxruntime/__init__.py
      - onnxruntime/contrib_ops/cpu
      - onnxruntime/core
      - onnxruntime/lora
      - onnxruntime/python
      - tools/ci_build
      - tools/python/util
      - contained/boost/libs/mp11/include
      - contained/eigen/Eigen
      - contained/eigen/unsupported/Eigen
      - contained/flatbuffers/include
      - contained/json/single_include
      - contained/protobuf/CMakeLists.txt
      - contained/protobuf/cmake
      - contained/protobuf/configure.ac
      - contained/protobuf/src
    licence-files:
      - LICENSE
      - ThirdPartyNotices.txt
      - contained/abseil/LICENSE
      - contained/boost/LICENSE_1_0.txt
      - contained/date/LICENSE.txt
      - contained/eigen/COPYING.MPL2
      - contained/flatbuffers/LICENSE
      - contained/gsl/LICENSE
      - contained/json/LICENSE.MIT
      - contained/onnx/LICENSE
      - contained/protobuf/LICENSE
      - contained/re2/LICENSE
      - contained/safeint/LICENSE
    patches:
      - patches/0001-load-on-armv8.0.patch
      - patches/0002-give-eigen-nan-aware-min-and-max.patch
      - patches/0003-guard-headers.patch
      - patches/0004-mend-xnnpack-products.patch
      - patches/0005-decline-what-xnnpack-gets-wrong.patch
      - patches/0006-build-with-musl.patch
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
      - name: boost
        version: "1.83.0"
        licence: BSL-1.0
        source:
          debian: pool/main/b/boost1.83/boost1.83_1.83.0.orig.tar.xz
          date: 2026-12-30
          sha256: 404df4b4072fc7f2d4483d4fc2d61ff6f554dd80c9a812652684d5952e881c91
      - name: date
        version: "3.0.3"
        licence: MIT
        source:
          debian: pool/main/h/howardhinnant-date/howardhinnant-date_3.0.3+ds.orig.tar.xz
          date: 2026-12-30
          sha256: 8c3a3ec7721f0c81601fa823314063d1a73afc1067a3c8da0afddd5da4f6ddf2
      - name: eigen
        version: "3.4.0"
        licence: MPL-2.0
        source:
          debian: pool/main/e/eigen3/eigen3_3.4.0.orig.tar.bz2
          date: 2026-12-25
          sha256: b4c198460eba6f28d34894e3a5710998818515104d6e74e5cc331ce31e46e626
      - name: flatbuffers
        version: "23.5.26"
        cpe: google:flatbuffers
        licence: Apache-2.0
        source:
          debian: pool/main/f/flatbuffers/flatbuffers_23.5.26+dfsg.orig.tar.xz
          date: 2026-12-25
          sha256: 0d309fd2c47bbbebd450e68d1419c336d53d1b8f5ce47e1f1f7f28f452fc6f3b
      - name: gsl
        version: "4.0.0"
        licence: MIT
        source:
          debian: pool/main/m/ms-gsl/ms-gsl_4.0.0.orig.tar.gz
          date: 2026-12-30
          sha256: f0e32cb10654fea91ad56bde89170d78cfbf4363ee0b01d8f097de2ba49f6ce9
      - name: json
        version: "3.11.3"
        licence: MIT
        source:
          debian: pool/main/n/nlohmann-json3/nlohmann-json3_3.11.3.orig.tar.gz
          date: 2026-12-30
          sha256: 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406
      - name: onnx
        version: "1.17.0"
        cpe: linuxfoundation:onnx
        licence: Apache-2.0
        source:
          debian: pool/main/o/onnx/onnx_1.17.0.orig.tar.gz
          date: 2026-12-25
          sha256: 8d5e983c36037003615e5a02d36b18fc286541bf52de1a78f6cf9f32005a820e
      - name: protobuf
        version: "3.21.12"
        cpe: google:protobuf
        licence: BSD-3-Clause
        source:
          debian: pool/main/p/protobuf/protobuf_3.21.12.orig.tar.gz
          date: 2026-12-25
          sha256: 930c2c3b5ecc6c9c12615cf5ad93f1cd6e12d0aba862b572e076259970ac3a53
      - name: re2
        version: "20240702"
        licence: BSD-3-Clause
        source:
          debian: pool/main/r/re2/re2_20240702.orig.tar.gz
          date: 2026-12-30
          sha256: eb2df807c781601c14a260a507a5bb4509be1ee626024cb45acbd57cb9d4032b
      - name: safeint
        version: "3.0.28a"
        licence: MIT
        source:
          debian: pool/main/s/safeint/safeint_3.0.28a+dfsg.orig.tar.xz
          date: 2026-12-30
          sha256: 1452fb53eaa0076ac2035d914be9be1f92f8b67746a9b53a084a0649d8e0efe5
    works-with:
      protobuf: ["3.21.12"]

options:
  xnnpack:
    type: bool
    default: true
    summary: XNNPACK's kernels, which an application must ask for
  trim:
    type: bool
    default: false
    summary: Only what the profile's models need. It loads them as the .ort files that are shipped
  python:
    type: bool
    default: false
    summary: Also a wheel for the board's Python

trim: {format: onnx, converts-to: ort, when: {trim: true}}
python: {builds-with: [numpy, pybind11==2.13.6], requires: [numpy], when: {python: true}}

needs:
  - recipe: cpuinfo
  - {recipe: xnnpack, with: {forms: [library]}, when: {xnnpack: true, trim: false}}
  - {recipe: xnnpack, with: {forms: [source]}, when: {xnnpack: true, trim: true}}
  - tool: protobuf
  - {package: flatbuffers-compiler, when: {trim: true}}
  - {package: python3-flatbuffers, when: {trim: true}}

runners:
  - {backend: onnxruntime, format: onnx, operators: operators.txt, run: [bin/onnxruntime-check]}
  - backend: xnnpack
    format: onnx
    operators: operators.txt
    run: [bin/onnxruntime-check, --provider, XNNPACK]
    when: {xnnpack: true}

smoke:
  - name: network
    when: {trim: false}
    run:
      - bin/onnxruntime-check
      - share/onnxruntime/smoke/network.onnx
      - --input
      - share/onnxruntime/smoke/input.raw
      - --expect
      - share/onnxruntime/smoke/output.raw
  - name: network-xnnpack
    when: {xnnpack: true, trim: false}
    run:
      - bin/onnxruntime-check
      - --provider
      - XNNPACK
      - share/onnxruntime/smoke/network.onnx
      - --input
      - share/onnxruntime/smoke/input.raw
      - --expect
      - share/onnxruntime/smoke/output.raw
  - {name: python, when: {python: true}, run: [share/onnxruntime/load_models.py]}

requires:
  - board: neon-if-arm
  - toolchain: c++

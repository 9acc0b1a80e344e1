format: 1
summary: Arm NN, the inference engine for Arm CPUs and GPUs
licence: MIT AND BSD-3-Clause AND BSL-1.0
licence-files:
  - LICENSE
  - third-party/cxxopts/LICENSE
  - third-party/fmt/LICENSE.rst
  - third-party/ghc/LICENSE
  - third-party/half/LICENSE.txt
  - third-party/mapbox/LICENSE
  - third-party/mapbox/LICENSE_1_0.txt

releases:
  "23.08":
    source:
      debian: pool/main/a/armnn/armnn_23.08.orig.tar.xz
      date: 2026-12-25
      sha256: d5a0c4b3c39e201c7409e8b85c50e5e3b3850fd403db6aac26cbc85bce243a2e
    unpack: [CMakeLists.txt, cmake, delegate, include, profiling, src, tests, third-party]
    patches:
      - patches/0001-link-archives-whole.patch
      - patches/0002-forget-build-folder.patch
      - patches/0003-guard-headers.patch
      - patches/0004-build-with-mingw.patch
      - patches/0005-decline-8-bit-matmul-on-32-bit-neon.patch
      - patches/0006-name-declined-layers.patch
      - patches/0007-skip-tests-of-the-replaced-parser.patch
    # The versions are those in the headers. That of mapbox-variant says 1.1.0, and upstream's
    # README 1.1.3, so it has none here.
    contains:
      - {name: cxxopts, version: "3.1.1", licence: MIT}
      - {name: doctest, version: "2.4.6", licence: MIT}
      - {name: fmt, version: "7.0.1", licence: MIT, cpe: "fmt:fmt"}
      - {name: ghc-filesystem, version: "1.3.2", licence: MIT}
      - {name: half, version: "1.12.0", licence: MIT}
      - {name: mapbox-variant, licence: BSD-3-Clause AND BSL-1.0}
    works-with:
      compute-library: ["24.11"]
      flatbuffers: ["23.5.26"]
      onnx-schema: ["1.17.0"]
      protobuf: ["3.21.12"]
      tflite: ["2.14.1"]
      tflite-schema: ["2.14.1"]

  # This release has never been built: see docs/status.md.
  "21.11":
    source:
      git: https://github.com/ARM-software/armnn.git
      commit: 5e9965cae1cc6162649910f423ebd86001fc1931
    contains:
      - {name: cxxopts, licence: MIT}
      - {name: doctest, licence: MIT}
      - {name: fmt, licence: MIT}
      - {name: ghc-filesystem, licence: MIT}
      - {name: half, licence: MIT}
      - {name: mapbox-variant, licence: BSD-3-Clause AND BSL-1.0}
    works-with:
      compute-library: ["21.11"]
      flatbuffers: ["1.12.0"]
      onnx-schema: ["1.6.0"]
      protobuf: ["3.12.0", "3.12.4"]
      tflite: ["2.5.0"]
      tflite-schema: ["2.5.0"]

options:
  backends:
    type: list
    choices: [ref, neon, opencl]
    default: [ref]
    at-least-one: true
    summary: The backends CpuRef, CpuAcc and GpuAcc. The last two build Compute Library
  parsers: {type: list, choices: [tflite, onnx], default: [], summary: The model formats to read}
  serializer: {type: bool, default: false, summary: Read and write Arm NN's own model format}
  delegate: {type: bool, default: false, summary: Ship TF Lite and its classic delegate for Arm NN}
  converter:
    type: bool
    default: false
    summary: Ship ArmnnConverter, which needs a parser, the serializer and the backend ref
  execute-network:
    type: bool
    default: false
    summary: Ship ExecuteNetwork, which needs a parser or the serializer
  tests: {type: bool, default: false, summary: Ship Arm NN's own UnitTests}

requires:
  - toolchain: c++
  - link: dynamic
  - {board: neon, when: {backends: neon}}
  - option: [{parsers: [tflite, onnx]}, {serializer: true}]
    when: {execute-network: true}
  - {option: {parsers: [tflite, onnx], serializer: true, backends: ref}, when: {converter: true}}

needs:
  - {recipe: compute-library, when: {backends: neon}, with: {neon: true}}
  - {recipe: compute-library, when: {backends: opencl}, with: {opencl: true}}
  - {recipe: protobuf, when: {parsers: onnx}}
  - {recipe: onnx-schema, when: {parsers: onnx}}
  - {recipe: tflite, when: {delegate: true}, with: {delegates: [], trim: false}, ship: true}
  - {recipe: tflite-schema, when: {parsers: tflite}}
  - recipe: flatbuffers
    with: {forms: [library]}
    when: &flatbuffers [{parsers: tflite}, {serializer: true}, {backends: opencl}, {delegate: true}]
  - {tool: flatbuffers, when: *flatbuffers}
  - {tool: cmake, when: {version: "21.11", delegate: true}} # as Arm's guide asks
  - {package: xxd, when: {tests: true, parsers: tflite}}

opens:
  - {library: libOpenCL.so, when: {backends: opencl}}

runners:
  - backend: [CpuRef, ref]
    format: tflite
    when: {backends: ref, parsers: tflite}
    operators: tflite-operators.txt
    run: [bin/armnn-check, --backend, CpuRef]
  - backend: [CpuRef, ref]
    format: onnx
    when: {backends: ref, parsers: onnx}
    operators: onnx-operators.txt
    run: [bin/armnn-check, --backend, CpuRef]
  - backend: [CpuRef, ref]
    format: armnn
    when: {backends: ref, serializer: true}
    run: [bin/armnn-check, --backend, CpuRef]
  - backend: [CpuAcc, neon]
    format: tflite
    when: {backends: neon, parsers: tflite}
    operators: tflite-operators.txt
    run: [bin/armnn-check, --backend, CpuAcc]
  - backend: [CpuAcc, neon]
    format: onnx
    when: {backends: neon, parsers: onnx}
    operators: onnx-operators.txt
    run: [bin/armnn-check, --backend, CpuAcc]
  - backend: [CpuAcc, neon]
    format: armnn
    when: {backends: neon, serializer: true}
    run: [bin/armnn-check, --backend, CpuAcc]
  - backend: [GpuAcc, opencl]
    format: tflite
    when: {backends: opencl, parsers: tflite}
    operators: tflite-operators.txt
    hardware: a GPU
    run: [bin/armnn-check, --backend, GpuAcc]
  - backend: [GpuAcc, opencl]
    format: onnx
    when: {backends: opencl, parsers: onnx}
    operators: onnx-operators.txt
    hardware: a GPU
    run: [bin/armnn-check, --backend, GpuAcc]
  - backend: [GpuAcc, opencl]
    format: armnn
    when: {backends: opencl, serializer: true}
    hardware: a GPU
    run: [bin/armnn-check, --backend, GpuAcc]
  - backend: [delegate-CpuRef, delegate-ref]
    format: tflite
    when: {backends: ref, delegate: true}
    run: [bin/tflite-check, --delegate, lib/libarmnnDelegate.so, --option, backends=CpuRef]
  - backend: [delegate-CpuAcc, delegate-neon]
    format: tflite
    when: {backends: neon, delegate: true}
    run: [bin/tflite-check, --delegate, lib/libarmnnDelegate.so, --option, backends=CpuAcc]
  - backend: [delegate-GpuAcc, delegate-opencl]
    format: tflite
    when: {backends: opencl, delegate: true}
    hardware: a GPU
    run: [bin/tflite-check, --delegate, lib/libarmnnDelegate.so, --option, backends=GpuAcc]

smoke:
  - {name: network-CpuRef, when: {backends: ref}, run: [bin/armnn-smoke, CpuRef, network]}
  - {name: network-CpuAcc, when: {backends: neon}, run: [bin/armnn-smoke, CpuAcc, network]}
  - name: network-GpuAcc
    when: {backends: opencl}
    hardware: a GPU
    run: [bin/armnn-smoke, GpuAcc, network]
  - name: onnx-CpuRef
    when: {backends: ref, parsers: onnx}
    run: [bin/armnn-smoke, CpuRef, onnx, share/armnn/smoke/onnx]
  - name: onnx-CpuAcc
    when: {backends: neon, parsers: onnx}
    run: [bin/armnn-smoke, CpuAcc, onnx, share/armnn/smoke/onnx]
  - name: tflite-CpuRef
    when: {backends: ref, parsers: tflite}
    run: [bin/armnn-check, --backend, CpuRef, share/armnn/smoke/network.tflite,
      --input, share/armnn/smoke/input.raw, --expect, share/armnn/smoke/output.raw]
  - name: tflite-CpuAcc
    when: {backends: neon, parsers: tflite}
    run: [bin/armnn-check, --backend, CpuAcc, share/armnn/smoke/network.tflite,
      --input, share/armnn/smoke/input.raw, --expect, share/armnn/smoke/output.raw]
  - name: serializer-CpuRef
    when: {backends: ref, serializer: true}
    run: [bin/armnn-smoke, CpuRef, serializer]
  - name: serializer-CpuAcc
    when: {backends: neon, serializer: true}
    run: [bin/armnn-smoke, CpuAcc, serializer]
  - name: delegate-CpuRef
    when: {backends: ref, delegate: true}
    run: [bin/tflite-check, --delegate, lib/libarmnnDelegate.so, --option, backends=CpuRef,
      share/tflite/smoke/network.tflite,
      --input, share/tflite/smoke/input.raw, --expect, share/tflite/smoke/output.raw]
    expect: the delegate took all 4 operators
  - name: delegate-CpuAcc
    when: {backends: neon, delegate: true}
    run: [bin/tflite-check, --delegate, lib/libarmnnDelegate.so, --option, backends=CpuAcc,
      share/tflite/smoke/network.tflite,
      --input, share/tflite/smoke/input.raw, --expect, share/tflite/smoke/output.raw]
    expect: the delegate took all 4 operators
  - name: delegate-GpuAcc
    when: {backends: opencl, delegate: true}
    hardware: a GPU
    run: [bin/tflite-check, --delegate, lib/libarmnnDelegate.so, --option, backends=GpuAcc,
      share/tflite/smoke/network.tflite,
      --input, share/tflite/smoke/input.raw, --expect, share/tflite/smoke/output.raw]
    expect: the delegate took all 4 operators
  - name: ArmnnConverter
    when: {converter: true, parsers: tflite}
    run: [bin/ArmnnConverter, -f, tflite-binary, -m, share/armnn/smoke/network.tflite,
      -i, input, -o, output, -p, "@SCRATCH@/network.armnn"]
  - name: converted-CpuRef
    when: {converter: true, parsers: tflite}
    run: [bin/armnn-check, --backend, CpuRef, "@SCRATCH@/network.armnn",
      --input, share/armnn/smoke/input.raw, --expect, share/armnn/smoke/output.raw]
  - name: ExecuteNetwork
    when: {version: "23.08", execute-network: true, backends: ref, parsers: onnx}
    run: [bin/ExecuteNetwork, -c, CpuRef, -m, share/armnn/smoke/onnx/test_ReLU/model.onnx]
    expect: Inference time
  - name: ExecuteNetwork-21.11
    when: {version: "21.11", execute-network: true, backends: ref, parsers: onnx}
    run: [bin/ExecuteNetwork, -c, CpuRef, -m, share/armnn/smoke/onnx/test_ReLU/model.onnx,
      -f, onnx-binary, -i, "0", -o, "1"]
    expect: Inference time

format: 1
summary: XNNPACK, the fast kernels of ONNX Runtime and TF Lite, as static libraries
licence: BSD-3-Clause AND BSD-2-Clause AND MIT
licence-files: [LICENSE, contained/fxdiv/LICENSE, contained/pthreadpool/LICENSE]
systems: [linux]

releases:
  "0.0~git20241108":
    source:
      debian: pool/main/x/xnnpack/xnnpack_0.0~git20241108.4ea82e5.orig.tar.xz
      date: 2026-12-30
      sha256: 90bde2caef0f880f627bab0dc805a86c4b8070cd98e3243db3046ab3f3be1a99
    unpack: [CMakeLists.txt, cmake, include, scripts, src, tools]
    patches: [patches/0001-convert-bfloat16-through-float.patch]
    contains:
      - name: fxdiv
        version: "0.0~git20200417"
        licence: MIT
        source:
          debian: pool/main/f/fxdiv/fxdiv_0.0~git20200417.b408327.orig.tar.xz
          date: 2026-12-25
          sha256: 7953482badaf4cb34026c3487c257b8e4ab2df061c019bd6fabbbc12ad52c44b
      - name: pthreadpool
        version: "0.0~git20240616"
        licence: BSD-2-Clause
        source:
          debian: pool/main/p/pthreadpool/pthreadpool_0.0~git20240616.560c60d.orig.tar.xz
          date: 2026-12-25
          sha256: 4cc3cbd933b28131d2a34edc54f76af9fb41bc490af5eae1a5bd3cd07ea90708

options:
  forms:
    type: list
    choices: [library, source]
    default: [library]
    at-least-one: true
    summary: What other recipes get. A trimmed runtime compiles what it needs of the source

installs: [include, lib]

requires:
  - toolchain: c++

needs:
  - recipe: cpuinfo

smoke:
  - {name: multiply, run: [bin/xnnpack-smoke], expect: right}

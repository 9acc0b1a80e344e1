# llama-cpp-python for the exact CPU of a board, tried with a language model that is not packed.
# Put your model beside this file as model.gguf. Choose a small one, since QEMU is slow.
board:
  cpu: cortex-a53
  rootfs: {debian: {suite: trixie, packages: [python3, libstdc++6]}}
wheels:
  - package: llama-cpp-python==0.3.38
    licence: MIT
    # Left alone, it looks at the CPU that builds it. The board's flags are in the compiler already.
    variables: {CMAKE_ARGS: -DGGML_NATIVE=OFF -DGGML_OPENMP=OFF -DLLAVA_BUILD=OFF}
    # Only the library for images needs this one, which takes as long to compile as the rest.
    prepare: sed -i 's/LLAMA_BUILD_COMMON ON/LLAMA_BUILD_COMMON OFF/' CMakeLists.txt
smoke:
  - {script: complete.py, files: [model.gguf], expect: tokens, timeout: 1800}

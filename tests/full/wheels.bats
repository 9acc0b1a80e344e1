#!/usr/bin/env bats
# Wheels for the board's own Python.
# shellcheck disable=SC2154 # bats sets output.
load ../common
load ../builders
load ../python-index
load ../real-models

setup_file() {
  needs_docker
  provide_base
}

# on_armhf PACKAGES LINE...: writes p.yaml.
on_armhf() {
  printf '%s\n' 'board: cortex-a7' 'target-packages: [libpython3-dev]' "${@:2}" >board.yaml
  printf '%s\n' 'extends: board.yaml' "board: {rootfs: {debian: {packages: [$1]}}}" >p.yaml
}

wheels_of() {
  tar -tf "$1" | sed -n 's,.*/share/wheels/\(.\),\1,p' | xargs
}

# with_extension NAME CODE [LIBRARY [REQUIREMENT]]: a source with the module NAME, whose `answer` is that C.
with_extension() {
  mkdir "$1-1"
  cat >"$1-1/module.c" <<END
#include <Python.h>
int twice(int);
static struct PyModuleDef module = {PyModuleDef_HEAD_INIT, "$1"};
PyMODINIT_FUNC PyInit_$1(void) {
  PyObject *made = PyModule_Create(&module);
  PyModule_AddIntConstant(made, "answer", $2);
  return made;
}
END
  echo "from setuptools import *; setup(name='$1', version='1', install_requires='${4-}',
    ext_modules=[Extension('$1', ['module.c'], libraries='${3-}'.split())])" >"$1-1/setup.py"
  sdist "$1" 1 ${4:+"$4"}
}

use_own_index() {
  published pip setuptools wheel
  sh "$ROOT/templates/steps/fetch/pip-download.sh" published "$(grep ^all "$ROOT/templates/features/python/repair_wheels.txt")"
  published pip
  use_index
}

@test "a setuptools package with C code is built, locked, imported, and the same when built again" {
  echo 'import sys, markupsafe._speedups as c; print(c._escape_inner(open(sys.argv[1]).read()))' >try.py
  echo '<b>' >'a large file'
  on_armhf python3 'wheels: [MarkupSafe==3.0.2]' 'smoke: {script: try.py, files: a large file, expect: "&lt;b&gt;"}'
  envgen build p.yaml
  same "$(statuses passed dist/p.report.json)" 'python-markupsafe/import script/try'
  same "$(wheels_of dist/p.tar.gz)" markupsafe-3.0.2-cp313-cp313-linux_armv7l.whl
  contains "$(cat dist/p.lock)" 'ee55d3edf80167e48ea11a923c7386f4669df67d7994554387f84e7d8b0a2bf0 markupsafe-3.0.2.tar.gz'

  run -0 envgen verify dist/p.tar.gz --smoke
  contains "$output" 'which is not packed'
  rm "${XDG_CACHE_HOME:-$HOME/.cache}"/envgen/store/ee55d3edf80167e4*
  envgen fetch p.yaml --lock dist/p.lock
  envgen reproduce dist/p.tar.gz --input 'try.file-1=a large file'
}

@test "scikit-build-core, a library of the stack and a published wheel work together, also through the pipe" {
  with_extension linked 'twice(21)' twice helper
  wheel helper 1 py3-none-any
  with_extension made ANSWER
  printf '%s\n' '[build-system]' 'requires = ["scikit-build-core"]' 'build-backend = "scikit_build_core.build"' \
    '[project]' 'name = "made"' 'version = "1"' >made-1/pyproject.toml
  # shellcheck disable=SC2016 # CMake expands it.
  printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(made C)' \
    'find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)' 'python_add_library(made MODULE module.c WITH_SOABI)' \
    'target_compile_definitions(made PRIVATE ANSWER=${ANSWER})' 'install(TARGETS made DESTINATION .)' >made-1/CMakeLists.txt
  tar -czf index/made/made-1.tar.gz made-1
  published scikit-build-core
  use_own_index
  mkdir twice
  echo 'int twice(int n) { return 2 * n; }' >twice/twice.c
  echo 'import helper, linked, made; print(helper.version, linked.answer, made.answer)' >try.py
  # shellcheck disable=SC2016 # The build expands it.
  on_armhf python3 'projects: {twice: {source: twice, script: $CC -shared -fPIC twice.c -o t, copy: {lib/libtwice.so: t}}}' \
    'wheels: [{package: linked==1, needs: twice}, {package: made==1, options: cmake.define.ANSWER=7}]' \
    'smoke: {script: try.py, expect: 1 42 7}'
  use_builder buildkit
  envgen p.yaml | BY_HAND=--network=host build_by_hand - --build-arg PIP_INDEX_URL
  copy_out "$(cat image)" p.tar.gz
  same "$(wheels_of p.tar.gz)" 'helper-1-py3-none-any.whl linked-1-cp313-cp313-linux_armv7l.whl made-1-cp313-cp313-linux_armv7l.whl'
  contains "$(tar -xOf p.tar.gz p/share/envgen/p.cdx.json)" pkg:pypi/helper@1
}

@test "a package that does not cross-build, or lacks headers or a source, names the cause" {
  with_extension broken '__builtin_ia32_rdtsc()'
  wheel closed 1 py3-none-any
  use_own_index
  on_armhf python3 'wheels: [broken==1]'
  run -1 envgen build p.yaml
  contains "$output" "module.c:6:43: error: implicit declaration of function '__builtin_ia32_rdtsc'"
  sed -i 's/libraries=/optional=True, &/' broken-1/setup.py
  rm broken-1/PKG-INFO
  sdist broken 1
  run -1 envgen build p.yaml --set target-packages=null
  contains "$output" "Fix: write 'target-packages: [libpython3-dev]'"
  run -1 envgen build p.yaml --set wheels=closed==1
  contains "$output" 'closed 1 has no source distribution'
}

# imports_onnxruntime OPTIONS: its wheel gives the outputs that the official runtime gave here.
imports_onnxruntime() {
  provide_models
  cat >try.py <<'END'
import glob, numpy, onnxruntime
inputs, outputs = (numpy.load(f"share/models/m/reference-{kind}.npz") for kind in ("inputs", "outputs"))
for provider in onnxruntime.get_available_providers():
    session = onnxruntime.InferenceSession(glob.glob("share/models/m/model.*")[0], providers=[provider])
    given = dict(zip((port.name for port in session.get_inputs()), inputs.values(), strict=True))
    for actual, expected in zip(session.run(None, given), outputs.values(), strict=True):
        numpy.testing.assert_allclose(actual, expected, atol=1e-4)
        print(onnxruntime.__version__, session.get_providers()[0], "is within", abs(actual - expected).max())
END
  on_armhf 'python3-numpy' "stack: {onnxruntime: {python: true, $1}}" \
    "smoke: [{name: m, model: $MODELS/resnet18.onnx}, {script: try.py, expect: 1.21.0 CPU, timeout: 900}]"
  envgen build p.yaml
  jq -r '.smoke.cases[] | "# \(.name): \(.detail)"' dist/p.report.json >&3
  contains "$(statuses passed dist/p.report.json)" script/try
  same "$(wheels_of dist/p.tar.gz)" onnxruntime-1.21.0-cp313-cp313-linux_armv7l.whl
}

@test "a trimmed ONNX Runtime gives a model's outputs in Debian's Python, as a Cortex-A7" {
  imports_onnxruntime 'trim: true'
}

@test "so does the whole ONNX Runtime" {
  imports_onnxruntime 'trim: false'
}

@test "llama-cpp-python for a Cortex-A53 gives the tokens that it gives on this machine" {
  command -v micromamba >/dev/null || skip 'no micromamba'
  provide_models
  cp "$ROOT"/examples/llama-cpp-python/* .
  "$MODELS/python/bin/pip" install --quiet gguf==0.19.0
  "$MODELS/python/bin/python" -B "$FIXTURES/smollm.py" model.gguf
  host=$ROOT/build/conda-tools/llama
  [ -d "$host" ] || micromamba create --yes --quiet --prefix "$host" --channel conda-forge llama-cpp-python=0.3.16 'llama.cpp=*=cpu*'
  envgen build llama.yaml
  same "$(jq -r .audit.status dist/llama.report.json)" passed
  same "$(jq -r '.smoke.cases[-1].detail' dist/llama.report.json | tee /dev/fd/3)" "$("$host/bin/python" complete.py model.gguf)"
  [ "$(stat -c %s dist/llama.tar.gz)" -lt 50000000 ]
}

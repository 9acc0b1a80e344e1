#!/usr/bin/env bats
# Which of an index's files are taken for the Python of a root filesystem.
# shellcheck disable=SC2154 # bats sets output.
load common
load python-index

SCRIPTS=$ROOT/templates/features/python

# The board has Python 3.9, glibc 2.31 and NumPy 1.19.
setup() {
  cd "$BATS_TEST_TMPDIR" || return
  mkdir -p board/usr/{bin,lib/arm-linux-gnueabihf,lib/python3/dist-packages/numpy-1.19.5.egg-info}
  touch board/usr/bin/python3.{9,12}
  ln -s python3.9 board/usr/bin/python3
  printf '\0GLIBC_2.4\0GLIBC_2.31\0' >board/usr/lib/arm-linux-gnueabihf/libc-2.31.so
  tar -C board -cf rootfs.tar .
  for name in pip setuptools wheel; do wheel $name 1 py3-none-any; done
  use_index
}

# gather PACKAGE [BUILT]
gather() {
  python3 -B "$SCRIPTS/gather.py" files rootfs.tar "$(jq -cn --arg package "$1" --arg built "${2-}" \
    '{name: "app", $package, machine: "armv7l", "builds-with": [], requires: [], built: [$built]}')"
}

@test "wheels are chosen by the board's Python, C library and packages, and nothing is run" {
  mkdir app-1.0
  echo "open('$PWD/ran', 'w')" >app-1.0/setup.py
  printf '%s\n' '[build-system]' 'requires = ["backend[more]", "cmake", "numpy"]' >app-1.0/pyproject.toml
  sdist app 1.0 'numpy>=1.19' fast 'old; python_full_version < "3.9.3"' 'new; python_version >= "3.10"' \
    'server; extra == "server"' Sibling.Package
  wheel backend 1 py3-none-any 'helper; extra == "more"'
  wheel helper 1 py3-none-any
  wheel old 1 py3-none-any 'fast<3'
  wheel fast 1 cp39-cp39-manylinux2014_armv7l
  wheel fast 2 cp39-cp39-manylinux_2_31_armv7l
  wheel fast 2.1 cp39-cp39-manylinux_2_35_armv7l
  wheel fast 2.2 cp312-cp312-manylinux_2_31_armv7l
  wheel fast 2.3 cp39-cp39-manylinux_2_31_aarch64
  wheel fast 3 cp39-cp39-manylinux_2_31_armv7l unpublished
  gather app==1.0 sibling-package
  same "$(cd files && find . -type f | sort | cut -c3- | cut -d- -f1,2 | xargs)" \
    'app-1.0.tar.gz build/backend-1 build/helper-1 build/pip-1 run/fast-2 run/old-1'
  [ ! -e ran ]

  lock=$(cd files && find . -type f -printf '%P\0' | xargs -0 sha256sum)
  python3 -B "$SCRIPTS/fetch.py" again "$lock"
  diff -r files again
  echo more >>index/old/old-1-py3-none-any.whl
  run -1 python3 -B "$SCRIPTS/fetch.py" again "$lock"
  contains "$output" 'old-1-py3-none-any.whl has the sha256'
}

@test "what the board lacks and nobody publishes for it is named, all at once" {
  sdist app 1.0 'numpy>=2' pillow
  wheel numpy 2 cp39-cp39-manylinux2014_x86_64
  run -1 gather app==1.0
  contains "$output" 'app needs numpy>=2, pillow to run, which the board lacks, and no published wheel suits its Python 3.9 on armv7l'
}

@test "a package with no source, or for another Python, says so" {
  wheel closed 1 cp39-cp39-manylinux2014_aarch64
  run -1 gather closed==1
  contains "$output" 'closed 1 has no source distribution; its makers publish only wheels'
  sdist app 1.0
  run -1 gather app==2.0
  contains "$output" 'app 2.0 has no source distribution; the latest that have one are 1.0'
  run -1 gather absent==1
  contains "$output" 'has no package absent'
  mkdir app-3
  echo 'Requires-Python: >=3.11' >app-3/PKG-INFO
  sdist app 3
  run -1 gather app==3
  contains "$output" 'needs Python >=3.11, and the board has 3.9'
}

@test "a need with an address of its own is not taken from the index, and a source may be a zip file" {
  mkdir -p app-1 index/app
  metadata app 1 'backend @ https://example.org/backend.whl' >app-1/PKG-INFO
  python3 -m zipfile --create index/app/app-1.zip app-1
  wheel backend 99 py3-none-any
  run -1 gather app==1
  contains "$output" 'app needs backend from an address of its own'
}

@test "the import case takes the outermost of what loads anything" {
  mkdir -p w/{google/protobuf/inner,plain,lib,tests,a-1.dist-info}
  touch w/{google/protobuf,google/protobuf/inner,plain,tests}/__init__.py w/single.py w/lib/libc.so
  echo PyInit__fast >w/_fast.cpython-313.so
  same "$(python3 "$SCRIPTS/imports.py" w | tail -n 1)" "print('imported _fast, google.protobuf, plain, single')"
}

@test "a source that is damaged gets a message" {
  mkdir -p index/app app-2
  echo 'not gzip' >index/app/app-1.tar.gz
  run -1 gather app==1
  contains "$output" 'error: cannot read app-1.tar.gz'
  echo '[build-system' >app-2/pyproject.toml
  sdist app 2
  run -1 gather app==2
  contains "$output" 'error: cannot read app-2.tar.gz'
}

@test "a root filesystem with no Python says so" {
  tar -C board -cf rootfs.tar ./usr/lib
  run -1 gather app==1
  contains "$output" "the board's root filesystem has no Python 3"
}

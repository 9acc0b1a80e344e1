# The helpers of a recipe that builds a wheel; docs/reference.md is their contract. PYPI names the
# step with its downloads, and WHEELS that with the tools that repair a wheel.
include features/python/interpreter.sh features/wheels/wheels.sh systems/elf.sh
uses features/python/imports.py

# Sets PYTHON, and PYTHON_INCLUDE if there are headers for it.
prepare_python() {
  rm -rf "$BUILD/python" "$BUILD/repair"
  mkdir -p "$BUILD/repair/packed"
  cd "$BUILD/repair" && unpack_wheels "$WORK/out/$WHEELS" && cd "$SOURCE" || exit
  unpack_python "$BUILD/python" "$WORK/out/$PYPI"/build/*.whl
  headers=${PYTHON_PATH%/bin/*}/include
  PYTHON_INCLUDE=$BUILD/python/root$headers/python$PYTHON_VERSION
  for top in "$BUILD/python/root" ${SYSROOT:+"$SYSROOT"}; do
    [ -f "$top$headers/python$PYTHON_VERSION/Python.h" ] || continue
    [ -f "$PYTHON_INCLUDE/Python.h" ] ||
      { mkdir -p "$PYTHON_INCLUDE" && cp -RL "$top$headers/python$PYTHON_VERSION/." "$PYTHON_INCLUDE"; }
    # Debian's pyconfig.h only leads to the one for the architecture.
    for own in "$top$headers"/*/"python$PYTHON_VERSION/pyconfig.h"; do
      [ ! -f "$own" ] || cp "$own" "$PYTHON_INCLUDE"
    done
    return
  done
  PYTHON_INCLUDE=
}

# A trimmed recipe's core has no PYPI, so that it depends on nothing of the board's Python.
# shellcheck source=/dev/null disable=SC2154 # run_recipe_script sets script.
enter_script() {
  [ -z "$PYPI" ] || prepare_python
  [ ! -f "$RECIPE/python/before.sh" ] || . "$RECIPE/python/before.sh"
  . "$script"
  [ ! -f "$RECIPE/python/after.sh" ] || . "$RECIPE/python/after.sh"
}

python_need_headers() {
  [ -n "$PYTHON_INCLUDE" ] ||
    fail "$NAME needs the headers of the board's Python $PYTHON_VERSION, which neither its root filesystem nor its sysroot has
  Write 'target-packages: [libpython3-dev]' for a Debian board, or use an SDK that has them."
}

# graft_libraries WHEEL: copies into it the libraries of the recipe's needs that it loads, as
# ./needed lists them. Its tag stays, since `manylinux` would promise that any CPU runs it.
graft_libraries() {
  wheel=$1
  set --
  for library in "$DEPS"/lib/*.so*; do needed_by "$library"; done | sort -u - needed >all-needed
  while IFS= read -r name; do [ -e "$DEPS/lib/$name" ] || set -- "$@" --exclude "$name"; done <all-needed
  with_wheels python3 -m auditwheel repair --no-update-tags --disable-isa-ext-check \
    --ldpaths "$DEPS/lib" --wheel-dir grafted "$@" "$wheel"
  mv grafted/*.whl "$wheel"
}

# python_install FOLDER: strips the files of that unpacked wheel, and installs it.
python_install() (
  tree=$(realpath "$1")
  mkdir -p "$PREFIX/share/wheels"
  cd "$BUILD/repair" || exit
  (cd "$tree" && linked_files | while IFS= read -r file; do
    "$STRIP" --strip-unneeded "$file" || fail "$NAME has ${file#./} for another machine than the board"
    needed_by "$file"
  done) >needed
  with_wheels python3 -m wheel pack --dest-dir packed "$tree"
  while IFS= read -r name; do
    [ ! -e "$DEPS/lib/$name" ] || { graft_libraries packed/*.whl; break; }
  done <needed
  mv packed/*.whl "$PREFIX/share/wheels"
)

# python_build [KEY=VALUE...]: builds the package in the current folder, with those settings for its
# backend, and unpacks the wheel as $BUILD/wheel.
python_build() {
  for setting; do
    shift
    set -- "$@" "--config-settings=$setting"
  done
  mkdir -p "$BUILD/tmp" "$BUILD/wheel"
  CFLAGS="-O2 $CFLAGS" CXXFLAGS="-O2 $CXXFLAGS" CPPFLAGS="${CPPFLAGS-}${PYTHON_INCLUDE:+ -I$PYTHON_INCLUDE}" \
    CMAKE_BUILD_PARALLEL_LEVEL=$JOBS SKBUILD_BUILD_DIR=$BUILD/cmake TMPDIR=$BUILD/tmp \
    "$PYTHON" -m pip wheel --verbose --no-deps --no-build-isolation --wheel-dir "$BUILD/built" "$@" . 2>&1 |
    tee "$BUILD/said" || fail "$NAME does not cross-build"
  bsdtar -xf "$BUILD"/built/*.whl -C "$BUILD/wheel" --no-same-owner
  # Many packages answer a compiler's error by leaving their compiled code out.
  [ -n "$(cd "$BUILD/wheel" && linked_files)" ] || ! grep -Eq ':[0-9]+: (fatal )?error: ' "$BUILD/said" ||
    fail "$NAME has left out the code that does not compile"
}

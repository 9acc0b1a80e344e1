# Lets the board's own pip choose, from the published wheels of the steps PYPI, those that the wheels
# of the steps BUILT need there. It adds what runs Python in the self-test, and the files COPIES.
include features/python/interpreter.sh steps/package/copies.sh
uses features/python/chosen.py features/python/with-wheels.py

main() {
  # shellcheck source=/dev/null
  . "$WORK/out/env/toolchain.sh"
  mkdir offered
  for step in $PYPI; do
    [ ! -d "$WORK/out/$step/run" ] || cp "$WORK/out/$step"/run/*.whl offered
  done
  for step in $BUILT; do set -- "$@" "$WORK/out/$step"/share/wheels/*.whl; done

  # pip runs from inside its wheel, so that it does not see what only builds a package. It reads the
  # float ABI from the file that it takes for Python.
  unpack_python "$BUILD/python"
  PYTHONPATH=$(find "$WORK/out/${PYPI%% *}/build" -name 'pip-*.whl') STARTED_AS=${PYTHON%-emulated} \
    PIP_BREAK_SYSTEM_PACKAGES=1 PIP_ROOT_USER_ACTION=ignore \
    "$PYTHON" -m pip install --dry-run --report chosen.json --find-links "$BUILD/offered" "$@" ||
    fail "the board's Python cannot install the wheels; add what pip misses to its root filesystem, or to 'wheels'"

  mkdir -p "$OUT/share/wheels" "$OUT/share/envgen"
  python3 "$SCRIPTS/features/python/chosen.py" chosen.json "$OUT"
  echo "$PYTHON_PATH" >"$OUT/share/envgen/python"
  install -m 644 "$SCRIPTS/features/python/with-wheels.py" "$OUT/share/envgen"
  make_copies
}

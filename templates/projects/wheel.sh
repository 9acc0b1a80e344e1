tar -xf "$WORK/out/$PYPI"/*.tar.gz --strip-components=1 --no-same-owner --no-same-permissions

configure() {
  :
}

build() {
  shift
  python_build "$@"
}

# The smoke case imports each package and module at the top of the wheel.
install_all() {
  python_install "$BUILD/wheel"
  mkdir -p "$PREFIX/share/$NAME"
  (cd "$BUILD/wheel" && find . -name '*.py' -o -path './*.so' ! -path './*/*') |
    sed -nE 's,^\./([A-Za-z]\w*)(/.*\.py|\.py|\..*so)$,\1,p' | grep -Evx 'tests?' | sort -u |
    sed 's/.*/import &\nprint("imported &")/' >"$PREFIX/share/$NAME/import.py" ||
    fail "the wheel of $NAME has nothing to import"
}

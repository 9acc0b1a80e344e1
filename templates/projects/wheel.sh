bsdtar -xf "$(find "$WORK/out/$PYPI" -maxdepth 1 -type f ! -name '.*')" --strip-components=1 \
  --no-same-owner --no-same-permissions

configure() {
  :
}

build() (
  shift
  export_variables
  python_build "$@"
)

install_all() {
  python_install "$BUILD/wheel"
  mkdir -p "$PREFIX/share/$NAME"
  python3 "$SCRIPTS/features/python/imports.py" "$BUILD/wheel" >"$PREFIX/share/$NAME/import.py"
}

# shellcheck disable=SC2034 # Other stages read these.
# Windows's part of the steps; see linux.sh. Wine stands in for the board.
include systems/imports.sh

LIBRARY_FOLDER=bin

unpack_board() {
  mkdir -p "$ROOT/.envgen" "$ROOT/tmp"
  cat >"$BUILD/emulator" <<EOF
#!/bin/sh
export WINEPREFIX=$BUILD/wine XDG_RUNTIME_DIR=$ROOT/tmp LC_ALL=C.UTF-8
export WINEDEBUG=-all,err+module WINEDLLOVERRIDES=mscoree,mshtml=
unset TMPDIR # Debian's Wine aborts if it is set.
[ -d $BUILD/wine ] || wineboot --init >/dev/null 2>&1
program=\${1%.exe}.exe
shift
timeout -k 5 "\${SELFTEST_SECONDS:-300}" wine "\$program" "\$@" >$BUILD/said 2>&1
status=\$?
wineserver -k 2>/dev/null
wineserver -w
tr -d '\r' <$BUILD/said
exit \$status
EOF
  chmod +x "$BUILD/emulator"
}

# try PROGRAM
try() {
  "$BUILD/emulator" "$1" || fail "a small program from the toolchain does not run under Wine"
}

# run_script SCRIPT [ARGUMENT...]
run_script() {
  TMPDIR=$ROOT/tmp SELFTEST_EMULATOR=$BUILD/emulator sh "$@"
}

linked_files() {
  find . -type f \( -iname '*.exe' -o -iname '*.dll' \) | sort
}

needed_by() {
  "${CROSS_PREFIX}objdump" -p "$1" | sed -n 's/^\tDLL Name: //p'
}

# finish FILE: strips it, and leaves the symbols where gdb looks.
finish() {
  symbols=$BUILD/symbols/${1%/*}/.debug/${1##*/}.debug
  mkdir -p "${symbols%/*}"
  "$OBJCOPY" --only-keep-debug "$1" "$symbols" || fail "${1#./} was not built for this board"
  chmod 644 "$symbols"
  "$OBJCOPY" --strip-unneeded --remove-section=.gnu_debuglink "$1"
  "$OBJCOPY" --add-gnu-debuglink="$symbols" "$1"
}

# MinGW has an import library for each DLL of Windows, and for the runtimes of Visual C++ and
# DirectX, which have to be installed.
is_systems_own() {
  stem=$(echo "${1%.*}" | tr '[:upper:]' '[:lower:]')
  case $stem in
    api-ms-win-*) ;;
    lib* | msvc[pr][0-9]* | vcruntime* | d3dx*) return 1 ;;
    *) runtime_library "lib$stem.a" >/dev/null ;;
  esac
}

bundle_libraries() {
  bundle_imports
}

# Their links find them.
index_symbols() {
  true
}

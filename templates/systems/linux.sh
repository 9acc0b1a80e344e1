# shellcheck disable=SC2034 # Other scripts read these.
# Linux's part of the steps. Each system's template defines, or includes:
#
#   ROOT, save_board, unpack_board    the emulated board
#   try, run_script                   run a program of the preflight there, and a script such as the selftest
#   LIBRARY_FOLDER, linked_files, needed_by, finish, bundle_libraries    for systems/bundle.sh
#   index_symbols                     completes the debug tarball
include systems/bundle.sh systems/elf.sh systems/emulator.sh
uses systems/launch.sh

LIBRARY_FOLDER=lib

explain_loader() {
  present=$(cd "$ROOT" && find . -maxdepth 3 -name 'ld*.so*' -path '*/lib*' -printf '%f\n' | sort -u | xargs)
  fail "the toolchain's programs start through $(cat "$WORK/out/env/loader"), but the board has ${present:-no loader}
  Check the board's cpu and float-abi, and that the toolchain is the one for its firmware.
  If the firmware's libc cannot serve, write 'bundle: all' to ship the toolchain's."
}

# explain_version LIBRARY VERSION FILE: as the loader named them, on the board.
explain_version() {
  case $3 in /*) file=$ROOT$3 ;; *) file=$3 ;; esac
  symbol=$("$READELF" -W --dyn-syms "$file" | grep -o "[^ ]*@$2" | head -n 1)
  newest=$("$READELF" -V "$ROOT$1" 2>/dev/null | grep -o "Name: ${2%_*}_[0-9.]*" | sort -V | tail -n 1)
  fail "the toolchain is newer than the board: ${3##*/} needs ${symbol:-$2}${newest:+, and the ${1##*/} there ends at ${newest#* }}
  Link against the board's own libraries, with 'toolchain: {kind: llvm}' or its vendor's SDK.
  If it has no headers, write 'toolchain: {kind: zig}';
  or write 'bundle: all' to ship the toolchain's libc with a private loader."
}

# try PROGRAM
try() {
  if [ "$BUNDLE" = all ]; then set -- env SELFTEST_EMULATOR="$BUILD/emulator" "$1"; else set -- "$BUILD/emulator" "$1"; fi
  said=$("$@" 2>&1) && echo "$said" && return
  status=$?
  case $said in
    *'Could not open'*) explain_loader ;;
    *'nable to find CPU'*)
      fail "this QEMU knows no $QEMU_CPU; choose a newer 'base' or an older cpu, or correct the board's 'emulator'"
      ;;
    *version*'not found'*)
      # shellcheck disable=SC2046 # Three words.
      explain_version $(lines "$said" | sed -n "s/^[^:]*: \(.*\): version .\(.*\)' not found (required by \(.*\))/\1 \2 \3/p" | head -n 1)
      ;;
  esac
  [ "$status" -ne 132 ] || said="illegal instruction: the libraries of the toolchain or the board are for another CPU"
  fail "a small program from the toolchain does not run as a $QEMU_CPU on the board's root filesystem
$(lines "$said" | head -n 10 | sed 's/^/  /')"
}

# finish FILE: strips it, and points it at lib/.
finish() {
  split_symbols "$1" || fail "${1#./} was not built for this board"
  [ -z "$(needed_by "$1")" ] || patchelf --set-rpath "\$ORIGIN/$(realpath -m --relative-to="${1%/*}" lib)" "$1"
}

# lacking FILE: the libraries that the board's own loader misses for it, or finds too old.
lacking() {
  "$BUILD/emulator" "$LOADER" --list "$1" 2>&1 </dev/null | sed -n \
    -e 's/.*error while loading shared libraries: \([^:]*\): cannot open.*/\1/p' \
    -e 's/^\t\(.*\) => not found$/\1/p' \
    -e 's/^Error loading shared library \([^:]*\):.*/\1/p' \
    -e 's,.*/\([^/:]*\): version .* not found.*,\1,p' |
    while IFS= read -r name; do is_part_of_libc "$name" || echo "$name"; done
}

# The kernel takes a loader only by its absolute path, so a script in bin/ starts each program.
use_private_loader() {
  [ -e "lib/${LOADER##*/}" ] || bundle "${LOADER##*/}"
  mkdir -p libexec share/envgen
  echo "lib/${LOADER##*/}" >share/envgen/loader
  for program in bin/*; do
    [ ! -L "$program" ] || continue
    patchelf --print-interpreter "$program" >/dev/null 2>&1 || continue
    [ ! -e "libexec/${program##*/}" ] ||
      fail "with 'bundle: all', $program moves to libexec, which has a file of that name; rename one"
    mv "$program" libexec
    symbols=$BUILD/symbols/bin/.debug/${program##*/}.debug
    if [ -f "$symbols" ]; then
      mkdir -p "$BUILD/symbols/libexec/.debug"
      mv "$symbols" "$BUILD/symbols/libexec/.debug"
    fi
    install "$SCRIPTS/systems/launch.sh" "$program"
  done
}

bundle_libraries() {
  LOADER=$(cat "$WORK/out/env/loader")
  case $BUNDLE in
    auto) bundle_until_met lacking ;;
    all)
      bundle_until_met needed_by
      use_private_loader
      ;;
    *) for library in $BUNDLE; do bundle "$library"; done ;;
  esac
}

# run_script SCRIPT [ARGUMENT...]
run_script() {
  TMPDIR=$ROOT/tmp SELFTEST_EMULATOR=$BUILD/emulator sh "$@"
}

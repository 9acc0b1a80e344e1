# shellcheck shell=sh
# Makes a tree run from any folder of the board, with those of the toolchain's libraries that BUNDLE
# asks for: by name, `auto` or `all`. The functions work in the top folder of that tree.
# They leave what stripping removes in $BUILD/symbols, and "NAME PATH" for each library in
# $BUILD/bundled.

# elf_files: the programs and shared libraries.
elf_files() {
  find . -type f \( -perm -u+x -o -name '*.so*' \) | sort | while IFS= read -r file; do
    [ "$(head -c 4 "$file" | od -An -tx1)" != ' 7f 45 4c 46' ] || printf '%s\n' "$file"
  done
}

needed_by() {
  patchelf --print-needed "$1" 2>/dev/null || true
}

# These work only with the loader that they were built with.
is_part_of_libc() {
  case ${1%%.so*} in ld | ld-* | libanl | libc | libdl | libm | libmvec | libpthread | libresolv | librt | libutil) ;; *) return 1 ;; esac
}

build_id() {
  "$READELF" -n "$1" 2>/dev/null | sed -n 's/.*Build ID: \([0-9a-f]\{4,\}\)$/\1/p' | head -n 1
}

# split_symbols FILE: moves them to where gdb looks, once $BUILD/symbols lies over the tree.
split_symbols() {
  if ! "$READELF" -SW "$1" 2>/dev/null | grep -Eq ' \.(symtab|z?debug_info) '; then
    "$STRIP" --strip-unneeded "$1"
    return
  fi
  symbols=$BUILD/symbols/${1%/*}/.debug/${1##*/}.debug
  mkdir -p "${symbols%/*}"
  "$OBJCOPY" --only-keep-debug "$1" "$symbols" && chmod 644 "$symbols" &&
    "$STRIP" --strip-unneeded "$1" || return
  # A link holds a checksum of the symbols, which can name a compiler's temporary files. So only a
  # file that gdb cannot match by its build ID gets one.
  [ -n "$(build_id "$1")" ] ||
    { "$OBJCOPY" --remove-section=.gnu_debuglink "$1" && "$OBJCOPY" --add-gnu-debuglink="$symbols" "$1"; }
}

# finish FILE: strips it, and points it at lib/.
finish() {
  split_symbols "$1" || fail "${1#./} was not built for this board"
  [ -z "$(needed_by "$1")" ] || patchelf --set-rpath "\$ORIGIN/$(realpath -m --relative-to="${1%/*}" lib)" "$1"
}

# bundle LIBRARY: adds one of the toolchain's runtime libraries, and its licence.
bundle() {
  path=$(runtime_library "$1") || fail "bundle: the toolchain has no library $1"
  install -D "$path" "lib/$1"
  is_part_of_libc "$1" || finish "lib/$1"
  mkdir -p "share/licences/$1"
  if package=$(dpkg-query -S "$path" 2>/dev/null); then
    cat "/usr/share/doc/${package%%:*}/copyright"
  else
    echo "$1 is a copy from the toolchain or its sysroot, whose supplier states its licence."
  fi >"share/licences/$1/copyright"
  printf '%s %s\n' "$1" "$path" >>"$BUILD/bundled"
  echo "bundled $1"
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

# bundle_until_met FUNCTION: bundles what FUNCTION names for each file, until it names nothing new.
# The audit and the smoke test report what the toolchain cannot supply.
bundle_until_met() {
  while wanted=$(elf_files | while IFS= read -r file; do "$1" "$file"; done | sort -u |
    while IFS= read -r name; do
      [ -e "lib/$name" ] || ! runtime_library "$name" >/dev/null || echo "$name"
    done) && [ -n "$wanted" ]; do
    for library in $wanted; do bundle "$library"; done
  done
}

# The kernel takes a loader only by its absolute path, so a script in bin/ starts each program.
use_private_loader() {
  [ -e "lib/${LOADER##*/}" ] || bundle "${LOADER##*/}"
  mkdir -p libexec share/envgen
  echo "lib/${LOADER##*/}" >share/envgen/loader
  for program in bin/*; do
    [ ! -L "$program" ] || continue
    patchelf --print-interpreter "$program" >/dev/null 2>&1 || continue
    mv "$program" libexec
    symbols=$BUILD/symbols/bin/.debug/${program##*/}.debug
    if [ -f "$symbols" ]; then
      mkdir -p "$BUILD/symbols/libexec/.debug"
      mv "$symbols" "$BUILD/symbols/libexec/.debug"
    fi
    install "$SCRIPTS/stages/launch.sh" "$program"
  done
}

# make_runnable TREE: `auto` needs TREE to be on the emulated board.
make_runnable() (
  cd "$1" || exit
  LOADER=$(cat "$WORK/out/env/loader")
  mkdir -p "$BUILD/symbols"
  : >"$BUILD/bundled"
  chmod -R u+w .
  elf_files | while IFS= read -r file; do finish "$file"; done
  case $BUNDLE in
    auto) bundle_until_met lacking ;;
    all)
      bundle_until_met needed_by
      use_private_loader
      ;;
    *) for library in $BUNDLE; do bundle "$library"; done ;;
  esac
)

# shellcheck shell=sh
# Makes ARTIFACT.tar.gz, in which no byte depends on who built it, where or when.

# shellcheck source=templates/stages/ship.sh
. "$SCRIPTS/stages/ship.sh"

# bundle LIBRARY TREE: adds one of the toolchain's runtime libraries, and its licence.
bundle() {
  path=$(runtime_library "$1") || fail "bundle: the toolchain has no library $1"
  install -D "$path" "$2/lib/$1"
  install -D -m 644 "$(runtime_licence "$path")" "$2/share/licences/$1/copyright"
}

# finish_programs TREE: strips programs and shared libraries, and points them at TREE/lib.
finish_programs() {
  find "$1" -type f \( -perm -u+x -o -name '*.so*' \) | while IFS= read -r file; do
    [ "$(head -c 4 "$file" | od -An -tx1)" = ' 7f 45 4c 46' ] || continue
    "$STRIP" --strip-unneeded "$file" || fail "${file#"$1"/} was not built for this board"
    [ -n "$(patchelf --print-needed "$file" 2>/dev/null)" ] || continue
    to_lib=$(realpath -m --relative-to="${file%/*}" "$1/lib")
    patchelf --set-rpath "\$ORIGIN/$to_lib" "$file"
  done
}

main() {
  # shellcheck source=/dev/null
  . "$WORK/out/env/toolchain.sh"
  tree=$BUILD/tree/$ARTIFACT
  ship_files "$tree"
  for programs in $SMOKE_PROGRAMS; do merge "$programs" "$tree"; done
  for library in $BUNDLE; do bundle "$library" "$tree"; done
  chmod -R u+w "$tree"
  finish_programs "$tree"
  install -D "$SCRIPTS/stages/selftest.sh" "$tree/bin/selftest"
  install -D -m 644 "$SCRIPTS/smoke-cases.sh" "$tree/share/envgen/smoke-cases.sh"

  tar -C "$BUILD/tree" -cf archive.tar --format=gnu --sort=name --mtime="@$SOURCE_DATE_EPOCH" \
    --owner=0 --group=0 --numeric-owner --mode='a-s,u=rwX,go=rX' --hard-dereference -- "$ARTIFACT"
  gzip -n <archive.tar >"$OUT/$ARTIFACT.tar.gz"
  cd "$OUT" || exit
  sha256sum -- "$ARTIFACT.tar.gz" | tee -- "$ARTIFACT.tar.gz.sha256"
}

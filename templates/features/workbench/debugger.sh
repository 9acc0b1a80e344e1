# Lays out the board with the tarball INPUT at ARTIFACT_AT, and its debug tarball SYMBOLS if there
# is one, for the two scripts that it leaves in bin/.
include "$SYSTEM"
include features/workbench/board.sh
uses features/workbench/debug.sh features/workbench/backtraces.sh

main() {
  save_board board
  unpack_board board
  tree=$ROOT$ARTIFACT_AT
  mkdir "$tree" "$OUT/symbols"
  tar -xf "$INPUT" -C "$tree" --no-same-owner --strip-components=1
  if [ -n "${SYMBOLS-}" ]; then
    tar -xf "$SYMBOLS" -C "$OUT/symbols" --no-same-owner --strip-components=1
    cp -R "$OUT/symbols/." "$tree"
  fi
  # gdb must see each program itself, and not the loader that a script starts.
  [ ! -f "$tree/share/envgen/loader" ] || for program in "$tree"/libexec/*; do
    [ ! -f "$tree/bin/${program##*/}" ] || ln -sf "../libexec/${program##*/}" "$tree/bin"
  done
  adopt_loader "$tree"
  write_emulate board "$tree/lib"
  install "$SCRIPTS/features/workbench/debug.sh" "$OUT/bin/debug"
  install "$SCRIPTS/features/workbench/backtraces.sh" "$OUT/bin/backtraces"
}

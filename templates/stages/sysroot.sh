# shellcheck shell=sh
# A filesystem of the board, repaired so that a compiler can link against it.
# shellcheck source=templates/stages/filesystem.sh
. "$SCRIPTS/stages/filesystem.sh"

main() {
  make_filesystem
  python3 "$SCRIPTS/stages/repair.py" "$TOP" >"$OUT/dangling"
  cat "$OUT/dangling"
  mv "$TOP" "$OUT/root"
}

# shellcheck shell=sh
# The board's root filesystem, as it is on the board.
# shellcheck source=templates/stages/filesystem.sh
. "$SCRIPTS/stages/filesystem.sh"
# shellcheck source=templates/stages/pack.sh
. "$SCRIPTS/stages/pack.sh"

main() {
  make_filesystem
  pack_filesystem "$TOP"
}

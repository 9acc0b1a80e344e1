# shellcheck shell=sh
# Makes the board's root filesystem from the packages that the step DEBS downloaded.
# shellcheck source=templates/stages/apt.sh
. "$SCRIPTS/stages/apt.sh"

main() {
  # Debian's packages count on a merged /usr, which none of them sets up by being unpacked.
  for folder in bin sbin lib; do
    mkdir -p "$OUT/usr/$folder"
    ln -s "usr/$folder" "$OUT/$folder"
  done
  unpack_packages "$DEBS" "$OUT"
}

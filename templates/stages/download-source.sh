# shellcheck shell=sh
# Downloads one archive, from DEBIAN_PATH in the distribution's archive or the first of URLS
# that has it, and checks it against SHA256.
# shellcheck source=templates/stages/archives.sh
. "$SCRIPTS/stages/archives.sh"

main() {
  [ -z "$DEBIAN_PATH" ] || mirror >/dev/null
  {
    [ -z "$DEBIAN_PATH" ] || addresses distribution "$DEBIAN_PATH"
    lines "$URLS"
  } | download "$OUT/archive" "$SHA256" 'the recipe' ||
    fail "no address has the archive with sha256 $SHA256"
}

# shellcheck shell=sh
# Downloads one archive, from DEBIAN_PATH in the distribution's archive or the first of URLS
# that has it, and checks it against SHA256.
# shellcheck source=templates/stages/apt.sh
. "$SCRIPTS/stages/apt.sh"

main() {
  if [ -n "$DEBIAN_PATH" ]; then
    archive=$(mirror)
    echo "$archive/$DEBIAN_PATH"
  fi >addresses
  lines "$URLS" >>addresses

  while IFS= read -r address; do
    rm -f download
    /usr/lib/apt/apt-helper -o Acquire::Retries=3 download-file "$address" "$BUILD/download" </dev/null || continue
    found=$(sha256sum <download | cut -d' ' -f1)
    if [ "$found" = "$SHA256" ]; then
      cp download "$OUT/archive"
      return
    fi
    printf 'error: %s has sha256 %s, but the recipe says %s\n' "${address##*/}" "$found" "$SHA256" >&2
  done <addresses
  fail "no address has the archive with sha256 $SHA256"
}

# Downloads those of WHEELS that suit this machine. A line is "ARCHITECTURE SHA256 FILE".
uses steps/fetch/pip-download.sh

main() {
  wheels=$(lines "$WHEELS" | grep -E "^(all|$(dpkg --print-architecture)) ")
  PIP_NO_CACHE_DIR=1 sh "$SCRIPTS/steps/fetch/pip-download.sh" "$OUT" "$wheels" ||
    fail "pip cannot download the wheels; name an index that has them in PIP_INDEX_URL"
}

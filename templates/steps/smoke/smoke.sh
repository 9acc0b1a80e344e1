# Unpacks the tarball into the board's root filesystem and runs its selftest there, under the
# board's emulator. Only then do the results appear, in $WORK/dist.
include "$SYSTEM"
uses steps/smoke/report.awk

still_valid() {
  cmp -s "$WORK/dist/$ARTIFACT.tar.gz" "$WORK/out/package/$ARTIFACT.tar.gz" &&
    [ -f "$WORK/dist/$ARTIFACT.report.json" ]
}

main() {
  unpack_board "$WORK/out/preflight"
  merge package dist
  tar -xf "dist/$ARTIFACT.tar.gz" -C "$ROOT/.envgen" --no-same-owner
  [ -z "$UNPACKED" ] || merge "$UNPACKED" "$ROOT/.envgen/$ARTIFACT"
  status=0 report=dist/$ARTIFACT.report.json
  run_script "$ROOT/.envgen/$ARTIFACT/bin/selftest" >selftest.tap || status=$?
  cat selftest.tap
  STATUS=$status SHA256=$(cut -c1-64 "dist/$ARTIFACT.tar.gz.sha256") \
    awk -f "$SCRIPTS/steps/smoke/report.awk" <selftest.tap >"$report"
  grep -Eq '^ *"status": "(passed|not tested)"' "$report" || fail "the smoke test failed as a $QEMU_CPU"

  touch dist/* # A step's output has a fixed date, and results should show their age.
  mv dist "$WORK/dist"
  echo "$WORK/dist/$ARTIFACT.tar.gz"
}

#!/bin/sh
# Runs the tests on the programs in BUILD and BUILD/sanitized, and ends with their count.
# usage: tests/run.sh BUILD [full]
set -u
build=$(realpath "$1")
results=$build/results.tap
: >"$results"

# suite COMMAND...: a suite that dies without naming a failed test still counts as one.
suite() {
  { "$@" 2>&1 || echo "Bail out! $*"; } | tee "$results.part"
  grep -q '^not ok' "$results.part" || sed -i 's/^Bail out!/not ok/' "$results.part"
  cat "$results.part" >>"$results"
}

for variant in "$build" "$build/sanitized"; do
  export ENVGEN="$variant/envgen" G_SLICE=always-malloc
  for source in tests/unit/*.c; do
    suite "$variant/tests/$(basename "$source" .c)" --tap
  done
  suite bats --tap --print-output-on-failure tests/cli
done

# These spend their time in engines and compilers, so they run once, on the sanitized program.
suite bats --tap --print-output-on-failure tests/*.bats tests/builds
[ "${2-}" != full ] || suite bats --tap --print-output-on-failure tests/full

awk '/^ok .*# (skip|SKIP)/ { skipped++; next } /^ok / { passed++ } /^not ok / { failed++ }
  END {
    printf "%d passed, %d failed%s\n", passed, failed, (skipped ? ", " skipped " skipped" : "")
    exit (failed > 0 || passed == 0)
  }' "$results"

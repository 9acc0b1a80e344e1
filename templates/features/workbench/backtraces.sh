#!/bin/sh
# Runs the tarball's selftest, and prints the stack of each program that crashes. Given a program,
# it is the emulator of that selftest.
out=${0%/bin/*}
if [ $# -eq 0 ]; then
  SELFTEST_EMULATOR=$0 sh "$out/root/.envgen/artifact/bin/selftest" 4>&1 >/dev/null 2>&1
  exit 0
fi

said=$(timeout -k 5 "${SELFTEST_SECONDS:-300}" "$out/bin/debug" trace "$@" 2>&1 4>&-)
signal=$(printf '%s\n' "$said" | sed -n 's/^\(Program\|Thread .*\) received signal \(.*\)\.$/\2/p')
[ -z "$signal" ] || {
  printf '%s died of %s:\n' "$1" "$signal"
  printf '%s\n' "$said" | sed -nE "s,^(#[0-9]+ +)(0x[0-9a-f]+ in )?,  \\1,; T; s,$out/root(/.envgen/artifact/(bin/\\.\\./)?)?,,; p"
} >&4

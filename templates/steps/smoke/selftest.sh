#!/bin/sh
# Loads this artifact's libraries and runs its smoke cases on the board; BusyBox sh is enough.
# Prints TAP, and exits 1 if any fails. Under an emulator, SELFTEST_EMULATOR names the script that
# starts each program. Where there is none, SELFTEST_SKIP says why no case can run.
# On a device, SELFTEST_WATCH is the text of a script that stops a program which hangs.
set -u
cd -- "$(dirname -- "$(readlink -f -- "$0")")/.." || exit 1
[ ! -d jniLibs ] || export LD_LIBRARY_PATH="$PWD/lib"
count=0 failed=0 untested=0 scratch=
trap '[ -z "$scratch" ] || rm -rf -- "$scratch"' EXIT

# In TAP a line is a result, and a bare # can turn a failure into a pass.
escape() { printf '%s\n' "$1" | tr -d '\r' | sed 's/[\\#]/\\&/g'; }
quote() { [ -z "$1" ] || escape "$1" | tail -n 20 | sed 's/^/#   /'; }

# result VERDICT TEXT [DIRECTIVE]
result() {
  count=$((count + 1))
  printf '%s %d - %s%s\n' "$1" "$count" "$(escape "$2")" "${3-}"
}

# not_tested NAME REASON
not_tested() {
  untested=$((untested + 1))
  result ok "$1" " # SKIP $(escape "$2")"
}

# fail_case NAME [REASON]: the program that was started last has failed.
fail_case() {
  case $status in
    124) reason="ran out of time; a case's 'timeout' gives it longer" ;;
    127) reason="could not be loaded: a library is missing from the board and from the bundle" ;;
    132) reason="illegal instruction: built for a newer CPU than this one" ;;
    *) reason=${2-"exit status $status"} ;;
  esac
  failed=$((failed + 1))
  result 'not ok' "$1: $reason"
  quote "$output"
}

# start PROGRAM [ARGUMENT...]: sets output and status. A private loader's script starts the emulator.
start() {
  emulator=${SELFTEST_EMULATOR-} status=0
  if [ -f share/envgen/loader ] && [ -f "libexec/${1#bin/}" ]; then emulator=; fi
  output=$(${SELFTEST_WATCH:+sh -c "$SELFTEST_WATCH" sh} ${emulator:+"$emulator"} "$@" 2>&1 </dev/null) || status=$?
  return "$status"
}

# load_library PATH: that it loads says nothing of its results, so a report counts no case for it.
load_library() {
  start bin/selftest-load "./$1" && result ok "loaded $1" && return
  name=load/$(printf '%s' "$1" | tr ' ' _)
  reason=$(printf '%s\n' "$output" | sed -n 's/^alone: //p' | head -n 1)
  if [ -n "$reason" ] && [ "$status" -ne 132 ]; then
    not_tested "$name" "it does not load by itself: $reason"
  elif [ -n "${SELFTEST_EMULATOR-}" ] && { [ "$status" -lt 124 ] || [ "$status" -eq 134 ]; }; then
    # It has exited or aborted of its own accord, as a driver does that finds no device.
    not_tested "$name" "it gives up under the emulator, which has no devices, and little of /proc and /sys"
    quote "$output"
  else
    fail_case "$name"
  fi
}

# smoke_case NAME EXPECTED-TEXT HARDWARE PROGRAM [ARGUMENT...]
smoke_case() {
  name=$1 expected=$2 hardware=$3
  shift 3
  for word; do
    shift
    case $word in @SCRATCH@/*) word=${scratch:=$(mktemp -d)}/${word#*/} ;; esac
    set -- "$@" "$word"
  done
  if [ -n "$hardware" ] && [ -n "${SELFTEST_EMULATOR-}" ]; then
    not_tested "$name" "needs $hardware, which the emulator lacks"
  elif [ -n "${SELFTEST_SKIP-}" ]; then
    not_tested "$name" "$SELFTEST_SKIP"
  elif ! start "$@"; then
    fail_case "$name"
  else
    case $output in
      *"$expected"*) result ok "$name: $(printf '%s\n' "$output" | grep -F -e "$expected" | tail -n 1)" ;;
      *) fail_case "$name" "did not print '$expected'" ;;
    esac
  fi
}

# within SECONDS COMMAND...: the emulator or the watch gives a case that long.
within() {
  export SELFTEST_SECONDS="$1"
  shift
  "$@"
  unset SELFTEST_SECONDS
}

echo 'TAP version 13'
if [ -f share/envgen/libraries ] && [ -z "${SELFTEST_SKIP-}" ]; then
  while IFS= read -r library; do load_library "$library"; done <share/envgen/libraries
fi
# shellcheck source=/dev/null
. ./share/envgen/smoke-cases.sh
echo "# $((count - failed - untested)) passed, $failed failed, $untested not tested"
echo "1..$count"
[ "$failed" -eq 0 ]

# What the tests of devices share. They set ON, and define there(), which runs a command on it.
# shellcheck disable=SC2154,SC2016 # bats sets output; the scripts expand on the device.
load "$ROOT/tests/packing"

# device_artifact COMPILER CPU: app/, with a program that reaches its library through a link.
device_artifact() {
  mkdir -p app/{bin,lib} "$ABOUT/steps"
  "$1" -shared -fPIC -xc - -Wl,-soname,liba.so.1 -o app/lib/liba.so.1.0 <<<'int a(void) { return 42; }'
  ln -s liba.so.1.0 app/lib/liba.so.1
  "$1" -xc - -xnone app/lib/liba.so.1 -Wl,-rpath,'$ORIGIN/../lib' -o app/bin/answer \
    <<<'int a(void), printf(const char *, ...); int main(void) { return printf("it is %d\n", a()) < 0; }'
  install "$ROOT/templates/steps/smoke/selftest.sh" app/bin/selftest
  packed_profile "board: {cpu: $2, rootfs: {path: inputs/rootfs}}"
  cases "smoke_case app/answer 'it is 42' '' bin/answer"
}

# cases LINE...: packs app/ with those smoke cases.
cases() {
  printf '%s\n' "$@" >"$ABOUT/smoke-cases.sh"
  pack app
}

# script NAME TEXT: a program of app/.
script() {
  printf '#!/bin/sh\n%s\n' "$2" >"app/bin/$1"
  chmod +x "app/bin/$1"
}

# with_sleeper [PREFIX...]: a case that never ends, and starts a daemon. $SLEEP finds both.
with_sleeper() {
  SLEEP=9$RANDOM$RANDOM
  script sleeper "setsid sleep $SLEEP & sleep $SLEEP"
  cases "${*:+$* }smoke_case app/sleeper '' '' bin/sleeper" "smoke_case app/answer '' '' bin/answer"
}

sleepers() {
  there "cat /proc/[0-9]*/cmdline 2>/dev/null | tr '\\0' '\\n' | grep -cx '[9]${SLEEP#9}' || true"
}

# eventually EXPECTED COMMAND...: it comes to print that.
eventually() {
  for _ in {1..300}; do
    [ "$("${@:2}")" != "$1" ] || return 0
    sleep 0.2
  done
  same "$("${@:2}")" "$1"
}

# in_background ARGUMENT...: starts envgen as $RUNNING, with its output in ./said.
in_background() {
  "$ENVGEN" "$@" >said 2>&1 3>&- &
  RUNNING=$!
}

# ends_with STATUS MESSAGE
ends_with() {
  local status=0
  wait "$RUNNING" || status=$?
  contains "$(cat said)" "$2"
  same "$status" "$1"
}

stops_a_hung_case() {
  with_sleeper within 2
  run -1 envgen test app.tar.gz --on "$ON"
  contains "$output" 'failed: app/sleeper: ran out of time'
  contains "$output" 'passed: app/answer'
  same "$(sleepers)" 0
}

leaves_nothing_after_an_interruption() {
  with_sleeper
  in_background test app.tar.gz --on "$ON"
  eventually 2 sleepers
  kill -TERM "$RUNNING"
  ends_with 143 interrupted
  eventually 0 sleepers
}

# The folder $1 and the tarball's names have all that a shell could misread.
keeps_odd_names() {
  local odd=$'a b\'c"d$(touch e)`f` *;é\\'
  there "mkdir -p $1/$(printf %q "$odd")"
  echo "$odd" >"app/-$odd"
  ln -s "../-$odd" "app/lib/$odd"
  script show 'printf "<%s>" "$@"; cat "${0%/*}"/../lib/a*; cat; exit 7'
  mv app "$odd"
  python3 -B "$ROOT/templates/steps/package/manifest.py" "$odd"
  tar -czf odd.tar.gz --no-unquote -- "$odd"
  run -0 envgen test odd.tar.gz --on "$ON$1/$odd"
  run -7 envgen run odd.tar.gz --on "$ON$1/$odd" -- show "$odd" '' $'x\ny' <<<typed
  same "$output" "<$odd><><x"$'\n'"y>$odd"$'\ntyped'
}

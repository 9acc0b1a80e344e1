#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # bats sets stderr; some text must not expand.
load ../common

setup_file() {
  provide_base
}

setup() {
  copy_calculator
}

junit() {
  xmllint --xpath "$1" junit.xml
}

@test "a fleet goes on past a failure, reports it, and the next run builds only that one" {
  echo "matrix: {stack.calculator.before: {bad: 'echo error: \"<no>\"; false', good: 'true'}}" >>calculator.yaml
  run -1 --separate-stderr envgen build calculator.yaml --keep-going --junit junit.xml --html night.html
  contains "$output" 'failed      calculator-bad: the step calculator failed: error: <no>'
  contains "$output" 'passed      dist/calculator-good.tar.gz'
  same "$(echo dist/*.sha256)" dist/calculator-good.tar.gz.sha256
  contains "$(junit 'string(//testcase[@classname="calculator-bad"][@name="build"]/failure)')" 'error: <no>'
  same "$(junit 'count(//testcase[@name="smoke/calculator/sum"]/system-out)')" 1
  same "$(junit 'count(//testcase[@name="smoke/calculator/on-gpu"]/skipped)')" 1
  contains "$(cat night.html)" 'error: &lt;no&gt;'

  rm dist/*.log
  run -1 envgen build calculator.yaml --keep-going --summary summary.json
  same "$(jq -c '[.profiles[] | [.status, ."up-to-date"]]' summary.json)" '[["failed",false],["passed",true]]'
  same "$(echo dist/*.log) $(steps_run dist/*.log)" 'dist/calculator-bad.log calculator'

  # A profile that cannot be read names none of its variants.
  echo 'oops: [' >>calculator.yaml
  run -2 envgen build calculator.yaml --keep-going
  same "$(find dist -name '*good.tar.gz')" dist/previous/calculator-good.tar.gz
}

@test "--fail-on needs a baseline, which a failed night still has" {
  mkdir empty
  run -1 envgen build calculator.yaml --baseline empty --fail-on symbol --junit junit.xml
  contains "$(junit 'string(//*[@name="baseline"]/failure)')" 'empty has no calculator.tar.gz'
  run -0 envgen build calculator.yaml --baseline empty --junit junit.xml
  contains "$(junit 'string(//*[@name="baseline"]/skipped/@message)')" 'empty has no calculator.tar.gz'

  cp -R dist failed
  run -2 envgen build calculator.yaml -o failed --keep-going --set oops=1
  [ ! -e failed/calculator.tar.gz ]
  envgen build calculator.yaml --baseline failed --fail-on symbol --summary summary.json
  same "$(jq -r '.profiles[].checks.baseline' summary.json)" passed

  cp dist/calculator.report.json empty
  tar -xf dist/calculator.tar.gz
  same "$(jq '.libraries["lib/libadder.so"]' dist/calculator.report.json)" "$(stat -Lc %s calculator/lib/libadder.so)"
  head -c 2000 /dev/zero >>calculator/lib/libadder.so
  tar -czf empty/calculator.tar.gz calculator
  run -0 envgen build calculator.yaml
  contains "$output" 'kB  lib/libadder.so'
  envgen build calculator.yaml --baseline empty --html page.html
  grep -F 'lib/libadder.so shrank by 2.0 kB' page.html
  for file in broken.so windows.dll; do
    rm -rf calculator && tar -xf dist/calculator.tar.gz
    if [ $file = broken.so ]; then printf '\177ELF'; else echo MZ; fi >calculator/lib/$file
    tar -czf empty/calculator.tar.gz calculator
    run -1 envgen build calculator.yaml --baseline empty --fail-on symbol
    [[ $output == *'--fail-on cannot compare '*"lib/$file"* ]]
  done
}

# bats test_tags=long
@test "against a baseline, a raised requirement, a lost symbol and a changed result can fail a build" {
  echo 'int spare() { return 1; }' >>recipes/adder/add.cpp
  envgen build calculator.yaml -o before
  cp -R before dist
  envgen build calculator.yaml --baseline before --fail-on requirement,symbol,result --summary summary.json
  same "$(jq -c '.profiles[] | [.checks.baseline, .changes]' summary.json)" '["passed",[]]'

  copy_calculator
  sed -i -e 's/, says /, adds /' -e '$a extern "C" int pidfd_getpid(int); auto *needed = pidfd_getpid;' \
    recipes/calculator/main.cpp
  run -0 --separate-stderr envgen build calculator.yaml --baseline before
  contains "$output" '! lib/libadder.so lost'
  for kind in 'requirement: version GLIBC of libc.so.6: GLIBC_2.39, was GLIBC_2.38' \
    'symbol: lib/libadder.so lost _Z5sparev' \
    'result: calculator/sum: The sum is 42, adds'; do
    run -1 --separate-stderr envgen build calculator.yaml --baseline before --fail-on "${kind%%:*}"
    contains "$stderr" "$kind"
    same "$(grep -c '^  [a-z]*: ' <<<"$stderr")" 1
  done
}

@test "shell opens the step that failed, where it can be run again" {
  set -- calculator.yaml --set 'stack.calculator.before=test -e /tmp/mended'
  run -1 envgen build "$@"
  run -7 --separate-stderr envgen shell "$@" <<'END'
echo "$STEP $(basename "$CXX")"
step 2>/dev/null; echo "first $?"
touch /tmp/mended; step 2>/dev/null; echo "second $? $(ls "$PREFIX/bin")"
exit 7
END
  same "$output" $'calculator aarch64-linux-gnu-g++\nfirst 1\nsecond 0 calculator'
  refused "did you mean 'toolchain'?" shell "$@" toolchian
  refused 'only downloads' shell "$@" debs-host
}

# bats test_tags=long
@test "any string is refused, or reaches CMake, the board, JSON, XML and the page as the same text" {
  python3 -B "$ROOT/tests/text/through-a-build.py" "$ENVGEN" "${STRINGS:-100}"
}

# bats test_tags=long
@test "a terminal gets a bar with the time left, and a CI job gets plain lines" {
  export ENVGEN TERM=xterm
  counting="for i in 1 2 3 4; do echo \"[\${i}0/40] Building\"; sleep 1; done"
  on_terminal() {
    BEFORE="$counting # $RANDOM" env "$@" script -qec \
      '"$ENVGEN" build calculator.yaml --set "stack.calculator.before=$BEFORE"' /dev/null
  }
  run -0 on_terminal
  [[ $output =~ \[=+\>\ +\]\ 30\ of\ 40,\ [0-9]+\ s\ left ]]
  run -0 on_terminal CI=true
  contains "$output" $'calculator                  30 of 40\r\n'
  [[ $output != *$'\e'* ]]
}

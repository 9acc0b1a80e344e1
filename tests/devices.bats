#!/usr/bin/env bats
# Testing, timing and running on a device, with this machine as that. full/devices.bats has real ones.
# shellcheck disable=SC2154,SC2016 # bats sets output and stderr; some text must not expand.
load common
load device

setup_file() {
  g++ -std=c++17 -I"$ROOT/templates/features/model-check" "$FIXTURES/runner/identity.cpp" -o "$BATS_FILE_TMPDIR/identity"
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  mkdir place
  export XDG_CACHE_HOME=$PWD/cache TMPDIR=$PWD/place
  export ON=local
  THERE=place/envgen-$UID/app
  case $(uname -m) in x86_64) CPU=x86-64 ;; *) CPU=cortex-a53 ;; esac
  device_artifact cc $CPU
}

there() {
  sh -c "$1"
}

# A model whose inference takes at least IDENTITY_MILLISECONDS, and one whose runner prints no times.
with_models() {
  cp "$BATS_FILE_TMPDIR/identity" app/bin
  echo 'y u1 2' >app/model
  printf '\1\100' >app/y.raw
  cases "smoke_case model/m-same '' '' bin/identity model --input y.raw --expect y.raw" "$@"
}

@test "a test audits, sends and runs, and reports each case as text, JSON, JUnit and HTML" {
  cases "smoke_case app/answer 'it is 42' 'a GPU' bin/answer" "smoke_case 'app/<wrong>' 'it is 43' '' bin/answer"
  run -1 envgen test app.tar.gz --on local --summary s.json --junit j.xml --html p.html
  contains "$output" 'passed    audit: 2 ELF files'
  contains "$output" 'passed: app/answer: it is 42'
  contains "$output" "failed: app/<wrong>: did not print 'it is 43'"
  same "$(jq -c '.profiles[] | [.name, .status, .checks, [.cases[].status]]' s.json)" \
    '["app on local","failed",{"files":"passed","audit":"passed","smoke":"failed","timing":"not tested"},["passed","failed"]]'
  same "$(jq -r '.profiles[].device."page-size"' s.json)" "$(getconf PAGESIZE)"
  same "$(xmllint --xpath 'string(//testcase[failure][2]/@name)' j.xml)" 'smoke/app/<wrong>'
  contains "$(cat p.html)" 'failed: app/&lt;wrong&gt;'
  run -1 envgen report s.json
  contains "$output" 'app on local: the artifact failed: smoke'
}

@test "nothing is sent twice, and what is stale or damaged there does not stay" {
  run -0 envgen test app.tar.gz --on local
  contains "$output" 'Sending 6 files'
  run -0 envgen test app.tar.gz --on local
  run -1 grep Sending <<<"$output"

  echo x >>"$THERE/lib/liba.so.1.0"
  chmod -x "$THERE/bin/answer"
  touch "$THERE/lib/libstale.so" outside
  ln -s "$PWD" "$THERE/link"
  mkdir "$THERE/"$'x\n- - .' && touch "$THERE/"$'x\n- - ./y'
  run -0 envgen test app.tar.gz --on local
  contains "$output" 'Sending 2 files'
  rm -r "$THERE/"x*
  diff -r -x steps app "$THERE"
  [ -e outside ]
  same "$(ls -A place)" "envgen-$UID"
}

@test "a library that the device lacks is named before anything is sent" {
  patchelf --add-needed libabsent.so.3 app/lib/liba.so.1.0
  pack app
  run -1 envgen test app.tar.gz --on local
  contains "$output" 'libabsent.so.3'
  contains "$output" 'not done  smoke'
  empty "$(ls -A place)"
}

@test "a tarball for another machine, or one that is damaged, is not sent" {
  rm -r app
  device_artifact arm-linux-gnueabihf-gcc 'cortex-a7, fpu: neon, float-abi: hard'
  run -1 envgen test app.tar.gz --on local
  contains "$output" 'failed    audit'
  echo x >>app/bin/selftest
  archive app
  run -1 --separate-stderr envgen test app.tar.gz --on local --json
  same "$(jq -c '.profiles[].checks | [.files, .audit]' <<<"$output")" '["failed","not tested"]'
  empty "$(ls -A place)"
}

@test "a tarball with no case has not passed" {
  cases
  run -1 envgen test app.tar.gz --on local
  contains "$output" 'has no smoke case'
}

@test "a case that hangs is stopped, with all that it started" {
  stops_a_hung_case
  script a=b "exec env -i sleep $SLEEP"
  cases "within 1 smoke_case app/bare '' '' bin/a=b"
  run -1 envgen test app.tar.gz --on local
  contains "$output" 'failed: app/bare: ran out of time'
}

@test "an interrupted or killed test leaves nothing running" {
  leaves_nothing_after_an_interruption
  in_background test app.tar.gz --on local
  eventually 2 sleepers
  kill -KILL "$RUNNING"
  eventually 0 sleepers
}

@test "names with spaces and quotes stay text" {
  keeps_odd_names "$PWD/place"
}

@test "BusyBox is enough" {
  mkdir tools
  busybox --install -s tools
  with_models
  run -0 env PATH="$PWD/tools" "$ENVGEN" test app.tar.gz --on local
  contains "$output" 'model/m-same  '
}

@test "another user's folder, or a link in its place, is not used" {
  mkdir other
  ln -s ../other "place/envgen-$UID"
  run -3 envgen test app.tar.gz --on "local$PWD/place"
  contains "$output" "place has another user's envgen-$UID"
  empty "$(ls -A other)"
}

@test "run sends the user's program and the files that it names, and keeps what it writes" {
  cc -xc - -xnone app/lib/liba.so.1 -o mine <<<'int a(void); int main(void) { return a(); }'
  run -42 envgen run app.tar.gz --on local -- ./mine mine
  script copy 'cp "$@"'
  pack app
  mkdir in && echo photo >in/a.raw
  envgen run app.tar.gz --on local -- copy in/a.raw result
  envgen test app.tar.gz --on local
  envgen run app.tar.gz --on local -- answer
  same "$(cat "$THERE/../.work/result")" photo
}

@test "models are timed, and a baseline fails a slowdown only if it is asked to" {
  with_models "smoke_case model/m-mute '' '' bin/answer"
  IDENTITY_MILLISECONDS=30 envgen test app.tar.gz --on local --summary s.json --html p.html
  jq -e '.profiles[].timings | map(select(.name == "model/m-same")) | map(.threads) == ([1, $cores] | unique) and
    all(.first >= 30 and .median >= 30 and .p95 >= .median and .peak > 1e6 and .runs >= 15 and (.medians | length) == 3)' \
    --argjson cores "$(nproc)" s.json
  same "$(jq -r '.profiles[].timings[-1].status' s.json)" 'not tested'
  contains "$(cat p.html)" '<div class=bar'

  # The baselines are made from that result, so that no outcome depends on this machine's speed.
  with_models
  baseline() { jq ".profiles[] |= ($1)" s.json >b.json; }
  baseline '.timings[].medians = [-1]'
  run -1 envgen test app.tar.gz --on local --baseline b.json --fail-on time --summary b.json --junit j.xml
  contains "$output" 'slower than its baseline: model/m-same with 1 thread takes'
  same "$(xmllint --xpath 'string(//testcase[failure]/@name)' j.xml)" baseline
  same "$(jq -c '.profiles[].timings[0].medians' b.json)" '[-1]'
  baseline '.timings[].medians = [-1, 1e9]'
  run -0 envgen test app.tar.gz --on local --baseline b.json --fail-on time
  run -1 grep 'and took' <<<"$output"
  baseline '.device.machine = "other"'
  run -1 envgen test app.tar.gz --on local --baseline b.json --fail-on time
  contains "$output" 'was not timed in both tests'
}

@test "a model that fails only while it is timed fails the test" {
  script racy '[ -z "$RUNNER_THREADS" ] || { echo wrong numbers; exit 1; }'
  cases "smoke_case model/m-racy '' '' bin/racy"
  run -1 envgen test app.tar.gz --on local
  contains "$output" 'failed: exit status 1: wrong numbers'
}

@test "a target that is badly written is refused, and its password is not shown" {
  for target in camera ssh:// ssh://-oProxyCommand=x 'ssh://a b' ssh://a:port ssh://root:hunter2@a 'ssh://$(x)@a' localhost; do
    refused '--on takes ssh://' test app.tar.gz --on "$target"
    run -1 grep hunter2 <<<"$stderr"
  done
  refused 'takes --on' test app.tar.gz --baseline s.json
  refused "only 'time'" test app.tar.gz --on local --baseline s.json --fail-on symbol
  refused 'leave out --on' run app.tar.gz --on local --gdb -- answer
  refused 'leave one of them out' init --on local --rootfs app
  refused 'exists; remove it' probe --on local app.tar.gz
}

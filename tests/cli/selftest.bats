#!/usr/bin/env bats
load ../common

# As on a board: BusyBox's sh and tools alone, no emulator, and started from another folder.
@test "selftest runs every case under BusyBox, and fails if one does" {
  mkdir -p tools 'my tree'/{bin,share/envgen}
  busybox --install -s tools
  cp "$ROOT/templates/stages/selftest.sh" 'my tree/bin/selftest'
  ln -s "$(command -v busybox)" 'my tree/bin/echo'
  ln -s "$(command -v busybox)" 'my tree/bin/false'
  cat >'my tree/share/envgen/smoke-cases.sh' <<'SH'
smoke_case a/right 'a *' '' bin/echo 'a * b'
smoke_case a/gpu '' 'a GPU' bin/echo drawn
SH
  run -0 env PATH="$PWD/tools" sh 'my tree/bin/selftest'
  same "$output" 'passed: a/right: a * b
passed: a/gpu: drawn
smoke test: 2 passed, 0 failed, 0 not tested'

  cat >'my tree/share/envgen/smoke-cases.sh' <<'SH'
smoke_case a/wrong 'a *' '' bin/echo 'a b'
smoke_case a/status '' '' bin/false
SH
  run -1 env PATH="$PWD/tools" sh 'my tree/bin/selftest'
  contains "$output" "failed: a/wrong: did not print 'a *'"
  contains "$output" 'failed: a/status: exit status 1'
}

#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # bats sets stderr; some text must not expand.
load ../common

# check NAME FIELD: of the last run's JSON.
check() {
  jq -r --arg name "$1" ".checks[] | select(.check == \$name).$2" <<<"$output"
}

# after_mounting COMMAND ARGUMENT...: runs that command in a mount namespace, and then doctor.
after_mounting() {
  unshare --mount true 2>/dev/null || skip 'a mount namespace needs root'
  run -3 unshare --mount sh -c "$1"' && PATH=/nowhere exec "$0" doctor --json' "$ENVGEN"
}

@test "doctor finds the engine that build would use" {
  run envgen doctor --json
  same "$(check engine status)" ok
  same "$(jq .ready <<<"$output")" "$([ "$status" = 0 ] && echo true || echo false)"
  refused 'use docker, podman or buildah' doctor --engine lxc
}

@test "doctor says how to get an engine, on each system" {
  for system in 'ID=debian:apt install buildah' $'ID=ubuntu\nID_LIKE=debian:apt install buildah' \
    'ID=fedora:dnf install buildah' 'ID=arch:or install buildah'; do
    echo "${system%%:*}" >os-release
    after_mounting 'mount --bind os-release /etc/os-release'
    contains "$(check engine fix)" "${system#*:}"
  done
  run -3 env PATH=/nowhere WSL_DISTRO_NAME=Ubuntu "$ENVGEN" doctor
  contains "$output" "fix: turn on Docker Desktop's WSL integration"
}

@test "doctor sees a disk that is too small" {
  mkdir small
  XDG_CACHE_HOME=$PWD/small/cache after_mounting 'mount -t tmpfs -o size=5m none small'
  same "$(check "store's disk" status)" lacking
  contains "$(check "store's disk" detail)" '5.2 MB free'
}

@test "doctor sees that a user cannot make user namespaces" {
  [ "$(id -u)" = 0 ] || skip 'becoming another user needs root'
  unshare --user true || skip 'no user namespaces at all'
  run -3 --separate-stderr unshare --user --map-user=1234 --keep-caps sh -c \
    'echo 0 >/proc/sys/user/max_user_namespaces && exec "$0" doctor --json --engine buildah' "$ENVGEN"
  same "$(check 'user namespaces' status)" lacking
  contains "$(check 'user namespaces' fix)" sysctl
}

#!/bin/bash
# Times the audit of all the ELF files of some root filesystems, and of every tenth of them.
# usage: bench/audit.sh ENVGEN ROOTFS...    (needs file(1))
set -eu
envgen=$1
shift

# measure STEP ROOTFS...: the median of five runs, each of one audit for each root filesystem.
measure() {
  local step=$1 lists count TIMEFORMAT='%R s, of which %U s user and %S s system'
  shift
  lists=$(mktemp -d)
  for rootfs; do
    find "$rootfs" -type f -exec file -N --mime-type {} + |
      sed -n 's/: application\/x-\(pie-executable\|executable\|sharedlib\)$//p' | sort |
      awk -v step="$step" 'NR % step == 0' >"$lists/${rootfs##*/}"
  done
  count=$(cat "$lists"/* | wc -l)
  for _ in 1 2 3 4 5; do
    time for rootfs; do
      xargs -d '\n' -a "$lists/${rootfs##*/}" "$envgen" audit --rootfs "$rootfs" >/dev/null
    done
  done 2>&1 | sort -n | sed -n "3s/^/$count files: /p"
  rm -r "$lists"
}

measure 1 "$@"
measure 10 "$@"

#!/usr/bin/env bats
# The records of the batching check. tests/batches/renew.sh runs the check, and renews them.
# shellcheck disable=SC2016 # The $ is sed's.
load common

# stale RECIPE [ARGUMENT...]: prints which digests differ between its record and those scripts.
stale() {
  local profile=myarm
  [ "$1" != onnxruntime ] || profile=onnxruntime-armhf
  envgen scripts $profile --set build.verify=true "${@:2}" -o scripts >/dev/null 2>&1
  "$ROOT/tests/batches/fingerprint.sh" scripts "$1" >now
  awk 'NR == FNR { recorded[$0]; next } !($0 in recorded) { print $1 }' "$ROOT/tests/batches/$1.txt" now
}

@test "each batched recipe was verified with today's list, source and scanner" {
  for list in "$ROOT"/templates/recipes/*/batches.ini; do
    name=$(basename "${list%/*}")
    run -0 stale "$name"
    same "$name: $output" "$name: "
    grep -E '^verified [0-9]+ batches' "$ROOT/tests/batches/$name.txt"
  done
}

@test "a record goes stale when the list, a patch, the download or the scanner changes" {
  mkdir recipes
  for change in 'list batches.ini $a;' 'source patches/0003-guard-headers.patch 1s/Give/Lend/' \
    'source recipe.yaml s/sha256:.d/sha256:\x20e/'; do
    read -r expected file edit <<<"$change"
    cp -R "$ROOT/templates/recipes/armnn" recipes
    sed -i "$edit" "recipes/armnn/$file"
    run -0 stale armnn --set recipes="$PWD/recipes"
    same "$output" "$expected"
  done
  echo '# changed' >>scripts/features/tuning/scanner.py
  run -0 "$ROOT/tests/batches/fingerprint.sh" scripts armnn
  run -1 grep -xF "${lines[3]}" "$ROOT/tests/batches/armnn.txt"
}

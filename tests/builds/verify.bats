#!/usr/bin/env bats
# envgen verify and diff, on an artifact that was really built.
# shellcheck disable=SC2016 # Some text must not expand.
load ../common
load ../packing

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  provide_base
  key_pair vendor
  envgen build "$FIXTURES/calculator.yaml" -o dist --sign vendor.pem
}

setup() {
  cd "$BATS_TEST_TMPDIR" && cp "$BATS_FILE_TMPDIR"/{dist/calculator.*,vendor.pub} .
}

@test "what envgen built passes every check" {
  run -0 envgen verify calculator.tar.gz --key vendor.pub --smoke --offline
  same "$(grep -oE '^passed +[a-z]+:' <<<"$output" | xargs)" \
    'passed signature: passed checksum: passed files: passed audit: passed smoke:'
  contains "$output" 'signed the tarball, its lock, its debug tarball'
  contains "$output" 'passed: calculator/sum: The sum is 42'
  contains "$output" 'not tested: calculator/on-gpu'
}

@test "the smoke test runs anew each time, and a case that fails is named" {
  tar -xf calculator.tar.gz
  sed -i 's/sum is 42/sum is 43/' calculator/share/envgen/smoke-cases.sh
  echo 'result ok "clock: $(date +%s%N)"' >>calculator/share/envgen/smoke-cases.sh
  python3 -B "$ROOT/templates/steps/package/manifest.py" calculator
  tar -czf calculator.tar.gz calculator
  rm calculator.tar.gz.sha256

  run -1 envgen verify calculator.tar.gz --smoke
  contains "$output" "failed: calculator/sum: did not print 'sum is 43'"
  contains "$output" '| The sum is 42'
  contains "$output" 'the artifact failed: smoke'
  first=$(grep 'passed: clock' <<<"$output")
  run -1 envgen verify calculator.tar.gz --smoke
  second=$(grep 'passed: clock' <<<"$output")
  [ "$first" != "$second" ]
}

@test "--smoke fails if no case can run" {
  tar -xf calculator.tar.gz
  sed -i '/sum is 42/d' calculator/share/envgen/smoke-cases.sh
  python3 -B "$ROOT/templates/steps/package/manifest.py" calculator
  tar -czf calculator.tar.gz calculator
  rm calculator.tar.gz.sha256
  run -1 envgen verify calculator.tar.gz --smoke
  contains "$output" 'not done  smoke: it has no case that QEMU can run'
}

@test "diff reads all that a build records" {
  tar -xf calculator.tar.gz
  sed -i 's/cpu: cortex-a53/cpu: cortex-a72/' calculator/share/envgen/profile.yaml
  tar -czf other.tar.gz calculator
  cp calculator.lock other.lock
  run -1 --separate-stderr envgen diff calculator.tar.gz other.tar.gz --json
  same "$(jq -c '[.inputs.profile[].name, ."not-compared"]' <<<"$output")" '["board.cpu",[]]'
}

# bats test_tags=long
@test "a tarball is built against a firmware image, and verified against that or its files" {
  load ../firmware
  image_tools
  envgen sysroot cortex-a53 -o board
  mkfs.vfat -C boot.vfat 2048
  mksquashfs board root.squashfs -quiet -no-progress -comp lz4
  disk firmware.img gpt boot.vfat root.squashfs
  zstd -q --rm firmware.img
  envgen build "$FIXTURES/calculator.yaml" --set 'board.rootfs={path: firmware.img.zst, partition: root}'
  for rootfs in firmware.img.zst board; do
    envgen verify dist/calculator.tar.gz --smoke --input "rootfs=$rootfs"
  done
}

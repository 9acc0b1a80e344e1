#!/usr/bin/env bats
# envgen diff.
# shellcheck disable=SC2016 # jq has variables of its own.
load common
load audit
load packing

# records COMPONENT-VERSION GCC-VERSION COMMIT
records() {
  jq -n --arg version "$1" '{components: [{name: "engine", version: $version}]}' >"$ABOUT/app.cdx.json"
  jq -n --arg version "$2" --arg commit "$3" '{format: 1, commits: {engine: $commit}, packages: [
    {role: "host", name: "gcc", arch: "amd64", version: $version},
    {role: "board", name: "libc6", arch: "arm64", version: "2.41"}]}' >"$ABOUT/packages.json"
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  small_artifact
  records 1.0 14.1 aaaa
  echo one >"$ABOUT/steps/01-host.sh"
  echo two >"$ABOUT/steps/02-engine.sh"
  pack a
}

# differences FILTER: packs app/ as b.tar.gz, and prints that part of how it differs from a.tar.gz.
differences() {
  pack b
  run -1 --separate-stderr envgen diff a.tar.gz b.tar.gz --json && jq -c "$1" <<<"$output"
}

@test "the same bytes are identical" {
  cp a.tar.gz b.tar.gz
  run -0 envgen diff a.tar.gz b.tar.gz
  same "$output" "Identical: sha256 $(cut -c-64 a.tar.gz.sha256)"
}

@test "archives that differ in no file say so" {
  tar -czf b.tar.gz --mtime=@1000 app
  run -1 envgen diff a.tar.gz b.tar.gz
  contains "$output" "No file differs, only the archive's own bytes"
  run -1 --separate-stderr envgen diff a.tar.gz b.tar.gz --json
  same "$(jq -c '[.identical, ."archive-only", .files]' <<<"$output")" '[false,true,[]]'
}

@test "files are listed as added, removed and changed, with their sizes" {
  echo 'A longer note' >app/share/note
  echo new >app/share/new
  chmod +x app/share/new
  rm app/lib/liba.so
  pack b
  run -1 envgen diff a.tar.gz b.tar.gz
  contains "$output" 'No input that was compared differs'
  contains "$output" 'removed  lib/liba.so: a link to liba.so.1'
  contains "$output" 'added    share/new: 4 bytes, executable'
  contains "$output" 'changed  share/note: 7 bytes -> 14 bytes'
  [[ $output != *bin/main* ]]
}

@test "a library's size is followed across a change of its version" {
  head -c 4000 /dev/zero >app/lib/libbig.so.1.0
  head -c 10 /dev/zero >app/lib/libgone.a
  pack a
  head -c 1000 /dev/zero >app/lib/libbig.so.2
  ln -s libbig.so.2 app/lib/libbig.so
  rm app/lib/{libbig.so.1.0,libgone.a}
  same "$(differences '[.sizes[] | [.name, .a, .b]]')" '[["lib/libbig.so",4000,1000],["lib/libgone.a",10,null]]'
  run -1 envgen diff a.tar.gz b.tar.gz
  contains "$output" 'lib/libbig.so shrank by 3.0 kB (75.0%), to 1.0 kB'
  contains "$output" 'lib/libgone.a was removed, with 10 bytes'
}

@test "each kind of input is compared" {
  packed_profile 'board: {cpu: cortex-a72, rootfs: {path: inputs/rootfs}}' 'bundle: [liba.so.1, libb.so.2]'
  records 2.0 14.2 bbbb
  mv "$ABOUT/steps/02-engine.sh" "$ABOUT/steps/03-engine.sh"
  echo other >"$ABOUT/steps/01-host.sh"
  pack b
  run -1 envgen diff a.tar.gz b.tar.gz
  contains "$output" 'Profile
  changed  board.cpu: cortex-a53 -> cortex-a72
  added    bundle: [liba.so.1, libb.so.2]

Components
  changed  engine: 1.0 -> 2.0

Packages
  changed  host gcc:amd64: 14.1 -> 14.2

Commits
  changed  engine: aaaa -> bbbb

Step scripts and recipes
  changed  host.sh

Files'
}

@test "local inputs are compared if a lock lies beside both" {
  echo 'platforms: {amd64: {inputs: {rootfs: aaaa, toolchain: cccc}}}' >a.lock
  pack b
  same "$(envgen diff a.tar.gz b.tar.gz --json | jq .inputs.local)" null
  echo 'platforms: {arm64: {inputs: {rootfs: bbbb, toolchain: cccc}}}' >b.lock
  same "$(envgen diff a.tar.gz b.tar.gz --json | jq -c .inputs.local)" '[{"name":"rootfs","change":"changed","a":"aaaa","b":"bbbb"}]'
}

@test "what an artifact does not record is named, and the rest is still compared" {
  rm "$ABOUT/packages.json"
  echo '[' >"$ABOUT/profile.yaml"
  truncate -s 100 app/bin/main
  same "$(differences '.inputs | [.profile, .packages, .components]')" '[null,null,[]]'
  run -1 envgen diff a.tar.gz b.tar.gz
  contains "$output" 'packages: b.tar.gz: cannot read share/envgen/packages.json'
  contains "$output" 'b.tar.gz: bin/main: '
}

@test "exported symbols are compared across a library's releases" {
  rm app/lib/*
  library app/lib/liba.so.2 "$B static int own(void) { return 1; } int puts(); int c() { return puts(); }"
  same "$(differences .symbols)" '[{"library":"lib/liba.so","gained":["b","c"],"lost":["a"]}]'
}

@test "long lists are cut short in the text, and whole in JSON" {
  library app/lib/liba.so.1 "$A $(printf 'int f%d;' {1..100})"
  touch app/share/file{1..100}
  same "$(differences '.symbols[0].gained | length')" 100
  run -1 envgen diff a.tar.gz b.tar.gz
  contains "$output" 'lib/liba.so: 100 gained, 0 lost'
  contains "$output" '... and 90 more'
  contains "$output" '... and 62 more'
}

@test "a library is required of the board only while it is not shipped" {
  rm app/lib/*
  same "$(differences .requirements)" '[{"name":"library liba.so.1","change":"added","a":null,"b":"needed"}]'
}

@test "the newest symbol version is compared, by number" {
  rm app/bin/main
  library app/lib/liba.so.1 'int puts(), getrandom(); int a() { return puts() + getrandom(); }'
  pack a
  library app/lib/libb.so.1 'int gettid(); int b() { return gettid(); }'
  same "$(differences '.requirements[] | [.name, .a, .b]')" '["version GLIBC of libc.so.6","GLIBC_2.25","GLIBC_2.30"]'
}

@test "the interpreter, float ABI, instructions and kernel are compared" {
  rm app/lib/*
  toolchain el
  program "$NOTHING"
  pack a
  toolchain hf
  program "$NOTHING" -mfpu=neon
  pack b
  run -1 envgen diff a.tar.gz b.tar.gz
  contains "$output" 'float-abi: soft -> hard'
  contains "$output" 'interpreter: /lib/ld-linux.so.3 -> /lib/ld-linux-armhf.so.3'
  contains "$output" 'isa: v5TE -> NEONv1, VFPv3, v7'
  toolchain a64
  program "$NOTHING"
  same "$(differences '.requirements[] | select(.name == "kernel") | [.a, .b]')" '["3.2.0","3.7.0"]'
}

@test "bad usage is refused" {
  refused 'diff takes two tarballs' diff a.tar.gz
  refused 'cannot read absent' diff a.tar.gz absent
  refused 'is no tarball' diff a.tar.gz a.tar.gz.sha256
}

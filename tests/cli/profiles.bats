#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # bats sets stderr; some text must not expand.
load ../common

@test "extends merges mappings, replaces lists and removes with null" {
  printf '%s\n' 'extends: quick' 'bundle: null' 'stack: {armnn: {parsers: [tflite]}}' >p.yaml
  same "$(shown '.profile | [.name, .bundle, .stack.armnn.backends, .stack.armnn.parsers]' p.yaml)" \
    '["p",null,["ref"],["tflite"]]'
}

@test "a board mapping changes the named board, and a board name replaces it" {
  printf '%s\n' 'extends: myarm' 'board: {cpu: cortex-a8}' >p.yaml
  same "$(shown '.profile.board | [.cpu, .fpu]' p.yaml)" '["cortex-a8","neon"]'
  same "$(shown '.profile.board | [.cpu, .fpu]' p.yaml --set board=cortex-a53)" '["cortex-a53",null]'
}

@test "paths start at the file that holds them, and those of --set at the working folder" {
  mkdir -p 'my 板子/boards'
  printf '%s\n' 'extends: myarm' 'cpu: cortex-a8' >'my 板子/boards/b.yaml'
  printf '%s\n' 'extends: myarm' 'cpu: cortex-a15' >b.yaml
  printf '%s\n' 'extends: quick' 'board: boards/b.yaml' >'my 板子/the base.yaml'
  echo 'extends: the base.yaml' >'my 板子/新 p.yaml'
  same "$(shown '.profile | [.name, .board.cpu]' 'my 板子/新 p.yaml')" '["新 p","cortex-a8"]'
  same "$(shown .profile.board.cpu 'my 板子/新 p.yaml' --set board=b.yaml)" cortex-a15
}

@test "--set takes text, booleans, lists and null, and the last one wins" {
  same "$(shown '.profile | [.name, .bundle, .stack.armnn.serializer, .stack.armnn.backends]' quick \
    --set name=first --set 'name=a #b: c' --set bundle=null --set stack.armnn.serializer=Yes \
    --set 'stack.armnn.backends=[neon, ref, neon]')" '["a #b: c",null,true,["ref","neon"]]'
}

@test "an unquoted version stays as it was typed" {
  recipe app 'releases: {23.1: {}, 23.10: {}}'
  profile '{app: {version: 23.10}}'
  same "$(shown '.components[0].version' p.yaml)" 23.10
}

@test "CRLF, a byte order mark, UTF-16 and comments change nothing" {
  clean=$(envgen dockerfile myarm)
  sed 's/$/\r/' "$ROOT/profiles/myarm.yaml" >myarm.yaml
  same "$(envgen myarm.yaml)" "$clean"
  printf '\xef\xbb\xbf# Überall 板子\n' | cat - "$ROOT/profiles/myarm.yaml" >myarm.yaml
  same "$(envgen myarm.yaml)" "$clean"
  iconv -t UTF-16 "$ROOT/profiles/myarm.yaml" >myarm.yaml
  same "$(envgen myarm.yaml)" "$clean"
}

@test "one run reports every mistake, each with its place and its fix" {
  cat >p.yaml <<'YAML'
board: {cpu: cortex_a53, rootfs: toolchain}
bundel: [libstdc++.so.6]
stack:
  armnn:
    version: 23.05
    backends: [ref, noen]
    serializer: maybe
    parser: onnx
  armn: {}
YAML
  refused error p.yaml
  same "$stderr" "p.yaml:1:14: error: unknown CPU 'cortex_a53'; did you mean 'cortex-a53'?
p.yaml:2:1: error: unknown key 'bundel'; did you mean 'bundle'?
p.yaml:5:14: error: armnn has no version '23.05'; use one of: 23.08, 21.11
p.yaml:6:21: error: backends cannot be 'noen'; did you mean 'neon'?
p.yaml:7:17: error: serializer cannot be 'maybe'; write true or false
p.yaml:8:5: error: unknown option 'parser'; did you mean 'parsers'?
p.yaml:9:3: error: unknown recipe 'armn'; did you mean 'armnn'?"
}

@test "a mistake is placed in the file or the --set that holds it" {
  printf '%s\n' 'extends: myarm' 'fpu: neon-vfpv4' >b.yaml
  refused "b.yaml:2:6: error: a cortex-a9 has no FPU 'neon-vfpv4'; use one of: neon" \
    check quick --set board=b.yaml
  refused "--set:2:13: error: tuned cannot be 'very'" check quick --set name=a --set build.tuned=very
  refused "--set:1:1: error: 'name' sets nothing" check quick --set name
  refused "--set:1:21: error: parsers cannot be ''" check quick --set stack.armnn.parsers=
  refused "--set:1:7: error: did not find" check quick --set 'name=['
  refused "--set:1:7: error: unknown board 'myram'" check quick --set board=myram
}

# mistake TEXT MESSAGE: a profile of that text, with printf's escapes, is refused.
mistake() {
  printf %b "$1" >p.yaml
  refused "$2" p.yaml
}

@test "broken YAML is refused with the cause" {
  mistake '' 'p.yaml:1:1: error: the file holds no keys'
  mistake 'stack:\n\tarmnn: {}\n' 'p.yaml:2:1: error: found character that cannot start any token; indent with spaces'
  mistake 'extends: quick\nname: a\nname: b\n' "p.yaml:3:1: error: 'name' is already set on line 2"
  mistake 'extends: quick\nname: caf\xe9 au lait\n' 'p.yaml:2:11: error: invalid trailing UTF-8 octet; save the file as UTF-8'
  mistake 'extends: quick\n---\nname: a\n' 'p.yaml:2:1: error: a second document'
  mistake 'name: *other\n' 'p.yaml:1:7: error: no value is named &other'
  mistake 'name: "a\\0b"\n' 'p.yaml:1:7: error: text cannot hold a NUL'
  mistake 'extends:\xc2\xa0quick\nname: a\n' 'no-break spaces'
  mistake 'format: 2\n' 'p.yaml:1:9: error: this envgen reads only format 1'
  mistake 'extends: p.yaml\n' 'p.yaml:1:10: error: p.yaml extends itself'
}

@test "values of the wrong shape are refused with the right one" {
  mistake 'board: myarm\n' "the profile has no 'stack'"
  mistake 'board: myarm\nstack:\n  armnn:\n' "p.yaml:3:3: error: armnn must be a mapping of options; write 'armnn: {}'"
  mistake 'board: [myarm]\nstack: [armnn]\n' 'p.yaml:2:8: error: stack cannot be a list'
  mistake 'extends: quick\nstack:\n  armnn:\n    backends: ref, neon\n' 'write a list in brackets'
  mistake 'extends: quick\nstack: {armnn: {backends: []}}\n' 'backends cannot be empty'
  mistake 'extends: quick\nname: ../up\n' "p.yaml:2:7: error: name cannot be '../up'"
  mistake 'extends: quick\nbase: "debian\\nRUN true"\n' 'base cannot be '\''debian\u000aRUN true'
  mistake 'extends: quick\nrecipes: [gone]\n' 'p.yaml:2:11: error: there is no gone/NAME/recipe.yaml'
}

@test "a board that contradicts itself is refused" {
  refused "does not go with the board's CPU; write armv7-a" check myarm --set board.arch=armv8-a
  refused "the board has no 'float-abi'" check myarm --set board.float-abi=null
  refused "remove 'fpu' and 'float-abi'" check quick --set board.fpu=neon
  refused "write arm64" check quick --set board.rootfs.debian.arch=armhf
}

@test "files past the limits are refused" {
  head -c 2000000 /dev/zero | tr '\0' '#' >p.yaml
  refused 'over the limit of 1024 KiB' p.yaml
  refused 'over the limit' check /dev/zero
  mistake "a: $(printf '[%.0s' {1..5000})" 'nested more than 32 deep'
  echo 'a0: &a0 [x, x, x, x, x, x, x, x, x, x]' >p.yaml
  for i in {1..9}; do echo "a$i: &a$i [$(printf "*a$((i - 1)), %.0s" {1..10})]"; done >>p.yaml
  refused 'more than 20000 values' p.yaml
}

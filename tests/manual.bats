#!/usr/bin/env bats
# The README and the manual, as far as they can be checked without an engine. tests/full/manual.bats
# follows the sections that need one.
# shellcheck disable=SC2154,SC2016 # bats sets output; some text must not expand.
load common
load manual

# faults KIND [ROOT]
faults() {
  python3 -B "$ROOT/tests/manual/faults.py" "$1" "${2:-$ROOT}" "$ENVGEN"
}

@test "the manual has ten pages, of at most 13,000 words without the Reference" {
  cd "$ROOT/docs"
  same "$(echo *)" "$(printf '%s.md\n' getting-started board software building checking releasing ci \
    reference status internals | sort | xargs)"
  words=$(find . -name '*.md' ! -name reference.md -exec cat {} + | wc -w)
  echo "$words words"
  [ "$words" -le 13000 ]
}

@test "the Reference and the Dockerfile shown are what the program gives; if not, run make reference" {
  for page in "$ROOT"/docs/{reference,building}.md; do
    grep -q '^<!-- generated: ' "$page"
    python3 -B "$ROOT/packaging/reference.py" "$ENVGEN" "$page" >renewed.md
    diff -u "$page" renewed.md
  done
}

@test "a test follows every example in the README and the manual" {
  faults untested
}

@test "every link and anchor leads somewhere, also from a comment or a message" {
  faults links
}

@test "the commands, flags, targets and source files that the prose names exist" {
  faults names
}

@test "those checks notice a page's faults" {
  mkdir docs tests
  echo '.PHONY: all' >Makefile
  printf '%s\n' '# Top' '```sh' true '```' '## Other' '```sh' true '```' '```text' 'envgen list' '```' '' \
    '    envgen doctor' '[a](#top) [b](#gone) [c](docs/gone.md)' \
    '`envgen list --json`, `envgen list --smoke`, `envgen lost`, `make all`, `make more`, `tests/gone`' >README.md
  echo "@test a { $(printf follo)w README.md top; }" >tests/a.bats
  run -1 faults untested "$PWD"
  same "$output" 'README.md: a command outside an sh block, under #other
README.md: an indented block: envgen doctor
README.md: no test follows #other'
  run -1 faults links "$PWD"
  same "$output" $'README.md: #gone does not exist\nREADME.md: docs/gone.md does not exist'
  run -1 faults names "$PWD"
  same "$output" "$(printf 'README.md: there is no %s\n' 'envgen list --smoke' 'envgen lost' 'make more' tests/gone)"
}

@test "following a page fails on another status or other output than it shows" {
  # example LINE...: follows a console block of those lines.
  example() {
    printf '%s\n' '# Top' '```console' "$@" '```' >page.md
    follow "$(realpath --relative-to="$ROOT" page.md)" top
  }
  run -0 example '$ echo [a] b c' '[a] ... c' '$ false    # exits with 1'
  run -1 example '$ false | cat'
  contains "$output" 'that exited with 1'
  run -1 example '$ true    # exits with 1'
  contains "$output" 'that exited with 0'
  run -1 example '$ echo a b c' '[a] b c'
  contains "$output" 'that did not print: [a] b c'
}

@test "Getting started: writing and changing a profile" {
  without_an_engine
  follow docs/getting-started.md write-a-profile change-a-profile
  same "$(shown '.profile.board.cpu' small-camera.yaml)" cortex-a8
  jq -e .properties.board.description profile.schema.json
}

@test "Your board: an SDK, an emulator and an NDK" {
  without_an_engine
  vendor_files
  follow docs/board.md firmware-with-no-sdk start-from-a-vendors-sdk use-a-vendors-emulator android
  same "$(shown '.profile.toolchain.kind' gateway.yaml)" sdk
}

@test "the profiles that only the long tests build are valid" {
  files_of README.md a-profile
  files_of docs/board.md your-board
  files_of docs/software.md your-software-and-models link-against-the-runtime build-someone-elses-source \
    check-your-model trim-the-runtime-to-your-models give-your-own-expected-outputs convert-a-tensorflow-model write-a-recipe
  files_of docs/building.md building-and-troubleshooting when-a-step-fails
  mkdir firmware
  sigmoid_model classifier.onnx image.npy scores.npy
  numpy "save('images', zeros((2, 8, 8, 3), 'f4'))"
  echo 'Only the build reads this.' >net.pb
  run -0 envgen check {trial,hello,product,ggml,classifier,small,compared,detector,greeting,tiny,counter}.yaml
  same "$(grep -c ' is valid' <<<"$output")" 11
  same "$(envgen show profiles/myarm.yaml)" "$(envgen show myarm)"
}

@test "Building: the settings, and pruning" {
  without_an_engine
  follow docs/building.md free-disk-space mirrors-and-proxies
  PATH=$READER_PATH run -2 envgen fetch quick --offline
  contains "$output" company.pem
  cp /etc/ssl/certs/ca-certificates.crt home/.config/envgen/company.pem
  PATH=$READER_PATH run -3 envgen fetch quick --offline
}

@test "Checking: an audit, and a waiver" {
  without_an_engine
  vendor_files
  too_new_program
  follow docs/checking.md checking the-audit
  follow README.md your-own-board
}

@test "CI: the names of a matrix's variants" {
  without_an_engine
  files_of docs/software.md your-software-and-models
  files_of docs/ci.md ci
  follow docs/ci.md the-matrix
}

@test "Reference and Internals: what the program says of itself" {
  without_an_engine
  run -0 follow docs/reference.md reference
  contains "$output" --keep-going
  run -0 follow docs/internals.md internals
  contains "$output" 'Cross-build armnn'
}

#!/usr/bin/env bats
# The shape of the source, and tools/check-layers.sh on a small tree that each test spoils in one way.

load common

# source_file FILE [HEADER...]
source_file() {
  mkdir -p "$(dirname "$1")"
  echo '#include <stdio.h>' >"$1"
  for header in "${@:2}"; do echo "#include \"$header\"" >>"$1"; done
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  printf '%s\n' '# A comment' '' 'base  text' 'spec  profiles' 'cli   flags' >layers.txt
  source_file base/text.h
  source_file base/text.c base/text.h
  source_file spec/board.h base/text.h
  source_file spec/profile.h spec/board.h
  source_file cli/build.c spec/profile.h base/text.h
  source_file main.c cli/build.h
}

check_layers() {
  "$ROOT/tools/check-layers.sh" .
}

@test "a source that flows one way passes" {
  run -0 check_layers
  empty "$output"
}

@test "a folder may not include one below it" {
  source_file spec/board.c cli/flags.h
  run -1 check_layers
  same "$output" 'spec/board.c includes cli/flags.h, which is below it'
}

@test "every folder is in the list" {
  source_file extra/thing.c
  run -1 check_layers
  same "$output" 'extra/ is not in layers.txt'
}

@test "a header is named by its folder" {
  for header in flags.h ../cli/flags.h base/../cli/flags.h; do
    source_file spec/board.c "$header"
    run -1 check_layers
    same "$output" "spec/board.c includes $header, which is in no listed folder"
  done
}

@test "modules may not include one another in a circle, even where their headers do not" {
  source_file spec/recipe.h spec/profile.h
  source_file spec/board.c spec/board.h spec/recipe.h
  run -1 check_layers
  same "${lines[0]}" 'these include one another in a circle:'
  same "$(printf '%s\n' "${lines[@]:1}" | sort | xargs)" 'spec/board spec/profile spec/recipe'
}

# cmake is left out, since it is also a Debian package and one of a project's build systems; and so is
# cpuinfo, which is also a file in /proc.
@test "only the readers of models and their table name a recipe or a model's format" {
  cd "$ROOT/templates/recipes" || return
  local names
  names=$({ printf '%s\n' * && grep -hoP '\bformat: \K[a-z]+' -- */recipe.yaml; } | grep -vx -e cmake -e cpuinfo)
  cd "$ROOT/cmd/envgen" || return
  same "$(grep -rilF "$names" . | LC_ALL=C sort | xargs)" "$(echo ./spec/model-{onnx.c,outline.c,outline.h,tflite.c})"
}

@test "envgen's own source flows one way" {
  "$ROOT/tools/check-layers.sh"
}

@test "each outside library for files and downloads has one adapter" {
  cd "$ROOT/cmd/envgen"
  same "$(grep -rl '<curl/' .)" ./fetch/transfer.c
  same "$(grep -rl '<ext2fs' .)" ./firmware/ext.c
  same "$(grep -rl '<blkid' .)" ./firmware/layout.c
  same "$(grep -rl '<archive' .)" ./fs/libarchive.h
  same "$(grep -rl 'fs/libarchive.h' . | cut -d/ -f2 | uniq)" fs
  same "$(grep -rlE '<(gelf|libelf)' .)" ./elf/reader.h
  same "$(grep -rl 'elf/reader.h' . | cut -d/ -f2 | uniq)" elf
  same "$(grep -rl '"LLVM' .)" ./audit/isa-llvm.c
}

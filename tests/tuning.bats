#!/usr/bin/env bats
# Batched compilation, through the helpers that recipes call, with the host's compiler.
# shellcheck disable=SC2016 # CMake expands its own variables.

bats_require_minimum_version 1.5.0

RIGHT="double quiet rough ounces describe /source/known/second.cpp"

setup() {
  for tool in g++ cmake ninja python3; do
    command -v "$tool" >/dev/null || skip "needs $tool"
  done
  export SCRIPTS="$BATS_TEST_TMPDIR/scripts with spaces"
  export SOURCE="$BATS_TEST_TMPDIR/source" BUILD="$BATS_TEST_TMPDIR/build"
  export RECIPE="$SOURCE" PREFIX="$BATS_TEST_TMPDIR/prefix" JOBS=2 TUNER=features/tuning/tuning.sh
  mkdir "$SCRIPTS"
  cp -R "$BATS_TEST_DIRNAME"/../templates/{lib,features} "$SCRIPTS"
  cp -R "$BATS_TEST_DIRNAME/fixtures/tuning" "$SOURCE"
}

build() (
  cd "$SOURCE" || exit
  CXXFLAGS="-ffile-prefix-map=$SOURCE=/source" \
    sh -euc '. "$SCRIPTS/lib/basics.sh"; include lib/helpers.sh $TUNER; cmake_configure; cmake_build'
)

# batch_of FILE: the name of the job that compiled it.
batch_of() {
  sed -n "s|.*/$1 is in ||p" "$BUILD/tuning/plan.log"
}

# tuning_python CODE: runs it with the tuning modules at hand.
tuning_python() {
  PYTHONPATH="$SCRIPTS/features/tuning" python3 -B -c "$1"
}

# put FILE TEXT: writes a file of a pretended /proc or /sys.
put() {
  mkdir -p "$(dirname "$BATS_TEST_TMPDIR/root/$1")"
  printf '%b\n' "$2" >"$BATS_TEST_TMPDIR/root/$1"
}

free_memory() {
  tuning_python "import memory; print(int(memory.free_memory(memory.Path('$BATS_TEST_TMPDIR/root'))))"
}

@test "an untuned build needs no tuning scripts, and shows what the files mean" {
  rm -r "$SCRIPTS/features/tuning"
  TUNER='' build
  [ "$("$BUILD/hazards")" = "$RIGHT" ]
}

@test "a naive batch silently changes what the files mean" {
  cd "$SOURCE"
  printf '#include "known/%s.cpp"\n' first second third fourth fifth sixth >naive.cpp
  g++ -Wall -Werror -Wno-unused-function naive.cpp other/main.cpp -o naive
  [[ $(./naive) = "int loud exact grams "* ]]
}

@test "guarded batches keep the meaning, and take in files that the list does not know" {
  TUNING_MODE=verify run -0 build
  [ "$("$BUILD/hazards")" = "$RIGHT" ]
  [[ $output = *"verified 2 batches"* && $output = *"[7/7] "* ]]
  [[ $(batch_of first.cpp) = "known: "* ]]
  [ "$(batch_of first.cpp)" = "$(batch_of second.cpp)" ]
  [ "$(batch_of third.cpp)" != "$(batch_of fourth.cpp)" ]
  [ "$(batch_of fifth.cpp)" != "$(batch_of sixth.cpp)" ]
  [ "$(batch_of main.cpp)" = main.cpp ]
  # Objects were handed over, and not compiled again: an empty one defines nothing.
  [ -z "$(nm "$BUILD/CMakeFiles/hazards.dir/known/second.cpp.o" 2>/dev/null)" ]
}

@test "verify fails when the list trusts a name that it should not" {
  echo "trust = measure" >>"$RECIPE/batches.ini"
  TUNING_MODE=verify run -1 build
  [[ $output = *"fourth.cpp: "*"_Z15header_overloadv refers to -_Z7measured +_Z7measurei"* ]]
}

@test "verify reports every batch that differs, and not only the first" {
  printf '%s\n' '[known]' 'files = known/*' 'size = 2' >"$RECIPE/batches.ini"
  rm "$SOURCE"/known/*
  for n in 1 2; do
    echo '#include <math.h>' >"$SOURCE/known/${n}a.cpp"
    printf '%s\n' '#include <cmath>' "double near$n(float x) { return round(x); }" >"$SOURCE/known/${n}b.cpp"
  done
  printf '%s\n' 'project(two CXX)' 'file(GLOB files known/*)' 'add_library(two ${files})' >"$SOURCE/CMakeLists.txt"
  JOBS=1 TUNING_MODE=verify run -1 build
  [[ $output = *"1b.cpp: "*" -round +_ZSt5roundf"* && $output = *"2b.cpp: "*" -round +_ZSt5roundf"* ]]
}

@test "verify accepts a cleanup that goes unused, and a private name inside a longer one" {
  rm "$SOURCE"/known/*
  printf '%s\n' '#pragma once' 'void quiet();' >"$SOURCE/quiet.h"
  cat >"$SOURCE/known/a.cpp" <<'CODE'
#include "../quiet.h"
void quiet() {}
static int Quantize() { return 1; }
int first() { return Quantize(); }
CODE
  cat >"$SOURCE/known/b.cpp" <<'CODE'
#include "../quiet.h"
int QuantizeMultiplier();
static int Quantize() { return QuantizeMultiplier(); }
struct Held { ~Held(); };
struct Holder { Held held; Holder(); };
Holder::Holder() { quiet(); }
int second() { return Quantize(); }
CODE
  printf '%s\n' 'project(two CXX)' 'file(GLOB files known/*)' 'add_library(two ${files})' \
    'set_target_properties(two PROPERTIES POSITION_INDEPENDENT_CODE OFF)' >"$SOURCE/CMakeLists.txt"
  TUNING_MODE=verify run -0 build
  [[ $output = *"verified 1 batches of 2 files"* ]]
}

@test "the program is the same for one job and two, and in another folder" {
  JOBS=1 build
  mv "$SOURCE" "$SOURCE-moved"
  local moved=$SOURCE-moved
  SOURCE=$moved RECIPE=$moved BUILD="$BUILD-moved" build
  cmp "$BUILD/hazards" "$BUILD-moved/hazards"
}

@test "a batch that does not compile is split" {
  echo 'struct Twice { int field; };' | tee -a "$SOURCE"/known/{first,second}.cpp
  run -0 build
  [[ $output = *"are split"*"redefinition"* ]]
  [ "$("$BUILD/hazards")" = "$RIGHT" ]
}

@test "a real error fails the build, with the compiler's message" {
  echo 'int broken = missing;' >>"$SOURCE/known/sixth.cpp"
  run -1 build
  [[ $output = *"known/sixth.cpp:9:"*"error"*"int broken = missing;"* ]]
}

@test "an error of the project's own build is shown" {
  echo 'void absent(); void use() { absent(); }' >>"$SOURCE/known/sixth.cpp"
  run -1 build
  [[ $output = *"undefined reference"*absent* ]]
}

@test "files that a program of the same build generates are compiled in a later round" {
  cat >>"$SOURCE/CMakeLists.txt" <<'CMAKE'
add_custom_command(OUTPUT late.cpp COMMAND hazards COMMAND echo "int main() {}" > late.cpp VERBATIM)
add_executable(late late.cpp)
CMAKE
  run -0 build
  [[ $output = *"[7/7] "*"[1/1] late.cpp"* ]]
  "$BUILD/late"
}

@test "the largest job starts first, wherever the list has it" {
  printf '// %9000s\n' padding >>"$SOURCE/other/main.cpp"
  JOBS=1 build
  [[ $(head -n 1 "$BUILD/tuning/times.log") =~ ^\ +[0-9.]+\ s\ +[1-9][0-9]*\ MiB\ main.cpp$ ]]
}

@test "the files of a section whose size is 0 are not compiled" {
  echo '#error "nothing links this"' >"$SOURCE/unused.cpp"
  echo 'add_library(unused STATIC unused.cpp)' >>"$SOURCE/CMakeLists.txt"
  run ! build
  [[ $output == *'nothing links this'* ]]
  sed -i '1i [unused]\nfiles = unused.cpp\nsize = 0' "$RECIPE/batches.ini"
  rm -r "$BUILD"
  build
  [ -f "$BUILD/libunused.a" ]
}

@test "warnings are not looked for, and other flags that begin with -W are kept" {
  cat >>"$SOURCE/CMakeLists.txt" <<'CMAKE'
target_compile_options(hazards PRIVATE -Wall -Wno-narrowing -Wp,-DKEPT)
CMAKE
  cat >"$BATS_TEST_TMPDIR/compiler" <<'SCRIPT'
#!/bin/sh
case $* in *" c++ -") echo "$*" >>"$0.batch" ;; esac
exec g++ "$@"
SCRIPT
  chmod +x "$BATS_TEST_TMPDIR/compiler"
  CXX="$BATS_TEST_TMPDIR/compiler" build
  run -0 cat "$BATS_TEST_TMPDIR/compiler.batch"
  [[ $output = *" -Wno-narrowing -Wp,-DKEPT "* && $output != *-Wall* ]]
}

@test "an unknown key in the list is refused" {
  echo "sise = 3" >>"$RECIPE/batches.ini"
  run -2 build
  [[ $output = *"batches.ini: [known] has the unknown key sise"* ]]
}

@test "jobs that do not fit in memory together run one at a time" {
  run -0 tuning_python "
import time, plan, pool
def overlap(memory):
    running, most = [], []
    def work(job):
        running.append(job); time.sleep(0.1); most.append(len(running)); running.pop()
        return pool.Outcome()
    command = plan.Command(plan.Path(), (), 'a.cpp', 'a.o')
    pool.run_all([plan.Job(plan.Section('', memory=memory), [command])] * 2, work, 2)
    return max(most)
print(overlap(1), overlap(1 << 30))"
  [ "${lines[-1]}" = "2 1" ]
}

@test "a killed compiler is run again with fewer jobs, and the program is the same" {
  build
  cat >"$BATS_TEST_TMPDIR/compiler" <<'SCRIPT'
#!/bin/sh
case $* in *" c++ -") ! mkdir "$0.killed" 2>/dev/null || kill -9 $$ ;; esac
exec g++ "$@"
SCRIPT
  chmod +x "$BATS_TEST_TMPDIR/compiler"
  CXX="$BATS_TEST_TMPDIR/compiler" BUILD="$BUILD-killed" run -0 build
  [[ $output = *"was killed; jobs: 1"* ]]
  cmp "$BUILD/hazards" "$BUILD-killed/hazards"
}

@test "free memory is the least of the machine's and of either kind of control group's" {
  put proc/meminfo 'MemAvailable:    8388608 kB'
  [ "$(free_memory)" = 8192 ]

  put proc/self/cgroup '4:memory:/docker/a\n0::/outer/inner'
  put sys/fs/cgroup/memory/memory.limit_in_bytes $((4096 << 20))
  put sys/fs/cgroup/memory/memory.stat "total_cache $((900 << 20))\ntotal_rss $((96 << 20))"
  [ "$(free_memory)" = 4000 ]

  put sys/fs/cgroup/outer/inner/memory.max max
  put sys/fs/cgroup/outer/memory.max $((2048 << 20))
  put sys/fs/cgroup/outer/memory.stat "anon $((48 << 20))"
  [ "$(free_memory)" = 2000 ]
}

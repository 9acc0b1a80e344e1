#!/usr/bin/env bats
# The edit loop: envgen shell with a command, gdb, and backtraces.
# shellcheck disable=SC2154,SC2016 # bats sets output and stderr; some text must not expand.
load ../common

# The tests follow one another, in one folder.
setup_file() {
  needs_docker
  provide_base
  mkdir "$BATS_FILE_TMPDIR/my app" && cd "$BATS_FILE_TMPDIR/my app" || return
  cat >p.yaml <<YAML
board: cortex-a53
recipes: [$FIXTURES/recipes]
stack: {adder: {}}
bundle: auto
projects:
  app:
    source: {path: ., exclude: [build]}
    build: cmake
    options: [-DCMAKE_BUILD_TYPE=Debug]
    needs: [adder]
    smoke: [{name: sum, run: [bin/app], expect: sum}, {name: crash, run: [bin/app, crash]}]
YAML
  cat >CMakeLists.txt <<'CMAKE'
cmake_minimum_required(VERSION 3.13)
project(app C CXX)
find_library(ADDER adder REQUIRED)
add_executable(app main.cpp report.c)
target_link_libraries(app ${ADDER})
install(TARGETS app)
enable_testing()
add_test(NAME sum COMMAND app)
CMAKE
  cat >main.cpp <<'CPP'
#include <string>
int add(int, int);
extern "C" int report(int *sum);
int main(int argc, char **)
{
    int sum = add(std::stoi("40"), 2);
    return report(argc > 1 ? nullptr : &sum);
}
CPP
  cat >report.c <<'C'
#include <stdio.h>
_Static_assert(sizeof(long double) == 16 && (char)-1 > 0, "This is for AArch64");
int report(int *sum)
{
    return printf("the sum is %d\n", *sum) < 0;
}
C
}

setup() {
  cd "$BATS_FILE_TMPDIR/my app" || return
}

@test "a command compiles against the stack, and CTest runs under QEMU" {
  envgen shell p.yaml -- sh -c 'cmake -B build -DCMAKE_BUILD_TYPE=Debug && cmake --build build && ctest --test-dir build'
  same "$(envgen shell p.yaml -- emulate build/app)" 'the sum is 42'
  same "$(stat -c %u build/app)" "$UID"
  run -7 envgen shell p.yaml -- sh -c 'exit 7'
}

@test "an editor on this machine finds the board's headers through compile_commands.json" {
  run -0 clang-tidy --checks='-*,misc-redundant-expression' -p build --extra-arg=-H main.cpp report.c
  contains "$output" "$PWD/dist/p.kit/system/"
  run -1 grep ' /usr/include' <<<"$output"
}

@test "an edit compiles one file, and builds no step" {
  sed -i 's/the sum/our sum/' report.c
  run -0 --separate-stderr envgen shell p.yaml -- cmake --build build
  empty "$stderr"
  same "$(grep -o 'Building.*' <<<"$output")" 'Building C object CMakeFiles/app.dir/report.c.o'
  same "$(envgen shell p.yaml -- emulate build/app)" 'our sum is 42'
}

@test "a case that crashes fails the build with a backtrace" {
  run -1 envgen build p.yaml
  contains "$output" 'bin/app died of SIGSEGV'
  [[ $output =~ \#0\ +report\ .*report.c:5.*\#1\ +main ]]
}

@test "gdb stops at a line and reads a variable, in the tarball's program and in the user's own" {
  sed -i 's/, {name: crash.*/]/' p.yaml
  envgen build p.yaml
  for program in app build/app; do
    run -0 envgen run dist/p.tar.gz --gdb -- $program <<<$'break main.cpp:7\ncontinue\nprint sum\ncontinue'
    contains "$output" 'return report(argc > 1'
    contains "$output" '$1 = 42'
    contains "$output" 'our sum is 42'
  done
  run -0 envgen test dist/p.tar.gz --junit test.xml
  contains "$output" 'passed: app/sum'
}

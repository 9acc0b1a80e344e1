#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # bats sets stderr; some text must not expand.
load ../common

components() {
  shown '[.components[].name] | sort | join(" ")' "$@"
}

@test "options decide what is built" {
  same "$(components quick)" 'armnn onnx-schema protobuf'
  same "$(components quick --set 'stack.armnn.parsers=[]')" armnn
  same "$(components myarm)" 'armnn compute-library cpuinfo flatbuffers onnx-schema protobuf ruy tflite tflite-schema'
  same "$(shown '.components[] | select(.name == "compute-library").options' quick \
    --set stack.armnn.backends=neon)" '{"neon":true,"opencl":false}'
}

@test "a recipe's host packages are installed only where its options call for them" {
  same "$(shown '[.steps[] | select(.name | startswith("tools-")).purpose]' myarm)" '["Install scons"]'
  contains "$(envgen show myarm --set stack.armnn.tests=true)" 'Install xxd'
}

@test "impossible requests are refused" {
  refused 'myarm.yaml:7:21: error: armnn with backends: neon needs NEON' \
    check myarm --set board.fpu=vfpv3-d16
  refused 'also set parsers: tflite or onnx, or serializer: true' \
    check quick --set 'stack.armnn={parsers: [], execute-network: true}'
  refused "armnn needs compute-library with 'neon: true'" \
    check myarm --set stack.compute-library.neon=false
  recipe app 'systems: [windows]'
  profile '{app: {}}'
  refused 'p.yaml:1:9: error: app does not support linux' p.yaml
}

@test "a cycle is refused, and named" {
  recipe one 'needs: [{recipe: two}]'
  recipe two 'needs: [{recipe: one}]'
  profile '{one: {}}'
  refused 'recipes/two/recipe.yaml:3:18: error: the recipes need each other in a cycle (one -> two -> one)' p.yaml
}

@test "a need gets the version that works with its user, and any other is refused" {
  recipe library 'releases: {"3": {}, "2": {}, "1": {}}'
  recipe app 'needs: [{recipe: library}]' 'releases: {"1": {works-with: {library: [1, 2]}}}'
  profile '{app: {}}'
  same "$(shown '.components[0].version' p.yaml)" 2
  refused 'app 1 is not known to work with library 3; use library 1 or 2' \
    p.yaml --set stack.library.version=3
}

@test "lists that several recipes ask of one need add up" {
  recipe library 'options: {parts: {type: list, choices: [a, b, c], default: [b]}}'
  recipe one 'needs: [{recipe: library, with: {parts: [c]}}]'
  recipe two 'needs: [{recipe: library, with: {parts: [a]}}]'
  profile '{one: {}, two: {}}'
  same "$(shown '.components[0].options.parts' p.yaml)" '["a","c"]'
  same "$(shown '.components[0].options.parts' p.yaml --set 'stack.library={}')" '["a","b","c"]'
}

@test "a user's recipe hides the shipped one" {
  recipe armnn
  profile '{armnn: {}}'
  same "$(shown '.components[0].version' p.yaml)" 1
}

# mistake LINE MESSAGE: a recipe with that line is refused.
mistake() {
  recipe app "$1"
  refused "$2" p.yaml
}

@test "mistakes in a recipe are refused with their place" {
  profile '{app: {}}'
  mistake 'need: []' "recipes/app/recipe.yaml:3:1: error: unknown key 'need'; did you mean 'needs'?"
  mistake 'releases: {}' 'there is no release'
  mistake 'releases: {"1": {source: {url: "https://localhost/a", sha256: abc}}}' '64 lower-case hexadecimal'
  mistake 'releases: {"1": {source: {url: "https://me:secret@localhost/a"}}}' 'with no password in it'
  mistake 'releases: {"1": {patches: [gone.patch]}}' "has no file 'gone.patch'"
  mistake 'licence-files: [a/../../b]' 'stays inside its folder'
  mistake 'options: {a: {type: bool, default: 7}}' 'write true or false'
  mistake 'options: {a: {type: list, default: []}}' "needs 'choices'"
  mistake 'needs: [{recipe: protobuf, when: {fast: true}}]' "unknown option 'fast'"
  mistake 'needs: [{recipe: protobuf, with: {fast: true}}]' "unknown option 'fast'"
  mistake 'needs: [{tool: onnx-schema}]' 'onnx-schema offers no tool'
  mistake 'needs: [{when: {}}]' "just one of: recipe, tool, package"
  mistake 'smoke: [{name: a, run: []}]' 'run cannot be empty'
  mistake 'smoke: [{name: a, run: [""]}]' 'the program cannot be'
  mistake 'smoke: [{name: a, run: bin/a}, {name: a, run: bin/b}]' "already a case 'a'"
  mistake 'smoke: [{name: a, run: bin/a, when: []}]' 'when cannot be empty'
  mistake 'installs: [bin/]' 'no / at its end'
  mistake 'licence-files: [LICENSE]' 'need a source'
  mistake 'releases: {"1": {works-with: {protobuff: [9]}}}' "did you mean 'protobuf'?"
  recipe app
  rm recipes/app/build.sh
  refused 'has no build.sh' p.yaml
  recipe package
  profile '{package: {}}'
  refused "keeps the name 'package'" p.yaml
}

@test "a recipe's folder has limits" {
  recipe app
  profile '{app: {}}'
  head -c 5000000 /dev/zero >recipes/app/large
  refused 'over the limit of 4096 KiB' p.yaml
  rm recipes/app/large
  mkfifo recipes/app/pipe
  refused 'recipes/app/pipe is not a plain file' p.yaml
}

@test "a script saved on Windows gives the same build" {
  recipe app
  profile '{app: {}}'
  printf 'echo one\necho two\n' >recipes/app/build.sh
  clean=$(envgen p.yaml)
  printf '\xef\xbb\xbfecho one\r\necho two\r\n' >recipes/app/build.sh
  same "$(envgen p.yaml)" "$clean"
}

@test "no C file names a recipe" {
  # One is also the name of a build system, one of a file in /proc, and one the ending of a model's file.
  envgen list recipes --json | jq -r '.recipes[].name' | grep -vx -e cmake -e cpuinfo -e tflite >names
  contains "$(cat names)" armnn
  run -1 grep -rniwFf names "$ROOT/cmd"
}

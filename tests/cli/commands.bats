#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # bats sets stderr; some text must not expand.
load ../common

@test "a bare profile prints what the dockerfile command does, from any folder" {
  same "$(envgen "$ROOT/profiles/myarm.yaml")" "$(envgen dockerfile myarm)"
  contains "$(envgen dockerfile myarm)" 'FROM scratch AS artifact'
}

@test "a profile can come from standard input" {
  same "$(envgen - --set name=quick <"$ROOT/profiles/quick.yaml")" "$(envgen dockerfile quick)"
}

@test "bad usage is refused with the fix" {
  refused "did you mean 'build'?" biuld quick
  refused "takes one profile" check
  refused "takes one profile: " show quick myarm
  refused "see 'envgen check --help'" check quick --engine docker
  refused "add -o DIR" scripts quick
  refused "did you mean 'quick'?" check quik
  refused "cannot read gone.yaml: No such file" gone.yaml
  refused "use docker, podman or buildah" build quick --engine lxc
  refused "--jobs takes a number" build quick --jobs -1
  refused "one of profiles, boards, recipes and cpus" list cats
  [ ! -e dist ]
}

@test "every command has help, with an example that it accepts" {
  commands=$(envgen --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
  contains "$commands" reproduce
  for command in $commands; do
    same "$(envgen help "$command")" "$(envgen "$command" --help)"
    example=$(envgen help "$command" | grep "^  envgen $command")
    grep -o ' --[a-z][a-z-]*' <<<"${example%%|*}" | while read -r flag; do
      contains "$(envgen help "$command" | grep '^  -')" "$flag"
    done
  done
}

@test "the graph names each step once, but for the downloads" {
  run -0 envgen show myarm --graph
  for step in $(shown '.steps[].name' myarm | grep -vE '^(debs|src)-'); do
    same "$(grep -cE "^[^a-z]* $step  " <<<"$output")" 1
  done
}

@test "a machine without an engine gives exit 3 and says what to install" {
  run -3 env PATH=/nowhere "$ENVGEN" build quick
  contains "$output" 'install buildah'
}

@test "output that cannot be written is an error" {
  run -1 sh -c '"$0" dockerfile quick >/dev/full' "$ENVGEN"
  contains "$output" 'No space left'
}

@test "all that is listed can be used" {
  same "$(envgen list --json | jq -c 'keys')" '["boards","profiles","recipes"]'
  for name in $(envgen list profiles --json | jq -r '.profiles[].name'); do
    case $name in *-sdk) set -- --set toolchain.path=. ;; *) set -- ;; esac
    envgen check "$name" "$@"
  done
  for name in $(envgen list boards --json | jq -r '.boards[].name'); do
    case $name in android-*) set -- --set 'toolchain={path: ., api: 24}' ;; *-zero) set -- --set link=static ;; *) set -- ;; esac
    envgen check openblas-myarm --set "board=$name" "$@"
  done
  for name in $(envgen list recipes --json | jq -r '.recipes[].name'); do
    # That one is only a host tool, which the ubuntu18 profiles use.
    [ "$name" = cmake ] || envgen check quick --set "stack.$name={}"
  done
  contains "$(envgen list)" 'armnn '
}

@test "what show prints is a profile for the same build" {
  for source in myarm quick "$FIXTURES/calculator.yaml"; do
    envgen show "$source" >shown.yaml
    same "$(envgen shown.yaml)" "$(envgen dockerfile "$source")"
  done
}

@test "list cpus prints the table, and no C file spells a CPU's name as a value" {
  names=$(envgen list cpus --json | jq -r '.cpus[].name')
  same "$names" "$(sed -n '/^cpus:/,$s/^  \([a-z][^ ]*\):.*/\1/p' "$ROOT/templates/cpus.yaml")"
  same "$(envgen list cpus --json | jq -c '.cpus[] | select(.name == "cortex-a9") | [.arch, .fpus]')" \
    '["armv7-a",["neon","vfpv3-d16"]]'
  # Some are named after their architecture, which C does know.
  for name in $(envgen list cpus --json | jq -r '.cpus[] | select(.name != .arch).name'); do
    run -1 grep -rF "\"$name\"" "$ROOT/cmd"
  done
}

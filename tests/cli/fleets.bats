#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # bats sets stderr; some text must not expand.
load ../common

# matrix LINE...: writes m.yaml, which is quick with that matrix from its third line on.
matrix() {
  { printf '%s\n' 'extends: quick' 'matrix:'; printf '  %s\n' "$@"; } >m.yaml
}

names() {
  envgen check --json "$@" | jq -r .name | xargs
}

@test "a matrix is the product of its axes, each variant with a name of its own" {
  cp "$ROOT/sysroots/cortex-a53.yaml" my.yaml
  matrix 'board: [myarm, ./my.yaml]' 'stack.armnn.serializer: [yes, false]'
  same "$(names m.yaml)" 'm-myarm-serializer m-myarm-no-serializer m-my-serializer m-my-no-serializer'

  matrix 'stack.armnn.backends: {small: [ref], 快: [ref, neon]}' 'stack.armnn.version: [23.08]'
  same "$(names m.yaml)" 'm-small-23.08 m-快-23.08'
}

@test "a variant is the profile with those values set" {
  matrix 'board: [myarm, imx8m]' 'stack.armnn.backends: {small: [ref], fast: [ref, neon]}'
  same "$(envgen m.yaml --variant imx8m-fast)" \
    "$(envgen dockerfile quick --set name=m-imx8m-fast --set board=imx8m --set 'stack.armnn.backends=[ref, neon]')"
  refused --variant dockerfile m.yaml
  refused 'matches nothing' check m.yaml --variant 'slow*'
  same "$(names m.yaml --variant '*-fast' --variant m-myarm-small)" 'm-myarm-small m-myarm-fast m-imx8m-fast'
}

@test "exclude takes variants out, and a pattern that takes none is a mistake" {
  matrix 'board: [myarm, imx8m]' 'build.tuned: [true, false]' "exclude: ['imx8m-no-*']"
  same "$(names m.yaml)" 'm-myarm-tuned m-myarm-no-tuned m-imx8m-tuned'
  refused "'rpi*' excludes nothing" check m.yaml --set 'matrix.exclude=rpi*'
  refused 'every variant is excluded' check m.yaml --set 'matrix.exclude=*'
}

@test "a profile that extends a matrix can replace an axis, or remove it" {
  matrix 'board: [myarm, imx8m]' 'build.tuned: {a: true, b: false}'
  printf '%s\n' 'extends: m.yaml' 'matrix: {build.tuned: {c: true}}' >n.yaml
  same "$(names n.yaml)" 'n-myarm-c n-imx8m-c'
  same "$(names n.yaml --set matrix=null)" n
}

@test "a mistake in a matrix is shown once, where it was written" {
  matrix 'board: [myarm, imx8m]' 'stack.armnn.serialiser: [true, false]'
  refused "m.yaml:4:3: error:" check m.yaml
  same "$(grep -c error: <<<"$stderr")" 1
  contains "$stderr" "did you mean 'serializer'?"
  contains "$stderr" 'and 3 more'

  matrix 'stack.armnn.backends: [[ref], [neon]]'
  refused 'this value needs a label' check m.yaml
  matrix 'board: []'
  refused 'at least one item' check m.yaml
  matrix 'name: [a, b]'
  refused 'other than name, extends and matrix' check m.yaml
  matrix 'board: [myarm, myarm]'
  refused 'two builds are named m-myarm' check m.yaml
  matrix "a: [$(seq -s, 100)]" "b: [$(seq -s, 100)]" "c: [$(seq -s, 100)]"
  refused 'more than 1000 variants' check m.yaml
}

@test "two profiles of one name are refused" {
  cp "$ROOT/profiles/quick.yaml" .
  refused 'two builds are named quick' build quick quick.yaml
  [ ! -e dist ]
}

@test "the shards hold each build once, in whatever order the profiles are given" {
  matrix 'board: [myarm, imx8m, cortex-a53]' 'build.tuned: [true, false]'
  for count in 1 3 4 10; do
    taken=$(for ((i = 1; i <= count; i++)); do
      if ((i % 2)); then set -- m.yaml quick myarm; else set -- myarm quick m.yaml; fi
      names "$@" --shard "$i/$count"
    done)
    same "$(xargs -n1 <<<"$taken" | sort)" "$(names m.yaml quick myarm | xargs -n1 | sort)"
  done
  same "$(names m.yaml quick myarm --shard 2/4 | wc -w)" 2
  for shard in 0/2 3/2 2 1/0 a/b; do refused '--shard takes I/N' check quick --shard "$shard"; done
}

@test "a shard with nothing to do passes, and says so in its reports" {
  run -0 envgen build quick --shard 2/2 --summary summary.json
  same "$output" '0 passed, 0 failed, 0 not tested'
  same "$(jq -c .profiles summary.json)" '[]'
}

@test "a bad profile stops a fleet before it starts, unless it is to keep going" {
  echo 'bord: myarm' >bad.yaml
  refused "did you mean 'board'?" build quick bad.yaml
  run -1 env PATH=/nowhere "$ENVGEN" build quick bad.yaml --keep-going --summary summary.json
  same "$(jq -c '[.profiles[] | [.name, .status]]' summary.json)" '[["quick","failed"],["bad","failed"]]'

  run -3 env PATH=/nowhere "$ENVGEN" build quick myarm --summary summary.json
  same "$(jq -c '[.profiles[].status]' summary.json)" '["failed","not tested"]'
}

@test "bad flags of a nightly job are refused before any build" {
  refused 'add --baseline PATH' build quick --fail-on symbol
  refused 'name an earlier output folder' build quick --baseline gone
  refused "did you mean 'symbol'?" build quick --baseline . --fail-on result,symbols
  refused 'writes into its baseline' build quick --baseline . -o "$PWD"
  refused 'a repository without a tag' build quick --cache-to 'cache,mode=min'
  refused /dev/null build quick --junit /dev/null/junit.xml
  [ ! -e dist ]
}

@test "bake has a target for each build, with its Dockerfile and a cache of its own" {
  matrix 'board: [myarm, imx8m]'
  envgen bake m.yaml quick --cache-from localhost:5000/c --cache-to localhost:5000/c >bake.json
  same "$(jq -c .group.default.targets bake.json)" '["m-myarm","m-imx8m","quick"]'
  jq -j '.variable as $pieces | .target.quick."dockerfile-inline" | scan("\\w+") | $pieces[.].default' bake.json |
    sed 's/\$\${/${/g; s/%%{/%{/g' >joined
  envgen dockerfile quick | cmp - joined
  same "$(jq '[.target[]."cache-to"[]] | unique | length' bake.json)" 3
}

@test "bake copies local inputs beside its file" {
  mkdir app && echo 'all:' >app/Makefile
  printf '%s\n' 'board: myarm' 'projects: {app: {source: app, build: make}}' >p.yaml
  refused 'add -o DIR' bake p.yaml
  envgen bake p.yaml -o baked
  cmp app/Makefile "$(find "baked/$(jq -r .target.p.context baked/docker-bake.json)" -name Makefile)"
}

@test "bake writes the scripts and the local inputs that builds share only once" {
  mkdir app && echo 'all:' >app/Makefile
  printf '%s\n' 'board: myarm' 'projects: {app: {source: app, build: make}}' \
    "matrix: {toolchain.flags: {$(printf 'v%s: [-DV%s], ' {1,1,2,2,3,3,4,4})}}" >p.yaml
  envgen bake p.yaml -o baked
  same "$(jq '.target | length' baked/docker-bake.json)" 4
  same "$(grep -o 'restart_in_empty_environment() {' baked/docker-bake.json | wc -l)" 1
  same "$(find baked -name Makefile | wc -l)" 1
}

#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # bats sets stderr; some text must not expand.
load common
load tools

# validate KIND FILE...
validate() {
  envgen schema "$1" >schema.json
  python_tool check-jsonschema --schemafile schema.json "${@:2}"
}

@test "the schemas are JSON Schema, and take all that is shipped" {
  for kind in profile board recipe; do envgen schema "$kind" >"$kind.json"; done
  python_tool check-jsonschema --check-metaschema {profile,board,recipe}.json
  envgen show myarm >shown.yaml
  validate profile "$ROOT"/profiles/*.yaml "$ROOT/examples/nightly/fleet.yaml" "$FIXTURES"/*.yaml shown.yaml
  validate board "$ROOT"/sysroots/*.yaml
  validate recipe "$ROOT"/templates/recipes/*/recipe.yaml "$FIXTURES"/recipes/*/recipe.yaml
}

@test "the schema takes a profile as people type it" {
  printf '%s\n' 'extends: myarm' 'bundle: null' 'board: {cpu: cortex-a8}' 'build: {tuned: no}' \
    'stack: {armnn: {version: 23.08, backends: ref}, mine: {any: 1}}' >typed.yaml
  validate profile typed.yaml
}

@test "the schema refuses what envgen refuses" {
  number=0
  for line in 'bord: myarm' 'stack: {armnn: {backends: [gpu]}}' 'stack: {armnn: {serialiser: true}}' \
    'build: {tuned: maybe}' 'toolchain: {api: new}' 'matrix: {board: []}' 'audit: {waive: [{why: x}]}'; do
    number=$((number + 1))
    printf '%s\n' 'extends: quick' "$line" >"bad-$number.yaml"
    run -2 envgen check "bad-$number.yaml"
  done
  run -1 validate profile --output-format json bad-*.yaml
  same "$(jq -r '[.errors[].filename] | unique | join(" ")' <<<"$output")" "$(echo bad-*.yaml)"
}

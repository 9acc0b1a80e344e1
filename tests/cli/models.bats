#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # bats sets stderr; some text must not expand.
load ../common

setup() {
  copy_calculator
  profile '{scaler: {}}'
  for file in net.factor y.bin; do echo "$file" >"$file"; done
  printf "\x93NUMPY\x01\x00\x38\x00{'descr': '|u1', 'fortran_order': False, 'shape': (2,)}\nab" >x.npy
}

# cases: the model cases that p.yaml gives bin/selftest.
cases() {
  envgen scripts p.yaml -o scripts >/dev/null
  sed -n 's/^smoke_case model.//p' scripts/smoke-cases.sh
}

# refused_case MESSAGE KEYS: a case with those keys besides its tensors.
refused_case() {
  refused "$1" check p.yaml --set "smoke=[{inputs: x.npy, expected: y.bin, $2}]"
}

@test "a case runs on every runner that reads its format, or on those that it names" {
  echo 'smoke: [{model: net.factor, inputs: x.npy, expected: y.bin}]' >>p.yaml
  files='share/models/net/model.factor --input share/models/net/input-1.npy --expect share/models/net/expected-1.raw'
  same "$(cases)" "net-Plain '' '' bin/scale $files"$'\n'"net-Gpu '' 'a GPU' bin/scale $files"
  sed -i 's/y.bin/&, backends: [plain, Plain], tolerance: 1e-2, top-k: 3/' p.yaml
  same "$(cases)" "net-Plain '' '' bin/scale $files --tolerance 1e-2 --top-k 3"
}

@test "a recipe alone adds a format, and one runner may read several" {
  sed -i 's/format: factor/format: [factor, packed]/' recipes/scaler/recipe.yaml
  cp net.factor other.packed
  echo smoke: >>p.yaml
  printf '  - {model: %s, inputs: x.npy, expected: y.bin, backends: plain}\n' net.factor other.packed >>p.yaml
  same "$(cases | cut -d' ' -f1,5)" $'net-Plain share/models/net/model.factor\nother-Plain share/models/other/model.packed'
  cp net.factor other.packd
  refused_case "no recipe runs models with the ending 'packd'; did you mean 'packed'" 'model: other.packd'
}

@test "tensors' names stay text, and a file that two cases name is shipped once" {
  cp net.factor 'My 板子_V1.0.FACTOR'
  cat >>p.yaml <<'YAML'
smoke:
  - {model: My 板子_V1.0.FACTOR, inputs: {"b $(id)": x.npy, a: y.bin}, expected: x.npy, backends: plain}
  - {name: two, model: ./My 板子_V1.0.FACTOR, inputs: y.bin, expected: net.factor, backends: plain}
YAML
  same "$(cases | sed 's,share/models/,,g; s,.*bin/scale ,,')" \
    "my-v1-0/model.factor --name a --input my-v1-0/input-1.raw --name 'b \$(id)' --input my-v1-0/input-2.npy --expect my-v1-0/input-2.npy
my-v1-0/model.factor --input my-v1-0/input-1.raw --expect two/expected-1.raw"
}

@test "a case's paths start at its file, and the tarball's profile has none of this machine" {
  mkdir sub && mv net.factor sub/blob && ln -s blob sub/net.factor
  printf '%s\n' 'extends: ../p.yaml' 'smoke: {model: net.factor, inputs: ../x.npy, expected: ../y.bin}' >sub/q.yaml
  same "$(shown '.profile.smoke[0] | [.name, .model, .inputs]' sub/q.yaml)" \
    "[\"net\",\"$PWD/sub/net.factor\",[\"$PWD/x.npy\"]]"
  contains "$(envgen scripts sub/q.yaml -o scripts)" "source=$PWD/sub/blob,target=/inputs/net.model,readonly"
  contains "$(cat scripts/profile.yaml)" ../../share/models/net/model.factor
  run -1 grep -r "$PWD" scripts
  same "$(envgen sub/q.yaml | tar -xO inputs/net.model)" net.factor
}

@test "a case that the stack cannot run is refused, with what would add its runner" {
  refused_case 'nothing in the stack runs .factor models on fast; give scaler backends: fast' \
    'model: net.factor, backends: fast'
  refused_case "no recipe runs .factor models on 'Plian'; did you mean 'Plain'" \
    'model: net.factor, backends: Plian'
  refused_case "no recipe runs models with the ending 'npy'" 'model: x.npy, backends: plain'
  profile '{calculator: {}}'
  refused_case 'nothing in the stack runs .factor models; add scaler to the stack, with backends: plain' \
    'model: net.factor'
}

@test "a case with a bad file, number or name is refused" {
  : >empty.factor
  refused_case "cannot read $PWD/gone.factor: No such file" 'model: gone.factor'
  refused_case "$PWD/empty.factor is empty" 'model: empty.factor'
  refused_case "$PWD/recipes is no plain file" 'model: recipes'
  refused_case "tolerance cannot be '-1'" 'model: net.factor, tolerance: -1'
  refused_case "top-k cannot be '0'" 'model: net.factor, top-k: 0'
  refused_case "name cannot be '../up'" 'model: net.factor, name: ../up'
  refused_case "timeout cannot be '0'" 'model: net.factor, timeout: 0'
  refused_case "'shapes' is for made-up inputs" 'model: net.factor, shapes: {x: 2}'
  refused "what a .factor model should give; add 'inputs' and 'expected'" check p.yaml --set 'smoke=[{model: net.factor}]'
  refused "the case has no 'inputs'" check p.yaml --set 'smoke=[{model: net.factor, expected: y.bin}]'
  refused 'inputs cannot be empty' check p.yaml --set 'smoke=[{model: net.factor, inputs: {}, expected: y.bin}]'
  refused 'the cases name 101 files, and the limit is 100' check p.yaml \
    --set "smoke=[{model: net.factor, expected: y.bin, inputs: [$(printf 'x.npy,%.0s' {1..99})]}]"
  printf '%s\n' smoke: '  - &one {model: net.factor, inputs: x.npy, expected: y.bin}' '  - *one' >>p.yaml
  refused "the name 'net' is taken; give this case another 'name'" check p.yaml
}

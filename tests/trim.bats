#!/usr/bin/env bats
# What `trim` plans, and how it finds the file that defines a symbol.
# shellcheck disable=SC1003,SC2016,SC2154 # The \ and the $ are text; a step's script sets COPIES.
load common
load numpy

# guess SYMBOL...: prints for each the first guess among the sources here.
guess() {
  PYTHONPATH=$ROOT/templates/features/trim:$ROOT/templates/features/tuning python3 -B -c '
import sys
from pathlib import Path
from commands import Command
from definitions import Index
sources = [Command(Path.cwd(), ("c++",), path.name, "") for path in Path().glob("*.[cS]*")]
index = Index(sources, r"Provider_(\w+?)_v")
for symbol in sys.argv[1:]:
    print(",".join(sorted(path.name for path in next(filter(None, index.possible(symbol)), []))) or "none")
' "$@" | xargs
}

@test "a symbol is looked for where it is defined, and not where it is declared, private or used" {
  echo 'namespace a { int run(int); extern int count; int use() { return run(count) + Box<int>::size() + shared(); } }' >user.cc
  echo 'namespace { int run(int) { return 0; } } static int count = 1; // int shared() {}' >private.cc
  echo 'namespace a { int run(int x = 0) { return x; } int count = 0; }' >function.cc
  echo 'template <> int Box<std::map<int, int>>::size() const { return 0; } Box::Box() : run(1) {}' >member.cc
  echo 'Stream &operator<<(Stream &s, const Apple &) { return s; }' >apple.cc
  echo 'Stream &operator<<(Stream &s, const Pear &) { return s; }' >pear.cc
  printf '%s\n' '#define RELU(type) REGISTER_KERNEL( \' '  Relu, type)' 'void VERSIONED(wake)() {}' >macros.cc
  echo 'void use(Relu relu) {}' >relu-user.cc
  printf '%s\n' 'BEGIN_FUNCTION fast_sum' '  bx lr' >sum.S
  echo 'int shared() { return 1; } inline int run(int) { return 2; }' >shared.h
  echo '#include "shared.h"' >includer.cc
  same "$(guess 'a::run(int)' a::count 'a::Box<std::map<int, int> >::size() const' 'vtable for a::Box<int>')" \
    'function.cc function.cc member.cc member.cc'
  same "$(guess 'operator<<(Stream&, Pear const&)' 'Info Build<kProvider_Relu_v14>()' wake_2024 fast_sum 'shared()' absent)" \
    'pear.cc macros.cc macros.cc sum.S includer.cc none'
}

@test "no text and no symbol crashes the search" {
  PYTHONPATH=$ROOT/templates/features/trim:$ROOT/templates/features/tuning python3 -B -c '
import random
from definitions import defined_names, names_of
random.seed(1)
pieces = "namespace extern template operator vtable for a B :: ~ < > ( ) { } ; = [ ] : , # \n * &".split(" ")
found = 0
for _ in range(5000):
    text = " ".join(random.choices(pieces, k=random.randrange(1, 30)))
    found += len(list(defined_names(text)))
    assert names_of(text)
assert found > 100'
}

@test "trimming needs a model that the runtime runs" {
  refused "onnxruntime is trimmed to the models that it runs, and the profile gives it none; add 'smoke: [{model: FILE.onnx}]'" \
    check onnxruntime-armhf --set stack.onnxruntime.trim=true
  onnx_model net.onnx 'g (float[4] x) => (float[4] y) { y = Relu(x) }'
  refused 'the profile gives it none' check quick --set 'stack.onnxruntime={trim: true}' \
    --set 'smoke=[{model: net.onnx, backends: CpuRef}]'
  refused "armnn needs tflite with 'trim: false'" check myarm --set 'stack.tflite={trim: true}'
}

@test "a model is shipped only in the forms that its runners load, and once" {
  onnx_model net.onnx 'g (float[4] x) => (float[4] y) { y = Relu(x) }'
  cases='smoke=[{model: net.onnx}, {name: again, model: net.onnx}]'
  envgen scripts onnxruntime-armhf --set stack.onnxruntime.trim=true --set "$cases" -o alone >/dev/null
  same "$(grep -o 'share/models/[a-z]*/model[.a-z]*' alone/smoke-cases.sh | sort -u)" share/models/net/model.ort
  eval "$(sed '$d' alone/[0-9][0-9]-models.sh)"
  empty "$COPIES"

  envgen scripts quick --set 'stack.onnxruntime={trim: true}' --set "$cases" -o both >/dev/null
  grep 'model/again-CpuRef .* share/models/net/model.onnx' both/smoke-cases.sh
  grep 'model/again-xnnpack .* share/models/net/model.ort' both/smoke-cases.sh
  eval "$(sed '$d' both/[0-9][0-9]-models.sh)"
  same "$COPIES" '/inputs/net.model share/models/net/model.onnx'
}

@test "XNNPACK is compiled whole only if something needs its library" {
  onnx_model net.onnx 'g (float[4] x) => (float[4] y) { y = Relu(x) }'
  printf '%s\n' 'extends: onnxruntime-armhf' 'stack: {onnxruntime: {trim: true}}' 'smoke: [{model: net.onnx}]' >p.yaml
  forms='.components[] | select(.name == "xnnpack") | .options.forms'
  same "$(shown "$forms" p.yaml)" '["source"]'
  same "$(shown "$forms" p.yaml --set 'stack.tflite={}')" '["library","source"]'
  recipe own 'needs: [{recipe: xnnpack}]'
  same "$(shown "$forms" p.yaml --set recipes="$PWD/recipes" --set 'stack.own={}')" '["library","source"]'
  same "$(shown "$forms" onnxruntime-armhf --set 'stack.xnnpack={forms: [source]}')" '["library","source"]'
}

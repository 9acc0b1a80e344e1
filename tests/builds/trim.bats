#!/usr/bin/env bats
# The steps of a trimmed build, with a runtime that has two operators.
# shellcheck disable=SC2154 # bats sets output.
load ../common

compiled() {
  tar -xOf dist/p.tar.gz p/share/compiled.txt | xargs
}

@test "a trimmed runtime compiles what its model needs, nothing for new weights, and no core for a new operator" {
  provide_base
  copy_calculator
  printf '%s\n' 'extends: calculator.yaml' 'stack: {calculator: null, trimmable: {}}' \
    'smoke: [{model: my net.step, inputs: unused.raw, expected: unused.raw}]' >p.yaml
  echo 1234 >unused.raw
  # These make files that no engine has cached.
  echo "# $RANDOM$RANDOM" >>recipes/trimmable/trim/build.sh
  echo "echo $RANDOM$RANDOM >\"\$PREFIX/unique\"" >>recipes/trimmable/trim/models.sh
  echo "add 2 $RANDOM$RANDOM" >'my net.step'
  run -0 envgen build p.yaml
  contains "$output" 'add gives 12'
  same "$(compiled)" 'interface.cpp table.cc kernels/add.cpp'

  echo "add 3 $RANDOM$RANDOM" >'my net.step'
  run -0 envgen build p.yaml
  contains "$output" 'add gives 13'
  same "$(steps_run dist/p.log)" 'models package smoke trimmable--models'

  echo "scale 3 $RANDOM$RANDOM" >'my net.step'
  run -0 envgen build p.yaml
  contains "$output" 'scale gives 30'
  same "$(compiled)" 'interface.cpp table.cc kernels/scale.cpp kernels/multiply.c'
  same "$(steps_run dist/p.log | xargs -n1 | grep ^trimmable | xargs)" 'trimmable trimmable--models trimmable--operators'

  sed -i "s/--varying 'table.cc /--varying '/" recipes/trimmable/trim/build.sh
  run -1 envgen build p.yaml
  contains "$output" 'table.cc is in the core, but the list of operators has changed it'
}

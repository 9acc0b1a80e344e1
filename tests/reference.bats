#!/usr/bin/env bats
# templates/features/reference, with ONNX Runtime's wheel on this machine.
load common
load numpy

# reference TASK
reference() {
  PYTHONPATH=$ROOT/templates/formats OPENBLAS_NUM_THREADS=1 python_tool python -B \
    "$ROOT/templates/features/reference/record.py" "$1" onnx job.json out
}

# prepared STATUS MESSAGE [JSON-MEMBERS]: for net.onnx.
prepared() {
  rm -rf out
  echo "{\"name\": \"net\", \"model\": \"net.onnx\"${3:+, $3}}" >job.json
  run "-$1" reference prepare
  contains "$output" "$2"
}

# made_up EXPRESSION: prints it, with the inputs in `x`.
made_up() {
  numpy "x = load('out/share/models/net/reference-inputs.npz'); print($1)"
}

@test "inputs suit their types and names, and are the same every time" {
  onnx_model net.onnx 'g (int64[batch, words] input_ids, int64[batch, words] attention_mask, int32[1] lengths,
      int64[1, words] position_ids, float16[N, channels, H, W] file, uint8[4] u, int8[64] i, bool[64] b, double s)
      => (float[batch, words] y) <float[3] table = {1, 2, 4}> { y = Gather(table, input_ids) }'
  prepared 0 "'file' float16[1, 3, 64, 64], 'u' uint8[4], 'i' int8[64], 'b' bool[64], 's' float64[] -> 'y' float32[1, 64]"
  same "$(made_up "unique(x['input_ids']), unique(x['attention_mask']), x['lengths'], x['position_ids'][0, -1],
    unique(x['b']), x['i'].min() < 0")" '[0 1] [1] [64] 63 [False  True] True'
  cp -R out first
  prepared 0 net:
  diff -r first out
  prepared 1 "'u' has values that are no uint8" '"values": {"u": ["300"]}'
}

@test "shapes, values and files take the place of guesses, and a wrong one is named" {
  onnx_model net.onnx 'g (float[N, T] a, float[N, T] b, float[2] k) => (float[N, T] y) { y = Add(a, b) }'
  prepared 0 "'a' float32[1, 5], 'b' float32[1, 5]" '"shapes": {"T": ["5"]}, "values": {"k": ["2", "-1e1"], "b": ["3"]}'
  same "$(made_up "x['k'], unique(x['b'])")" '[  2. -10.] [3.]'
  prepared 0 "'b' float32[2, 7]" '"shapes": {"a": ["2", "7"]}'
  numpy "save('b', arange(6).reshape(3, 2).astype('>f8', order='F'))"
  prepared 0 "'a' float32[3, 2], 'b' float32[3, 2]" '"inputs": {"b": "b.npy"}'
  same "$(made_up "x['b'].ravel()")" '[0. 1. 2. 3. 4. 5.]'
  numpy "arange(6, dtype='f4').tofile('b.raw')"
  prepared 0 "'b' float32[2, 3]" '"inputs": {"b": "b.raw"}, "shapes": {"T": ["3"]}'
  prepared 1 "'b' has both a file and 'values'" '"inputs": {"b": "b.npy"}, "values": {"b": ["1"]}'
  prepared 1 "'shapes' names 'U', and the model has N, T, a, b, k" '"shapes": {"U": ["5"]}'
  prepared 1 "'shapes' gives 'a' 1 lengths, and it takes 2" '"shapes": {"a": ["5"]}'
  prepared 1 "'values' has 3 numbers for 'k', which is [2]" '"values": {"k": ["1", "2", "3"]}'
  prepared 1 'over 64 Mi values' '"shapes": {"T": ["999999999"]}'
}

@test "a model that made-up inputs do not suit says what to give, and then passes" {
  onnx_model net.onnx 'g (float[N] x) => (float[7, 11] y) <int64[2] s = {7, 11}> { y = Reshape(x, s) }'
  prepared 1 "it fails with 'x' float32[64]; give the case 'shapes', 'values' or real 'inputs'"
  prepared 0 "-> 'y' float32[7, 11]" '"shapes": {"N": ["77"]}'
}

@test "a random model, a constant one and one that gives NaN are refused" {
  onnx_model net.onnx 'g (float[8] x, float[1] noise) => (float[8] y)
    { r = RandomNormalLike<seed = 1.0>(x) n = Mul(r, noise) y = Add(x, n) }'
  prepared 1 "it is random: 'y' differs from one run to the next; turn the noise off with 'values'"
  prepared 0 net: '"values": {"noise": ["0"]}'
  onnx_model net.onnx 'g (float[8] x) => (float[8] y) { n = Neg(x) y = Relu(n) }'
  prepared 1 'its outputs are constant, so a dead runtime would pass'
  onnx_model net.onnx 'g (float[8] x) => (float[8] y) { n = Neg(x) y = Sqrt(n) }'
  prepared 1 "its output 'y' holds a NaN"
  onnx_model net.onnx 'g (string[8] x) => (string[8] y) { y = Identity(x) }'
  prepared 1 "its input 'x' is no tensor of a type that NumPy has for numbers"
}

@test "a detector that sees nothing in noise is shown lines of print" {
  onnx_model net.onnx 'g (float[1, 1, H, W] x) => (float[1, 1, H, 1] y) <float level = {0.9}>
    { m = ReduceMean<axes = [3]>(x) d = Sub(m, level) y = Relu(d) }'
  prepared 0 "'x' float32[1, 1, 64, 64]"
  same "$(made_up "len(unique(x['x']))")" 2
}

@test "only a model that rounds to few bits is allowed much noise" {
  for pair in '0.1 (uint8[8] y) { y, s, z = DynamicQuantizeLinear(x) }' \
    '0.003 (float[8] QuantizeLinear) { QuantizeLinear = Neg(x) }'; do
    onnx_model net.onnx "g (float[8] x) => ${pair#* }"
    prepared 0 net:
    reference record
    same "$(sed 's/.*--noise //' out/share/models/net/reference-options)" "${pair%% *}"
  done
}

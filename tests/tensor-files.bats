#!/usr/bin/env bats
# What envgen check finds in the files of a model's tensors.
load common
load numpy

setup_file() {
  cd "$BATS_FILE_TMPDIR" && python_tool python -B "$FIXTURES/small-models.py"
}

setup() {
  cd "$BATS_TEST_TMPDIR" && cp "$BATS_FILE_TMPDIR"/* . || return
  recipe reader 'runners: [{backend: A, format: onnx, run: [bin/a]}, {backend: A, format: tflite, run: [bin/a]}]'
  profile '{reader: {}}'
}

# takes INPUTS EXPECTED, for the models of both formats
takes() {
  for model in net.{onnx,tflite}; do
    envgen check p.yaml --set "smoke=[{model: $model, inputs: $1, expected: $2}]"
  done
}

# refuses MESSAGE INPUTS EXPECTED
refuses() {
  for model in net.{onnx,tflite}; do
    refused "$1" check p.yaml --set "smoke=[{model: $model, inputs: $2, expected: $3}]"
  done
}

@test "files that suit the model pass, however NumPy saved them" {
  numpy "
image, boost = load('image.npy'), load('boost.npy')
save('turned', asfortranarray(image[0].astype('>f2'))), save('flat', image.ravel().astype('u2'))
savez('ordered', image.astype('u4'), boost), savez('one', 分数=[0, 1, 2, 3, 4, inf])"
  takes '[image.npy, boost.npy]' scores.npy
  takes '[image.raw, boost.raw]' scores.raw
  takes '{boost: inputs.npz, image: turned.npy}' '{scores: one.npz}'
  takes '[flat.npy, boost.raw]' one.npz
  takes inputs.npz scores.npy
  takes ordered.npz scores.npy
}

@test "a file that does not suit the model is refused, with both shapes" {
  numpy "save('last', load('image.npy').transpose(0, 2, 3, 1)), savez('misspelt', imag=[1], boost=[1, 2])"
  refuses "last.npy holds float32[1, 4, 5, 3], but the input 'image' is float32[1, 3, 4, 5]" \
    '[last.npy, boost.npy]' scores.npy
  refuses "boost.raw holds 8 bare bytes, but the output 'scores' is float32[?, 6]" inputs.npz boost.raw
  refuses "the input 'boost' has no file" image.npy scores.npy
  refuses 'the model has only 1 output;' inputs.npz '[scores.npy, scores.npy]'
  refuses "the model has no input 'imag'; did you mean 'image'" misspelt.npz scores.npy
  refuses "none is called 'scores'" inputs.npz '{scores: inputs.npz}'
}

@test "expected values that a dead model would give, or that none can, are refused" {
  numpy "save('flat', full(6, 0.5)), zeros(6, 'f4').tofile('zero.raw')
for kind in '<f2', '>f4', '<f8': save(kind[1:], array([1, 2, -nan, 4, 5, 6], kind))"
  for file in flat.npy zero.raw; do refuses 'the expected values are constant' inputs.npz $file; done
  for file in f{2,4,8}.npy; do refuses "$file holds a NaN" inputs.npz "$file"; done
}

@test "a file that is damaged, too large or of another kind is refused, with the cause" {
  numpy "
import zipfile
save('objects', {'a': 1}), save('words', ['a']), save('none', zeros((0, 6))), savetxt('text.npy', [1])
with zipfile.ZipFile('torch.pt', 'w') as archive: archive.writestr('data.pkl', 'x')
savez('sum', [1, 2])
saved = bytearray(open('sum.npz', 'rb').read())
saved[saved.index(b'PK\1\2') - 1] ^= 1
open('sum.npz', 'wb').write(saved)
with zipfile.ZipFile('bomb.npz', 'w', zipfile.ZIP_DEFLATED) as archive: archive.writestr('a.npy', 'x')
saved = bytearray(open('bomb.npz', 'rb').read())
for size in 22, saved.index(b'PK\1\2') + 24: saved[size + 3] = 0x50
open('bomb.npz', 'wb').write(saved)"
  head -c -1 scores.npy >short.npy
  head -c -30 inputs.npz >short.npz
  truncate -s 1T vast.npy
  for pair in {objects,words}'.npy:is no plain array of real numbers' 'none.npy:it has no values' \
    "text.npy:is not in NumPy's format" 'torch.pt:as torch.save writes' 'short.npy:is not as long as' \
    {short,sum}'.npz:is cut short or damaged' 'vast.npy:the limit of 1 GiB' 'bomb.npz:too large when unpacked'; do
    refuses "${pair#*:}" inputs.npz "${pair%%:*}"
  done
}

@test "the samples of a model to convert must be NumPy's, and have its input's shape" {
  model='frozen-graph: net.onnx, outputs: y, inputs: {image: [1, 4, 5]}'
  envgen check p.yaml --set "models.net={$model, sample: inputs.npz}"
  refused "is not in NumPy's format" check p.yaml --set "models.net={$model, sample: image.raw}"
  refused "scores.npy holds float32[1, 6], but the input 'image' is [1, 4, 5]" check p.yaml \
    --set "models.net={$model, quantise: int8, calibration: scores.npy}"
  envgen check p.yaml --set "models.net={$model, quantise: uint8, ranges: {image: [-1, 1]}, default-range: [0, 6]}"
  for mistake in "quantise: int8|or give the inputs' 'ranges'" "ranges: {image: [0, 1]}|only a quantised model has 'ranges'" \
    'quantise: int8, ranges: {image: [1, 1]}|the lowest value and then' 'quantise: int8, ranges: {image: 1}|the lowest value and then' \
    "quantise: int8, calibration: inputs.npz, default-range: [0, 6]|'calibration' measures every range"; do
    refused "${mistake#*|}" check p.yaml --set "models.net={$model, ${mistake%|*}}"
  done
}

@test "seeded damage to models and tensors is passed or refused, and breaks nothing" {
  numpy "
import json
def damage(name, stem):
    content = fromfile(name, 'u1')
    content[rng.integers(0, minimum(content.size, 400), 2)] = rng.choice([*b'(), 019\0\1\xff', rng.integers(256)], 2)
    content[:rng.integers(9, content.size) if rng.random() < 0.1 else None].tofile(f'{stem}-{name}')
    return f'{stem}-{name}'
for round in range(15):
    cases = [dict(name=f'case-{i}', model=damage(['net.onnx', 'net.tflite'][i % 2], f'{round}-{i}'),
                  inputs=damage('inputs.npz', f'{round}-{i}'), expected=damage('scores.npy', f'{round}-{i}'))
             for i in range(33)]
    json.dump(dict(extends='p.yaml', smoke=cases), open(f'fuzz-{round}.yaml', 'w'))"
  for round in {0..14}; do
    refused "$PWD/$round-" check "fuzz-$round.yaml"
  done
}

#!/usr/bin/env bats
# The headers in templates/features/model-check, compiled for this machine.
load common
load numpy

setup_file() {
  for program in identity fuzz; do
    g++ -std=c++17 -Wall -Wextra -Wshadow -Werror -fsanitize=address,undefined,float-cast-overflow \
      -fno-sanitize-recover=all -I"$ROOT/templates/features/model-check" "$FIXTURES/runner/$program.cpp" \
      -o "$BATS_FILE_TMPDIR/$program"
  done
}

# judged STATUS MESSAGE MODEL ARGUMENT...: the model's outputs are its inputs.
judged() {
  printf '%b\n' "$3" >model
  run "-$1" "$BATS_FILE_TMPDIR/identity" model "${@:4}"
  contains "$output" "$2"
}

# compared STATUS MESSAGE 'TYPE LENGTH...' OUTPUT EXPECTED [ARGUMENT...]: those are .npy files.
compared() {
  judged "$1" "$2" "y $3" --input "$4.npy" --expect "$5.npy" "${@:6}"
}

# arrays NAME=VALUE,...: saves each as NAME.npy.
arrays() {
  numpy "for name, value in dict($1).items(): save(name, value)"
}

@test "under top-k, neither ties nor a NaN pass, and classes that are expected to tie may swap" {
  arrays 'zero=zeros(4), first=[9, 3, 2, 1], near=[8, 4, 1, 2], tied=[9, 3, 3, 1], other=[9, 2, 3, 1],
    nan=[9, nan, 2, 1], inf=[inf, 3, 2, 1], rows=[[9, 3], [2, 1]], dead=[[9, 3], [0, 0]]'
  compared 0 "the top 2 of 'y' are [0, 1]" 'f4 4' near first --top-k 2
  compared 0 "the top 3 of 'y' are [0, 2, 1]" 'f4 4' other tied --top-k 3
  compared 1 'are [0, 2], but should be [0, 1]' 'f4 4' other first --top-k 2
  compared 1 'should be [0], but [0, 3] tie at 0' 'f4 4' zero first --top-k 1
  compared 1 'tie at 0' 'u1 2 2' dead rows --top-k 1
  compared 1 "value 0 of 'y' is 9, but should be 0" 'f4 4' first zero --top-k 2
  compared 1 'holds a NaN' 'f4 4' nan first --top-k 1
  compared 1 'holds an infinity' 'f4 4' inf first --top-k 1
  compared 1 "the expected values of 'y' hold a NaN" 'f4 4' first nan --top-k 1
}

@test "no tolerance passes an inverted mask, or zeros for small values" {
  arrays 'mask=[0, 1, 1, 0], inverted=[1, 0, 0, 1], zero=zeros(4), levels=[0, 9, 200, 3], rounded=[1, 8, 200, 3],
    small=[1e-6, 3e-6, 2e-5, 0], close=[1.001e-6, 3e-6, 2e-5, 1e-9], nan=[0, 1, nan, 0]'
  compared 0 "'y' is within 0" 'u1 4' mask mask
  compared 1 "value 0 of 'y' is 1, but should be 0, give or take 0" 'u1 4' inverted mask
  compared 1 'since a constant would pass within 1' 'u1 4' inverted mask --tolerance 1
  compared 0 "'y' is within 1" 'u1 4' rounded levels
  compared 0 "'y' is within 1e-09" 'f4 4' close small
  compared 0 "'y' is within 1e-09" 'f4 4' close small --tolerance 0.01
  compared 1 'is 0, but should be 1e-06' 'f4 4' zero small
  compared 1 'is 0, but should be 1e-06' 'f4 4' zero small --tolerance 0.01
  compared 1 "value 2 of 'y' is nan" 'f4 4' nan mask
}

@test "a single score passes if it is right, and one output of several may be constant" {
  arrays 'score=0.73, close=0.73001, tiny=2e-7, zero=0, one=1, flat=full(4, 7), boxes=[4, 8, 15, 16]'
  compared 0 "'y' is within" 'f4 1' close score
  compared 0 "'y' is within" 'f4 1 1' close score --top-k 1
  compared 0 "'y' is within" f4 tiny tiny
  compared 1 'is 0, but should be 0.73' 'f4 1' zero score --top-k 1
  compared 1 'is 0, but should be 2e-07' 'f4 1' zero tiny
  compared 1 'is 0, but should be 1' 'u1 1' zero one
  compared 1 'the expected values are constant' 'f4 1' zero zero
  compared 1 'the expected values are constant' 'f4 4' flat flat
  compared 1 'the expected values are constant' 'f4 4' flat flat --top-k 2
  judged 0 "'classes' is within 0; 'boxes' is within 0" 'classes f4 4\nboxes f4 4' \
    --input flat.npy --input boxes.npy --expect flat.npy --expect boxes.npy
}

@test "every type, byte order, axis order and container gives the values of the bare file" {
  types='f2 f4 f8 i1 i2 i4 i8 u1 u2 u4 u8 b1'
  numpy "
for kind in '$types'.split():
    if kind[0] in 'iu':
        plain = rng.integers(iinfo(kind).min, iinfo(kind).max, (2, 3, 40), kind) >> 11 * (kind[1] == '8')
    else:
        plain = rng.normal(size=(2, 3, 40)).clip(0).astype(kind)
    plain.tofile(kind + '.raw')
    turned = asfortranarray(plain.astype('>' + kind))
    save(kind, turned)
    savez_compressed(kind, turned)
savez('stored', load('f4.npy'))
for version in 2, 3:
    lib.format.write_array(open(f'version{version}.npy', 'wb'), load('f4.npy'), (version, 0))"
  for type in $types; do
    judged 0 'within 0' "y $type 2 3 40" --input "$type.npy" --expect "$type.raw" --tolerance 0
    judged 0 'within 0' "y $type 2 3 40" --input "$type.raw" --expect "$type.npz" --tolerance 0
  done
  for file in stored.npz version{2,3}.npy; do
    judged 0 'within 0' 'y f4 2 3 40' --input "$file" --expect f4.raw --tolerance 0
  done
}

@test "float16 is read and rounded as NumPy does it, and gets a tolerance that suits it" {
  numpy "
every = arange(65536, dtype='u2').view('f2')
every = every[~isnan(every)]
save('every', every), save('wide', every.astype('f8'))
between = concatenate([every[1:] / float64(2) + every[:-1] / float64(2), rng.normal(size=9999), [65520, 1e9]])
between[isnan(between)] = 0
save('between', between), save('rounded', between.astype('f2'))
scores = rng.normal(size=9)
save('scores', scores), save('halves', scores.astype('f2')), save('zero', zeros(9))" 2>/dev/null
  compared 0 'within 0' 'f8 63490' every wide --tolerance 0
  compared 0 'within 0' 'f2 73490' between rounded --tolerance 0
  compared 0 within 'f2 9' scores scores
  compared 0 within 'f4 9' scores halves
  compared 1 'but should be' 'f2 9' zero halves
}

@test "each kind of compressed block is unpacked" {
  numpy "
for name, values in dict(noise=rng.integers(0, 256, 70000), runs=arange(70000) // 700,
                         far=tile(rng.integers(0, 256, 17500), 4), few=[1, 2, 3]).items():
    array(values, 'u1').tofile(name + '.raw')
    savez_compressed(name, array(values, 'u1'))"
  for name in noise runs far few; do
    judged 0 'within 0' "y u1 $(wc -c <$name.raw)" --input $name.npz --expect $name.raw --tolerance 0
  done
}

@test "the arrays of a .npz file go to their tensors by name, or else in order" {
  numpy "
a, b = [1, 2], [3, 4, 5]
savez('named', b=b, a=a), savez('ordered', a, b), savez('second', b=b), savez('any', logits=a)
savez('misspelt', a=a, c=b)"
  model='a f4 2\nb f4 3'
  judged 0 "'a' is within 0; 'b' is within 0" "$model" --input named.npz --expect ordered.npz
  judged 0 "'b' is within 0" "$model" --input ordered.npz --expect second.npz
  judged 0 "'a' is within 0" "$model" --input named.npz --expect any.npz
  judged 0 "'b' is within 0" "$model" --input named.npz --name b --expect named.npz
  judged 1 "the model has no output 'c', only 'a', 'b'" "$model" --input named.npz --expect misspelt.npz
  judged 1 "none is called 'b'" "$model" --input named.npz --name b --expect misspelt.npz
}

@test "a file that does not suit its tensor is refused, with the cause" {
  arrays 'good=[1, 2], long=[1, 2, 3], negative=[-1, 2], huge=[1e30, nan], complex=[1j, 2],
    records=zeros(2, "f4,f4")'
  numpy 'savez_compressed("whole", [1, 2])'
  head -c -1 good.npy >short.npy
  head -c -30 whole.npz >cut.npy
  truncate -s 1025M vast.npy
  compared 1 "long.npy is int64[3], but 'y' is float32[2]" 'f4 2' long good
  compared 1 "but 'y' is uint16[2]" 'u2 2' negative good
  compared 1 "but 'y' is int32[2]" 'i4 2' huge good
  compared 1 "the type 'c16'" 'f4 2' complex good
  compared 1 'is no plain array of numbers' 'f4 2' records good
  compared 1 'is not as long as its header says' 'f4 2' short good
  compared 1 'is cut short or damaged' 'f4 2' cut good
  compared 1 'is over the limit of 1 GiB' 'f4 2' vast good
}

@test "seeded damage to NumPy's files is read or refused, and breaks nothing" {
  numpy "
values = asfortranarray(arange(60, dtype='>f2').reshape(3, 4, 5) % 7)
save('a', values), savez('b', values, x=[1]), savez_compressed('c', values, x=rng.integers(0, 9, 300))"
  run -0 "$BATS_FILE_TMPDIR/fuzz" a.npy b.npz c.npz
  read -r accepted refused <<<"$output"
  ((accepted > 100 && refused > 1000))
}

@test "the default tolerance grows with the output" {
  arrays 'large=[-900, 5, 1100], near=[-900.05, 5, 1100], off=[-900, 5.5, 1100], unit=[0, 1], beyond=[0, 1.001]'
  compared 0 "'y' is within 0.05" 'f8 3' near large
  compared 1 "value 1 of 'y' is 5.5, but should be 5, give or take 0.1" 'f8 3' off large
  compared 1 'give or take 0.0001' 'f8 2' beyond unit
}

@test "with --noise, rounding passes; zeros, a wrong scale, another order and one far value do not" {
  numpy 'right = rng.normal(size=1000); steps = rint(right * 30)
for name, value in dict(right=right, rounded=right + rng.normal(size=1000) / 30, zero=right * 0,
    scaled=right * 0.85, shuffled=rng.permutation(right), far=append(right[:-1], right[-1] + 1),
    steps=steps, stepped=steps + rng.integers(-2, 3, 1000), mean=full(1000, right.mean())).items():
  save(name, value)'
  compared 0 'with a noise of 0.03' 'f4 1000' rounded right --noise 0.1
  compared 1 'but should be' 'f4 1000' rounded right
  compared 1 "the noise in 'y' is 0.15" 'f4 1000' scaled right --noise 0.1
  for garbage in zero mean shuffled far; do compared 1 'but should be' 'f4 1000' $garbage right --noise 0.1; done
  compared 0 "'y' is within 2, with a noise" 'i1 1000' stepped steps --noise 0.1
  compared 1 'give or take 0' 'i4 1000' stepped steps --noise 0.1
  compared 1 'give or take 0.01' 'f4 1000' rounded right --noise 0.1 --tolerance 0.01
}

@test "with --noise, a detector's scores count beside its far larger coordinates" {
  numpy 'right = vstack([rng.uniform(0, 640, (4, 500)), rng.uniform(size=(8, 500)) ** 8, full((1, 500), 1e-9)])
for name, value in dict(right=right, rounded=right + rng.normal(size=right.shape) * 1e-4,
    dead=where(right < 1, 0, right)).items():
  save(name, value), save(name + "-turned", value.T.copy())'
  compared 0 "'y' is within" 'f4 13 500' rounded right --noise 0.003
  compared 1 "the noise in slice 4 of 'y'" 'f4 13 500' dead right --noise 0.003
  compared 1 "the noise in slice 4 of 'y'" 'f4 500 13' dead-turned right-turned --noise 0.003
}

@test "with --noise, a few labels may flip, but not a rare one that is the whole answer" {
  arrays 'right=arange(1000) % 5, flipped=append(arange(990) % 5, zeros(10, int)), rare=arange(1000) // 990, zero=zeros(1000, int)'
  compared 0 "'y' differs in 8 of 1000 labels" 'i8 1000' flipped right --noise 0.1
  compared 1 '8 of its values differ' 'i8 1000' flipped right --noise 0.003
  compared 1 '10 of its values differ' 'i8 1000' zero rare --noise 0.5
}

@test "an input's file settles its open lengths" {
  arrays 'cube=arange(24).reshape(2, 3, 4), flat=arange(24), turned=arange(24).reshape(4, 3, 2), odd=arange(25)'
  compared 0 'within 0' 'f4 0 3 0' cube cube
  compared 1 "'y' is float32[2, 3, 4]" 'f4 0 3 0' cube turned
  compared 0 'within 0' 'f4 0 3 4' flat cube
  compared 1 "'y' is float32[1, 3, 1]" 'f4 0 3 0' flat flat
  compared 1 'odd.npy is int64[25]' 'f4 0 3 4' odd odd
  compared 1 'but' 'f4 0 4 3' cube cube
}

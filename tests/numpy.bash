# Files as NumPy itself writes them.
load "$ROOT/tests/tools"

# numpy CODE: runs that Python, with all of NumPy's names, and a seeded generator in `rng`.
numpy() {
  OPENBLAS_NUM_THREADS=1 python_tool python -c "from numpy import *; rng = random.default_rng(1)
$1"
}

# onnx_model FILE GRAPH [OPSET [NAME]]: with a NAME, the model calls the file of its weights so,
# and they are in ./weights.bin.
onnx_model() {
  OPENBLAS_NUM_THREADS=1 python_tool python "$FIXTURES/onnx-text.py" "$1" "${@:3}" <<<"$2"
}

"""Writes a small TF Lite model, an input, and the output that plain loops give for it.

usage: sample_model.py SCHEMA.fbs FOLDER

The model is a convolution, a ReLU, average pooling and a softmax. Tensors are NHWC, filters OHWI.
"""

import json
import math
import struct
import subprocess
import sys
from itertools import product
from pathlib import Path
from typing import Dict, List

Json = Dict[str, object]


def pattern(count: int, step: int) -> List[float]:
    """Values of both signs that floats hold exactly, with no period that fits the tensors."""
    return [((i * i + i * step) % 17 - 8) / 8 for i in range(count)]


def packed(values: List[float]) -> bytes:
    return struct.pack(f"<{len(values)}f", *values)


INPUT, WEIGHTS, BIASES = pattern(8 * 8 * 3, 3), pattern(4 * 3 * 3 * 3, 5), pattern(4, 7)


def convolve(y: int, x: int, channel: int) -> float:
    return BIASES[channel] + sum(
        INPUT[((y + row) * 8 + x) * 3 + i] * WEIGHTS[(channel * 3 + row) * 9 + i]
        for row, i in product(range(3), range(9))
    )


def pool(y: int, x: int, channel: int) -> float:
    window = product((2 * y, 2 * y + 1), (2 * x, 2 * x + 1))
    return sum(max(0, convolve(row, column, channel)) for row, column in window) / 4


def output() -> List[float]:
    """Rounded, so that the last bit of this machine's exp() does not reach the file."""
    values = []
    for y, x in product(range(3), range(3)):
        powers = [math.exp(pool(y, x, channel)) for channel in range(4)]
        values += [round(power / sum(powers), 7) for power in powers]
    return values


def tensor(name: str, shape: List[int], buffer: int = 0) -> Json:
    return {"name": name, "shape": shape, "type": "FLOAT32", "buffer": buffer}


def operator(code: int, inputs: List[int], kind: str = "", **options: object) -> Json:
    """Operator CODE writes tensor CODE + 3: the input and the two constants come first."""
    layer: Json = {"opcode_index": code, "inputs": inputs, "outputs": [code + 3]}
    if kind:
        layer.update(builtin_options_type=kind, builtin_options=options)
    return layer


CODES = {"CONV_2D": 3, "RELU": 19, "AVERAGE_POOL_2D": 1, "SOFTMAX": 25}
WINDOW = {"stride_w": 2, "stride_h": 2, "filter_width": 2, "filter_height": 2}
GRAPH = {
    "tensors": [
        tensor("input", [1, 8, 8, 3]),
        tensor("weights", [4, 3, 3, 3], buffer=1),
        tensor("biases", [4], buffer=2),
        tensor("convolved", [1, 6, 6, 4]),
        tensor("activated", [1, 6, 6, 4]),
        tensor("pooled", [1, 3, 3, 4]),
        tensor("output", [1, 3, 3, 4]),
    ],
    "inputs": [0],
    "outputs": [6],
    "operators": [
        operator(0, [0, 1, 2], "Conv2DOptions", padding="VALID", stride_w=1, stride_h=1),
        operator(1, [3]),
        operator(2, [4], "Pool2DOptions", padding="VALID", **WINDOW),
        operator(3, [5], "SoftmaxOptions", beta=1.0),
    ],
}
MODEL = {
    "version": 3,
    "operator_codes": [
        {"builtin_code": name, "deprecated_builtin_code": code} for name, code in CODES.items()
    ],
    "subgraphs": [GRAPH],
    "buffers": [{}, {"data": list(packed(WEIGHTS))}, {"data": list(packed(BIASES))}],
}


def main() -> None:
    schema, folder = sys.argv[1], Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    Path("network.json").write_text(json.dumps(MODEL))
    subprocess.check_call(["flatc", "--binary", "-o", str(folder), schema, "network.json"])
    (folder / "input.raw").write_bytes(packed(INPUT))
    (folder / "output.raw").write_bytes(packed(output()))


if __name__ == "__main__":
    main()

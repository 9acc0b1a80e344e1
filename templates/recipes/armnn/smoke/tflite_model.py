"""Prints the network of plain_network.h as a TF Lite model in JSON, for flatc to compile."""

import json
import struct

Json = dict[str, object]


def pattern(count: int, step: int) -> Json:
    values = [((i * i + i * step) % 17 - 8) / 8 for i in range(count)]
    return {"data": list(struct.pack(f"<{count}f", *values))}


def tensor(name: str, shape: list[int], buffer: int = 0) -> Json:
    return {"name": name, "shape": shape, "type": "FLOAT32", "buffer": buffer}


def operator(code: int, inputs: list[int], kind: str = "", **options: object) -> Json:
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
    "buffers": [{}, pattern(4 * 3 * 3 * 3, 5), pattern(4, 7)],
}

print(json.dumps(MODEL))

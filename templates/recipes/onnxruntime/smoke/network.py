"""Writes the network of runner/sample_model.py as ONNX, with its input and its output.

usage: network.py FOLDER

The numbers are those of the fields in onnx.proto.
"""

import sys
from pathlib import Path

from sample_model import BIASES, INPUT, WEIGHTS, output, packed

FLOAT, WHOLE_NUMBERS = 1, 7


def number(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value % 128 + 128]) + number(value // 128)


def field(tag: int, *values: int | str | bytes) -> bytes:
    encoded = b""
    for value in values:
        if isinstance(value, int):
            encoded += number(tag * 8) + number(value)
        else:
            content = value.encode() if isinstance(value, str) else value
            encoded += number(tag * 8 + 2) + number(len(content)) + content
    return encoded


def node(operator: str, inputs: str, result: str, **attributes: list[int]) -> bytes:
    listed = (field(1, k) + field(8, *v) + field(20, WHOLE_NUMBERS) for k, v in attributes.items())
    return field(1, *inputs.split()) + field(2, result) + field(4, operator) + field(5, *listed)


def weights(name: str, shape: list[int], values: list[float]) -> bytes:
    return field(1, *shape) + field(2, FLOAT) + field(8, name) + field(9, packed(values))


def port(name: str, shape: list[int]) -> bytes:
    lengths = field(1, *(field(1, length) for length in shape))
    return field(1, name) + field(2, field(1, field(1, FLOAT) + field(2, lengths)))


def model() -> bytes:
    graph = field(
        1,
        node("Transpose", "input", "planes", perm=[0, 3, 1, 2]),
        node("Transpose", "weights", "filters", perm=[0, 3, 1, 2]),
        node("Conv", "planes filters biases", "sums", kernel_shape=[3, 3]),
        node("Relu", "sums", "features"),
        node("AveragePool", "features", "means", kernel_shape=[2, 2], strides=[2, 2]),
        node("Transpose", "means", "scores", perm=[0, 2, 3, 1]),
        node("Softmax", "scores", "output"),
    )
    graph += field(5, weights("weights", [4, 3, 3, 3], WEIGHTS), weights("biases", [4], BIASES))
    graph += field(11, port("input", [1, 8, 8, 3])) + field(12, port("output", [1, 3, 3, 4]))
    return field(1, 8) + field(7, field(2, "network") + graph) + field(8, field(2, 17))


folder = Path(sys.argv[1])
folder.mkdir(parents=True)
(folder / "network.onnx").write_bytes(model())
(folder / "input.raw").write_bytes(packed(INPUT))
(folder / "output.raw").write_bytes(packed(output()))

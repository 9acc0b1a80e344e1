"""Prints what the models in the subfolders of MODELS need: `operator NAME`, `type NAME` or `float16`.

usage: survey.py MODELS
"""

import importlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

schema = importlib.import_module("schema_generated")


def items(table: Any, field: str) -> list[Any]:
    return [getattr(table, field)(index) for index in range(getattr(table, f"{field}Length")())]


def name_in(enumeration: Any, number: int) -> str:
    names: dict[int, str] = {value: name for name, value in vars(enumeration).items()}
    return names.get(number, str(number))


def needs(path: Path) -> Iterator[str]:
    model = schema.Model.GetRootAs(path.read_bytes())
    for code in items(model, "OperatorCodes"):
        builtin = name_in(
            schema.BuiltinOperator, max(code.BuiltinCode(), code.DeprecatedBuiltinCode())
        )
        yield f"operator {code.CustomCode().decode() if builtin == 'CUSTOM' else builtin}"
    for graph in items(model, "Subgraphs"):
        for tensor in items(graph, "Tensors"):
            yield f"type {name_in(schema.TensorType, tensor.Type())}"
    # Such a model lets XNNPACK compute in float16, on a CPU that can.
    if any(entry.Name() == b"reduced_precision_support" for entry in items(model, "Metadata")):
        yield "float16"


def main() -> None:
    listed = {need for path in Path(sys.argv[1]).glob("*/model.tflite") for need in needs(path)}
    # Kernels keep what they work on in narrower or wider integers than a model names.
    if listed & {"type INT4", "type UINT8", "type INT16"}:
        listed.add("type INT8")
    if "type INT8" in listed and any("LSTM" in need or "SVDF" in need for need in listed):
        listed.add("type INT16")
    print(*sorted(listed), sep="\n")


main()

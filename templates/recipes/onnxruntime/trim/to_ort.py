"""Writes each model as the .ort file that a trimmed ONNX Runtime loads, and lists their operators.

usage: to_ort.py MODELS OUT OPERATORS, where MODELS has a folder with a model.onnx for each
"""

import importlib
import os
import sys
from pathlib import Path

import flatbuffers  # type: ignore[import-not-found]
import onnxruntime  # type: ignore[import-not-found]
from onnxruntime.tools.ort_format_model import (  # type: ignore[import-not-found]
    create_config_from_models,
)

# The board applies these itself, to the nodes that XNNPACK has not taken. No fusion of nodes with
# several inputs may be left to it: it repeats one blindly, even after moving them to another layout.
ON_THE_BOARD = ["ConvActivationFusion", "NhwcTransformer"]
# These would hide a product or a convolution from XNNPACK, in a node that it does not know.
HIDING = [
    "AttentionFusion",
    "ConvAddActivationFusion",
    "GemmActivationFusion",
    "MatMulScaleFusion",
    "MatmulTransposeFusion",
]


def optimise(model: Path, result: Path, stage: str = "", skipped: list[str] | None = None) -> Path:
    options = onnxruntime.SessionOptions()
    options.optimized_model_filepath = str(result)
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    options.add_session_config_entry("session.disable_prepacking", "1")
    options.add_session_config_entry("session.qdqisint8allowed", "1")
    options.add_session_config_entry("optimization.minimal_build_optimizations", stage)
    # That layout depends on the CPU's vectors, so the board chooses it.
    skipped = ["NchwcTransformer", *(skipped or [])]
    onnxruntime.InferenceSession(
        model, options, ["CPUExecutionProvider"], disabled_optimizers=skipped
    )
    return result


class Builder(flatbuffers.Builder):  # type: ignore[misc]
    """Stores each name once, as ONNX Runtime does."""

    def CreateString(self, text: bytes) -> int:
        if text not in self.sharedStrings:
            self.sharedStrings[text] = super().CreateString(text)
        return int(self.sharedStrings[text])


def write_in_order(model: Path, result: Path) -> None:
    """ONNX Runtime lays the file out in the order of hash tables, which changes from run to run."""
    schema = importlib.import_module("ort_generated")
    content = model.read_bytes()
    builder = Builder(len(content) + 2**20)
    session = schema.InferenceSessionT.InitFromPackedBuf(content)
    builder.Finish(session.Pack(builder), b"ORTM")
    result.parent.mkdir(parents=True)
    result.write_bytes(builder.Output())


def convert(model: Path) -> list[Path]:
    """Returns the file to ship, and then what each level of optimisation makes of it on the board."""
    shipped = model.with_name("shipped.ort")
    if os.environ["OPTION_XNNPACK"] == "false":
        # A convolution with a fused sum could not be moved to blocks of channels.
        skipped = ["ConvAddActivationFusion"] if os.environ["BOARD_ARCH"] == "x86-64" else []
        return [optimise(model, shipped, skipped=skipped)]
    fused = optimise(model, model.with_name("fused.onnx"), skipped=ON_THE_BOARD + HIDING)
    return [
        optimise(fused, shipped, "save"),
        optimise(fused, model.with_name("all.ort"), "apply"),
        optimise(fused, model.with_name("extended.ort"), "apply", ["NhwcTransformer"]),
    ]


def main() -> None:
    models, out, operators = map(Path, sys.argv[1:])
    forms = []
    for model in sorted(models.glob("*/model.onnx")):
        try:
            converted = convert(model)
        except Exception as error:  # noqa: BLE001 (Its errors have no common class.)
            sys.exit(f"error: cannot convert the model {model.parent.name} for 'trim': {error}")
        write_in_order(converted[0], out / model.parent.name / "model.ort")
        forms += converted
    create_config_from_models(forms, operators, enable_type_reduction=True)


main()

"""An ONNX model in ONNX Runtime's official wheel, as features/reference needs it."""

import re
from pathlib import Path
from typing import Any

import numpy as np  # type: ignore[import-not-found]
import onnxruntime  # type: ignore[import-not-found]

NAME = f"ONNX Runtime {onnxruntime.__version__}"
NUMBERS = re.compile(r"tensor\((bool|float|float16|double|u?int(?:8|16|32|64))\)")
# In the file: the field of a node's operator, if that rounds to few bits; or a cast to float16.
COARSE = re.compile(
    rb'"[\x05-\x20](DynamicQuantize|QuantizeLinear|QLinear|QGemm|QAttention|(MatMul|Conv)Integer'
    rb"|MatMulNBits)|\n\x02to\x18\n"
)


def numpy_type(described: str) -> Any:
    found = NUMBERS.fullmatch(described)
    return np.dtype("float32" if found[1] == "float" else found[1]) if found else None


def load(path: Path, *, optimised: bool) -> Any:
    """Without optimisations each node is computed as it stands, which checks the board's fusions."""
    options, levels = onnxruntime.SessionOptions(), onnxruntime.GraphOptimizationLevel
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    options.graph_optimization_level = (
        levels.ORT_ENABLE_ALL if optimised else levels.ORT_DISABLE_ALL
    )
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


class Model:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.session = load(path, optimised=False)
        self.inputs = {
            port.name: (numpy_type(port.type), ["" if n is None else n for n in port.shape])
            for port in self.session.get_inputs()
        }
        self.outputs = [port.name for port in self.session.get_outputs() if numpy_type(port.type)]
        self.is_coarse = bool(COARSE.search(path.read_bytes())) or any(
            kind == np.float16 for kind, _ in self.inputs.values()
        )

    def run(self, inputs: dict[str, Any], *, optimised: bool = False) -> dict[str, Any]:
        session = load(self.path, optimised=True) if optimised else self.session
        return dict(zip(self.outputs, session.run(self.outputs, inputs)))

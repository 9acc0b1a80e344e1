"""A TF Lite model in TensorFlow's official wheel, as features/reference needs it."""

import contextlib
import functools
from pathlib import Path
from typing import Any

import numpy as np  # type: ignore[import-not-found]
import tensorflow as tf  # type: ignore[import-untyped]

NAME = f"TensorFlow {tf.__version__}"


def sums_int8(interpreter: Any) -> bool:
    types = {tensor["index"]: tensor["dtype"] for tensor in interpreter.get_tensor_details()}
    nodes = interpreter._get_ops_details()
    return any(node["op_name"] == "SUM" and types[node["inputs"][0]] == np.int8 for node in nodes)


def interpret(model: Path, *, optimised: bool = False) -> Any:
    """Some operators, such as CUMSUM, are not among the reference kernels, whose SUM also takes
    signed bytes for unsigned ones."""
    kernels = tf.lite.experimental.OpResolverType
    load = functools.partial(tf.lite.Interpreter, str(model), num_threads=1)
    if not optimised:
        with contextlib.suppress(ValueError):
            reference = load(experimental_op_resolver_type=kernels.BUILTIN_REF)
            if not sums_int8(reference):
                return reference
    return load(experimental_op_resolver_type=kernels.BUILTIN_WITHOUT_DEFAULT_DELEGATES)


def numbers(tensor: Any) -> Any:
    kind = np.dtype(tensor["dtype"])
    return kind if kind.kind in "biuf" else None


def lengths(tensor: Any) -> list[int | str]:
    """An open length keeps the size that it was saved with, unless that is the converter's 1."""
    pairs = zip(tensor["shape"].tolist(), tensor["shape_signature"].tolist())
    return ["" if signature < 0 and saved == 1 else saved for saved, signature in pairs]


class Model:
    def __init__(self, path: Path) -> None:
        self.path = path
        interpreter = interpret(path)
        self.inputs = {t["name"]: (numbers(t), lengths(t)) for t in interpreter.get_input_details()}
        self.is_coarse = any(
            len(tensor["quantization_parameters"]["scales"])
            for tensor in interpreter.get_tensor_details()
        )

    def run(self, inputs: dict[str, Any], *, optimised: bool = False) -> dict[str, Any]:
        """A new interpreter has none of the state that a recurrent model leaves behind."""
        interpreter = interpret(self.path, optimised=optimised)
        places = {tensor["name"]: tensor["index"] for tensor in interpreter.get_input_details()}
        for name, array in inputs.items():
            interpreter.resize_tensor_input(places[name], array.shape, strict=True)
        interpreter.allocate_tensors()
        for name, array in inputs.items():
            interpreter.set_tensor(places[name], array)
        interpreter.invoke()
        outputs = filter(numbers, interpreter.get_output_details())
        return {tensor["name"]: interpreter.get_tensor(tensor["index"]) for tensor in outputs}

"""Brings both kinds of TensorFlow model to one form: a frozen graph with inputs of fixed shapes."""

from pathlib import Path
from typing import Any, NamedTuple

import tensorflow as tf  # type: ignore[import-untyped]
from google.protobuf.message import DecodeError  # type: ignore[import-untyped]
from tensorflow.python.framework import convert_to_constants  # type: ignore[import-untyped]

Shapes = dict[str, list[int]]


class Mistake(Exception):
    """Something that the user can mend, in words that say how."""


class Graph(NamedTuple):
    definition: Any
    inputs: dict[str, Any]  # of tf.TensorSpec, in the converted model's order
    outputs: list[str]


def check_names(wanted: list[str], known: list[str], what: str, offered: list[str]) -> None:
    for name in wanted:
        if name not in known:
            raise Mistake(f"it has no {what} '{name}'; try {', '.join(offered[:20])}")


def node_name(tensor: str) -> str:
    return tensor.lstrip("^").partition(":")[0]


def read_frozen_graph(path: Path, shapes: Shapes, outputs: list[str]) -> Graph:
    try:
        definition = tf.compat.v1.GraphDef.FromString(path.read_bytes())
    except DecodeError:
        definition = tf.compat.v1.GraphDef()
    if not definition.node:
        raise Mistake("the file is no binary GraphDef; for a SavedModel, write 'saved-model: DIR'")

    for node in definition.node:
        # With this mark, the converter never ends if it is given a default range.
        node.attr.pop("_output_quantized", None)
    names = [node.name for node in definition.node]
    used = {node_name(tensor) for node in definition.node for tensor in node.input}
    placeholders = [node.name for node in definition.node if node.op == "Placeholder"]
    check_names([node_name(name) for name in shapes], names, "input", placeholders)
    ends = [name for name in names if name not in used]
    check_names([node_name(name) for name in outputs], names, "output", ends)

    # TensorFlow cannot import TF Lite's custom operators, which come after the inputs.
    start = tf.compat.v1.graph_util.extract_sub_graph(definition, list(map(node_name, shapes)))
    with tf.Graph().as_default() as graph:
        tf.graph_util.import_graph_def(start, name="")
    inputs = {}
    for name, shape in shapes.items():
        tensor = graph.get_tensor_by_name(name if ":" in name else f"{name}:0")
        inputs[name.removesuffix(":0")] = fix_shape(name, tensor, shape)
    return Graph(definition, inputs, [name.removesuffix(":0") for name in outputs])


def fix_shape(name: str, tensor: Any, given: list[int] | None) -> Any:
    """Without a given shape, a batch of any size becomes a batch of one."""
    shape = given
    if shape is None and tensor.shape.rank is not None:
        shape = tensor.shape.as_list()
        shape[:1] = [length or 1 for length in shape[:1]]
    if shape is None or None in shape:
        raise Mistake(f"the input '{name}' has the shape {tensor.shape}; fix it under 'inputs'")
    if not tensor.shape.is_compatible_with(shape):
        raise Mistake(f"the input '{name}' has the shape {tensor.shape}, and cannot be {shape}")
    return tf.TensorSpec(shape, tensor.dtype, node_name(name))


def read_saved_model(path: Path, signature: str, shapes: Shapes, outputs: list[str]) -> Graph:
    model = tf.saved_model.load(str(path))
    signatures = sorted(model.signatures)
    check_names([signature], signatures, "signature", signatures or ["saving it with one"])
    function = model.signatures[signature]
    specs = dict(sorted(function.structured_input_signature[1].items()))
    results = sorted(function.structured_outputs)
    check_names(list(shapes), list(specs), "input", list(specs))
    check_names(outputs, results, "output", results)
    inputs = {name: fix_shape(name, spec, shapes.get(name)) for name, spec in specs.items()}
    outputs = outputs or results

    def call(*tensors: Any) -> list[Any]:
        answers = function(**dict(zip(inputs, tensors)))
        return [answers[name] for name in outputs]

    traced = tf.function(call, autograph=False).get_concrete_function(*inputs.values())
    frozen = convert_to_constants.convert_variables_to_constants_v2(
        traced, lower_control_flow=False
    )
    # The converted model's tensors are named after nodes, so those get the signature's names.
    with tf.Graph().as_default() as graph:
        feeds = {
            tensor.name: tf.compat.v1.placeholder(spec.dtype, spec.shape, spec.name)
            for tensor, spec in zip(frozen.inputs, inputs.values())
        }
        ends = tf.graph_util.import_graph_def(
            frozen.graph.as_graph_def(), feeds, [tensor.name for tensor in frozen.outputs]
        )
        outputs = [tf.identity(end, name).op.name for end, name in zip(ends, outputs)]
    return Graph(graph.as_graph_def(), inputs, outputs)

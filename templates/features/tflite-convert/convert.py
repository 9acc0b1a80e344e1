"""Converts the models of the JSON file JOBS, and records what they compute, each in FOLDER/NAME.

usage: convert.py JOBS FOLDER
"""

import json
import math
import multiprocessing
import os
import re
import sys
from pathlib import Path
from typing import Any

import numpy as np  # type: ignore[import-not-found]
import tensorflow as tf  # type: ignore[import-untyped]
from graphs import Graph, Mistake, check_names, read_frozen_graph, read_saved_model
from tensorflow.lite.python import schema_py_generated as schema  # type: ignore[import-untyped]
from tflite_model import interpret

Job = dict[str, Any]

# TensorFlow's own messages, which its exceptions repeat. They are shown only if it crashes.
NOISE = Path("tensorflow.log")


def read_graph(job: Job) -> Graph:
    shapes = {name: list(map(int, shape)) for name, shape in job.get("inputs", {}).items()}
    outputs = job.get("outputs", [])
    if "frozen-graph" in job:
        return read_frozen_graph(Path(job["frozen-graph"]), shapes, outputs)
    signature = job.get("signature", "serving_default")
    return read_saved_model(Path(job["saved-model"]), signature, shapes, outputs)


def read_array(path: str, name: str, subject: str) -> Any:
    """Of a .npz file, the array NAME or else the only one."""
    try:
        saved = np.load(path)
        if isinstance(saved, np.ndarray):
            return saved
        return saved[saved.files[0] if len(saved.files) == 1 else name]
    except ValueError as error:
        raise Mistake(f"{subject} is no .npy file of numbers; write it with numpy.save") from error
    except KeyError as error:
        raise Mistake(f"{subject} has several arrays, and none of that name") from error


def read_samples(path: str, name: str, subject: str, spec: Any) -> Any:
    """The file's values, as a row of tensors like SPEC."""
    values = read_array(path, name, subject)
    shape = spec.shape.as_list()
    wanted = [length for length in shape if length != 1]
    found = [length for length in values.shape if length != 1]
    if not values.size or wanted not in (found, found[1:]):
        raise Mistake(f"{subject} has the shape {list(values.shape)}, but the input is {shape}")
    if values.dtype.kind not in "biuf" or not np.isfinite(values).all():
        raise Mistake(f"{subject} has values that are no finite numbers")
    return values.astype(spec.dtype.as_numpy_dtype, order="C").reshape([-1, *shape])


def read_for_each_input(job: Job, key: str, graph: Graph) -> list[Any]:
    """The job has a list in the order of the inputs, or a mapping of their names."""
    names, paths = list(graph.inputs), job[key]
    if len(paths) != len(names):
        raise Mistake(f"'{key}' needs one file for each input: {', '.join(names)}")
    if isinstance(paths, list):
        paths = dict(zip(names, paths))
    check_names(list(paths), names, "input", names)
    return [
        read_samples(paths[name], name, f"the {key} for '{name}'", spec)
        for name, spec in graph.inputs.items()
    ]


def give_ranges(converter: Any, job: Job, graph: Graph) -> None:
    """The converter takes a range as the integer that stands for 0, and the steps in 1."""
    names, lowest = list(graph.inputs), np.iinfo(job["quantise"]).min
    ranges = {name.removesuffix(":0"): map(float, ends) for name, ends in job["ranges"].items()}
    check_names(list(ranges), names, "input", names)
    if len(ranges) != len(names):
        raise Mistake(f"'ranges' needs one for each input: {', '.join(names)}")
    converter.inference_type = tf.as_dtype(job["quantise"])
    converter.quantized_input_stats = {
        name: (lowest - low * 255 / (high - low), 255 / (high - low))
        for name, (low, high) in ranges.items()
    }
    if "default-range" in job:
        converter.default_ranges_stats = tuple(map(float, job["default-range"]))


def calibrate(converter: Any, job: Job, graph: Graph) -> None:
    samples = read_for_each_input(job, "calibration", graph)
    if len({len(row) for row in samples}) > 1:
        raise Mistake("the calibration needs as many samples for one input as for another")
    converter.optimizations = [tf.lite.Optimize.DEFAULT]
    converter.representative_dataset = lambda: map(list, zip(*samples))
    converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS_INT8]
    converter.inference_input_type = tf.as_dtype(job["quantise"])
    # Eight bits could not hold a detector's classes and count.
    if all(node.op != "TFLite_Detection_PostProcess" for node in graph.definition.node):
        converter.inference_output_type = converter.inference_input_type


def convert(job: Job, graph: Graph) -> bytes:
    frozen = Path("frozen.pb")
    frozen.write_bytes(graph.definition.SerializeToString(deterministic=True))
    shapes = {name: spec.shape.as_list() for name, spec in graph.inputs.items()}
    converter = tf.compat.v1.lite.TFLiteConverter.from_frozen_graph(
        str(frozen), list(shapes), graph.outputs, shapes
    )
    converter.allow_custom_ops = True
    # A scale for each channel takes a FULLY_CONNECTED that TF Lite 2.14 and Arm NN 23.08 lack.
    converter._experimental_disable_per_channel_quantization_for_dense_layers = True
    if "quantise" in job:
        (calibrate if "calibration" in job else give_ranges)(converter, job, graph)
    return bytes(converter.convert())


def check_custom_operators(job: Job, model: Path) -> list[str]:
    """The job's `runtimes` has each one's list of operators."""
    root = schema.Model.GetRootAs(model.read_bytes())
    codes = (root.OperatorCodes(i).CustomCode() for i in range(root.OperatorCodesLength()))
    custom = sorted({code.decode() for code in codes if code})
    for runtime, listed in job["runtimes"].items():
        if lacking := [name for name in custom if name not in re.split(r"[\s=]", listed)]:
            raise Mistake(f"{runtime} has no operator for {', '.join(lacking)}; change the model")
    return custom


def check_quantised(model: Path, custom: list[str]) -> None:
    """The converter says nothing where it leaves floats for want of a range."""
    for operator in interpret(model)._get_ops_details():
        name = operator["op_name"]
        if name not in ("DEQUANTIZE", *custom) and np.float32 in operator["result_types"]:
            raise Mistake(f"its {name} has no range, and would stay in floats; add 'default-range'")


def seeded_input(random: Any, tensor: Any) -> Any:
    """Any 8-bit value, floats from 0 to 1, or else 0 and 1, which are safe as indices."""
    kind = np.dtype(tensor["dtype"])
    octets = np.frombuffer(random.bytes(math.prod(tensor["shape"])), np.uint8)
    if kind.kind == "f":
        return octets / 256
    return octets if tensor["quantization"][0] else octets % 2


def given_input(samples: Any, tensor: Any) -> Any:
    scale, zero = tensor["quantization"]
    if not scale:
        return samples[0]
    limits = np.iinfo(tensor["dtype"])
    return np.clip(np.rint(samples[0] / scale) + zero, limits.min, limits.max)


def record(job: Job, graph: Graph, model: Path) -> None:
    """The numbers in the names have one width, so that a shell lists the files in order."""
    interpreter = interpret(model)
    interpreter.allocate_tensors()
    given = read_for_each_input(job, "sample", graph) if "sample" in job else []
    random = np.random.RandomState(0)
    for index, tensor in enumerate(interpreter.get_input_details()):
        values = given_input(given[index], tensor) if given else seeded_input(random, tensor)
        values = values.astype(tensor["dtype"]).reshape(tensor["shape"])
        interpreter.set_tensor(tensor["index"], values)
        np.save(model.with_name(f"reference-input-{index + 1:03}.npy"), values)

    interpreter.invoke()
    for index, tensor in enumerate(interpreter.get_output_details()):
        values = interpreter.get_tensor(tensor["index"])
        if np.isnan(values).any():
            raise Mistake(f"its output '{tensor['name']}' holds a NaN; give it a fitting 'sample'")
        np.save(model.with_name(f"reference-output-{index + 1:03}.npy"), values)


def explain(error: Exception) -> str:
    lacking = re.findall(r"unresolved custom op: (\w+)", str(error))
    if lacking:
        return f"TF Lite has no operator for {', '.join(sorted(set(lacking)))}; change the model"
    return str(error).strip() or repr(error)


def run_job(job: Job, folder: Path) -> None:
    folder.mkdir(parents=True)
    model = folder / "model.tflite"
    with NOISE.open("w") as noise:
        os.dup2(noise.fileno(), sys.stderr.fileno())
    try:
        graph = read_graph(job)
        model.write_bytes(convert(job, graph))
        custom = check_custom_operators(job, model)
        if "ranges" in job:
            check_quantised(model, custom)
        record(job, graph, model)
    except Exception as error:  # noqa: BLE001 (TensorFlow's errors have no common class.)
        print(f"error: cannot convert the model {folder.name}: {explain(error)}")
        sys.exit(1)
    listed = ", ".join(custom) or "none"
    print(f"{folder.name}: {model.stat().st_size} bytes; custom operators: {listed}")


def main() -> None:
    """TensorFlow numbers names as it goes, so no model shares a process with another."""
    for name, job in json.loads(Path(sys.argv[1]).read_bytes()).items():
        folder = Path(sys.argv[2], name)
        process = multiprocessing.get_context("fork").Process(target=run_job, args=(job, folder))
        process.start()
        process.join()
        status = process.exitcode or 0
        if status < 0:
            print(NOISE.read_text(errors="replace"))
            sys.exit(f"error: cannot convert the model {name}: TensorFlow died of signal {-status}")
        if status:
            sys.exit(status)


main()

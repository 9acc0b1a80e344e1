"""Runs ONNX's node tests and our own networks on a board's ONNX Runtime, and on the official one.

It fails if the board computes a test wrongly or crashes, or refuses one that the official runtime
passes. Tests that the official runtime gets wrong must give the same values on the board.
"""

import argparse
import struct
import subprocess
import sys
from collections import Counter
from pathlib import Path

import fast_kernels
import numpy as np
import onnx
from cases import DATA
from onnx import TensorProto, helper, numpy_helper
from onnxruntime import set_default_logger_severity
from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidGraph

VERDICTS = ("right", "refused", "wrong as the official one is", "wrong", "crashed")
# Before opset 22, ONNX's shape for a pool with ceil_mode can be one too long.
MISDECLARED = "XNNPACK's kernel was made for another shape"
NOTHING, SEQUENCE = -1, -2
FOUR_BITS = (TensorProto.INT4, TensorProto.UINT4)
PROTOS = {"tensor_type": TensorProto, "sequence_type": onnx.SequenceProto}


def numbers(*values):
    return struct.pack(f"<{len(values)}q", *values)


def tensor_bytes(tensor):
    if tensor.data_type == TensorProto.STRING:
        return b"".join(text + b"\0" for text in tensor.string_data)
    if tensor.raw_data:
        return tensor.raw_data
    if tensor.data_type in FOUR_BITS:
        return np.array(tensor.int32_data).astype(np.uint8).tobytes()
    return numpy_helper.to_array(tensor).tobytes()


def encode(value):
    """In the form that node-driver/main.cpp describes."""
    if isinstance(value, onnx.OptionalProto):
        held = [part for field, part in value.ListFields() if field.name.endswith("_value")]
        return encode(held[0]) if held else numbers(NOTHING)
    if isinstance(value, onnx.SequenceProto):
        items = value.tensor_values
        return numbers(SEQUENCE, len(items)) + b"".join(map(encode, items))
    content = tensor_bytes(value)
    return numbers(value.data_type, len(value.dims), *value.dims, len(content)) + content


def read_values(folder, kind, declarations):
    content = b""
    for number, declaration in enumerate(declarations):
        saved = (folder / "test_data_set_0" / f"{kind}_{number}.pb").read_bytes()
        value = PROTOS.get(declaration.type.WhichOneof("value"), onnx.OptionalProto).FromString(
            saved
        )
        if declaration.type.tensor_type.elem_type == TensorProto.BFLOAT16:
            value.data_type = TensorProto.BFLOAT16  # Some are saved as uint16.
        content += encode(value)
    return content


def decode(content):
    """Yields what must be equal, and the values, of each tensor or sequence."""
    while content:
        (kind,), content = struct.unpack("<q", content[:8]), content[8:]
        if kind == NOTHING:
            yield (kind,), b""
            continue
        (count,), content = struct.unpack("<q", content[:8]), content[8:]
        if kind == SEQUENCE:
            yield (kind, count), b""
            continue
        *shape, size = struct.unpack_from(f"<{count + 1}q", content)
        content = content[8 * count + 8 :]
        yield (kind, *shape), content[:size]
        content = content[size:]


def agree(actual, expected):
    """As ONNX's own runner judges, but that a sum which cancels keeps the error of its terms."""
    actual, expected = list(decode(actual)), list(decode(expected))
    if [form for form, _ in actual] != [form for form, _ in expected]:
        return False
    for ((kind, *_), given), (_, wanted) in zip(actual, expected):
        if kind in (TensorProto.FLOAT, TensorProto.FLOAT16, TensorProto.DOUBLE):
            held = helper.tensor_dtype_to_np_dtype(kind)
            given, wanted = np.frombuffer(given, held), np.frombuffer(wanted, held)
            scale = float(np.abs(wanted[np.isfinite(wanted)]).max(initial=0))
            if not np.allclose(given, wanted, rtol=1e-3, atol=1e-7 + 2e-6 * scale, equal_nan=True):
                return False
        elif given != wanted:
            return False
    return True


def node_tests():
    """Yields the name, the model, the inputs and the expected outputs of each."""
    for folder in sorted((DATA / "node").iterdir()):
        model = onnx.load(folder / "model.onnx")
        inputs = read_values(folder, "input", model.graph.input)
        yield folder.name, model, inputs, read_values(folder, "output", model.graph.output)


def networks():
    set_default_logger_severity(4)
    for seed in range(1500):
        try:
            model, *sides = fast_kernels.network(seed)
        except (Fail, InvalidGraph):
            continue  # Its opset lacks an attribute, or ONNX and ONNX Runtime disagree on a shape.
        yield (
            str(seed),
            model,
            *(b"".join(encode(numpy_helper.from_array(a)) for a in s) for s in sides),
        )


def write_cases(suite):
    """Returns each case's expected outputs, by its folder."""
    expected = {}
    for name, model, inputs, outputs in suite():
        case = Path(suite.__name__, name)
        case.mkdir(parents=True, exist_ok=True)
        (case / "model.onnx").write_bytes(model.SerializeToString())
        (case / "inputs").write_bytes(inputs)
        expected[case] = outputs
    return expected


def drive(command, cases):
    """Yields each case's outputs, or else the driver's line. It starts anew after a crash."""
    while cases:
        done = subprocess.run([*command, *cases], capture_output=True, check=False)
        lines = done.stdout.decode(errors="replace").splitlines()
        if 0 < done.returncode < 128:
            sys.exit(f"the driver did not run: {done.stderr.decode()}")
        if done.returncode:
            lines = [*lines[: len(cases) - 1], f"crashed with status {done.returncode}"]
        for case, line in zip(cases, lines):
            yield (case / "outputs").read_bytes() if line == "ran" else line
        cases = cases[len(lines) :]


def judge(result, expected, official):
    if isinstance(result, str):
        return result.split()[0]
    if agree(result, expected):
        return "right"
    return VERDICTS[2] if isinstance(official, bytes) and agree(result, official) else "wrong"


def run_suite(suite, options, log):
    """Prints its rows, and yields its faults."""
    expected = write_cases(suite)
    cases = list(expected)
    official = list(drive([options.official, "CPU"], cases))
    for provider in "official", "CPU", "XNNPACK":
        counts = Counter()
        results = official if provider == "official" else drive([*options.driver, provider], cases)
        for case, result, theirs in zip(cases, results, official, strict=True):
            verdict = judge(result, expected[case], theirs)
            counts[verdict] += 1
            entry = f"{provider} {case} {result if isinstance(result, str) else verdict}"
            print(entry, file=log)
            must_pass = judge(theirs, expected[case], None) == "right" and MISDECLARED not in entry
            if verdict in ("wrong", "crashed") or (must_pass and verdict != "right"):
                yield entry
        print(
            f"| {suite.__name__} | {provider} |", *(f"{counts[v]} |" for v in VERDICTS), flush=True
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("official", help="node-driver, linked with the official library")
    parser.add_argument("driver", nargs="+", help="the command that starts the board's here")
    options = parser.parse_args()
    print("| Suite | Runtime |", " | ".join(VERDICTS), "|")
    with open("verdicts.txt", "w") as log:
        faults = [*run_suite(node_tests, options, log), *run_suite(networks, options, log)]
    sys.exit("\n".join(faults) or 0)


main()

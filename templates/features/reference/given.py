"""The inputs that a case gives in files. They go to the model's as in runner/model_check.h."""

import math
from pathlib import Path
from typing import Any

import numpy as np  # type: ignore[import-not-found]

Job = dict[str, Any]
Arrays = dict[str, Any]
# Each input's NumPy type, and its lengths. A length that is open is a name, which may be empty.
Ports = dict[str, tuple[Any, list[int | str]]]


class Mistake(Exception):
    """Says what is wrong with the case, and what to do."""


def read_arrays(path: str) -> Arrays:
    """Only those of a .npz file have names. Bare values stay bytes."""
    content = Path(path).read_bytes()
    if content.startswith(b"PK\3\4"):
        return dict(np.load(path))
    return {"": np.load(path) if content.startswith(b"\x93NUMPY") else content}


def convert(values: Any, kind: Any, origin: str) -> Any:
    if np.dtype(kind).kind != "f" and (values.astype(kind) != values).any():
        raise Mistake(f"{origin} has values that are no {np.dtype(kind)}")
    return values.astype(kind)


def fit(name: str, array: Any, kind: Any, lengths: list[int | str]) -> Any:
    """An array of another rank will do where at most one length is open."""
    try:
        values = np.frombuffer(array, kind) if isinstance(array, bytes) else array
        shape = [-1 if isinstance(length, str) else length for length in lengths]
        if values.size == abs(math.prod(shape)):
            shape = list(map(abs, shape))
        if values.ndim != len(shape) or -1 not in shape:
            values = values.reshape(shape)
    except ValueError as error:
        raise Mistake(f"the file for '{name}' does not suit its shape {lengths}") from error
    return convert(values, kind, f"the file for '{name}'")


def named_lengths(port: str, lengths: list[int | str], job: Job) -> list[int | str]:
    """The lengths of an input, with those that the case's `shapes` settle."""
    shapes = {name: list(map(int, shape)) for name, shape in job.get("shapes", {}).items()}
    return [*shapes.get(port, [shapes[n][0] if n in shapes else n for n in lengths])]


def read_given(ports: Ports, job: Job) -> Arrays:
    files = job.get("inputs", [])
    given: Arrays = {}
    for key, path in files.items() if isinstance(files, dict) else ((None, f) for f in files):
        arrays = read_arrays(path)
        if key is not None:
            arrays = {key: arrays.get(key, next(iter(arrays.values())))}
        for name, array in arrays.items():
            port = name if name in ports else list(ports)[len(given)]
            if port in job.get("values", {}):
                raise Mistake(f"'{port}' has both a file and 'values'; remove one")
            kind, lengths = ports[port]
            given[port] = fit(port, array, kind, named_lengths(port, lengths, job))
    return given

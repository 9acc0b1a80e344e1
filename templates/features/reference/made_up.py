"""Makes up a model's inputs, the same on every machine, from their types and names."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

import numpy as np  # type: ignore[import-not-found]
from given import Arrays, Job, Mistake, Ports, convert

MOST_VALUES = 1 << 26


class Guess(NamedTuple):
    length: int  # of an open axis
    vocabulary: int  # how many tokens there are at least
    printed: bool  # pictures are lines of dark marks, for a detector that sees nothing in noise


# The lengths suit a short text or a small picture, a usual picture, and a sound.
GUESSES = [Guess(*each) for each in product((64, 224, 4096), (20000, 32, 2), (False, True))]


def check_names(ports: Ports, job: Job) -> None:
    named = {n for _, lengths in ports.values() for n in lengths if isinstance(n, str) and n}
    for key, known in ("values", set(ports)), ("shapes", set(ports) | named):
        for name in job.get(key, {}).keys() - known:
            raise Mistake(f"'{key}' names '{name}', and the model has {', '.join(sorted(known))}")
    for name, shape in job.get("shapes", {}).items():
        rank = len(ports[name][1]) if name in ports else 1
        if len(shape) != rank:
            raise Mistake(f"'shapes' gives '{name}' {len(shape)} lengths, and it takes {rank}")


def known_lengths(ports: Ports, shapes: dict[str, list[int]]) -> dict[str, int]:
    """Inputs that share the name of a length must agree on it."""
    known = {name: shape[0] for name, shape in shapes.items() if name not in ports}
    for name in sorted(shapes.keys() & ports.keys()):
        known |= {n: size for n, size in zip(ports[name][1], shapes[name]) if isinstance(n, str)}
    known.pop("", None)
    return known


def choose_length(name: str, axis: int, rank: int, length: int) -> int:
    if "batch" in name.lower() or (axis == 0 and (rank > 1 or not name)):
        return 1
    return 3 if "channel" in name.lower() else length


def print_on(noise: Any) -> Any:
    """The two longest axes are taken for the rows and the columns."""
    axes = sorted(sorted(range(noise.ndim), key=noise.shape.__getitem__)[-2:])
    places = np.indices(noise.shape, sparse=True)
    coarse = tuple(place // 2 if axis in axes else place * 0 for axis, place in enumerate(places))
    is_ink = (places[axes[0]] // 12 % 2 == 1) & (noise[coarse] < 96)
    return np.where(is_ink, 0, 255).astype(np.uint8)


def make_values(
    name: str, kind: Any, shape: list[int], longest: int, guess: Guess, seed: int
) -> Any:
    random = np.frombuffer(np.random.RandomState(seed).bytes(2 * math.prod(shape)), "<u2")
    numbers = random.reshape(shape)
    octets = numbers.astype(np.uint8)
    if guess.printed and len(shape) > 2:
        octets = print_on(octets)
    words = set(re.findall("[a-z]+", name.lower()))
    if "mask" in words:
        return np.ones(shape)
    if kind.kind == "f":
        return octets / 256
    if kind.itemsize == 1:
        return octets % 2 if kind.kind == "b" else octets
    if words & {"len", "lens", "length", "lengths"}:
        return np.full(shape, longest)
    if words & {"position", "positions"}:
        return np.arange(numbers.size).reshape(shape) % longest
    if words & {"type", "segment"}:
        return numbers % 2
    return numbers % min(guess.vocabulary, 20000 if words & {"ids", "tokens"} else 32)


def choose_shapes(ports: Ports, given: Arrays, job: Job, length: int) -> dict[str, list[int]]:
    shapes = {name: list(map(int, shape)) for name, shape in job.get("shapes", {}).items()}
    shapes |= {name: list(array.shape) for name, array in given.items()}
    known = known_lengths(ports, shapes)
    return {
        name: shapes.get(name)
        or [
            known.get(n, choose_length(n, axis, len(lengths), length)) if isinstance(n, str) else n
            for axis, n in enumerate(lengths)
        ]
        for name, (_, lengths) in ports.items()
    }


def make_inputs(ports: Ports, given: Arrays, job: Job, guess: Guess) -> Arrays:
    shapes = choose_shapes(ports, given, job, guess.length)
    longest = max((size for shape in shapes.values() for size in shape), default=0) or 1
    inputs = {}
    for seed, (name, (kind, _)) in enumerate(ports.items()):
        shape = shapes[name]
        if name in given:
            inputs[name] = given[name]
        elif math.prod(shape) > MOST_VALUES:
            raise Mistake(
                f"'{name}' would be {shape}, which is over 64 Mi values; name its 'shapes'"
            )
        elif values := job.get("values", {}).get(name):
            if len(values) not in (1, math.prod(shape)):
                raise Mistake(f"'values' has {len(values)} numbers for '{name}', which is {shape}")
            inputs[name] = np.resize(convert(np.array(values, float), kind, f"'{name}'"), shape)
        else:
            values = make_values(name, np.dtype(kind), shape, longest, guess, seed)
            inputs[name] = np.asarray(values).astype(kind)
    return inputs


def attempts(ports: Ports, given: Arrays, job: Job) -> Iterator[Arrays]:
    """Yields sets of inputs, the likeliest first."""
    check_names(ports, job)
    for name, (kind, _) in ports.items():
        if kind is None:
            raise Mistake(f"its input '{name}' is no tensor of a type that NumPy has for numbers")
    yield make_inputs(ports, given, job, GUESSES[0])
    for guess in GUESSES[1:]:
        with suppress(Mistake):
            yield make_inputs(ports, given, job, guess)

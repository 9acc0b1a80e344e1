"""Writes what the smoke test of a model needs into OUT/share/models/NAME.

usage: record.py prepare|record FORMAT JOB OUT

`prepare` finds inputs with which the model can be checked, and `record` saves its outputs for them.
JOB is the case as JSON, and the module FORMAT_model runs the model.
"""

import importlib
import json
import shutil
import sys
import zipfile
from pathlib import Path
from typing import Any

import numpy as np  # type: ignore[import-not-found]
from given import Arrays, Job, Mistake, read_given
from made_up import attempts

ADVICE = "give the case 'shapes', 'values' or real 'inputs' that suit the model"
# The error that is allowed, as a part of the outputs' deviation. A constant output has at least 1.
NOISE_OF_FLOATS, LEAST_COARSE_NOISE, MOST_NOISE = 0.003, 0.1, 0.5
FAINT = 1e-4


def save(path: Path, arrays: Arrays) -> None:
    """numpy.savez would take some names for its own arguments."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.lib.format.write_array(member, np.asarray(array, order="C"))


def describe(arrays: Arrays) -> str:
    return ", ".join(f"'{name}' {a.dtype}{list(a.shape)}" for name, a in arrays.items())


def varies(array: Any, by: float) -> bool:
    """A lone value must differ from 0, which is what a dead runtime gives."""
    values = array.astype(float).ravel() if array.size > 1 else np.append(array, 0.0)
    return bool(values.max() - values.min() > by)


def choose_inputs(model: Any, job: Job) -> tuple[Arrays, Arrays]:
    """The first inputs whose outputs vary by more than rounding does, with those outputs; or else
    the first that run. If none do, the first failure says the most."""
    failure, fallback, tried = "", None, set()
    for inputs in attempts(model.inputs, read_given(model.inputs, job), job):
        digest = hash((describe(inputs), *(array.tobytes() for array in inputs.values())))
        if digest in tried:
            continue
        tried.add(digest)
        try:
            outputs = model.run(inputs)
        except Exception as error:  # noqa: BLE001 (A runtime's errors have no common class.)
            failure = failure or f"it fails with {describe(inputs)}; {ADVICE}\n  {error}"
            continue
        if any(varies(array, FAINT) for array in outputs.values()):
            return inputs, outputs
        fallback = fallback or (inputs, outputs)
    if not fallback:
        raise Mistake(failure)
    return fallback


def check_outputs(outputs: Arrays) -> None:
    if not outputs:
        raise Mistake("none of its outputs is a tensor of numbers; export it with one")
    for name, array in outputs.items():
        if np.isnan(array).any():
            raise Mistake(f"its output '{name}' holds a NaN; {ADVICE}")
    if not any(varies(array, 0) for array in outputs.values()):
        raise Mistake(f"its outputs are constant, so a dead runtime would pass; {ADVICE}")


def prepare(model: Any, job: Job, out: Path, folder: Path) -> None:
    inputs, outputs = choose_inputs(model, job)
    for name, again in model.run(inputs).items():
        if not np.array_equal(again, outputs[name], equal_nan=True):
            raise Mistake(
                f"it is random: '{name}' differs from one run to the next; turn the noise off with "
                "'values' if an input sets it, or else export the model without it"
            )
    check_outputs(outputs)
    (out / folder).mkdir(parents=True)
    save(out / folder / "reference-inputs.npz", inputs)
    print(f"{job['name']}: {describe(inputs)} -> {describe(outputs)}")


def allowed_noise(model: Any, inputs: Arrays, outputs: Arrays) -> float:
    """Rounding to few bits between layers turns a difference in the last bit into a whole step.
    How far that spreads depends on the model, and shows when other kernels compute it."""
    if not model.is_coarse:
        return NOISE_OF_FLOATS
    found = 0.0
    for name, other in model.run(inputs, optimised=True).items():
        finite = np.isfinite(outputs[name])
        if other.shape == finite.shape and finite.sum() > 1 and varies(outputs[name][finite], 0):
            right = outputs[name][finite].astype(float)
            found = max(found, np.sqrt(np.mean((other[finite] - right) ** 2)) / right.std())
    return round(min(max(2 * found, LEAST_COARSE_NOISE), MOST_NOISE), 2)


def record(model: Any, _: Job, out: Path, folder: Path) -> None:
    inputs = dict(np.load(out / folder / "reference-inputs.npz"))
    outputs = model.run(inputs)
    check_outputs(outputs)
    save(out / folder / "reference-outputs.npz", outputs)
    options = [f"--input {folder}/reference-inputs.npz"] if inputs else []
    options += [f"--expect {folder}/reference-outputs.npz"]
    options += [f"--noise {allowed_noise(model, inputs, outputs)}"]
    (out / folder / "reference-options").write_text(" ".join(options) + "\n")


def load(ending: str, job: Job) -> Any:
    """A model finds the files of its weights beside itself."""
    path = Path("model", f"model.{ending}")
    for name, source in {**job.get("data", {}), path.name: job["model"]}.items():
        (path.parent / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, path.parent / name)
    runtime = importlib.import_module(f"{ending}_model")
    try:
        return runtime.Model(path)
    except Exception as error:
        raise Mistake(f"{runtime.NAME} cannot load it: {error}") from error


def main() -> None:
    task, ending, job_file, out = sys.argv[1:]
    job = json.loads(Path(job_file).read_bytes())
    try:
        work = {"prepare": prepare, "record": record}[task]
        work(load(ending, job), job, Path(out), Path("share/models", job["name"]))
    except Mistake as mistake:
        sys.exit(f"error: cannot check the model {job['name']}: {mistake}")


main()

"""Prints the table of bench/native.sh, in the folder that it has filled.

usage: native.py ENVGEN IMAGE, where IMAGE has onnxruntime_perf_test

Each round takes one median of each column. The table has the median of the rounds, and half of their
interquartile range as the noise. It exits 1 if a library of ours is 5% slower than the official one,
or if `envgen test` and onnxruntime_perf_test differ by 10%.
"""

import json
import re
import shutil
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import numpy  # type: ignore[import-not-found]
import onnx  # type: ignore[import-not-found]

ROUNDS = 12
MODELS = ["resnet18", "minilm"]
LIBRARIES = ["official", "full", "trimmed"]
TEST = "trimmed, by envgen test"
# A column, the least and most that it may be as a multiple of another, and that other.
LIMITS = [
    ("full", 0, 1.05, "official"),
    ("trimmed", 0, 1.05, "official"),
    (TEST, 0.9, 1.1, "trimmed"),
]

Times = dict[tuple[str, int], float]


def lay_out(model: str) -> None:
    """Puts the inputs of the smoke case where onnxruntime_perf_test looks for them."""
    folder = Path("cases", model, "test_data_set_0")
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(f"models/{model}.onnx", folder.parent / "model.onnx")
    shutil.copy(f"trimmed/share/models/{model}/model.ort", folder.parent)
    inputs = numpy.load(f"trimmed/share/models/{model}/reference-inputs.npz").values()
    ports = onnx.load(folder.parent / "model.onnx").graph.input
    for n, (port, values) in enumerate(zip(ports, inputs, strict=True)):
        onnx.save_tensor(onnx.numpy_helper.from_array(values, port.name), folder / f"input_{n}.pb")


def by_perf_test(image: str, library: str, model: str, threads: int) -> float:
    engine = ["docker", "run", "--rm", "--label=org.envgen=1", f"--volume={Path.cwd()}:/bench:ro"]
    engine += [f"--env=LD_LIBRARY_PATH=/bench/libraries/{library}", image]
    file = f"/bench/cases/{model}/model.{'ort' if library == 'trimmed' else 'onnx'}"
    program = ["onnxruntime_perf_test", "-m", "duration", "-t", "1", "-x", str(threads), file]
    said = subprocess.check_output([*engine, *program], text=True)
    return 1000 * float(re.findall(r"^P50 Latency: (\S+) s$", said, re.MULTILINE)[0])


def by_envgen(envgen: str) -> Times:
    test = [envgen, "test", "dist/trimmed.tar.gz", "--on", "local", "--summary", "summary.json"]
    subprocess.run(test, check=True, capture_output=True)
    timings = json.loads(Path("summary.json").read_text())["profiles"][0]["timings"]
    return {(re.split("[/-]", t["name"])[1], t["threads"]): t["median"] for t in timings}


def measure(envgen: str, image: str) -> dict[tuple[str, int], dict[str, list[float]]]:
    rows: dict[tuple[str, int], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for turn in range(ROUNDS):
        first = turn % len(LIBRARIES)
        for row, median in by_envgen(envgen).items():
            rows[row][TEST].append(median)
            for library in LIBRARIES[first:] + LIBRARIES[:first]:
                rows[row][library].append(by_perf_test(image, library, *row))
    return rows


def main() -> None:
    for model in MODELS:
        lay_out(model)
    columns, faults = [*LIBRARIES, TEST], []
    print(f"| Milliseconds | Threads | {' | '.join(columns)} |\n|---|---{'|---' * len(columns)}|")
    for (model, threads), row in measure(*sys.argv[1:]).items():
        quartiles = [statistics.quantiles(row[column]) for column in columns]
        cells = (f"{middle:.2f} ± {(high - low) / 2:.2f} |" for low, middle, high in quartiles)
        print(f"| {model} | {threads} |", *cells)
        for column, least, most, other in LIMITS:
            ratio = statistics.median(row[column]) / statistics.median(row[other])
            if not least <= ratio <= most:
                faults.append(f"{model}, {threads} threads: '{column}' is {ratio:.3f} of '{other}'")
    if faults:
        sys.exit("\n".join(faults))


main()

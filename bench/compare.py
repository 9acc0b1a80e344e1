"""Checks that the tuned runtime is as good as the untuned one, and exits 1 if it is not.

usage: compare.py FOLDER [exports | speed | unit-tests]...
       compare.py FOLDER profile, which shows where each build spends an inference
"""

import os
import re
import shutil
import subprocess
import sys
import tarfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

from functions import by_function

FOLDER = Path(sys.argv[1])
BUILDS = ("untuned", "tuned")
BOARD = ["-cpu", "cortex-a9", "-L", "/usr/arm-linux-gnueabi"]
QEMU = [f"{FOLDER}/tuned/work/out/qemu/qemu", *BOARD]
COUNTING_QEMU = ["qemu-arm", "-plugin", "/opt/count-instructions.so", *BOARD]
MOCK_MODEL = "armnn-23.08/delegate/python/test/test_data/mock_model.tflite"
ONNX_MODELS = ("Conv2d", "Linear", "MaxPool2d", "Sigmoid")
INFERENCES = 4
MOST_INSTRUCTIONS = 1.02
MOST_FOR_LOADING = 1.25
OWN_MODEL = Path("/inputs/bench.model")
EXECUTORS = {
    "CpuRef": ["-c", "CpuRef"],
    "CpuAcc": ["-c", "CpuAcc"],
    "the delegate": ["-c", "CpuAcc", "-T", "delegate"],
    "TF Lite": ["-c", "CpuAcc", "-T", "tflite"],
}


def unpack(build: str) -> Path:
    tree = FOLDER / "unpacked" / build
    shutil.rmtree(tree, ignore_errors=True)
    shutil.unpack_archive(FOLDER / build / "work/out/package/myarm.tar.gz", tree, filter="tar")
    return tree / "myarm"


def exported(library: Path) -> set[str]:
    """The symbols that it alone defines. Weak ones are copies that any user can make itself."""
    command = ["arm-linux-gnueabi-nm", "--dynamic", "--defined-only", str(library)]
    symbols = (
        line.split()[1:] for line in subprocess.check_output(command, text=True).splitlines()
    )
    return {name for kind, name in symbols if kind not in "WVu"}


def same_exports(untuned: Path, tuned: Path) -> bool:
    same = True
    for library in sorted(path for path in untuned.glob("lib/*.so*") if not path.is_symlink()):
        before, after = exported(library), exported(tuned / "lib" / library.name)
        print(f"{library.name}: {len(before)} symbols; differing: {sorted(before ^ after)}")
        same = same and before == after
    return same


def instructions(build: str, executor: str, model: Path, inferences: int) -> int:
    """Runs what the build installed, since that still has its symbols. Leaves a profile."""
    out = FOLDER / build / "work/out"
    libraries = ":".join(map(str, sorted(out.glob("*/lib"))))
    command = [*COUNTING_QEMU, "-E", f"LD_LIBRARY_PATH={libraries}"]
    command += [f"{out}/armnn/bin/ExecuteNetwork", *EXECUTORS[executor], "-m", str(model)]
    command += ["-I", str(inferences), "--do-not-print-output", "--number-of-threads", "1"]
    environment = {**os.environ, "PROFILE": f"/tmp/{build}-{inferences}"}
    result = subprocess.run(command, capture_output=True, text=True, check=False, env=environment)
    if result.returncode:
        sys.exit(f"{model} did not run on {executor} in {build}:\n{result.stdout}{result.stderr}")
    return int(re.findall(r"^instructions: (\d+)$", result.stderr, re.MULTILINE)[0])


def counts(build: str, executor: str, model: Path) -> tuple[int, int]:
    """Of one inference, and of loading, which takes in what only the first inferences do."""
    short, long = (instructions(build, executor, model, count) for count in (2, 2 + INFERENCES))
    inference = (long - short) // INFERENCES
    return inference, short - 2 * inference


def cases() -> list[tuple[str, str, Path]]:
    """Each is a title, an executor and a model. CpuRef would take hours for a real model."""
    with tarfile.open(FOLDER / "untuned/work/out/src-armnn/archive") as source:
        source.extract(MOCK_MODEL, FOLDER / "unpacked", filter="data")
    found = [("mock_model", executor, FOLDER / "unpacked" / MOCK_MODEL) for executor in EXECUTORS]
    for name in ONNX_MODELS:
        folder = FOLDER / f"untuned/work/out/smoke-armnn/share/armnn/smoke/onnx/test_{name}"
        found += [(name, backend, folder / "model.onnx") for backend in ("CpuRef", "CpuAcc")]
    if OWN_MODEL.exists():
        is_lite = OWN_MODEL.read_bytes()[4:8] == b"TFL3"
        copy = Path(shutil.copy(OWN_MODEL, "/tmp/model.tflite" if is_lite else "/tmp/model.onnx"))
        executors = list(EXECUTORS)[1:] if is_lite else ["CpuAcc"]
        found += [("BENCH_MODEL", executor, copy) for executor in executors]
    return found


def as_fast(_untuned: Path, _tuned: Path) -> bool:
    good = True
    print("| Model | Executor | Inference | Tuned, times that | Loading | Tuned, times that |")
    for title, executor, model in cases():
        before, after = (counts(build, executor, model) for build in BUILDS)
        cells = (f"{old:,} | {new / old:.3f} |" for old, new in zip(before, after, strict=True))
        print(f"| {title} | {executor} |", *cells)
        good &= 0 < after[0] <= before[0] * MOST_INSTRUCTIONS
        good &= 0 < after[1] <= before[1] * MOST_FOR_LOADING
    return good


def print_profiles() -> None:
    for build in (build for build in BUILDS if (FOLDER / build / "work/out/armnn").exists()):
        for title, executor, model in cases():
            counts(build, executor, model)
            short, long = (by_function(Path(f"/tmp/{build}-{n}")) for n in (2, 2 + INFERENCES))
            for (file, symbol), count in (long - short).most_common():
                print(build, title, executor, count // INFERENCES, file, symbol, sep="\t")


def verdict(case: ElementTree.Element) -> str:
    if case.find("Exception[@crash='true']") is not None:
        return "crash"
    threw = case.find(".//Exception") is not None
    return "pass" if not threw and case.find("*[@failures='0']") is not None else "fail"


def run_unit_tests(tree: Path) -> list[tuple[str, str]]:
    """Each test's name and verdict. A crash ends the program, which then starts at the next test."""
    command = [*QEMU, str(unpack_tests(tree)), "--reporters=xml", "--no-skipped-summary"]
    command += ["--source-file=*/backends/reference/*,*/backends/neon/*"]
    results: list[tuple[str, str]] = []
    while True:
        first = len(results) + 1
        report = tree / f"unit-tests-from-{first}.xml"
        with report.with_suffix(".log").open("w") as log:
            options = [f"--first={first}", f"--out={report}"]
            status = subprocess.call([*command, *options], cwd=tree, stdout=log, stderr=log)
        ran = [
            (f"{suite.get('name')}/{case.get('name')}", verdict(case))
            for suite in ElementTree.parse(report).iter("TestSuite")
            for case in suite
        ]
        results += ran
        if status in (0, 1):
            return results
        if not ran or ran[-1][1] != "crash":
            sys.exit(f"UnitTests ended with status {status} outside a test; see {report}")


def unpack_tests(tree: Path) -> Path:
    with_tests = FOLDER / "unpacked/tests/myarm"
    for library in with_tests.glob("lib/*.so*"):
        if not (tree / "lib" / library.name).exists():
            shutil.copy(library, tree / "lib")
    return Path(shutil.copy(with_tests / "bin/UnitTests", tree / "bin"))


def same_unit_test_results(untuned: Path, tuned: Path) -> bool:
    unpack("tests")
    with ThreadPoolExecutor() as pool:
        before, after = pool.map(run_unit_tests, (untuned, tuned))
    for build, results in zip(BUILDS, (before, after), strict=True):
        print(f"unit tests, {build}: {dict(Counter(result for _, result in results))}")
    print(f"differing: {sorted(set(before) ^ set(after))}")
    return before == after and any(result == "pass" for _, result in before)


def main() -> None:
    if sys.argv[2:] == ["profile"]:
        print_profiles()
        return
    checks = {
        "exports": same_exports,
        "speed": as_fast,
        "unit-tests": same_unit_test_results,
    }
    untuned, tuned = map(unpack, BUILDS)
    failed = [name for name in sys.argv[2:] or checks if not checks[name](untuned, tuned)]
    if failed:
        sys.exit(f"the builds differ in: {', '.join(failed)}")


main()

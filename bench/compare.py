"""Checks that the tuned runtime is as good as the untuned one, and exits 1 if it is not.

usage: compare.py FOLDER [exports | speed | unit-tests]...
"""

import re
import shutil
import subprocess
import sys
import tarfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

FOLDER = Path(sys.argv[1])
BUILDS = ("untuned", "tuned")
BOARD = ["-cpu", "cortex-a9", "-L", "/usr/arm-linux-gnueabi"]
QEMU = [f"{FOLDER}/tuned/work/out/qemu/qemu", *BOARD]
COUNTING_QEMU = ["qemu-arm", "-plugin", "/opt/count-instructions.so", *BOARD]
MOCK_MODEL = "armnn-23.08/delegate/python/test/test_data/mock_model.tflite"
ONNX_MODELS = ("Conv2d", "Linear", "MaxPool2d", "Sigmoid")
INFERENCES = 4
MOST_INSTRUCTIONS = 1.02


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


def instructions(tree: Path, backend: str, model: Path, inferences: int) -> int:
    command = [*COUNTING_QEMU, f"{tree}/bin/ExecuteNetwork", "-c", backend, "-m", str(model)]
    command += ["-I", str(inferences), "--do-not-print-output", "--number-of-threads", "1"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode or result.stdout.count("Inference time") != inferences:
        sys.exit(f"{model} did not run on {backend} in {tree}:\n{result.stdout}{result.stderr}")
    return int(re.findall(r"^instructions: (\d+)$", result.stderr, re.MULTILINE)[0])


def per_inference(tree: Path, backend: str, model: Path) -> int:
    """Subtracting a shorter run leaves out loading, and what only the first inferences do."""
    short, long = (instructions(tree, backend, model, count) for count in (2, 2 + INFERENCES))
    return (long - short) // INFERENCES


def as_fast(untuned: Path, tuned: Path) -> bool:
    with tarfile.open(FOLDER / "tuned/work/out/src-armnn/archive") as source:
        source.extract(MOCK_MODEL, FOLDER / "unpacked", filter="data")
    models = {"mock_model": FOLDER / "unpacked" / MOCK_MODEL}
    for name in ONNX_MODELS:
        models[name] = tuned / f"share/armnn/smoke/onnx/test_{name}/model.onnx"
    good = True
    for backend, (name, model) in product(("CpuRef", "CpuAcc"), models.items()):
        before, after = (per_inference(tree, backend, model) for tree in (untuned, tuned))
        print(f"{name}, {backend}: {before} instructions, tuned {after}, {after / before:.4f}")
        good = good and 0 < after <= before * MOST_INSTRUCTIONS
    return good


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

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
from pathlib import Path
from xml.etree import ElementTree

FOLDER = Path(sys.argv[1])
BUILDS = ("untuned", "tuned")
QEMU = [f"{FOLDER}/tuned/work/out/qemu/qemu", "-cpu", "cortex-a9", "-L", "/usr/arm-linux-gnueabi"]
MOCK_MODEL = "armnn-23.08/delegate/python/test/test_data/mock_model.tflite"
MOST_EXTRA_TIME = 1.02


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


def best_time(tree: Path, backend: str, model: Path) -> float:
    """The shortest of several inferences, in milliseconds: noise only ever adds time."""
    command = [*QEMU, f"{tree}/bin/ExecuteNetwork", "-c", backend, "-m", str(model), "-I", "20"]
    command += ["--do-not-print-output", "--number-of-threads", "1"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return min(map(float, re.findall(r"Execution time: ([0-9.]+) ms", output)))


def as_fast(untuned: Path, tuned: Path) -> bool:
    with tarfile.open(FOLDER / "tuned/work/out/src-armnn/archive") as source:
        source.extract(MOCK_MODEL, FOLDER / "unpacked", filter="data")
    model = FOLDER / "unpacked" / MOCK_MODEL
    good = True
    for backend in ("CpuRef", "CpuAcc"):
        rounds = [[best_time(tree, backend, model) for tree in (untuned, tuned)] for _ in range(5)]
        before, after = map(min, zip(*rounds, strict=True))
        print(f"{backend}: {before} ms untuned, {after} ms tuned, {after / before:.3f}")
        good = good and after <= before * MOST_EXTRA_TIME
    return good


def run_unit_tests(tree: Path) -> dict[tuple[str, str], bool]:
    tests = unpack_tests(tree)
    report = tree / "unit-tests.xml"
    suites = "--test-suite=Compute_Reference,Ref*,Compute_ArmComputeNeon,Neon*"
    with (tree / "unit-tests.log").open("w") as log:
        command = [*QEMU, str(tests), suites, "--reporters=junit", f"--out={report}"]
        status = subprocess.call(command, cwd=tree, stdout=log, stderr=log)
    if status not in (0, 1):
        sys.exit(f"UnitTests ended early in {tree}, with status {status}")
    return {
        (case.attrib["classname"], case.attrib["name"]): len(case) == 0
        for case in ElementTree.parse(report).iter("testcase")
    }


def unpack_tests(tree: Path) -> Path:
    with_tests = FOLDER / "unpacked/tests/myarm"
    for library in with_tests.glob("lib/libarmnnTestUtils.so*"):
        shutil.copy(library, tree / "lib")
    return Path(shutil.copy(with_tests / "bin/UnitTests", tree / "bin"))


def same_unit_test_results(untuned: Path, tuned: Path) -> bool:
    unpack("tests")
    with ThreadPoolExecutor() as pool:
        before, after = pool.map(run_unit_tests, (untuned, tuned))
    for build, results in zip(BUILDS, (before, after), strict=True):
        counts = Counter(results.values())
        print(f"unit tests, {build}: {counts[True]} pass, {counts[False]} fail")
    print(f"differing: {sorted(before.items() ^ after.items())}")
    return bool(before) and before == after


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

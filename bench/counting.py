"""Counts instructions under QEMU, in the image of compare.Dockerfile."""

import array
import re
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# QEMU's program, and what Linux says of that CPU: its part number and its features.
CPUS = {
    "cortex-a53": ("qemu-aarch64", 8, "0xd03", "fp asimd aes pmull sha1 sha2 crc32 cpuid"),
    "cortex-a7": ("qemu-arm", 7, "0xc07", "half thumb edsp vfp neon vfpv3 vfpv4 idiva idivt"),
}


def describe_cpu(cpu: str, root: str) -> None:
    """The QEMU that takes plugins is too old to make up /proc/cpuinfo, which chooses the kernels."""
    _, architecture, part, features = CPUS[cpu]
    files = {
        f"sys/devices/system/cpu/{name}": "0" for name in ("possible", "present", "kernel_max")
    }
    files["proc/cpuinfo"] = (
        f"processor : 0\nFeatures : {features}\nCPU implementer : 0x41\n"
        f"CPU architecture : {architecture}\nCPU variant : 0x0\nCPU part : {part}\nCPU revision : 4\n"
    )
    for name, text in files.items():
        path = Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{text}\n")


def instructions(cpu: str, root: str, libraries: str, command: list[str], runs: int) -> int:
    """COMMAND gets the number of runs in place of the word RUNS, and prints "took" for each."""
    qemu = [CPUS[cpu][0], "-plugin", "/opt/count-instructions.so", "-cpu", cpu, "-L", root]
    qemu += ["-E", f"LD_LIBRARY_PATH={libraries}"]
    command = [str(runs) if word == "RUNS" else word for word in command]
    result = subprocess.run([*qemu, *command], capture_output=True, text=True, check=False)
    if result.returncode or result.stdout.count("took") != runs:
        sys.exit(f"{' '.join(command)} did not run as a {cpu}:\n{result.stdout}{result.stderr}")
    return int(re.findall(r"^instructions: (\d+)$", result.stderr, re.MULTILINE)[0])


def tabulate(
    models: list[str], columns: list[str], count: Callable[[str, str], int]
) -> dict[str, dict[str, int]]:
    """Prints the count for each model and column, and returns them all."""
    print(f"| Millions of instructions | {' | '.join(columns)} |\n|---{'|---' * len(columns)}|")
    rows = {}
    for model in models:
        with ThreadPoolExecutor(2) as pool:
            rows[model] = dict(zip(columns, pool.map(count, [model] * len(columns), columns)))
        print(f"| {model} |", *(f"{n / 1e6:,.1f} |" for n in rows[model].values()))
    return rows


def output_file(model: str, column: str) -> str:
    return f"{model} on {column}.raw"


def require_same(model: str, column: str, other: str, kind: str = "f") -> None:
    """Compares the outputs of two columns, whose values are of that KIND of Python's arrays."""
    ours, theirs = (
        array.array(kind, Path(output_file(model, name)).read_bytes()) for name in (column, other)
    )
    apart = max(abs(one - another) for one, another in zip(ours, theirs, strict=True))
    span = max(theirs) - min(theirs)
    print(f"{model}: '{column}' and '{other}' differ by {apart:.2g}, in a span of {span:.2g}")
    if not apart < span * 1e-5:
        sys.exit("that is too much")


def require(rows: dict[str, dict[str, int]], limits: list[tuple[str, float, str]]) -> None:
    """Each limit is a column, and the multiple of another column that it may reach."""
    slow = [
        f"{model}: '{column}' takes {row[column] / row[other]:.3f} times '{other}'"
        for model, row in rows.items()
        for column, most, other in limits
        if row[column] > row[other] * most
    ]
    if slow:
        sys.exit("\n".join(slow))

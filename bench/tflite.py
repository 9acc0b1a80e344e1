"""Prints the table of bench/tflite.sh, in the folder that it has filled.

It exits 1 if our library takes 5% more instructions than the official one, or a trimmed one takes 2%
more than the full one or gives other outputs.
"""

import os
from pathlib import Path

from counting import CPUS, describe_cpu, instructions, output_file, require, require_same, tabulate

# The CPU, and the folder of the build.
COLUMNS = {
    "A53, official": ("cortex-a53", "official"),
    "A53": ("cortex-a53", "cortex-a53"),
    "A7": ("cortex-a7", "cortex-a7"),
    "A7, trimmed": ("cortex-a7", "trimmed-{kind}"),
} | ({"A7, the other": ("cortex-a7", "other")} if Path("other").exists() else {})
OFFICIAL = """
import sys
from tflite_runtime.interpreter import Interpreter
interpreter = Interpreter(sys.argv[1], num_threads=1)
interpreter.allocate_tensors()
for _ in range(int(sys.argv[2])):
    interpreter.tensor(interpreter.get_input_details()[0]["index"])().fill(0)
    interpreter.invoke()
    print("a run took place")
"""


def per_inference(kind: str, column: str) -> int:
    """The difference between two runs and one leaves out the loading, and what is prepared once."""
    cpu, build = COLUMNS[column]
    build = build.format(kind=kind)
    root, libraries, command = f"root-{cpu}", f"{build}/lib", [f"{build}/bin/invoke"]
    if build == "official":
        root = "root-python"
        libraries = ":".join(f"{root}/usr/lib/aarch64-linux-gnu/{n}" for n in ("blas", "lapack"))
        command = [f"{root}/usr/bin/python3.11", "-Bc", OFFICIAL]
    command += [f"models/mobilenet-{kind}.tflite", "RUNS", output_file(kind, column)]
    twice, once = (instructions(cpu, root, libraries, command, runs) for runs in (2, 1))
    return twice - once


def main() -> None:
    os.environ["PYTHONHASHSEED"] = "0"
    for cpu in CPUS:
        describe_cpu(cpu, f"root-{cpu}")
    describe_cpu("cortex-a53", "root-python")
    rows = tabulate(["float", "int8"], list(COLUMNS), per_inference)
    require(rows, [("A53", 1.05, "A53, official"), ("A7, trimmed", 1.02, "A7")])
    require_same("float", "A7, trimmed", "A7")
    require_same("int8", "A7, trimmed", "A7", "b")


main()

"""Prints the table of bench/inference.sh, in the folder that it has filled.

It exits 1 if our library takes 5% more instructions than the official one, or a trimmed one takes 2%
more than the full one or gives other outputs.
"""

import shutil
import subprocess
from pathlib import Path

from counting import CPUS, describe_cpu, instructions, output_file, require, require_same, tabulate

EXAMPLE = Path(__file__).parents[1] / "examples/onnxruntime/infer.c"
# The CPU, the folder of the build, and the kernels.
COLUMNS = {
    "A53, official": ("cortex-a53", "official", "cpu"),
    "A53": ("cortex-a53", "cortex-a53", "cpu"),
    "A53, XNNPACK": ("cortex-a53", "cortex-a53", "xnnpack"),
    "A7": ("cortex-a7", "cortex-a7", "cpu"),
    "A7, trimmed": ("cortex-a7", "trimmed", "cpu"),
    "A7, XNNPACK": ("cortex-a7", "cortex-a7", "xnnpack"),
    "A7, XNNPACK, trimmed": ("cortex-a7", "trimmed", "xnnpack"),
}
LIMITS = [
    ("A53", 1.05, "A53, official"),
    ("A7, trimmed", 1.02, "A7"),
    ("A7, XNNPACK, trimmed", 1.02, "A7, XNNPACK"),
]


def build_official() -> None:
    shutil.copytree("cortex-a53", "official", dirs_exist_ok=True)
    library = next(Path("wheel/onnxruntime/capi").glob("libonnxruntime.so.*"))
    shutil.copy(library, "official/lib/libonnxruntime.so.1")
    compiler = ["aarch64-linux-gnu-gcc", "-O2", "-Iofficial/include/onnxruntime", str(EXAMPLE)]
    linking = ["official/lib/libonnxruntime.so.1", "-Wl,-rpath,$ORIGIN/../lib"]
    subprocess.check_call([*compiler, *linking, "-o", "official/bin/infer"])


def per_inference(model: str, column: str) -> int:
    """Subtracting a run that only loads the model leaves the first inference."""
    cpu, build, kernels = COLUMNS[column]
    file = f"models/{model}.onnx"
    if build == "trimmed":
        build = f"trimmed-{model}"
        file = f"{build}/share/models/m/model.ort"
    command = [f"{build}/bin/infer", kernels, file, "RUNS", "1", output_file(model, column)]
    once, never = (
        instructions(cpu, f"root-{cpu}", f"{build}/lib", command, runs) for runs in (1, 0)
    )
    return once - never


def main() -> None:
    for cpu in CPUS:
        describe_cpu(cpu, f"root-{cpu}")
    build_official()
    rows = tabulate(["resnet18", "minilm"], list(COLUMNS), per_inference)
    require(rows, LIMITS)
    for model in rows:
        require_same(model, "A7, trimmed", "A7")
        require_same(model, "A7, XNNPACK, trimmed", "A7, XNNPACK")


main()

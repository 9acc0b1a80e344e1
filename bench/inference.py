"""Prints the table of bench/inference.sh, in the folder that it has filled.

It exits 1 if our library takes 5% more instructions than the official one.
"""

import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

EXAMPLE = Path(__file__).parents[1] / "examples/onnxruntime/infer.c"
MOST_INSTRUCTIONS = 1.05
# QEMU's program, and what Linux says of that CPU: its part number and its features.
CPUS = {
    "cortex-a53": ("qemu-aarch64", 8, "0xd03", "fp asimd aes pmull sha1 sha2 crc32 cpuid"),
    "cortex-a7": ("qemu-arm", 7, "0xc07", "half thumb edsp vfp neon vfpv3 vfpv4 idiva idivt"),
}
# The CPU, the folder of the build, and the kernels.
COLUMNS = {
    "A53, official": ("cortex-a53", "official", "cpu"),
    "A53": ("cortex-a53", "cortex-a53", "cpu"),
    "A53, XNNPACK": ("cortex-a53", "cortex-a53", "xnnpack"),
    "A7": ("cortex-a7", "cortex-a7", "cpu"),
    "A7, XNNPACK": ("cortex-a7", "cortex-a7", "xnnpack"),
}


def describe_cpu(cpu: str) -> None:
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
        path = Path(f"root-{cpu}", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{text}\n")


def build_official() -> None:
    shutil.copytree("cortex-a53", "official", dirs_exist_ok=True)
    library = next(Path("wheel/onnxruntime/capi").glob("libonnxruntime.so.*"))
    shutil.copy(library, "official/lib/libonnxruntime.so.1")
    compiler = ["aarch64-linux-gnu-gcc", "-O2", "-Iofficial/include/onnxruntime", str(EXAMPLE)]
    linking = ["official/lib/libonnxruntime.so.1", "-Wl,-rpath,$ORIGIN/../lib"]
    subprocess.check_call([*compiler, *linking, "-o", "official/bin/infer"])


def instructions(model: str, column: str, runs: int) -> int:
    cpu, build, kernels = COLUMNS[column]
    command = [CPUS[cpu][0], "-plugin", "/opt/count-instructions.so", "-cpu", cpu]
    command += ["-L", f"root-{cpu}", "-E", f"LD_LIBRARY_PATH={build}/lib", f"{build}/bin/infer"]
    command += [kernels, f"models/{model}.onnx", str(runs)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode or result.stdout.count(" took ") != runs:
        sys.exit(f"{model} did not run as {column}:\n{result.stdout}{result.stderr}")
    return int(re.findall(r"^instructions: (\d+)$", result.stderr, re.MULTILINE)[0])


def per_inference(model: str, column: str) -> int:
    """Subtracting a run that only loads the model leaves the first inference."""
    return instructions(model, column, 1) - instructions(model, column, 0)


def main() -> None:
    for cpu in CPUS:
        describe_cpu(cpu)
    build_official()
    print(f"| Millions of instructions | {' | '.join(COLUMNS)} |\n|---{'|---' * len(COLUMNS)}|")
    slower = []
    for model in "resnet18", "minilm":
        with ThreadPoolExecutor(2) as pool:
            counts = list(pool.map(per_inference, [model] * len(COLUMNS), COLUMNS))
        print(f"| {model} |", *(f"{count / 1e6:,.0f} |" for count in counts))
        slower += [model] if counts[1] > counts[0] * MOST_INSTRUCTIONS else []
    if slower:
        sys.exit(f"slower than the official library: {', '.join(slower)}")


main()

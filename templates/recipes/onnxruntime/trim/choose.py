"""Edits the source in the working folder, so that it registers only the listed operators.

usage: choose.py OPERATORS BUILD
"""

import importlib
import logging
import os
import re
import subprocess
import sys
from pathlib import Path

XNNPACK = Path("onnxruntime/core/providers/xnnpack")
CPU = Path("onnxruntime/core/providers/cpu")
# Each has dozens of operators, in every type.
CROWDED = ["activation/activations.cc", "math/element_wise_ops.cc", "reduction/reduction_ops.cc"]
TYPE = re.compile(r"\b(?:bool|double|float|u?int\d+_t|MLFloat16|BFloat16|string)\b")
# Moving a node to another layout can add these, in any version.
FOR_LAYOUTS = "Gather,Identity,Squeeze,Transpose,Unsqueeze"
# The same for the layout of blocks-of-channels.patch.
FOR_BLOCKS = (
    "ai.onnx;14;Reshape\ncom.microsoft.nchwc;1;AveragePool,Conv,GlobalAveragePool,GlobalMaxPool,"
    "MaxPool,ReorderInput,ReorderOutput,Upsample\n"
)


def drop_lines(file: Path, pattern: str, kept: set[str]) -> None:
    """Drops the lines that match, unless the pattern's group is one of KEPT."""
    lines = file.read_text().splitlines(keepends=True)
    named = (re.match(pattern, line) for line in lines)
    file.write_text("".join(line for line, n in zip(lines, named) if not n or n[1] in kept))


def choose_for_xnnpack(names: set[str], *, quantised: bool) -> None:
    """Its kernels for 8 bits stand for a usual operator between the nodes that convert."""
    kept = names | {f"QLinear{name}" for name in names if quantised}
    table = r"\s+KERNEL_CREATE_INFO\w*\(.*, (\w+), k\w+\),"
    drop_lines(XNNPACK / "xnnpack_execution_provider.cc", table, kept)
    drop_lines(XNNPACK / "detail/node_support_checker.cc", r'\s+\{"(\w+)", \w+::IsOnnx', kept)


def choose_xnnpack_types(*, with_8_bits: bool) -> None:
    """XNNPACK must never be given a type whose kernels it has lost."""
    script = Path(os.environ["DEPS"], "sources/xnnpack/keep-kernels.sh")
    subprocess.check_call(["sh", script, *(["8-bit"] if with_8_bits else [])])
    types = ["FLOAT", "INT8", "UINT8"] if with_8_bits else ["FLOAT"]
    others = " && ".join(
        f"type->tensor_type().elem_type() != ONNX_NAMESPACE::TensorProto_DataType_{name}"
        for name in types
    )
    file, test = XNNPACK / "detail/node_support_checker.cc", "if (nodeunit.Domain() =="
    before, after = file.read_text().split(test)
    file.write_text(f"{before}if (!type || ({others})) return false;\n  {test}{after}")


def thin_out(file: Path, table: str) -> None:
    """Upstream's tool only shortens the TABLE of kernels, and leaves it to the linker to drop them.
    It takes the compiler far less time if they are not registered, and their functions are inline."""
    entries = re.findall(r"^\s*BuildKernelCreateInfo<\w+\(([^()]*?)(\w+)\)>", table, re.MULTILINE)
    kept = {(name, kind) for rest, name in entries for kind in ["", *TYPE.findall(rest)]}

    def choose(call: re.Match[str]) -> str:
        kinds = TYPE.findall(call[2]) if "TYPED" in call[0] else []
        return call[0] if (call[1], [*kinds, ""][0]) in kept else ""

    text = re.sub(r"^REG\w+\((\w+),([^()]*)\);?$", choose, file.read_text(), flags=re.MULTILINE)
    file.write_text(re.sub(r"^(?=Status\s+\w+::Compute\()", "inline ", text, flags=re.MULTILINE))


def drop_products(listed: str, names: set[str]) -> None:
    """Eigen's products of matrices take seconds to compile for each type."""
    if names & {"CDist", "Einsum"}:
        return
    users = re.findall(r"(?:Gemm|MatMul|Reduce\w+|Softmax)\{.*?\}\}", listed)
    kept = {kind.replace("MLFloat16", "Eigen::half") for kind in TYPE.findall(str(users))}
    file = Path("onnxruntime/core/util/math_cpu.cc")
    text = file.read_text()
    for pattern in (
        r"^EIGEN_MATMUL_FUNCTION\((\w+)\)",
        r"^template <>\nvoid Gemm<(double|Eigen::half),.*?^\}",
        r"^template void Gemv<(double),.*?;",
    ):
        flags = re.MULTILINE | re.DOTALL
        text = re.sub(
            pattern, lambda found: found[0] if found[1] in kept else "", text, flags=flags
        )
    file.write_text(text)


def main() -> None:
    listed, build = Path(sys.argv[1]).read_text(), Path(sys.argv[2])
    names = set(re.findall(r"[;,]([A-Z]\w*)", listed))
    quantised = bool(names & {"DequantizeLinear", "QLinearConv", "QuantizeLinear"})
    with_xnnpack = os.environ["OPTION_XNNPACK"] == "true"
    moves = with_xnnpack and any(re.search("Conv|Pool$|Resize", name) for name in names)
    if moves:
        listed = re.sub(r"\b(Gather|Transpose)\{.*?\}\}", r"\1", listed)
        listed += "".join(f"ai.onnx;{opset};{FOR_LAYOUTS}\n" for opset in range(1, 23))
    if os.environ["BOARD_ARCH"] == "x86-64" and any(re.search("Conv$|Pool$", n) for n in names):
        listed += FOR_BLOCKS
    else:
        # Its kernels bear the usual names, which would mislead the search.
        Path("onnxruntime/contrib_ops/cpu/nchwc_ops.cc").write_text("")
    (build / "operators").write_text(listed)

    logging.disable(logging.INFO)
    sys.path.append("tools/ci_build")
    importlib.import_module("reduce_op_kernels").reduce_ops(
        build / "operators",
        build,
        enable_type_reduction=True,
        use_cuda=False,
        is_extended_minimal_build_or_higher=moves and quantised,
    )
    table = (build / "op_reduction.generated" / CPU / "cpu_execution_provider.cc").read_text()
    for file in CROWDED:
        thin_out(CPU / file, table)
    drop_products(listed, names)
    if with_xnnpack:
        choose_for_xnnpack(names, quantised=quantised)
        choose_xnnpack_types(
            with_8_bits=quantised or bool(re.search(r"(Pool|Resize)\{[^}]*int8_t", listed))
        )


main()

"""Prints the operators that the installed ONNX Runtime can load, for its recipe's operators.txt.

It has an operator where it has a kernel for it, or where ONNX defines it as a function of others.
"""

import textwrap
from collections import defaultdict
from itertools import groupby

import onnx
import onnxruntime
from onnxruntime.capi._pybind_state import get_all_opkernel_def

NEWEST = {"": onnx.defs.onnx_opset_version(), "ai.onnx.ml": onnx.defs.onnx_ml_opset_version()}


def has_kernel(ranges, since):
    """A kernel with no last version serves only the version that it starts at."""
    return any(first == since or first < since <= last < 2**31 - 1 for first, last in ranges)


def opsets_of(domain, name, ranges):
    for opset in range(1, NEWEST[domain] + 1):
        if onnx.defs.has(name, opset, domain):
            schema = onnx.defs.get_schema(name, opset, domain)
            is_function = schema.has_function or schema.has_context_dependent_function
            if is_function or name == "Constant" or has_kernel(ranges, schema.since_version):
                yield opset
        elif any(first <= opset <= last for first, last in ranges):
            yield opset  # ONNX Runtime had it before ONNX did.


def words_for(domain, name, ranges):
    """A range that reaches the newest opset stays open, so that a newer one is named just once."""
    word = f"{domain}.{name}" if domain else name
    if domain not in NEWEST or not onnx.defs.has(name, domain):
        yield word
        return
    for _, run in groupby(enumerate(opsets_of(domain, name, ranges)), lambda at: at[1] - at[0]):
        opsets = [opset for _, opset in run]
        yield f"{word}={opsets[0]}-{'' if opsets[-1] == NEWEST[domain] else opsets[-1]}"


def main():
    kernels = defaultdict(list)
    for kernel in get_all_opkernel_def():
        if kernel.provider == "CPUExecutionProvider" and "nchwc" not in kernel.domain:
            kernels[kernel.domain, kernel.op_name].append(kernel.version_range)
    defined = {(s.domain, s.name) for s in onnx.defs.get_all_schemas() if s.domain in NEWEST}
    words = [w for key in sorted(defined | kernels.keys()) for w in words_for(*key, kernels[key])]
    print(f"# What ONNX Runtime {onnxruntime.__version__} loads, from tests/onnx/operators.py.")
    print(f"IR=1-{onnx.IR_VERSION} opset=1-{NEWEST['']}")
    print(textwrap.fill(" ".join(words), 100, break_on_hyphens=False))


main()

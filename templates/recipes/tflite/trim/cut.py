"""Edits the source in the working folder, so that only what survey.py has listed can be reached.

usage: cut.py OPERATORS
"""

import re
import sys
from pathlib import Path

LITE = Path("tensorflow/lite")
# The types that most kernels have a second form for: the schema's names, and the runtime's.
QUANTISED = {"INT8": "kTfLiteInt8", "UINT8": "kTfLiteUInt8", "INT16": "kTfLiteInt16"}
REGISTRATION = re.compile(
    r'Add(?:Builtin\(\s*BuiltinOperator_|Custom\(\s*")(\w+)[^;]*?(Register_\w+)\(\)[^;]*;'
)


def edit(file: Path, pattern: str, replacement: str) -> None:
    text, count = re.subn(pattern, replacement, file.read_text())
    if not count:
        sys.exit(f"error: {file} has nothing that matches {pattern}")
    file.write_text(text)


def cut_resolver(operators: set[str]) -> set[str]:
    """Returns the functions that it still calls."""
    file = LITE / "core/kernels/register.cc"
    text = REGISTRATION.sub(
        lambda found: found[0] if found[1] in operators else "", file.read_text()
    )
    file.write_text(text)
    return {function for _, function in REGISTRATION.findall(text)}


def cut_kernels(wanted: set[str], absent: list[str]) -> None:
    """A file has several operators, each in several forms. The compiler drops an inline function
    that nothing calls, and the branches for a type that no tensor can have."""
    others = "".join(f"(?!{name}\\b)" for name in sorted(wanted))
    for file in (LITE / "kernels").glob("*.cc"):
        text = file.read_text()
        if wanted.isdisjoint(re.findall(r"(Register_\w+)\(\) \{", text)):
            continue
        start = rf"^(?=(TfLiteStatus |void\*? |TfLiteRegistration\* {others})\w+\()"
        text = re.sub(start, "inline ", text, flags=re.MULTILINE)
        for name in absent:
            text = re.sub(rf"case (TfLiteType::)?{QUANTISED[name]}:", "", text)
            text = re.sub(rf"(?<![\w.>])(\w+(->|\.))*\w*type == {QUANTISED[name]}\b", "false", text)
        file.write_text(text)


def refuse_types(absent: list[str]) -> None:
    file = LITE / "core/api/flatbuffer_conversions.cc"
    message = '"This trimmed runtime lacks the type %s", EnumNameTensorType(tensor_type)'
    edit(file, r'"Unsupported data type %d in tensor\\n", tensor_type', message)
    for name in absent:
        edit(file, rf"case TensorType_{name}:\s*\*type =[^;]*;\s*return kTfLiteOk;", "")


def cut_delegate(operators: set[str]) -> None:
    names = "|".join(sorted(name.replace("_", "") for name in operators))
    file = LITE / "delegates/xnnpack/xnnpack_delegate.cc"
    before, visit = file.read_text().split("static TfLiteStatus VisitNode(")
    visit, after = visit.split("default:", 1)
    visit = re.sub(rf"case kTfLiteBuiltin(?!(?i:{names}):)\w+:", "", visit)
    file.write_text(f"{before}static TfLiteStatus VisitNode({visit}default:{after}")


def main() -> None:
    listed = Path(sys.argv[1]).read_text()
    operators = set(re.findall(r"^operator (.*)", listed, re.MULTILINE))
    types = set(re.findall(r"^type (.*)", listed, re.MULTILINE))
    absent = [name for name in QUANTISED if name not in types]
    cut_kernels(cut_resolver(operators), absent)
    refuse_types(absent)
    cut_delegate(operators)


main()

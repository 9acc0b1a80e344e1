"""What `ninja -t commands` prints for a project of CMake's, sorted by what each line does."""

from __future__ import annotations

import shlex
from dataclasses import dataclass, field
from pathlib import Path

from commands import Command, parse

OTHER_SOURCES = (".c", ".S")


@dataclass
class Script:
    generating: list[str] = field(default_factory=list)  # lines that write sources
    compiling: list[Command] = field(default_factory=list)
    archives: set[str] = field(default_factory=set)  # the static libraries' file names
    linking: list[str] = field(default_factory=list)  # the words that link the shared library
    finishing: list[str] = field(default_factory=list)  # lines that need that library


def compile_command(folder: Path, words: list[str]) -> Command:
    """The tuner reads only commands for C++, so other sources go past it under a stand-in."""
    source = words[words.index("-c") + 1]
    if not source.endswith(OTHER_SOURCES):
        # Files with other flags get other batches, and the tuner turns all warnings off.
        command = parse([str(folder), *(word for word in words if not word.startswith("-Wno-"))])
    else:
        command = parse([str(folder), *("file.cc" if word == source else word for word in words)])
    if not command:
        raise ValueError(f"cannot tell what this compiles: {shlex.join(words)}")
    return Command(folder, command.compiler, source, command.output)


def read_script(file: Path) -> Script:
    """The file lies in the folder in which its lines run."""
    script = Script()
    for line in file.read_text().splitlines():
        if line.startswith("cd "):
            script.generating.append(line)
        elif line.startswith(": && ") and " -shared " in line:
            script.linking = shlex.split(line.split(" && ")[1])
        elif line.startswith(": && "):
            script.archives |= {Path(word).name for word in line.split() if word.endswith(".a")}
        elif " -c " in line:
            script.compiling.append(compile_command(file.parent, shlex.split(line)))
        else:
            script.finishing.append(line)
    return script

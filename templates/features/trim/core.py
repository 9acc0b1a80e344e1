"""Makes sure that the core was compiled from the same files as a later step has."""

from __future__ import annotations

import hashlib
import json
import os
import sys
from pathlib import Path

from commands import Command, include_folders
from unit import headers_of


def digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def record_core(record: Path, source: Path, commands: list[Command]) -> None:
    files = set()
    for command in commands:
        folders = include_folders(command.folder, command.compiler)
        files |= {str(command.path), *headers_of(str(command.path), folders)}
    digests = {os.path.relpath(file, source): digest(Path(file)) for file in files}
    record.write_text(json.dumps(digests, sort_keys=True))


def check_core(record: Path, source: Path) -> None:
    for name, recorded in json.loads(record.read_text()).items():
        if digest(source / name) != recorded:
            sys.exit(
                f"error: {name} is in the core, but the list of operators has changed it; "
                "name it, or the files that include it, in --varying"
            )

"""Prints a script that imports the outermost packages and modules of the unpacked wheel FOLDER.

usage: imports.py FOLDER
"""

import sys
from collections.abc import Iterator
from pathlib import Path


def outermost(folder: Path, prefix: str) -> Iterator[str]:
    for path in sorted(folder.iterdir()):
        name = path.name if path.is_dir() else path.name.partition(".")[0]
        if not name.isidentifier() or name in ("test", "tests"):
            continue
        # A folder with no __init__.py loads nothing, and a library for C is no module.
        if (path / "__init__.py").is_file() or path.suffix == ".py":
            yield prefix + name
        elif path.is_dir():
            yield from outermost(path, f"{prefix}{name}.")
        elif f"PyInit_{name}".encode() in path.read_bytes():
            yield prefix + name


names = list(outermost(Path(sys.argv[1]), ""))
if not names:
    sys.exit("error: the wheel has nothing to import")
print(*(f"import {name}" for name in names), f"print('imported {', '.join(names)}')", sep="\n")

"""Writes the tarball's files as a zip file, in which no byte depends on when or by whom."""

import os
import zipfile
from pathlib import Path

NAME = os.environ["ARTIFACT"]
TREE = Path(os.environ["ROOT"], ".envgen", NAME)

with zipfile.ZipFile(Path(os.environ["OUT"], f"{NAME}.zip"), "w") as archive:
    # Windows has no use for links, so a link to a file becomes a copy.
    for path in sorted(path for path in TREE.rglob("*") if path.is_file()):
        entry = zipfile.ZipInfo(str(path.relative_to(TREE.parent)), (1980, 1, 1, 0, 0, 0))
        entry.external_attr = (0o100755 if path.stat().st_mode & 0o111 else 0o100644) << 16
        archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)

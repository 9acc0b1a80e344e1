"""Installs the tarball's wheels in a temporary folder, and runs a script with them. It needs no pip.

usage: with-wheels.py SCRIPT [ARGUMENT...]
"""

import runpy
import site
import sys
import tempfile
import zipfile
from pathlib import Path

with tempfile.TemporaryDirectory() as folder:
    for wheel in sorted(Path(__file__).resolve().parents[1].glob("wheels/*.whl")):
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(folder)
    sys.path[:0] = [folder, *map(str, Path(folder).glob("*.data/p*lib"))]
    site.addsitedir(folder)
    del sys.argv[0]
    runpy.run_path(sys.argv[0], run_name="__main__")

"""Downloads the files that a lock names. It runs on the host too.

usage: fetch.py FOLDER LINES, in which a line is "SHA256 PATH"
"""

import re
import sys
from pathlib import Path
from typing import Any

import index


def target_of(file: str) -> dict[str, Any]:
    """A wheel is called NAME-VERSION-PYTHON-ABI-PLATFORMS.whl."""
    if not file.endswith(".whl"):
        return {}
    python, abi, platforms = file[: -len(".whl")].split("-")[-3:]
    minor = re.search(r"3(\d+)", python)
    version = (3, int(minor[1])) if minor else None
    return {"py_version_info": version, "abis": abi.split("."), "platforms": platforms.split(".")}


for line in sys.argv[2].splitlines():
    sha256, path = line.split()
    file = Path(path).name
    project = re.split(r"-\d[^-]*(?:-|$)" if file.endswith(".whl") else r"-\d[^-]*$", file)[0]
    offers = index.finder(any_python=True, **target_of(file)).find_all_candidates(project)
    links = [offer.link for offer in offers if offer.link.filename == file]
    if not links:
        sys.exit(f"error: pip's index does not answer, or has no {file}")
    index.save(links[0], Path(sys.argv[1], path).parent, sha256)

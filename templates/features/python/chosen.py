"""Copies the wheels that pip has chosen into a tree, and lists them there for the SBOM.

usage: chosen.py REPORT TREE, where REPORT is from `pip install --report`
"""

import hashlib
import json
import shutil
import sys
from pathlib import Path
from urllib.parse import quote, unquote

from board_python import canonical

report, tree = map(Path, sys.argv[1:])
components = []
for item in json.loads(report.read_bytes())["install"]:
    wheel = Path(unquote(item["download_info"]["url"]).removeprefix("file://"))
    shutil.copy(wheel, tree / "share/wheels")
    name, version = canonical(item["metadata"]["name"]), item["metadata"]["version"]
    purl = f"pkg:pypi/{name}@{quote(version)}"
    hashes = [{"alg": "SHA-256", "content": hashlib.sha256(wheel.read_bytes()).hexdigest()}]
    names = {"bom-ref": purl, "name": name, "version": version, "purl": purl}
    components.append({"type": "library", **names, "hashes": hashes})
components.sort(key=lambda component: str(component["name"]))
(tree / "share/envgen/wheels.json").write_text(json.dumps(components, indent=2) + "\n")

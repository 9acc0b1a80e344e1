"""The package index that pip is set up for, with its certificates, logins and proxies.

No command of pip's will do: each runs the code of a source distribution to learn its name, and
judges conditions by this machine's Python. So this uses pip's own classes, as pip-tools does.
"""

import hashlib
import logging
import sys
from pathlib import Path
from typing import Any

from pip import __version__ as pip_version
from pip._internal.commands import create_command
from pip._internal.models.link import Link
from pip._internal.models.target_python import TargetPython
from pip._vendor import tomli

if tuple(map(int, pip_version.split(".")[:2])) < (22, 2):
    sys.exit(
        f"error: choosing Python's packages takes pip 22.2, and this is {pip_version}; upgrade it"
    )

COMMAND: Any = create_command("download")
OPTIONS = COMMAND.parse_args(["--no-input"])[0]
SESSION = COMMAND._build_session(OPTIONS)
logging.basicConfig(format="pip: %(message)s")


def finder(*, any_python: bool, **target: Any) -> Any:
    """TARGET holds the arguments of pip's TargetPython, and so says which wheels are seen."""
    made = COMMAND._build_package_finder(OPTIONS, SESSION, TargetPython(**target), any_python)
    made.format_control.no_binary.clear()
    made.format_control.only_binary.clear()
    return made


def has_project(name: str) -> bool:
    """Whether there is a page for it, even if none of its files suits."""
    collector = finder(any_python=True)._link_collector
    pages = collector.search_scope.get_index_urls_locations(name)
    return any(collector.fetch_response(Link(page)) for page in pages)


def save(link: Any, folder: Path, sha256: str = "") -> Path:
    answer = SESSION.get(link.url_without_fragment, headers={"Accept-Encoding": "identity"})
    if not answer.ok:
        sys.exit(f"error: the index answers {answer.status_code} for {link.filename}")
    expected = sha256 or (link.hash if link.hash_name == "sha256" else "")
    actual = hashlib.sha256(answer.content).hexdigest()
    if expected not in ("", actual):
        sys.exit(f"error: {link.filename} has the sha256 {actual}, and should have {expected}")
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / Path(link.filename).name
    file.write_bytes(answer.content)
    return file


def read_toml(text: str) -> dict[str, Any]:
    # Each release of pip carries this, but Python has it only from 3.11.
    return dict(tomli.loads(text))

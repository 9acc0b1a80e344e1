"""What outputs.sh gives to the scripts of the packages and the image."""

from __future__ import annotations

import email
import os
import re
from email.message import Message
from pathlib import Path

NAME = os.environ["ARTIFACT"]
BUILD = Path(os.environ["BUILD"])
# The board's root filesystem, in which no link leads out.
ROOT = Path(os.environ["ROOT"])
TREE = ROOT / ".envgen" / NAME
DEBUG_TREE = BUILD / "debug" / NAME
DATABASE = ROOT / "var/lib/dpkg"


def output(ending: str) -> Path:
    return Path(os.environ["OUT"], NAME + ending)


def files_under(folder: Path) -> list[Path]:
    """The files and links, by their paths from FOLDER."""
    found = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return sorted(path.relative_to(folder) for path in found)


def loaded_libraries() -> list[Path]:
    """The board's libraries that the tarball loads, by their paths from the top."""
    return [
        Path(os.path.normpath(line[1:])) for line in (BUILD / "loaded").read_text().splitlines()
    ]


def installed_packages() -> dict[str, Message]:
    """By the names of their files in the database's info/, with and without the architecture."""
    status = DATABASE / "status"
    paragraphs = re.split(b"\n\n+", status.read_bytes()) if status.is_file() else []
    packages = {}
    for fields in map(email.message_from_bytes, paragraphs):
        name = fields["Package"]
        packages[name] = packages[f"{name}:{fields['Architecture']}"] = fields
    return packages


def list_of(library: Path) -> Path | None:
    """The database's list of files that has LIBRARY, under whichever of its names."""
    real = (ROOT / library).resolve()
    for listing in sorted(DATABASE.glob("info/*.list")):
        for line in os.fsdecode(listing.read_bytes()).splitlines():
            if line.endswith(f"/{real.name}") and (ROOT / line[1:]).resolve() == real:
                return listing
    return None

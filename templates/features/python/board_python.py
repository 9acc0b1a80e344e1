"""Reads from a root filesystem's tar file which Python it has, and runs nothing of it.

usage: board_python.py ROOTFS, which prints the interpreter's path and its version
"""

from __future__ import annotations

import re
import sys
import tarfile
from pathlib import PurePosixPath
from typing import NamedTuple

INTERPRETER = re.compile(r"/((usr/)?(local/)?bin)/python3\.\d+")
INSTALLED = re.compile(
    r"/(?:usr/)?(?:local/)?lib(?:64)?/python(3[.\d]*)/(?:site|dist)-packages/"
    r"([^/-]+)-([^/-]+)(?:-[^/]*)?\.(?:dist|egg)-info"
)


class Python(NamedTuple):
    path: str
    version: str  # such as 3.13
    packages: dict[str, str]  # their versions, by their canonical names
    glibc: int | None  # 41 for 2.41


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def read(rootfs: str) -> Python:
    with tarfile.open(rootfs) as archive:
        members = {member.name[1:]: member for member in archive}
        libc = next((m for path, m in members.items() if is_glibc(path) and m.isfile()), None)
        file = libc and archive.extractfile(libc)
        minors = re.findall(rb"\0GLIBC_2\.(\d+)", file.read()) if file else []

    usual = members.get("/usr/bin/python3")
    paths = list(filter(INTERPRETER.fullmatch, members))
    if not paths:
        sys.exit(
            "error: the board's root filesystem has no Python 3; name firmware that has one, "
            "or add python3 to the 'packages' of a Debian one"
        )
    preferred = PurePosixPath(usual.linkname).name if usual else ""
    path = max(paths, key=lambda at: (at.endswith(f"/{preferred}"), int(at.rpartition(".")[2])))
    version = path.rpartition("python")[2]
    found = filter(None, map(INSTALLED.fullmatch, members))
    packages = {canonical(match[2]): match[3] for match in found if match[1] in ("3", version)}
    return Python(path, version, packages, max(map(int, minors), default=None))


def is_glibc(path: str) -> bool:
    return bool(re.fullmatch(r"(/usr)?/lib[^/]*(/[^/]+)?/libc(\.so\.6|-2\.\d+\.so)", path))


if __name__ == "__main__":
    print(*read(sys.argv[1])[:2])

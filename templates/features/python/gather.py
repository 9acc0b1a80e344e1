"""Downloads a package's source, the wheels that build it, and those that it needs on the board.

usage: gather.py FOLDER ROOTFS REQUEST

It runs on the host too, and runs nothing that it downloads. The board's own pip later chooses among
the wheels in FOLDER/run/.
"""

import email
import json
import re
import shutil
import sys
import tarfile
import zipfile
from email.message import Message
from pathlib import Path
from typing import NoReturn

import board_python
import index
from pip._vendor.packaging.requirements import Requirement
from pip._vendor.packaging.specifiers import SpecifierSet

FOLDER = Path(sys.argv[1])
PYTHON = board_python.read(sys.argv[2])
REQUEST = json.loads(sys.argv[3])
MACHINE = REQUEST["machine"]
# The build machine has these as its own programs.
NATIVE = {"cmake", "ninja", "patchelf"}
CONDITIONS = {
    "implementation_name": "cpython",
    "os_name": "posix",
    "platform_machine": MACHINE,
    "platform_python_implementation": "CPython",
    "platform_system": "Linux",
    "python_version": PYTHON.version,
    "sys_platform": "linux",
}


def fail(message: str) -> NoReturn:
    sys.exit(f"error: {message}")


def platforms() -> list[str]:
    """The best first. pip adds the names that are older than manylinux2014."""
    minors = range(PYTHON.glibc or 0, 4, -1)
    tags = [f"manylinux_2_{minor}" for minor in minors] + ["manylinux2014"] * (17 in minors)
    return [f"{tag}_{MACHINE}" for tag in ["linux", *tags]]


MINOR = int(PYTHON.version.split(".")[1])
WHEELS = index.finder(
    any_python=False, py_version_info=(3, MINOR, 99), platforms=platforms(), implementation="cp"
)
WHEELS.format_control.only_binary.add(":all:")


def find_source(wanted: str) -> Path:
    name, version = wanted.split("==")
    finder = index.finder(any_python=True)
    offers = finder.find_all_candidates(name)
    if not offers and not index.has_project(name):
        fail(f"pip's index does not answer, or has no package {name}")
    sources = [offer for offer in offers if offer.link.filename.endswith((".tar.gz", ".zip"))]
    for offer in sources:
        if SpecifierSet(f"=={version}").contains(str(offer.version), prereleases=True):
            return index.save(offer.link, FOLDER)
    others = ", ".join(map(str, sorted({offer.version for offer in sources})[-3:]))
    fail(
        f"{name} {version} has no source distribution; "
        + (f"the latest that have one are {others}" if others else "its makers publish only wheels")
    )


def read_top_files(source: Path) -> dict[str, bytes]:
    wanted = re.compile(r"[^/]+/(PKG-INFO|pyproject\.toml)").fullmatch
    if source.suffix == ".zip":
        with zipfile.ZipFile(source) as zipped:
            return {
                Path(name).name: zipped.read(name) for name in filter(wanted, zipped.namelist())
            }
    with tarfile.open(source) as archive:
        files = ((item.name, archive.extractfile(item)) for item in archive if wanted(item.name))
        return {Path(name).name: file.read() for name, file in files if file}


def read_source(source: Path) -> tuple[list[str], Message]:
    """Returns what it builds with, and its metadata."""
    texts = {name: text.decode(errors="replace") for name, text in read_top_files(source).items()}
    system = index.read_toml(texts.get("pyproject.toml", "")).get("build-system", {})
    metadata = email.message_from_string(texts.get("PKG-INFO", ""))
    if not SpecifierSet(metadata["Requires-Python"] or "").contains(f"{PYTHON.version}.99"):
        fail(
            f"{source.name} needs Python {metadata['Requires-Python']}, "
            f"and the board has {PYTHON.version}"
        )
    return system.get("requires", ["setuptools", "wheel"]), metadata


def needs_of(wheel: Path) -> list[str]:
    with zipfile.ZipFile(wheel) as archive:
        name = next(n for n in archive.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", n))
        return email.message_from_bytes(archive.read(name)).get_all("Requires-Dist", [])


def applying(texts: list[str], extras: set[str]) -> list[Requirement]:
    """No file's name gives the third part of Python's version, so a need of any counts."""
    cases = [
        {**CONDITIONS, "extra": extra, "python_full_version": f"{PYTHON.version}.{patch}"}
        for extra in {"", *extras}
        for patch in (0, 99)
    ]
    needs = map(Requirement, texts)
    return [need for need in needs if not need.marker or any(map(need.marker.evaluate, cases))]


def gather(
    texts: list[str], folder: str, given: set[str], demands: dict[str, SpecifierSet]
) -> list[str]:
    """Saves the newest wheel that meets all demands for each package. Returns those with none."""
    waiting, missing = applying(texts, set()), []
    saved: dict[str, Path] = {}
    seen = set()
    while waiting:
        need = waiting.pop(0)
        name = board_python.canonical(need.name)
        if name in given or str(need) in seen:
            continue
        if need.url:
            fail(
                f"{REQUEST['name']} needs {name} from an address of its own, and not from an index"
            )
        seen.add(str(need))
        demands[name] = demands.get(name, SpecifierSet()) & need.specifier
        on_board = name in PYTHON.packages and demands[name].contains(PYTHON.packages[name], True)
        if on_board and folder == "run" and not need.extras:
            continue
        best = WHEELS.find_best_candidate(name, demands[name]).best_candidate
        if not best:
            missing += [] if on_board else [f"{name}{demands[name]}"]
        elif name in saved and saved[name].name != best.link.filename:
            shutil.rmtree(FOLDER / folder)
            return gather(texts, folder, given, demands)
        else:
            saved[name] = saved.get(name) or index.save(best.link, FOLDER / folder)
            waiting += applying(needs_of(saved[name]), need.extras)
    return missing


def require(missing: list[str], purpose: str, advice: str) -> None:
    if missing:
        fail(
            f"{REQUEST['name']} needs {', '.join(dict.fromkeys(missing))} {purpose}, which the board "
            f"lacks, and no published wheel suits its Python {PYTHON.version} on {MACHINE}\n"
            f"  Install that in the board's root filesystem{advice}."
        )


def main() -> None:
    builders, needs = ["pip", *REQUEST["builds-with"]], REQUEST["requires"]
    if REQUEST["package"]:
        source = find_source(REQUEST["package"])
        try:
            listed, metadata = read_source(source)
        except (EOFError, OSError, ValueError, tarfile.TarError, zipfile.BadZipFile) as error:
            fail(f"cannot read {source.name}: {error}")
        builders += listed
        needs += metadata.get_all("Requires-Dist", [])
    require(gather(needs, "run", set(REQUEST["built"]), {}), "to run", ", or add it to 'wheels'")
    require(gather(builders, "build", NATIVE, {}), "to build", "")


main()

"""Stands in for the link of a shared library, so that no build file needs a static variant.

usage: archive.py COMPILER ARGUMENT...

The library's code goes into OUTPUT.code, an archive of one object that has the same interface.
OUTPUT becomes a linker script, which names that archive and the libraries that it needs.
"""

from __future__ import annotations

import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

MARK = "/* This static library is its code and the libraries that the code needs. */\n"
# These say which members of which archives count, or which linker is meant.
KEPT = re.compile(r"-Wl,(--(no-)?whole-archive|--(start|end)-group|-[()])$|-m|-fuse-ld=|-flto")
TAKES_VALUE = ("-o", "-L", "-l", "-Xlinker", "-T", "-u", "-z", "-include", "-isystem", "-I")


def split(arguments: list[str]) -> list[str]:
    """Gives each option one word, and each file one of its own."""
    words, rest = [], iter(arguments)
    for word in rest:
        if word.startswith("@"):
            words += split(shlex.split(Path(word[1:]).read_text()))
        elif word in TAKES_VALUE:
            words.append(word + next(rest))
        elif word.startswith("-Wl,") and re.search("whole-archive|-group", word):
            words += [p if p.endswith(".a") else f"-Wl,{p}" for p in word.split(",")[1:]]
        else:
            words.append(word)
    return words


def find_library(name: str, words: list[str]) -> str:
    """The file that -lNAME means, unless that is one of the toolchain's."""
    folders = (Path(word[2:]) for word in words if word.startswith("-L"))
    files = (folder / f"lib{name}{ending}" for folder in folders for ending in (".so", ".a"))
    return next((str(file) for file in files if file.exists()), f"-l{name}")


def stands_for(path: Path) -> list[str]:
    """What one of our scripts names; nothing for any other file."""
    with path.open("rb") as file:
        if file.read(len(MARK)) != MARK.encode():
            return []
        return shlex.split(file.read().decode().strip()[len("GROUP(") : -1])


def sort_inputs(words: list[str]) -> tuple[list[str], list[str]]:
    """Returns what goes into the library, and what it needs from others."""
    inside, needs = [], []
    for given in words:
        word = find_library(given[2:], words) if given.startswith("-l") else given
        if word.startswith("-l") or word == "-pthread":
            needs.append(word.replace("-pthread", "-lpthread"))
        elif word.startswith("-"):
            inside += [word] if KEPT.match(word) or re.match(r"-([DIOUfg]|std=|i)", word) else []
        elif others := stands_for(Path(word)):
            needs += others
        elif shared := re.fullmatch(r"lib(.*?)\.so[.\d]*", Path(word).name):
            needs.append(f"-l{shared[1]}")
        else:
            inside.append(word)
    return inside, needs


def main(compiler: str, arguments: list[str], scratch: Path) -> None:
    def tool(name: str, *options: str | Path) -> str:
        program = (
            Path(compiler).parent.parent / "bin" / re.sub(r"[^-]+$", name, Path(compiler).name)
        )
        return subprocess.check_output([program, *options], text=True)

    words = split(arguments)
    output = Path(next((word[2:] for word in words if word.startswith("-o")), "a.out"))
    # The usual link reports what is missing, and shows what the interface is.
    subprocess.check_call([compiler, *arguments])
    lines = tool("nm", "--dynamic", "--defined-only", output).splitlines()
    kinds = {name.split("@")[0]: kind for _, kind, name in map(str.split, lines) if kind != "A"}
    output.unlink()

    lists = {
        "roots": [f"-Wl,-u,{name}" for name in kinds],
        "exported": list(kinds) or ["nothing"],
        "unique": [name for name, kind in kinds.items() if kind == "u"] or ["nothing"],
    }
    for name, items in lists.items():
        (scratch / name).write_text("\n".join(items) + "\n")
    inside, needs = sort_inputs(words)
    whole = scratch / f"{output.name.split('.so')[0]}.o"
    prune = [f"@{scratch}/roots", "-Wl,--gc-sections"] if kinds else []
    subprocess.check_call(
        [compiler, "-r", "-nostdlib", "-Wl,--force-group-allocation", *prune, *inside, "-o", whole]
    )
    tool(
        "objcopy",
        f"--keep-global-symbols={scratch}/exported",
        f"--weaken-symbols={scratch}/unique",
        whole,
    )
    code = output.absolute().with_name(f"{output.name}.code")
    code.unlink(missing_ok=True)
    tool("ar", "qcsD", code, whole)
    needs += ["-lstdc++", "-lm"] if compiler.endswith("++") else ["-lm"]
    names = (name if name.startswith("-l") else f'"{name}"' for name in [str(code), *needs])
    output.write_text(f"{MARK}GROUP({' '.join(dict.fromkeys(names))})\n")
    output.chmod(0o755)


if __name__ == "__main__":
    try:
        with tempfile.TemporaryDirectory() as folder:
            main(sys.argv[1], sys.argv[2:], Path(folder))
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)

"""Puts seeded strings in every field of a profile, a board and a recipe. Each must be refused, or
give the scripts, the Dockerfile and the JSON that a harmless word gives, but for that word.

usage: any-field.py ENVGEN STRINGS-PER-FIELD
"""

import copy
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from strings import SEED, quoted, strings

WORD = "zqz"
FILES = {
    "p.yaml": {
        "name": "p",
        "board": "./board.yaml",
        "base": "debian:trixie-slim",
        "recipes": ["recipes"],
        "toolchain": {
            "flags": ["-DA"],
            "link-flags": ["-lm"],
            "environment": {"A": "a"},
            "packages": ["bc"],
        },
        "stack": {"tool": {"version": "1", "words": "a"}},
        "bundle": ["libm.so.6"],
        "audit": {"waive": [{"check": "rpath", "reason": "a", "file": "a"}]},
        "projects": {
            "app": {
                "source": {"git": "https://example.com/a.git", "commit": "a" * 40},
                "build": "cmake",
                **{key: "a" for key in ["version", "folder", "prepare", "hook", "licence"]},
                **{key: ["a"] for key in ["options", "targets", "ship", "licence-files"]},
                "copy": {"bin/app": "a"},
                "smoke": [{"name": "a", "run": ["bin/app", "a"], "expect": "a", "hardware": "a"}],
            }
        },
    },
    "board.yaml": {
        "name": "a",
        "cpu": "cortex-a53",
        "kernel": "5.4",
        "rootfs": {"debian": {"suite": "trixie", "packages": ["libc6"]}},
    },
    "recipes/tool/recipe.yaml": {
        "summary": "a",
        "licence": "MIT",
        "options": {"words": {"type": "text", "default": "a", "summary": "a"}},
        "needs": [{"package": "bc"}],
        "releases": {"1": {"source": {"url": "https://example.com/a.tar", "sha256": "a" * 64}}},
    },
}


def places(value, path=()):
    """The path of each string, and with a last item of None, of each key."""
    if isinstance(value, str):
        yield path
        return
    for key, child in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(key, str) and key in ("A", "bin/app"):
            yield (*path, key, None)
        yield from places(child, (*path, key))


def write_files(place, text):
    files = parent = copy.deepcopy(FILES)
    *path, last = place if place[-1] is not None else place[:-1]
    for key in path:
        parent = parent[key]
    if place[-1] is None:
        parent[text] = parent.pop(last)
    else:
        parent[last] = text
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(quoted(content))
    Path("recipes/tool/build.sh").write_text("true\n")


def envgen(*arguments):
    result = subprocess.run([sys.argv[1], *arguments], capture_output=True, check=False)
    assert result.returncode in (0, 2), result.stderr
    assert result.returncode == 0 or (b"error: " in result.stderr and not result.stdout)
    return result.stdout.decode() if result.returncode == 0 else None


def variables():
    """What a real shell makes of the steps' settings. It can start no program but the last."""
    steps = sorted(Path("scripts").glob("[0-9]*.sh"))
    script = "".join(
        f"({step.read_text().rsplit(chr(10) + '. ', 1)[0]}\n/usr/bin/env -0)\n" for step in steps
    )
    printed = subprocess.check_output(["/bin/sh", "-eau"], input=script.encode(), env={"PATH": "/"})
    return printed.decode().split("\0")


def instructions(dockerfile):
    """As Docker reads them: it drops comment lines, and then joins lines that end in a backslash."""
    joined = re.sub(r"\\[ \t]*\n", "", re.sub(r"(?m)^[ \t]*(#.*)?\n", "", dockerfile))
    return [line.split()[0] for line in joined.split("\n") if line]


def render(place, text):
    write_files(place, text)
    if (dockerfile := envgen("dockerfile", "p.yaml")) is None:
        return None
    shutil.rmtree("scripts", ignore_errors=True)
    assert envgen("scripts", "p.yaml", "-o", "scripts")
    shown = json.loads(envgen("show", "p.yaml", "--json"))
    return instructions(dockerfile), variables(), json.dumps(shown)


def words(variable):
    return shlex.split(variable.partition("=")[2])


def check(rendered, harmless, text):
    assert rendered[0] == harmless[0], "the Dockerfile has other instructions"
    for actual, expected in zip(rendered[1], harmless[1], strict=True):
        assert actual == expected.replace(WORD, text) or words(actual) == [
            word.replace(WORD, text) for word in words(expected)
        ], (actual, expected)
    assert rendered[2] == harmless[2].replace(WORD, json.dumps(text)[1:-1]), "the JSON differs"


assert render(("p.yaml", "name"), "p"), "the files are not valid to begin with"
taken = refused = wrong = 0
for place in places(FILES):
    harmless = render(place, WORD)
    for text in strings(place, int(sys.argv[2])):
        rendered = None
        try:
            rendered = render(place, text)
            if rendered and harmless:
                check(rendered, harmless, text)
        except (AssertionError, ValueError, subprocess.CalledProcessError) as error:
            print(f"With SEED={SEED}, {text!r} at {place}: {error}")
            wrong += 1
        taken, refused = taken + bool(rendered), refused + (not rendered)
assert not Path("ran").exists()
print(f"{taken} taken, {refused} refused, {wrong} wrong")
sys.exit(wrong > 0)

"""Names the faults of one kind in the README and the manual, and exits with 1 if there are any.

usage: faults.py untested|links|names ROOT ENVGEN
"""

import re
import subprocess
import sys
from pathlib import Path

from page import Page

KIND, ROOT, ENVGEN = sys.argv[1], Path(sys.argv[2]), sys.argv[3]
PAGES = [Page(path) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]]
SOURCE_FOLDERS = ("bench", "cmd", "examples", "packaging", "templates", "tests", "tools")


def untested():
    """Examples that no test follows, and commands in places where no test would find them."""
    followed = set()
    for test in ROOT.glob("tests/**/*.bats"):
        calls = re.findall(
            r"^[^#\n]*\b(?:follow|script_of) (\S+\.md)([\w -]+)", test.read_text(), re.MULTILINE
        )
        followed |= {(ROOT / path, name) for path, names in calls for name in names.split()}
    for page in PAGES:
        for line in re.findall(r"\n\n(?: {4}|\t)(.*)|\n +```", page.prose):
            yield page.path, f"an indented block: {line}"
        for block in page.blocks:
            if block.has_commands or block.file:
                if (page.path, block.section) not in followed:
                    yield page.path, f"no test follows #{block.section}"
            elif re.search(r"^(\$|envgen|docker|make) ", block.text, re.MULTILINE):
                yield page.path, f"a command outside an sh block, under #{block.section}"


def leads_somewhere(start, link):
    path, _, name = link.partition("#")
    target = start / path if start.is_dir() else start.parent / path if path else start
    return target.exists() and (not name or name in Page(target).anchors)


def links():
    """Links that lead nowhere, in the pages and in the comments and messages that name a page."""
    for page in [*PAGES, *map(Page, ROOT.glob("CHANGELOG.md"))]:
        for link in re.findall(r"\]\((?!https?:)([^)]*)\)", page.prose):
            if not leads_somewhere(page.path, link):
                yield page.path, f"{link} does not exist"
        for name in {name for name in page.anchors if page.anchors.count(name) > 1}:
            if page in PAGES:
                yield page.path, f"#{name} is there twice"
    for folder in ("cmd", "packaging", "profiles", "sysroots", "templates"):
        for path in ROOT.glob(f"{folder}/**/*"):
            # A change to a batch list, even to a comment, voids its record in tests/batches.
            if path.is_file() and path.name != "batches.ini":
                for link in re.findall(rb"\bdocs/[\w-]+\.md(?:#[\w-]+)?", path.read_bytes()):
                    if not leads_somewhere(ROOT, link.decode()):
                        yield path, f"{link.decode()} does not exist"


def help_of(*words):
    return subprocess.run([ENVGEN, "help", *words], capture_output=True, text=True, check=False)


def names():
    """Commands, flags, make's targets and source files that the prose names but that are not."""
    helps = {}
    targets = " ".join(
        re.findall(r"^\.PHONY:(.*)", (ROOT / "Makefile").read_text(), re.MULTILINE)
    ).split()
    for page in PAGES:
        for span in set(re.findall(r"`([^`\n]+)`", page.prose)):
            first, *words = span.split()
            if first == "envgen" and words and words[0].isalpha() and words[0].islower():
                if words[0] not in helps:
                    helps[words[0]] = help_of(words[0])
                answer = helps[words[0]]
                flags = {word for word in words if re.match(r"--\w", word)}
                sound = not answer.returncode and flags <= set(
                    re.findall(r"--[\w-]+", answer.stdout)
                )
            elif first == "make" and words:
                sound = words[0] in targets
            elif "/" in first and first.split("/")[0] in SOURCE_FOLDERS:
                sound = any(ROOT.glob(first))
            else:
                continue
            if not sound:
                yield page.path, f"there is no {span}"


FAULTS = sorted(set({"untested": untested, "links": links, "names": names}[KIND]()))
for where, fault in FAULTS:
    print(f"{where.relative_to(ROOT)}: {fault}")
sys.exit(bool(FAULTS))

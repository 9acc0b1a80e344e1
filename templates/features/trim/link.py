"""Links a shared library, and compiles only the files that the linker misses. See docs/internals.md."""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from commands import SOURCE_SUFFIXES, Command
from core import check_core, record_core
from definitions import Index
from ninja_script import Script, read_script
from plan import Job, Section, matches, plan, read_list
from tune import compile_jobs

UNDEFINED = re.compile(r"undefined (?:reference to [`'](.*)'|(?:\w+ )?symbol: (.*))$", re.MULTILINE)
NO_LIMIT = "--error-limit=0"  # lld asks for this when it has more to say; GNU ld refuses it.


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scripts", type=Path, nargs="+", help="ninja's commands; the first links")
    parser.add_argument("--source", type=Path, required=True, help="where patterns start")
    parser.add_argument(
        "--objects", type=Path, required=True, help="has and takes what is compiled"
    )
    parser.add_argument("--core", action="store_true", help="only compile, and nothing that varies")
    parser.add_argument("--always", default="", help="patterns of the files that are the interface")
    parser.add_argument("--varying", default="", help="patterns of those that depend on the models")
    parser.add_argument("--alias", help="a regular expression; see definitions.py")
    parser.add_argument("--outside", help="a regular expression, for what a loader supplies")
    parser.add_argument("--list", type=Path, help="the recipe's batches.ini")
    parser.add_argument("--mode", choices=("build", "verify"), default="build")
    parser.add_argument("--jobs", type=int, default=1)
    return parser.parse_args()


class Library:
    def __init__(self, options: argparse.Namespace, scripts: list[Script]) -> None:
        self.options = options
        self.folder = options.scripts[0].parent
        self.sections = read_list(options.list) if options.list else [Section("unlisted")]
        self.record = options.objects / "compiled.txt"
        options.objects.mkdir(parents=True, exist_ok=True)
        self.record.touch()
        done = set(self.record.read_text().splitlines())
        commands = {command.path: command for script in scripts for command in script.compiling}
        self.left = {
            path: command for path, command in commands.items() if self.name(path) not in done
        }
        archives = {name for script in scripts for name in script.archives}
        self.linking = [
            word
            for word in scripts[0].linking
            if not word.endswith(".o") and Path(word).name not in archives
        ]

    def name(self, path: Path) -> str:
        return os.path.relpath(path, self.options.source)

    def matching(self, patterns: str) -> set[Path]:
        return {path for path in self.left if matches(self.name(path), tuple(patterns.split()))}

    def compile(self, paths: set[Path], kind: str) -> None:
        """Adds their objects to the static library KIND.a."""
        start = len(self.record.read_text().splitlines())
        commands: list[Command] = [
            replace(self.left.pop(path), output=f"{self.folder}/{start + n}-{path.stem}.o")
            for n, path in enumerate(sorted(paths))
        ]
        batched = [command for command in commands if command.source.endswith(SOURCE_SUFFIXES)]
        jobs = plan(self.sections, batched, self.options.source, [])
        jobs += [Job(self.sections[-1], [alone]) for alone in commands if alone not in batched]
        if not compile_jobs(jobs, self.options.mode, self.options.jobs, self.folder):
            sys.exit(1)
        archive = self.options.objects / f"{kind}.a"
        subprocess.check_call([os.environ["AR"], "qcsD", archive, *(c.ready for c in commands)])
        with self.record.open("a") as lines:
            lines.writelines(f"{self.name(path)}\n" for path in sorted(paths))

    def link(self, *, strict: bool = True) -> subprocess.CompletedProcess[str]:
        """Only the interface is exported, so that the rest counts only as far as that reaches it."""
        always, asked = (self.options.objects / name for name in ("always.a", "asked.a"))
        hidden = [asked.name, *(Path(word).name for word in self.linking if word.endswith(".a"))]
        at = self.linking.index("-o") + 2
        command = [
            *self.linking[:at],
            *("-Wl,--whole-archive", always, "-Wl,--no-whole-archive"),
            *([asked] if asked.exists() else []),
            *self.linking[at:],
            *(["-Wl,--no-undefined"] if strict else []),
            f"-Wl,--gc-sections,--exclude-libs,{':'.join(hidden)}",
        ]
        run = partial(subprocess.run, cwd=self.folder, capture_output=True, text=True, check=False)
        result = run(command)
        return run([*command, f"-Wl,{NO_LIMIT}"]) if NO_LIMIT in result.stderr else result


def wanted_files(library: Library, index: Index, symbols: set[str]) -> set[Path]:
    """For each symbol, the best guess that has not been tried. The core leaves what is in doubt."""
    options, wanted = library.options, set()
    for symbol in sorted(symbols):
        guesses = index.likely(symbol) if options.core else index.possible(symbol)
        files = next(filter(None, (guess & library.left.keys() for guess in guesses)), set())
        with (library.folder / "reasons.log").open("a") as log:
            log.writelines(f"{library.name(file)} for {symbol}\n" for file in files)
        wanted |= files
    if options.core:
        return wanted - library.matching(options.varying)
    if symbols and library.left and not wanted:
        print(f"No source names {min(symbols)}, so all the others are compiled", flush=True)
        return set(library.left)
    return wanted


def main() -> int:
    options = read_options()
    scripts = [read_script(file) for file in options.scripts]
    for line in scripts[0].generating:
        subprocess.run(line, shell=True, check=True)
    library = Library(options, scripts)
    commands, record = list(library.left.values()), options.objects / "core.json"
    if not options.core:
        check_core(record, options.source)
    index = Index(commands, options.alias)
    later = library.matching(options.varying) if options.core else set()
    if always := library.matching(options.always) - later:
        library.compile(always, "always")
    # Macros make the names of its routines, which no search finds; but it costs next to nothing.
    own = {command.path for command in scripts[0].compiling}
    if assembly := library.matching("*.S") & own:
        library.compile(assembly, "asked")

    while (result := library.link()).returncode:
        symbols = {gnu or lld for gnu, lld in UNDEFINED.findall(result.stderr)}
        if options.outside:
            symbols = {symbol for symbol in symbols if not re.match(options.outside, symbol)}
            result = result if symbols else library.link(strict=False)
        wanted = wanted_files(library, index, symbols)
        if not wanted:
            break
        print(f"Compiling {len(wanted)} files for {len(symbols)} missing symbols", flush=True)
        library.compile(wanted, "asked")
    if options.core:
        record_core(record, options.source, [c for c in commands if c.path not in library.left])
        return 0
    print(result.stderr, end="", file=sys.stderr)
    for line in [] if result.returncode else scripts[0].finishing:
        subprocess.run(line, shell=True, check=True, cwd=library.folder)
    return result.returncode


if __name__ == "__main__":
    sys.exit(main())

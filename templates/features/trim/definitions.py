"""Guesses from their text which source files define a symbol. The linker has the last word."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path

from commands import Command, include_folders
from scanner import DIRECTIVE, NAMESPACE, PROSE, WORD, without_templates
from unit import included_by

BRACES = re.compile(r"[{};]")
NAME = r"(?:\w+::)?~?\w+"
MACRO_CALL = re.compile(rf"\b[A-Z][A-Z_0-9]{{3,}}\s*\([\s\\]*({NAME})")
ASSEMBLY = re.compile(r"^\s*(?:\w*FUNCTION\w*|\.globa?l)\s+(\w+)", re.MULTILINE)
PRIVATE = re.compile(r"\b(static|typedef|using)\b")
# What every file that includes the header has for itself.
SHARED = re.compile(rf"{PRIVATE.pattern}|\b(inline|constexpr|template)\b")
Files = dict[str, set[Path]]


def plain(text: str) -> str:
    """Without template arguments, and with one name for all operators."""
    text = re.sub(r"\boperator\b\s*(\(\))?[^(]*", "operator", text)
    return re.sub(r"\s*::\s*", "::", without_templates(text))


def statements(code: str) -> Iterator[tuple[str, str]]:
    """Yields the text before each brace or semicolon that only named namespaces enclose, and that sign."""
    depth = start = 0
    for found in BRACES.finditer(code):
        head, start = code[start : found.start()], found.end()
        if depth:
            depth += {"{": 1, "}": -1, ";": 0}[found[0]]
        elif found[0] == "{" and (opened := NAMESPACE.search(head)):
            depth = int(not any(opened.groups()))  # No other file sees into an unnamed one.
        elif found[0] != "}":
            depth = int(found[0] == "{")
            yield head, found[0]


def defined_names(code: str, *, in_header: bool = False) -> Iterator[str]:
    """Yields `name` or `Class::name` for each function and variable, and `Class::` for its class."""
    for head, sign in statements(DIRECTIVE.sub("", code)):
        if (SHARED if in_header else PRIVATE).search(head.split("(")[0]):
            continue
        if sign == ";" and "extern" in head and "=" not in head:
            continue
        is_prototype = sign == ";" and not re.search(r"=|\btemplate\s+\w", head)
        # What follows a colon initialises a constructor's members.
        head = re.split(r"\)\s*:[^:]", plain(head))[0]
        count = 1
        while count:
            head, count = re.subn(r"\([^()]*\)", "@", head)
        for name, following in re.findall(rf"({NAME})\s*([@(=\[]|$)", head.rstrip()):
            if not (is_prototype and following == "@"):
                yield name
                yield name[: name.rfind(":") + 1]


def names_of(symbol: str) -> list[str]:
    """The names under which its definition may stand, the likeliest first."""
    symbol = re.sub(r"\(anonymous namespace\)|\[abi:\w+\]", "", symbol)
    *outer, name = plain(symbol).split("(")[0].strip().rpartition(" ")[2].split("::")
    if re.match(r"(vtable|typeinfo|VTT) ", symbol):
        return [f"{name}::", name]
    if not outer:
        return [name]
    # One line, which names only the class, can instantiate all the members of a template.
    whole = [outer[-1]] if f">::{name}" in symbol else []
    return [f"{outer[-1]}::{name}", *whole, name]


@cache
def code_of(file: Path) -> str:
    return PROSE.sub(" ", file.read_text("latin-1"))


@cache
def words_of(file: Path) -> set[str]:
    return set(WORD.findall(code_of(file)))


@cache
def defined_in_header(header: str) -> set[str]:
    return set(defined_names(code_of(Path(header)), in_header=True))


class Index:
    """Each property tells for a name which of the sources have it, in that way."""

    def __init__(self, commands: list[Command], alias: str | None) -> None:
        """A symbol that matches ALIAS comes from a macro that is called with its first group."""
        self.commands, self.alias = commands, alias

    def collect(self, names_in: Callable[[Command], Iterable[str]]) -> Files:
        files: Files = defaultdict(set)
        for command in self.commands:
            for name in names_in(command):
                files[name].add(command.path)
        return files

    @cached_property
    def defined(self) -> Files:
        def names_in(command: Command) -> Iterable[str]:
            code = code_of(command.path)
            return ASSEMBLY.findall(code) if command.path.suffix == ".S" else defined_names(code)

        return self.collect(names_in)

    @cached_property
    def given_to_macro(self) -> Files:
        return self.collect(lambda command: MACRO_CALL.findall(code_of(command.path)))

    @cached_property
    def included(self) -> Files:
        def names_in(command: Command) -> Iterable[str]:
            folders = include_folders(command.folder, command.compiler)
            headers = included_by(str(command.path), folders)
            return (name for header in headers for name in defined_in_header(header))

        return self.collect(names_in)

    def likely(self, symbol: str) -> Iterator[set[Path]]:
        """Yields sets of files, each less likely than the one before."""
        if self.alias and (found := re.search(self.alias, symbol)):
            yield self.given_to_macro[found[1]]
            return
        # Of the files with one name, the best are those that know most of its scopes and types.
        words = set(WORD.findall(symbol))
        for name in names_of(symbol):
            for files in self.defined[name], self.given_to_macro[name]:
                known = {file: len(words & words_of(file)) for file in files}
                for count in sorted(set(known.values()), reverse=True):
                    yield {file for file in files if known[file] == count}

    def possible(self, symbol: str) -> Iterator[set[Path]]:
        """Goes on from there, to files that merely mention the name or the start of it."""
        yield from self.likely(symbol)
        aliased = re.search(self.alias, symbol) if self.alias else None
        name = aliased[1] if aliased else names_of(symbol)[-1]
        yield self.included[name]
        while name:
            yield self.given_to_macro[name]
            yield {command.path for command in self.commands if name in words_of(command.path)}
            name = name.rpartition("_")[0]

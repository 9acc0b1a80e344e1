"""Decides which files may share a batch, and joins them so that each means what it did alone."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from dataclasses import replace
from functools import cache

from commands import Command
from scanner import MACRO, Declaration, scan


@cache
def resolve(name: str, folders: tuple[str, ...]) -> str | None:
    paths = (os.path.normpath(os.path.join(folder, name)) for folder in folders)
    return next((path for path in paths if os.path.isfile(path)), None)


@cache
def included_by(path: str, folders: tuple[str, ...]) -> list[str]:
    """The headers that a file names, except the toolchain's own."""
    beside = (os.path.dirname(path),)
    found = (
        (line[1] == '"' and resolve(line[2], beside)) or resolve(line[2], folders)
        for line in scan(path).includes
    )
    return [header for header in found if header]


def headers_of(command: Command) -> set[str]:
    headers: set[str] = set()
    folders, pending = command.include_folders, [str(command.path)]
    while pending:
        fresh = set(included_by(pending.pop(), folders)) - headers
        headers |= fresh
        pending += fresh
    return headers


class Unit:
    """A source file with the headers that it reaches."""

    def __init__(self, command: Command, trusted: tuple[str, ...]) -> None:
        self.command = command
        self.file = scan(str(command.path))
        self.headers = headers_of(command)

        self.free: set[str] = set()  # names that may be looked up in a namespace
        self.bare: set[str] = set()  # those of them without a qualifier
        self.members: set[str] = set()
        for qualifier, name, _ in self.file.uses():
            if not qualifier:
                self.bare.add(name)
            if not qualifier or qualifier in self.file.namespaces:
                self.free.add(name)
            elif qualifier != "std":
                self.members.add(name)
        self.calls = self.free & set(re.findall(r"(\w+)\s*[(<]", self.file.code)) - set(trusted)

        own = [item for item in self.file.declarations if item.kind in ("function", "other")]
        # A constant that a header has declared is that header's, and not private.
        shared = {key for header in self.headers for key in scan(header).variables}
        self.private = {i.name for i in own if i.private and (i.scope, i.name) not in shared}
        self.public = {item.name for item in own if not item.private}
        # Renaming is safe where every use of the name must mean this file's own declaration.
        self.renamable = {
            name
            for name in self.private - self.public - self.members - {"operator"}
            if name in trusted or not self.in_headers(name)
        }
        self.usings = {
            (item.scope, item.name): item
            for file in (self.file, *map(scan, sorted(self.headers)))
            for item in file.usings
        }

    def in_headers(self, name: str) -> bool:
        return any(name in scan(header).words for header in self.headers)

    def may_call(self, function: Declaration) -> bool:
        """Could a call here pick `function`, which the file does not see when it is alone?"""
        scope = [name for name in function.scope if name]
        if not all(name in self.file.words or self.in_headers(name) for name in scope):
            return False
        # A name that is no free function's, here or in the toolchain, is a member's or a type's.
        files = (self.file, *map(scan, self.headers))
        return not function.name[0].isupper() or any(function.name in f.functions for f in files)

    def rank(self) -> tuple[int, ...]:
        """Files that specialise a template must precede its users; those that leave the least
        behind can be followed by the most."""
        specialises = re.search(r"\btemplate\s*<\s*>", self.file.code)
        all_of_std = any(using.name == "std" for using in self.usings.values())
        return "operator" in self.private, all_of_std, not specialises, len(self.headers)

    def is_inside(self, namespace: str) -> bool:
        """Does the file see that namespace's names already, by having its functions there?"""
        functions = (item for item in self.file.declarations if item.kind == "function")
        return namespace in self.file.namespaces and all(namespace in f.scope for f in functions)

    def reason_to_be_alone(self, compiler: tuple[str, ...]) -> str | None:
        """Says why no batch that is compiled by `compiler` can take this file, if none can."""
        file = self.file
        if headers_of(replace(self.command, compiler=compiler)) != self.headers:
            return "the merged flags would give it other headers"
        if not file.balanced:
            return "its braces do not balance"
        if re.search(r"#\s*pragma\s+(pack|GCC\s+(target|optimize|visibility))", file.code):
            return "it has a pragma that outlasts it"
        for include in file.includes:
            states = {name: verb for verb, name in MACRO.findall(file.code, 0, include.start())}
            for macro, verb in states.items():
                for_toolchain = macro.startswith("_") or macro == "NDEBUG"
                if for_toolchain or (verb == "define" and self.in_headers(macro)):
                    return f"it sets {macro} for its headers"
        return None


class Batch:
    """Files that are compiled as one, in the order in which they were added."""

    def __init__(self) -> None:
        self.units: list[Unit] = []
        self.headers: set[str] = set()
        self.declared: dict[str, list[tuple[str, Declaration]]] = defaultdict(list)
        self.fixed: set[str] = set()  # private names that cannot be renamed
        self.usings: dict[tuple[tuple[str, ...], str], Declaration] = {}

    def add(self, unit: Unit) -> None:
        self.units.append(unit)
        for header in sorted(unit.headers - self.headers):
            for item in scan(header).declarations:
                self.declared[item.name].append((header, item))
        for item in unit.file.declarations:
            if not item.private and not unit.in_headers(item.name):
                self.declared[item.name].append((unit.command.source, item))
        self.headers |= unit.headers
        self.fixed |= unit.private - unit.renamable
        self.usings.update(unit.usings)

    def objection(self, unit: Unit) -> str | None:
        """Says how the files so far could change the meaning of `unit`, if they could."""
        if "operator" in self.fixed:
            return "it would see a private operator"
        for header in sorted(path for path in self.headers & unit.headers if scan(path).repeats):
            return f"{os.path.basename(header)} has no include guard"
        for name in sorted(self.fixed & (unit.free - unit.renamable)):
            return f"it would see the private name {name}"
        new = [item for path in unit.headers - self.headers for item in scan(path).declarations]
        for name in sorted(self.fixed & {item.name for item in new}):
            return f"its headers would see the private name {name}"
        for name in sorted((unit.calls - unit.renamable - {"operator"}) & self.declared.keys()):
            for path, item in self.declared[name]:
                if item.kind == "function" and path not in unit.headers and unit.may_call(item):
                    return f"it would see {name} from {os.path.basename(path)}"
        for key, using in self.usings.items():
            if key not in unit.usings and self.misleads(using, unit, new):
                return f"it would see a using of {using.name}"
        return None

    def misleads(self, using: Declaration, unit: Unit, new: list[Declaration]) -> bool:
        """Could `using` add a meaning to a name in `unit`, whose further headers declare `new`?"""
        last = using.name.split("::")[-1]
        if not all(name in unit.file.words for name in using.scope if name):
            return False
        if using.kind == "import":
            home = using.name.split("::")[-2:][0]
            return last in unit.bare - unit.renamable and not unit.is_inside(home)
        if using.name.split("::")[0] == "std":  # The toolchain's headers are not scanned.
            return True
        if unit.is_inside(last):
            return False
        known = [item for name in unit.calls for _, item in self.declared.get(name, ())]
        inside: dict[str, set[bool]] = defaultdict(set)
        for item in known + new + unit.file.declarations:
            if item.name in unit.bare and item.name in unit.calls:
                inside[item.name].add([name for name in item.scope if name][-1:] == [last])
        return any(len(sides) == 2 for name, sides in inside.items() if name != "operator")


def renames(units: list[Unit]) -> list[dict[str, str]]:
    """For each unit, new names for those private ones that the rest of the batch mentions."""
    headers = {header for unit in units for header in unit.headers}
    in_headers = set[str]().union(*(scan(header).words for header in headers))
    return [
        {
            name: f"{name}_in_file{number}"
            for name in unit.renamable
            if name in in_headers or any(name in other.free for other in units if other is not unit)
        }
        for number, unit in enumerate(units)
    ]


def isolate(unit: Unit, names: dict[str, str]) -> str:
    """Returns the unit's text with `names` applied and its macros undone at the end."""
    file, source = unit.file, unit.command.source
    insertions = [
        (end, names[name][len(name) :])
        for qualifier, name, end in (file.uses() if names else ())
        if name in names and qualifier != "std"
    ]
    for item in file.declarations:
        start, end = item.span
        if item.name in names and item.kind == "function" and file.code[end - 1] == "}":
            # Error messages quote the function's name.
            for offset, line in (
                (start, f'define __func__ "{item.name}"'),
                (end, "undef __func__"),
            ):
                number = file.text.count("\n", 0, offset) + 1
                insertions.append((offset, f"\n#{line}\n#line {number}\n"))
    for include in file.includes:
        if include[1] == '"' and resolve(include[2], (str(unit.command.path.parent),)):
            insertions.append((include.start(2), os.path.join(os.path.dirname(source), "")))

    macros = sorted({name for _, name in MACRO.findall(file.code)})
    pieces = [f'#pragma push_macro("{macro}")\n' for macro in macros]
    pieces.append(f'#line 1 "{source}"\n')
    position = 0
    for offset, text in sorted(insertions, key=lambda insertion: insertion[0]):
        pieces += [file.text[position:offset], text]
        position = offset
    pieces += [file.text[position:], "\n"]
    pieces += [f'#pragma pop_macro("{macro}")\n' for macro in macros]
    return "".join(pieces)


def join(units: list[Unit], separator: str) -> str:
    """Returns the source of a batch, to be compiled from standard input in the build's folder."""
    return "".join(f"{isolate(*pair)}{separator}\n" for pair in zip(units, renames(units)))

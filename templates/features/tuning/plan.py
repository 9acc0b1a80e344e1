"""Turns a recipe's batch list and the recorded commands into the jobs to run."""

from __future__ import annotations

import configparser
import math
import os
from collections import defaultdict
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path

from commands import Command
from guard import Batch
from joining import join
from unit import Unit


@dataclass(frozen=True)
class Section:
    name: str
    files: tuple[str, ...] = ("*",)
    size: int = 1
    memory: int = 1000  # MiB
    flags: tuple[str, ...] = ()
    merge: tuple[str, ...] = ()
    trust: tuple[str, ...] = ()
    separator: str = ""


@dataclass
class Job:
    """One run of the compiler: a batch of `units`, or without them a single file."""

    section: Section
    commands: list[Command]
    units: list[Unit] = field(default_factory=list)
    compiler: tuple[str, ...] = ()  # a batch's, which may have more flags than any of its files

    @property
    def name(self) -> str:
        first = self.commands[0].path.name
        return (
            f"{self.section.name}: {first} and {len(self.units) - 1} more" if self.units else first
        )

    @property
    def command(self) -> Command:
        first = self.commands[0]
        return replace(first, compiler=self.compiler) if self.units else first

    def source(self) -> str:
        return join(self.units, self.section.separator)

    def part(self, start: int, stop: int) -> Job:
        commands = self.commands[start:stop]
        units = self.units[start:stop] if len(commands) > 1 else []
        return replace(self, commands=commands, units=units)


def read_list(path: Path) -> list[Section]:
    """Returns the list's sections, and a last one for the files that it does not know."""
    parser = configparser.ConfigParser(interpolation=None, comment_prefixes=(";",))
    parser.read_string(path.read_text(), str(path))
    sections = []
    for name in parser.sections():
        keys = dict(parser[name])
        section = Section(
            name,
            files=tuple(keys.pop("files", "").split()),
            size=int(keys.pop("size", 40)),
            memory=int(keys.pop("memory", 1500)),
            flags=tuple(keys.pop("flags", "").split()),
            merge=tuple(keys.pop("merge", "").split()),
            trust=tuple(keys.pop("trust", "").split()),
            separator=keys.pop("separator", ""),
        )
        if keys:
            raise ValueError(f"[{name}] has the unknown key {min(keys)}")
        if not section.files or section.size < 0:
            raise ValueError(f"[{name}] needs files, and a size of at least 0")
        sections.append(section)
    return [*sections, Section("unlisted")]


def matches(text: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(text, pattern) for pattern in patterns)


def group_key(section: Section, command: Command) -> tuple[object, ...]:
    """Files may share a batch only if this is the same for all."""
    flags = tuple(flag for flag in command.compiler if not matches(flag, section.merge))
    return command.folder, flags, None if section.merge else command.target


def merged_compiler(commands: list[Command]) -> tuple[str, ...]:
    first = commands[0].compiler
    flags = dict.fromkeys(flag for command in commands for flag in command.compiler)
    return (*first, *(flag for flag in flags if flag not in first))


def fill_batches(section: Section, commands: list[Command], notes: list[str]) -> list[Job]:
    """Puts each file into the first batch that has room and no objection."""
    size = math.ceil(len(commands) / math.ceil(len(commands) / section.size))
    compiler = merged_compiler(commands)
    batches: list[Batch] = []
    alone = []
    for unit in sorted((Unit(command, section.trust) for command in commands), key=Unit.rank):
        if reason := unit.reason_to_be_alone(compiler):
            notes.append(f"{unit.command.source} is alone: {reason}")
            alone.append([unit])
            continue
        for batch in batches:
            if len(batch.units) < size:
                if not (reason := next(batch.objections(unit), None)):
                    break
                first = batch.units[0].command.path.name
                notes.append(f"{unit.command.source} is not with {first}: {reason}")
        else:
            batch = Batch()
            batches.append(batch)
        batch.add(unit)
    return [
        Job(
            section,
            [unit.command for unit in units],
            units if len(units) > 1 else [],
            compiler,
        )
        for units in [batch.units for batch in batches] + alone
    ]


def plan(
    sections: list[Section], commands: list[Command], root: Path, notes: list[str]
) -> list[Job]:
    """Returns the jobs, the largest first; `notes` gains the guard's reasons."""
    groups: dict[Section, dict[object, list[Command]]] = defaultdict(lambda: defaultdict(list))
    for command in commands:
        name = os.path.relpath(command.path, root)
        section = next(section for section in sections if matches(name, section.files))
        groups[section][group_key(section, command)].append(command)

    jobs = []
    for section in sections:
        for group in groups[section].values():
            if section.size > 1 and len(group) > 1:
                jobs += fill_batches(section, group, notes)
            else:
                jobs += [Job(section, [command]) for command in group]
    return sorted(jobs, key=lambda job: -sum(c.path.stat().st_size for c in job.commands))

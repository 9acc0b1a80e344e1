"""Compiles a job, and leaves its objects where the launcher will find them."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from commands import SOURCE_SUFFIXES, Command
from plan import Job
from pool import Outcome

# None of these changes the code. Nobody reads a dependency's warnings, and GCC by default collects
# its garbage from 128 MiB on, again and again.
FASTER = (
    "-w",
    "-Wno-psabi",
    # -w only silences a warning. The passes that look for these run unless each is turned off.
    "-Wno-free-nonheap-object",
    "-Wno-mismatched-dealloc",
    "-Wno-mismatched-new-delete",
    "-pipe",
    "--param=ggc-min-heapsize=786432",
    "--param=ggc-min-expand=50",
)
ENABLES_WARNING = re.compile(r"-W(?!no-|[alp],)")


def run_compiler(command: Command, flags: list[str], text: str | None = None) -> Outcome:
    """Compiles `text`, or else the command's file.

    Text goes through standard input, so that the object holds no path of ours, and relative
    #include and #line paths keep their meaning.
    """
    source = [command.source] if text is None else ["-x", "c++", "-"]
    compiler = (word for word in command.compiler if not ENABLES_WARNING.match(word))
    faster = FASTER if command.source.endswith(SOURCE_SUFFIXES) else ()
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as output:
        stdin.write((text or "").encode("latin-1"))
        stdin.seek(0)
        process = subprocess.Popen(
            [*compiler, *faster, *flags, *source],
            cwd=command.folder,
            stdin=stdin,
            stdout=output,
            stderr=output,
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        message = output.read().decode(errors="replace")
    return Outcome(
        message,
        failed=process.returncode != 0,
        killed=process.returncode < 0 or "Killed signal terminated" in message,
        cost=f"{usage.ru_utime + usage.ru_stime:7.1f} s {usage.ru_maxrss // 1024:5} MiB",
    )


def halves(job: Job, failure: Outcome) -> Outcome:
    """Splits a batch that does not compile. A real error ends up in a file on its own.

    A killed batch is never split: the objects would then depend on the machine.
    """
    if failure.killed or not job.units:
        return failure
    middle = len(job.units) // 2
    errors = re.findall(r".*error.*", failure.message, re.IGNORECASE)
    message = f"{job.name} do not compile as one, and are split: {''.join(errors[:1])}"
    return Outcome(message, instead=[job.part(0, middle), job.part(middle, len(job.units))])


def build(job: Job, log: Path) -> Outcome:
    """A batch's code goes into its first file's object; the other objects are empty.

    So are those of a section whose size is 0.
    """
    first, *others = job.commands
    flags = [*job.section.flags, "-c", "-o"]
    text = job.source() if job.units else None if job.section.size else ""
    outcome = run_compiler(job.command, [*flags, str(first.ready)], text)
    with log.open("a") as lines:
        lines.write(f"{outcome.cost} {job.name}\n")
    if outcome.failed:
        return halves(job, outcome)
    if others:
        empty = run_compiler(first, [*flags, str(others[0].ready)], "")
        if empty.failed:
            return empty
        for other in others[1:]:
            shutil.copyfile(others[0].ready, other.ready)
    return outcome

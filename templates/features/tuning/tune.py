"""Compiles the commands that launcher.sh recorded, in batches. See docs/internals.md."""

from __future__ import annotations

import argparse
import configparser
import gc
import sys
from functools import partial
from pathlib import Path

from commands import read_commands
from compiler import build
from plan import Job, plan, read_list
from pool import run_all


def compile_jobs(jobs: list[Job], mode: str, width: int, folder: Path) -> bool:
    if mode == "verify":
        from verify import verify  # Only a build that verifies holds this file.

        batches = [job for job in jobs if job.units]
        if not run_all(batches, verify, width, keep_going=True):
            return False
        files = sum(len(job.units) for job in batches)
        print(f"verified {len(batches)} batches of {files} files", flush=True)
    return run_all(jobs, partial(build, log=folder / "times.log"), width)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=("build", "verify"), help="verify checks, then builds")
    parser.add_argument("folder", type=Path, help="holds the record, and takes the logs")
    parser.add_argument("--list", type=Path, required=True, help="the recipe's batches.ini")
    parser.add_argument("--source", type=Path, required=True, help="where its patterns start")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    try:
        sections = read_list(options.list)
    except (OSError, ValueError, configparser.Error) as error:
        print(f"{options.list}: {error}", file=sys.stderr)
        return 2

    gc.disable()  # Planning makes millions of objects, and keeps them to the end.
    notes: list[str] = []
    jobs = plan(sections, read_commands(options.folder / "commands"), options.source, notes)
    notes += [f"{command.source} is in {job.name}" for job in jobs for command in job.commands]
    with (options.folder / "plan.log").open("a") as log:
        log.writelines(f"{note}\n" for note in notes)
    return 0 if compile_jobs(jobs, options.mode, options.jobs, options.folder) else 1


if __name__ == "__main__":
    sys.exit(main())

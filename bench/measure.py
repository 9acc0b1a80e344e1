"""Runs a folder of envgen's scripts, and records what each component cost to build.

usage: measure.py FOLDER [COMPONENT]
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path


def resident_bytes() -> int:
    """What all processes of this container hold now, without the page cache that they share."""
    total = 0
    for statm in Path("/proc").glob("[0-9]*/statm"):
        try:
            total += int(statm.read_text().split()[1])
        except (OSError, IndexError):
            continue  # The process has just ended.
    return total * os.sysconf("SC_PAGE_SIZE")


def measure(script: Path, log: Path) -> dict[str, float]:
    start = time.monotonic()
    before = os.times()
    peak = 0
    with log.open("w") as output:
        step = subprocess.Popen([script], stdout=output, stderr=subprocess.STDOUT)
        while step.poll() is None:
            peak = max(peak, resident_bytes())
            time.sleep(0.2)
    if step.returncode:
        sys.exit(f"{script.name} failed; see {log.name} in the bench's folder")
    after = os.times()
    cpu = sum(after[2:4]) - sum(before[2:4])
    return {"cpu": cpu, "wall": time.monotonic() - start, "memory": peak / 2**20}


def stripped_size(folder: Path, step: str) -> int:
    """Of the largest shared library that the step has installed, in bytes."""
    out = folder / "work/out"
    strip, copy = next(out.glob("env/bin/*-strip")), Path("/tmp/stripped")
    sizes = [0]
    for library in (out / step).glob("lib/*.so"):
        subprocess.check_call([strip, "-o", copy, library])
        sizes.append(copy.stat().st_size)
    return max(sizes)


def main() -> None:
    folder = Path(sys.argv[1])
    plan = json.loads((folder / "plan.json").read_text())
    components = [entry["name"] for entry in plan["components"] if entry["board"]]
    wanted = set(sys.argv[2:] or [plan["steps"][-1]["name"]])
    if not wanted <= {step["name"] for step in plan["steps"]}:
        sys.exit(f"there is no such component; use one of: {', '.join(components)}")
    for step in reversed(plan["steps"]):
        if step["name"] in wanted:
            wanted.update(step["needs"])

    (folder / "costs").mkdir(exist_ok=True)
    for script in sorted(folder.glob("[0-9]*.sh")):
        name = script.stem.split("-", 1)[1]
        if name not in wanted:
            continue
        print(name, flush=True)
        log = folder / "costs" / f"{name}.log"
        cost = measure(script, log)
        if name.split("--")[0] in components and f"==> {name} done" in log.read_text(
            errors="replace"
        ):
            cost["size"] = stripped_size(folder, name)
            log.with_suffix(".json").write_text(json.dumps(cost))


main()

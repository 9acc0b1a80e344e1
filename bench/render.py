"""Times envgen itself: rendering myarm and a plan ten times as large; planning 50 and 500 profiles.

usage: render.py ENVGEN
"""

import itertools
import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def write_copies(folder: Path, count: int) -> Path:
    """A profile like myarm, with COUNT copies of every recipe under new names."""
    recipes = sorted((ROOT / "templates/recipes").iterdir())
    any_name = "|".join(recipe.name for recipe in recipes)
    as_reference = re.compile(rf"(recipe: |tool: |^ +)({any_name})(?=[,:\n])", re.MULTILINE)
    head, entry = (ROOT / "profiles/myarm.yaml").read_text().split("stack:\n")
    profile = f"{head}recipes: [.]\nstack:\n"
    for number in range(count):
        renamed = rf"\1\2-{number}"
        for recipe in recipes:
            path = shutil.copytree(recipe, folder / f"{recipe.name}-{number}") / "recipe.yaml"
            path.write_text(as_reference.sub(renamed, path.read_text()))
        profile += as_reference.sub(renamed, entry)
    (folder / "large.yaml").write_text(profile)
    return folder / "large.yaml"


def write_fleet(folder: Path, count: int) -> list[Path]:
    """COUNT profiles with myarm's stack, for the boards in turn."""
    boards = ["myarm", "cortex-a53", "imx8m", "raspberry-pi-4"]
    text = (ROOT / "profiles/myarm.yaml").read_text()
    paths = [folder / f"board-{number}.yaml" for number in range(count)]
    for path, board in zip(paths, itertools.cycle(boards)):
        path.write_text(text.replace("board: myarm", f"board: {board}"))
    return paths


def milliseconds(arguments: Sequence[str | Path]) -> float:
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    subprocess.run([sys.argv[1], *arguments], stdout=quiet, stderr=quiet, check=True)
    return 1000 * (time.perf_counter() - start)


def compare(commands: dict[str, Sequence[str | Path]], runs: int) -> None:
    """Prints each command's median time, also as a multiple of the first one's."""
    rounds = [[milliseconds(command) for command in commands.values()] for _ in range(runs)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    for name, median in zip(commands, medians, strict=True):
        print(f"{name}: {median:.1f} ms, {median / medians[0]:.1f} times")


def count_steps(profile: Path) -> int:
    plan = json.loads(subprocess.check_output([sys.argv[1], "check", "--json", profile]))
    return int(plan["steps"])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        profiles = [ROOT / "profiles/myarm.yaml", write_copies(Path(folder), 15)]
        compare({f"Rendering {count_steps(path)} steps": [path] for path in profiles}, runs=50)
        fleet = write_fleet(Path(folder), 500)
        compare({f"Planning {n} profiles": ["check", *fleet[:n]] for n in (50, 500)}, runs=9)


main()

"""Times envgen itself: rendering myarm, and a plan with ten times as many steps.

usage: render.py ENVGEN
"""

import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RUNS = 50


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


def milliseconds(profile: Path) -> float:
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    subprocess.run([sys.argv[1], profile], stdout=quiet, stderr=quiet, check=True)
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        profiles = [ROOT / "profiles/myarm.yaml", write_copies(Path(folder), 15)]
        runs = [[milliseconds(profile) for profile in profiles] for _ in range(RUNS)]
        medians = [statistics.median(times) for times in zip(*runs, strict=True)]
        for profile, median in zip(profiles, medians, strict=True):
            plan = json.loads(subprocess.check_output([sys.argv[1], "check", "--json", profile]))
            ratio = median / medians[0]
            print(f"Rendering {plan['steps']} steps: {median:.1f} ms, {ratio:.1f} times myarm's")


main()

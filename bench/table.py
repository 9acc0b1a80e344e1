"""Prints the costs that measure.py recorded under FOLDER/untuned and FOLDER/tuned, side by side.

usage: table.py FOLDER
"""

import json
import sys
from pathlib import Path

Cost = dict[str, float]
COLUMNS = {"cpu": "CPU s", "wall": "Wall s", "memory": "Peak MiB"}


def read(folder: Path) -> dict[str, Cost]:
    return {path.stem: json.loads(path.read_text()) for path in folder.glob("costs/*.json")}


def total(costs: list[Cost]) -> Cost:
    return {key: (max if key == "memory" else sum)(cost[key] for cost in costs) for key in COLUMNS}


def row(name: str, untuned: Cost, tuned: Cost) -> str:
    cells = [
        f"{untuned[key]:.0f} / {tuned[key]:.0f} = {untuned[key] / tuned[key]:.2f}"
        for key in COLUMNS
    ]
    return f"| {name} | {' | '.join(cells)} |"


def main() -> None:
    untuned, tuned = (read(Path(sys.argv[1], build)) for build in ("untuned", "tuned"))
    names = sorted(untuned.keys() & tuned.keys(), key=lambda name: -untuned[name]["cpu"])
    if not names:
        print("No component has been measured in both builds yet.")
        return
    print(f"| Untuned / tuned | {' | '.join(COLUMNS.values())} |\n|---|---|---|---|")
    for name in names:
        print(row(name, untuned[name], tuned[name]))
    print(row("all", total([untuned[n] for n in names]), total([tuned[n] for n in names])))


main()

"""Prints the costs that measure.py recorded under FOLDER/untuned and FOLDER/tuned, side by side.

It then compares each trimmed build with the others, by the sum of all components.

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


def cell(key: str, untuned: Cost | None, tuned: Cost | None) -> str:
    both = " / ".join(f"{cost[key]:.0f}" if cost else "-" for cost in (untuned, tuned))
    return f"{both} = {untuned[key] / tuned[key]:.2f}" if untuned and tuned else both


def row(name: str, untuned: Cost | None, tuned: Cost | None) -> str:
    return f"| {name} | {' | '.join(cell(key, untuned, tuned) for key in COLUMNS)} |"


def print_trimming(folder: Path, model: str) -> None:
    print(f"\n| {model} | CPU s | Times the trimmed | Library, kB | Times the trimmed |")
    print("|---|---|---|---|---|")
    rows = {}
    for build in f"trimmed-{model}", f"reduced-{model}", "tuned", "untuned":
        if costs := list(read(folder / build).values()):
            rows[build.split("-")[0]] = total(costs)["cpu"], max(c["size"] for c in costs) / 1000
    for name, figures in rows.items():
        pairs = zip(figures, rows["trimmed"])
        print(f"| {name} |", *(f"{own:,.0f} | {own / trimmed:.1f} |" for own, trimmed in pairs))


def main() -> None:
    untuned, tuned = (read(Path(sys.argv[1], build)) for build in ("untuned", "tuned"))
    print(f"| Untuned / tuned | {' | '.join(COLUMNS.values())} |\n|---|---|---|---|")
    costs = tuned | untuned
    for name in sorted(costs, key=lambda name: -costs[name]["cpu"]):
        print(row(name, untuned.get(name), tuned.get(name)))
    both = untuned.keys() & tuned.keys()
    if both:
        sums = (total([build[name] for name in both]) for build in (untuned, tuned))
        print(row("all that both have", *sums))
    for trimmed in sorted(Path(sys.argv[1]).glob("trimmed-*")):
        print_trimming(trimmed.parent, trimmed.name.removeprefix("trimmed-"))


main()

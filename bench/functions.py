"""Turns the profile of count-instructions.c into a count for each function."""

import subprocess
from bisect import bisect_right
from collections import Counter
from functools import cache
from pathlib import Path


@cache
def symbols(file: str) -> tuple[list[int], list[str]]:
    """The addresses and names of its functions. The linker has put code at its offset in the file."""
    command = ["arm-linux-gnueabi-nm", "--numeric-sort", "--defined-only", "--quiet", file]
    listing = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    rows = map(str.split, listing.splitlines())
    code = [(int(row[0], 16) & ~1, row[2]) for row in rows if len(row) == 3 and row[1] in "TtWw"]
    return [0, *(address for address, _ in code)], ["?", *(name for _, name in code)]


def by_function(profile: Path) -> Counter[tuple[str, str]]:
    """Each key is a file's name and a symbol."""
    rows = [line.split() for line in profile.read_text().splitlines()]
    regions = [row for row in rows if len(row) > 2]
    starts = [int(row[0].split("-")[0], 16) for row in regions]
    counts: Counter[tuple[str, str]] = Counter()
    for block, count in (row for row in rows if len(row) == 2 and row[0].startswith("0x")):
        index = bisect_right(starts, int(block, 16)) - 1
        _, _, offset, _, _, *path = regions[index]
        file = path[0] if path else "/dev/null"
        addresses, names = symbols(file)
        at = int(block, 16) - starts[index] + int(offset, 16)
        counts[Path(file).name, names[bisect_right(addresses, at) - 1]] += int(count)
    return counts

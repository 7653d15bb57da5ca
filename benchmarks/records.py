"""Time a book of records beside the same book with its stat blocks pasted in by hand.

Usage: python benchmarks/records.py [--records N] [--repeat N]
"""

import argparse
import csv
import random
import sys
import tempfile
from pathlib import Path
from statistics import median

from measure import rollpress

from build import ADJECTIVES, NOUNS

FIGURES = ("HP", "Armour", "STR", "DEX", "WIL")
# With its name, each record gives four entries of the index: two marked terms and a listed one.
MARKED, LISTED = ("spoor of", "lair of"), "tracks of"
ROOMS_IN_A_FILE = 50
MOST_ADDED, MOST_GROWTH = 1.2, 2.2


def monsters(count: int) -> list[list[str]]:
    rng, stock = random.Random(1), f"{ADJECTIVES} {NOUNS}".split()
    return [
        [
            f"{' '.join(rng.choices(stock, k=2)).title()} {number}",
            *(str(rng.randint(1, 18)) for _ in FIGURES),
            " ".join(rng.choices(stock, k=14)).capitalize() + ".",
        ]
        for number in range(count)
    ]


def pasted(name: str, *fields: str) -> str:
    *figures, wants = fields
    strip = "".join(f"| {' | '.join(row)} |\n" for row in (FIGURES, [":-:"] * 5, figures))
    return f"::: statblock {name}\n{strip}\n**Wants** {wants}\n:::\n\n"


def write_book(root: Path, count: int, by_hand: bool) -> None:
    """Each monster is in a room and in the bestiary. By hand, the index is typed too."""
    rows = monsters(count)
    (root / "pages").mkdir(parents=True)
    for start in range(0, count, ROOMS_IN_A_FILE):
        text = f"# Level {start}\n\n"
        for row in rows[start : start + ROOMS_IN_A_FILE]:
            terms = [f"{word} {row[0].lower()}" for word in MARKED]
            spoor, lair = terms if by_hand else (f"[{term}]{{.index}}" for term in terms)
            text += f"Past the {spoor} is the {lair}, with {LISTED} {row[0]}.\n\n"
            text += pasted(*row) if by_hand else f"![[{row[0]}]]\n\n"
        (root / f"pages/level-{start}.md").write_text(text, "utf-8")
    listed = "".join(pasted(*row) for row in rows) if by_hand else "![[monsters]]\n"
    (root / "pages/zoo.md").write_text(f"# Bestiary\n\n{listed}", "utf-8")
    terms = "" if by_hand else "index:\n" + "".join(f"  - {LISTED} {row[0]}\n" for row in rows)
    (root / "zine.yaml").write_text(f"title: Zoo\n{terms}", "utf-8")
    if by_hand:
        lines = sorted(
            f"{word} {row[0]}, {number // 4 + 3}".strip()
            for number, row in enumerate(rows)
            for word in ("", *MARKED, LISTED)
        )
        index = "# Index\n\n::: columns\n" + "\n\n".join(lines) + "\n:::\n"
        (root / "pages/zz-index.md").write_text(index, "utf-8")
        return
    (root / "records").mkdir()
    with (root / "records/monsters.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["Name", *FIGURES, "Wants"], *rows])


def seconds(count: int, by_hand: bool, repeat: int) -> float:
    times = []
    for _ in range(repeat):
        with tempfile.TemporaryDirectory() as folder:
            write_book(Path(folder), count, by_hand)
            times.append(rollpress("build", folder).wall)
    return median(times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=500)
    parser.add_argument("--repeat", type=int, default=3)
    asked = parser.parse_args()
    count, repeat = asked.records, asked.repeat
    by_hand, whole = (seconds(count, each, repeat) for each in (True, False))
    half = seconds(count // 2, False, repeat)
    print(f"{count} records pasted by hand, with a typed index: {by_hand:.1f} s")
    print(f"as records, with {(len(MARKED) + 2) * count} index entries: {whole:.1f} s")
    print(f"  {whole / by_hand:.2f} of the time by hand (target {MOST_ADDED})")
    print(f"  {whole / half:.2f} of the time for half as many (target {MOST_GROWTH})")
    return int(whole > MOST_ADDED * by_hand or whole > MOST_GROWTH * half)


if __name__ == "__main__":
    sys.exit(main())

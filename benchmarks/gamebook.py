"""Solving a gamebook of 400 passages, beside the time that it takes to read them.

It has two fights and three scores, and its table has a hero for each of 6 skills and 6 staminas.
"""

import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from random import Random

from rollpress.kinds.gamebook.shuffling import numbered
from rollpress.kinds.gamebook.solving import solve_gamebook
from rollpress.printings.history import History
from rollpress.publish.loading.project import read_project

PASSAGES, RUNS, TARGET = 400, 3, 10
FRONT = """---
gamebook:
  state: {skill: d6 + 6, stamina: 2d6 + 12, luck: d6 + 6, foe: 0}
  aim: chance of won
  over: {skill: 7-12, stamina: 14-24 by 2}
---
# The Long Dark
"""
WORDS = "the a cold door stair lamp you and of water stone under old hear long dust beyond"
DIES = "- if: stamina <= 0\n  then: end dead\n"
FIGHT = """- edge = 2d6 + skill - 2d6 - {skill}
- if: edge > 0
  then: foe -= 2
- if: edge < 0
  then: stamina -= 2
{dies}- if: foe <= 0
  then: go Room {on}
- go Room {here}
"""


def manuscript(count: int) -> str:
    random, pieces = Random(1), [FRONT]
    fights = {count // 3: 8, 2 * count // 3: 9}
    for here in range(count):
        last = min(fight - 1 for fight in (*fights, count) if fight - 1 > here or fight == count)
        links = sorted({min(here + step, last) for step in (1, random.randint(2, 12))})
        steps = ""
        if here == count - 1:
            links, steps = [], "- end won\n"
        elif here + 1 in fights:
            links, steps = [here + 1], "- foe = 10\n"
        elif here in fights:
            links, steps = (
                [here + 1],
                FIGHT.format(skill=fights[here], dies=DIES, on=here + 1, here=here),
            )
        elif (roll := random.random()) < 0.15:
            steps = f"- stamina -= d3\n{DIES}"
        elif roll < 0.2:
            steps = "- stamina = min(stamina + 2, 24)\n"
        elif roll < 0.35 and links[1:]:
            steps = "- lucky = 2d6 <= luck\n- luck = max(luck - 1, 1)\n"
            steps += f"- if: lucky\n  then: go Room {links[1]}\n- go Room {links[0]}\n"
        text = " ".join(random.choices(WORDS.split(), k=random.randint(25, 110))).capitalize()
        ways = " ".join(f"Or turn to [[Room {to}]]." for to in links)
        pieces.append(
            f"## Room {here}\n{text}.\n\n{ways}\n" + f"```steps\n{steps}```\n" * bool(steps)
        )
    return "\n".join(pieces)


def main() -> None:
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "dark.md")).write_text(manuscript(PASSAGES))
        for _ in range(RUNS):
            times = [time.process_time()]
            project, problems = read_project(file)
            times.append(time.process_time())
            numbered(project.rules[0], History())
            times.append(time.process_time())
            figures, found = solve_gamebook(project.rules[0])
            times.append(time.process_time())
            assert not problems + found, problems + found
            runs.append([end - start for start, end in pairwise(times)])
    reading, shuffling, solving = map(min, zip(*runs, strict=True))
    method = "sampled" if figures.chances.games else "exact"
    print(f"reading {reading:.2f} s, shuffling {shuffling:.2f} s")
    print(f"solving {solving:.2f} s, {solving / reading:.1f} times the reading ({method})")
    sys.exit(method == "exact" and solving > TARGET * reading)


if __name__ == "__main__":
    main()

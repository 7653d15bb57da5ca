"""Two pools that are too large to list, each against a hand-written icepool script.

Times are processor time, the least of a few runs, each in a new process. The target is for the
solving; the whole command, with its start-up, is shown too. Exits 1 if it is missed.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import run

TARGET, RUNS = 1.5, 3

MATCHES = """
kind: mechanic
over: {dice: 1-12}
steps: pool = roll((dice)d10)
outcomes:
  Four or more: matches(pool) >= 4
  Three: matches(pool) == 3
  Two: matches(pool) == 2
  None: otherwise
"""
MATCHES_BY_HAND = """
def odds(dice):
    found = icepool.d10.pool(dice).largest_count()
    return [found.probability(">=", 4), *(found.probability(n) for n in (3, 2, 1))]
rows = [odds(dice) for dice in range(1, 13)]
"""
PUSH = """
kind: mechanic
over: {dice: 1-10}
steps:
  - pool = roll((dice)d6)
  - pool = reroll(pool > 1 and pool < 6)
outcomes:
  Clean: count(pool == 6) > 0 and count(pool == 1) == 0
  At a cost: count(pool == 6) > 0
  Failure: otherwise
"""
PUSH_BY_HAND = """
die = icepool.d6.map(lambda face: icepool.Vector([int(face == 6), int(face == 1)]))
def odds(dice):
    def push(kept):
        return (dice - sum(kept)) @ die + kept
    def outcome(shown):
        return 2 if not shown[0] else 1 if shown[1] else 0
    found = (dice @ die).map(push, star=False).map(outcome, star=False)
    return [found.probability(n) for n in range(3)]
rows = [odds(dice) for dice in range(1, 11)]
"""
BY_HAND = """
import json, time, icepool
start = time.process_time()
{}
print(json.dumps([time.process_time() - start, [list(map(str, row)) for row in rows]]))
"""
OURS = """
import json, sys, time, pathlib, icepool
from rollpress.kinds.mechanic.solving import solve_mechanic
from rollpress.kinds.registry import read_rules_file
mechanic = read_rules_file(pathlib.Path(sys.argv[1]), "it.yaml")[0]
start = time.process_time()
rows = solve_mechanic(mechanic)[0].chances
print(json.dumps([time.process_time() - start, rows]))
"""


def solving(*command: object) -> tuple[float, object]:
    runs = (
        subprocess.check_output([sys.executable, "-c", *map(str, command)]) for _ in range(RUNS)
    )
    return min(map(json.loads, runs))


def main() -> None:
    ratios = []
    cases = ("matches in 12d10", MATCHES, MATCHES_BY_HAND), ("a push of 10d6", PUSH, PUSH_BY_HAND)
    with tempfile.TemporaryDirectory() as folder:
        for name, text, by_hand in cases:
            (file := Path(folder, "it.yaml")).write_text(text)
            script = BY_HAND.format(by_hand)
            (ours, rows), (theirs, right) = solving(OURS, file), solving(script)
            assert rows == right, "the two disagree"
            ratios.append(ours / theirs)
            whole = min(
                run(sys.executable, "-m", "rollpress", "simulate", file).cpu for _ in range(RUNS)
            )
            plain = min(run(sys.executable, "-c", script).cpu for _ in range(RUNS))
            print(
                f"{name:17} solving {ours:.3f} s, {ratios[-1]:.2f} of the script's {theirs:.3f} s"
            )
            share = f"{whole / plain:.2f} of the script's {plain:.2f} s"
            print(f"{'':17} the command {whole:.2f} s, {share}")
    sys.exit(max(ratios) > TARGET)


if __name__ == "__main__":
    main()

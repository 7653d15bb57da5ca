"""Time `rollpress freeze`, and builds after it, beside the same builds with no printing.

Usage: python benchmarks/printings.py [--repeat N] [--tables N]
"""

import argparse
import shutil
import tempfile
from pathlib import Path
from statistics import median

from measure import Cost, rollpress

from build import compile_rollpress, invent, write_project

TARGET = 1.2


def one_round(folder: Path, tables: list[list[str]]) -> dict[str, tuple[Cost, Cost]]:
    """Returns each step's cost with a printing, and without."""
    frozen, draft = roots = folder / "frozen", folder / "draft"
    for root in roots:
        write_project(root, tables)
    ordinary = rollpress("build", draft)
    times = {"freeze, cold": (rollpress("freeze", "first", frozen), ordinary)}
    shutil.rmtree(frozen / ".rollpress")
    times["build, cold"] = rollpress("build", frozen), ordinary
    for root in roots:
        with (root / "tables/table-0.txt").open("a") as file:
            file.write("Bent spoon\nOdd sock\nWet match\n")
    times["build, three entries added"] = rollpress("build", frozen), rollpress("build", draft)
    for root in roots:
        shutil.rmtree(root / ".rollpress")
    times["the same, cold"] = rollpress("build", frozen), rollpress("build", draft)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeat", type=int, default=1, help="rounds; the median is shown")
    parser.add_argument("--tables", type=int, default=40, help="how many of the 40 tables")
    options = parser.parse_args()
    compile_rollpress()
    rounds = []
    for _ in range(options.repeat):
        with tempfile.TemporaryDirectory() as folder:
            rounds.append(one_round(Path(folder), invent(1)[: options.tables]))
    print(f"{'':28}{'seconds':>9}{'÷ ordinary':>12}{'in CPU':>9}  (at most {TARGET})")
    for name in rounds[0]:
        pairs = [times[name] for times in rounds]
        wall, cpu = (median(own[n] / other[n] for own, other in pairs) for n in (0, 1))
        print(f"{name:28}{median(own[0] for own, _ in pairs):9.2f}{wall:12.2f}{cpu:9.2f}")


if __name__ == "__main__":
    main()

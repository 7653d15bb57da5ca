"""Time `rollpress scheme` as a whole process, against the same command for a single entry."""

import subprocess
import sys
import time
from pathlib import Path

RUNS = 3
ROLLPRESS = Path(sys.executable).with_name("rollpress")
CALLS = (
    "1-400 --json",
    "1-400 --json --prefer fewest-rerolls",
    "1-10000",
    "1-10000 --bag dcc --prefer fewest-rerolls",
)


def seconds(call: str) -> float:
    start = time.perf_counter()
    subprocess.run([ROLLPRESS, "scheme", *call.split()], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    best = {call: min(seconds(call) for _ in range(RUNS)) for call in ("1 --json", *CALLS)}
    for call, taken in best.items():
        print(f"{call:45}{taken:6.2f} s {taken / best['1 --json']:5.1f} × baseline")


if __name__ == "__main__":
    main()

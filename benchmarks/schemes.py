"""Time `rollpress scheme` as a whole process, against the same command for a single entry."""

from measure import rollpress

RUNS = 3
CALLS = (
    "1-400 --json",
    "1-400 --json --prefer fewest-rerolls",
    "1-10000",
    "1-10000 --bag dcc --prefer fewest-rerolls",
)


def main() -> None:
    best = {
        call: min(rollpress("scheme", *call.split()).wall for _ in range(RUNS))
        for call in ("1 --json", *CALLS)
    }
    for call, taken in best.items():
        print(f"{call:45}{taken:6.2f} s {taken / best['1 --json']:5.1f} × baseline")


if __name__ == "__main__":
    main()

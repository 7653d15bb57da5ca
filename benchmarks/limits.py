"""How soon input past each limit is refused, and how work grows below them. See docs/speed.md.

Usage: python benchmarks/limits.py [WORD]     only the cases with WORD in their name
"""

import io
import sys
import tempfile
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path

from measure import Cost, measure

Files = Mapping[str, str | bytes]
CHECK = ("check",)


def lines(count: int) -> str:
    return "".join(f"Thing number {number}\n" for number in range(count))


def game(*steps: str, state: str = "x: 0", turns: int = 1000) -> Files:
    listed = "".join(f"  - {step}\n" for step in steps)
    return {"rules/g.yaml": f"max_turns: {turns}\nstate: {{{state}}}\nturn:\n{listed}"}


def aliases() -> str:
    levels = "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))
    return f"a0: &a0 [x, y]\n{levels}"


def packed(size: int) -> bytes:
    data = io.BytesIO()
    archive = zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED)
    with archive, archive.open("xl/sharedStrings.xml", "w") as part:
        for _ in range(size // 10**6):
            part.write(b" " * 10**6)
    return data.getvalue()


def chain(length: int, each: str) -> Files:
    files = {f"tables/t{n}.yaml": f"entries: ['{each.format(f't{n + 1}')}']" for n in range(length)}
    return files | {f"tables/t{length}.txt": "End\nFinish\n"}


def simulate(*flags: str) -> tuple[str, ...]:
    return ("simulate", "rules/g.yaml", *flags)


REFUSED: dict[str, Callable[[], tuple[Files, tuple[str, ...]]]] = {
    "file size": lambda: ({"tables/t.txt": lines(1_000_000)}, CHECK),
    "entries": lambda: ({"tables/t.txt": lines(200_000)}, CHECK),
    "entries in YAML": lambda: ({"tables/t.yaml": "entries:\n" + "- a b\n" * 800_000}, CHECK),
    "entries in Markdown": lambda: ({"tables/t.md": "|a|b|\n|-|-|\n" + "|c|d|\n" * 800_000}, CHECK),
    "length of an entry": lambda: ({"tables/t.txt": "[a](" * 1_000_000 + "\nb\n"}, CHECK),
    "length of a page": lambda: ({"pages/p.md": "[a](*b " * 600_000}, CHECK),
    "total weight": lambda: ({"tables/t.yaml": "entries: [a, {text: b, weight: 1e15}]"}, CHECK),
    "YAML aliases": lambda: ({"tables/t.yaml": aliases()}, CHECK),
    "nesting": lambda: ({"tables/t.json": "[" * 1_000_000}, CHECK),
    "unpacked spreadsheet": lambda: ({"tables/t.xlsx": packed(2 * 10**9)}, CHECK),
    "dice in a pool": lambda: ({}, ("odds", "1000000d6")),
    "work for exact odds": lambda: ({}, ("odds", "500d100kh250")),
    "expression depth": lambda: ({}, ("odds", "abs(" * 300 + "1" + ")" * 300)),
    "reference depth": lambda: (chain(200, "[[{0}]]"), ("roll", "t0")),
    "reference expansion": lambda: (chain(30, "[[{0}]] [[{0}]] [[{0}]]"), ("roll", "t0")),
    "turns": lambda: (game("x += 1", turns=10**9), simulate()),
    "games": lambda: (game("end over"), simulate("--games", str(10**12))),
    "work for a sample": lambda: (game(*["x += 1000d6"] * 50, turns=10_000), simulate()),
    "overflow": lambda: (game("x = x * d20 + 2"), simulate()),
}
GROWING: dict[str, Callable[[int], tuple[Files, tuple[str, ...]]]] = {
    "entries in a table, from 1,000": lambda n: ({"tables/t.txt": lines(1000 * n)}, ("build",)),
    "tables, from 40": lambda n: ({f"tables/t{i}.txt": lines(20) for i in range(40 * n)}, CHECK),
    "words in a page, from 3,000": lambda n: (
        {"pages/p.md": ("Some *fine* words. " * 33 + "\n\n") * 30 * n},
        ("build",),
    ),
    "games, from 1,000,000": lambda n: (
        game("x += d6", "{if: x > 30, then: end over}"),
        simulate("--games", str(10**6 * n)),
    ),
    "turns, from 100": lambda n: (
        game("x += d6", turns=100 * n),
        simulate("--games", "100000"),
    ),
    "states, from 1,000": lambda n: (game(f"x = (x * 7 + d6) % {1000 * n}", turns=200), simulate()),
}


def run(files: Files, arguments: tuple[str, ...]) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_bytes(
                content.encode() if isinstance(content, str) else content
            )
        return measure(sys.executable, "-m", "rollpress", *arguments, folder=folder)


def main() -> None:
    word = sys.argv[1] if sys.argv[1:] else ""
    base, _, base_memory, _, _ = run({"tables/t.txt": lines(20)}, CHECK)
    print(f"baseline, a check of one small table: {base:.2f} s, {base_memory:.0f} MB")
    print(f"\n{'refused':24}{'seconds':>8}{'÷ baseline':>12}{'MB':>6}")
    for name in (name for name in REFUSED if word in name):
        seconds, _, peak, code, said = run(*REFUSED[name]())
        sound = code in (1, 2) and "Traceback" not in said
        verdict = said.partition("\n")[0][:90] if sound else "NOT REFUSED CLEARLY"
        print(f"{name:24}{seconds:8.2f}{seconds / base:12.1f}{peak:6.0f}  {verdict}", flush=True)
    print(f"\n{'ten times the':32}{'seconds':>8}{'time ×':>8}{'MB':>6}{'memory ×':>10}")
    for name in (name for name in GROWING if word in name):
        usual, large = run(*GROWING[name](1)), run(*GROWING[name](10))
        failure = large.said if usual.status or large.status else ""
        times = f"{large.wall:8.2f}{large.wall / usual.wall:8.1f}"
        memory = f"{large.megabytes:6.0f}{large.megabytes / usual.megabytes:10.1f}"
        print(f"{name:32}{times}{memory}  {failure}", flush=True)


if __name__ == "__main__":
    main()

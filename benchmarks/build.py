"""Time `rollpress build` beside plain WeasyPrint, Chromium and Typst. See docs/speed.md.

Usage: python benchmarks/build.py [--repeat N] [--no-large] [--typst PYTHON]
"""

import argparse
import compileall
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from importlib.resources import files
from itertools import product
from pathlib import Path
from statistics import median

from measure import Cost, rollpress, run

SIZES = [400] * 4 + [200] * 2 + [100] * 14 + [50] * 10 + [10] * 10
ADJECTIVES = "rusty salted hollow gilded damp crooked silent borrowed singed pale woven cracked"
NOUNS = "lantern key boot map ferret bell kettle dagger letter mask anchor candle ribbon tooth"
ENDINGS = ["", " of tin", " in a sack", " from the marsh", ", still warm"]
BASELINE_CSS = """
@page { size: A5; margin: 15mm 13mm; @bottom-center { content: counter(page) } }
body { font: 8.25pt sans-serif; columns: 2 }
table { border-collapse: collapse; width: 100% }
td { border: .3pt solid; padding: 1pt 3pt }
"""
WEASYPRINT = "import sys, weasyprint; weasyprint.HTML(sys.argv[1]).write_pdf(sys.argv[2])"
TYPST = "import sys, typst; typst.compile(sys.argv[1], output=sys.argv[2])"
LARGE = "cold, ten times the size"
TARGETS = {
    "cold": "0.35 of the baseline",
    "no change": "0.05 of the baseline",
    "edit in a table of 100": "0.10 of the baseline",
    "edit in a table of 400": "0.10 of the baseline",
    LARGE: "12 times cold, 300 MB",
}


def invent(times: int) -> list[list[str]]:
    rng = random.Random(1)
    parts = product(ADJECTIVES.title().split(), NOUNS.split(), ENDINGS)
    entries = [f"{adjective} {noun}{ending}" for adjective, noun, ending in parts]
    sizes = SIZES * times
    rng.shuffle(sizes)
    return [rng.sample(entries, size) for size in sizes]


def write_project(root: Path, tables: list[list[str]]) -> None:
    """No zine.yaml, so no chapters: the book is one run of tables."""
    (root / "tables").mkdir(parents=True)
    for number, entries in enumerate(tables):
        (root / f"tables/table-{number}.txt").write_text("\n".join(entries) + "\n")


def write_rivals(folder: Path, tables: list[list[str]]) -> None:
    html = f"<!DOCTYPE html><meta charset=utf-8><style>{BASELINE_CSS}</style>"
    typst = '#set page(paper: "a5", columns: 2, numbering: "1")\n#set text(8.25pt)\n'
    for number, entries in enumerate(tables):
        rows = list(enumerate(entries, 1))
        cells = "".join(f"<tr><td>{roll}</td><td>{text}</td></tr>" for roll, text in rows)
        html += f"<h2>Table {number}</h2><table>{cells}</table>"
        cells = ", ".join(f'"{roll}", {json.dumps(text)}' for roll, text in rows)
        typst += f"== Table {number}\n#table(columns: (auto, 1fr), {cells})\n"
    (folder / "plain.html").write_text(html)
    (folder / "plain.typ").write_text(typst)


def compile_rollpress() -> None:
    """As pip does on installing, and has done for the baseline. A checkout may have no bytecode."""
    compileall.compile_dir(str(files("rollpress")), quiet=1)


def rivals(folder: Path, typst: str) -> dict[str, Cost]:
    """Times those that are installed, on the folder's plain.html and plain.typ."""
    times, pdf = {}, folder / "plain.pdf"
    if chromium := shutil.which("chromium"):
        flags = ["--headless", "--no-sandbox", "--disable-background-networking"]
        flags += [f"--user-data-dir={folder / 'profile'}", f"--print-to-pdf={pdf}"]
        times["Chromium"] = run(chromium, *flags, folder / "plain.html")
    if not subprocess.run([typst, "-c", "import typst"], capture_output=True).returncode:
        times["Typst"] = run(typst, "-c", TYPST, folder / "plain.typ", pdf)
    return times


def one_round(folder: Path, options: argparse.Namespace) -> dict[str, Cost]:
    tables, root, pdf = invent(1), folder / "zine", folder / "plain.pdf"
    write_project(root, tables)
    write_rivals(folder, tables)
    page = folder / "plain.html"
    times = {
        "baseline": run(sys.executable, "-c", WEASYPRINT, page, pdf),
        "cold": rollpress("build", root),
    }
    times["no change"] = rollpress("build", root)
    for size in (100, 400):
        number = [len(entries) for entries in tables].index(size)
        file = root / f"tables/table-{number}.txt"
        file.write_text(file.read_text().replace(tables[number][5], "Bent spoon", 1))
        times[f"edit in a table of {size}"] = rollpress("build", root)
    times |= rivals(folder, options.typst)
    if options.large:
        write_project(folder / "large", invent(10))
        times[LARGE] = rollpress("build", folder / "large")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeat", type=int, default=1, help="rounds; the median is shown")
    parser.add_argument("--no-large", dest="large", action="store_false", help="skip ten times")
    parser.add_argument("--typst", default=sys.executable, help="a Python that has `typst`")
    options = parser.parse_args()
    compile_rollpress()
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} before the run")
    rounds = []
    for _ in range(options.repeat):
        with tempfile.TemporaryDirectory() as folder:
            rounds.append(one_round(Path(folder), options))
    heads = ["seconds", "CPU", "÷ baseline", "÷ cold", "MB"]
    print(" " * 24 + "".join(f"{head:>11}" for head in heads) + "  at most")
    for name in rounds[0]:
        wall, cpu, megabytes, *_ = zip(*(times[name] for times in rounds), strict=True)
        base, cold = (
            median(times[name].wall / times[by].wall for times in rounds)
            for by in ("baseline", "cold")
        )
        figures = f"{median(wall):11.2f}{median(cpu):11.2f}{base:11.3f}{cold:11.2f}"
        print(f"{name:24}{figures}{max(megabytes):11.0f}  {TARGETS.get(name, '')}".rstrip())


if __name__ == "__main__":
    main()

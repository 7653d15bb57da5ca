"""Time a book of 30,000 words beside WeasyPrint, Chromium and Typst. See docs/speed.md.

Usage: python benchmarks/manuscript.py [--repeat N] [--no-large] [--typst PYTHON]
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.request import urlopen

from markdown_it import MarkdownIt
from measure import rollpress, run

from build import ADJECTIVES, NOUNS, WEASYPRINT, compile_rollpress, rivals

JOINS = "the a of and to in with when until every before against whoever carries takes loses rolls"
BASELINE_CSS = """
@page { size: A5; margin: 15mm 13mm; @bottom-center { content: counter(page) } }
body { font: 9.9pt/1.38 serif; text-align: justify; hyphens: auto }
h1 { break-before: page } table { width: 100%; font-size: 8.25pt }
"""
TYPST_STYLE = """#set page(paper: "a5", margin: (x: 13mm, y: 15mm), numbering: "1")
#set text(9.9pt, lang: "en", hyphenate: true)
#set par(justify: true)
#show heading.where(level: 1): it => pagebreak(weak: true) + it
"""
EDITS = 5
TARGETS = {"cold": 1.0, "after an edit": 0.3, "save to site": 0.15, "save to printed page": 0.15}


def chapter(number: int, words: int = 3_000) -> str:
    """Sections of prose, each with a list or a table, and a link to the chapter before."""
    rng = random.Random(number)
    stock = f"{ADJECTIVES} {NOUNS} {JOINS} {JOINS}".split()

    def sentence(length: int) -> str:
        chosen = rng.choices(stock, k=length)
        if rng.random() < 0.2:
            chosen[2] = f"**{chosen[2]}**"
        return " ".join(chosen).capitalize() + "."

    text = f"# Chapter {number}\n\nSee [the last part](c{max(number - 1, 1):03}.md#part-2).\n\n"
    for part in range(1, words):
        if len(re.findall(r"\w+", text)) >= words:
            break
        text += f"{'##' if part % 2 == 0 else '###'} Part {part}\n\n"
        text += "".join(" ".join(sentence(14) for _ in range(5)) + "\n\n" for _ in range(4))
        if part % 3:
            text += "".join(f"- {sentence(9)}\n" for _ in range(4)) + "\n"
        else:
            rows = "".join(f"| {roll} | {sentence(6)} |\n" for roll in range(1, 7))
            text += f"| d6 | Find |\n|---|---|\n{rows}\n"
    return text


def write_book(root: Path, chapters: int) -> None:
    (root / "pages").mkdir(parents=True)
    for number in range(1, chapters + 1):
        (root / f"pages/c{number:03}.md").write_text(chapter(number))


def edit(root: Path, count: int) -> str:
    """Adds a sentence to the fifth chapter, and gives it."""
    file, words = root / "pages/c005.md", f"The kettle boils for the {count}th time."
    file.write_text(file.read_text().replace("Part 1\n\n", f"Part 1\n\n{words} ", 1))
    return words


def saves(root: Path) -> dict[str, float]:
    """Seconds from a save until the preview hands over the new page."""
    command = [sys.executable, "-m", "rollpress", "serve", str(root), "--port", "0"]
    on_site, in_print = [], []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            (address,) = re.findall(r"http://\S+", server.stdout.readline())

            def get(path: str) -> bytes:
                time.sleep(0.02)
                with urlopen(address + path) as answer:
                    return bytes(answer.read())

            for count in range(EDITS):
                time.sleep(1)
                start, words = time.perf_counter(), edit(root, 10 + count).encode()
                while words not in get("pages/c005.html"):
                    pass
                on_site.append(time.perf_counter() - start)
            plan = b"null"
            for count in range(EDITS + 1):
                start, before = time.perf_counter(), plan
                edit(root, 20 + count)
                while (plan := get(".preview/spreads.json")) == before:
                    pass
                get(f".preview/page-{json.loads(plan)['places']['Chapter 5 1']}.png")
                in_print.append(time.perf_counter() - start)
                time.sleep(2)
                plan = get(".preview/spreads.json")
        finally:
            server.terminate()
    return {"save to site": median(on_site), "save to printed page": median(in_print[1:])}


def in_typst(text: str) -> str:
    """The same book in Typst's markup, less its links."""

    def table(found: re.Match[str]) -> str:
        rows = (row.strip("|").split("|") for row in found[0].splitlines() if "---" not in row)
        cells = ", ".join(json.dumps(cell.strip()) for row in rows for cell in row)
        return f"#text(8.25pt, table(columns: (auto, 1fr), {cells}))\n"

    text = re.sub(r"(?m)^#+", lambda found: "=" * len(found[0]), text).replace("**", "*")
    text = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", text)
    return TYPST_STYLE + re.sub(r"(?m)(^\|.*\n)+", table, text)


def one_round(folder: Path, typst: str) -> dict[str, float]:
    write_book(root := folder / "book", 10)
    text = "\n".join(path.read_text() for path in sorted((root / "pages").iterdir()))
    body = MarkdownIt().enable("table").render(text)
    head = f"<!DOCTYPE html><html lang=en><meta charset=utf-8><style>{BASELINE_CSS}</style>"
    (page := folder / "plain.html").write_text(head + body)
    times = {"baseline": run(sys.executable, "-c", WEASYPRINT, page, folder / "plain.pdf").wall}
    times["cold"] = rollpress("build", root).wall
    edit(root, 4)
    times["after an edit"] = rollpress("build", root).wall
    (folder / "plain.typ").write_text(in_typst(text))
    return times | saves(root) | {name: cost.wall for name, cost in rivals(folder, typst).items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeat", type=int, default=1, help="rounds; the median is shown")
    parser.add_argument("--no-large", dest="large", action="store_false", help="skip ten times")
    parser.add_argument("--typst", default=sys.executable, help="a Python that has `typst`")
    options = parser.parse_args()
    compile_rollpress()
    rounds = []
    for _ in range(options.repeat):
        with tempfile.TemporaryDirectory() as folder:
            rounds.append(one_round(Path(folder), options.typst))
    print(f"{'':22}{'seconds':>9}{'÷ baseline':>12}{'at most':>9}")
    for name in rounds[0]:
        seconds = median(times[name] for times in rounds)
        ratio = median(times[name] / times["baseline"] for times in rounds)
        print(f"{name:22}{seconds:9.2f}{ratio:12.2f}{TARGETS.get(name, ''):>9}")
    if options.large:
        with tempfile.TemporaryDirectory() as folder:
            write_book(Path(folder), 100)
            cost = rollpress("build", folder)
        print(f"ten times the size: {cost.wall:.1f} s, {cost.megabytes:.0f} MB (at most 300)")


if __name__ == "__main__":
    main()

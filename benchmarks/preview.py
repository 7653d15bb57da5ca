"""Time the HTML build beside MkDocs, and an edit under `rollpress serve`. See docs/speed.md.

Usage: python benchmarks/preview.py [--mkdocs PYTHON]
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from measure import rollpress, run
from playwright.sync_api import sync_playwright

from build import compile_rollpress, invent, write_project

BUILDS, EDITS = 21, 9


def write_mkdocs(root: Path, tables: list[list[str]]) -> None:
    (root / "docs").mkdir(parents=True)
    (root / "mkdocs.yml").write_text("site_name: Tables\n")
    (root / "docs/index.md").write_text("# Tables\n")
    for number, entries in enumerate(tables):
        rows = "".join(f"| {roll} | {text} |\n" for roll, text in enumerate(entries, 1))
        text = f"# Table {number}\n\n| Roll | Entry |\n|---|---|\n{rows}"
        (root / f"docs/table-{number}.md").write_text(text)


def cold_builds(mkdocs: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as name:
        ours, theirs = Path(name, "ours"), Path(name, "theirs")
        write_project(ours, invent(1))
        write_mkdocs(theirs, invent(1))
        return (
            rollpress("build", ours, "--only", "html").wall,
            run(mkdocs, "-m", "mkdocs", "build", "-f", theirs / "mkdocs.yml").wall,
        )


def edits(root: Path) -> list[float]:
    """Seconds from saving an entry of a 400-entry table until Chromium shows it."""
    tables = invent(1)
    write_project(root, tables)
    number = [len(entries) for entries in tables].index(400)
    command = [sys.executable, "-m", "rollpress", "serve", str(root), "--port", "0"]
    times = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            (address,) = re.findall(r"http://\S+", server.stdout.readline())
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(
                    executable_path=shutil.which("chromium")
                ).new_page()
                page.goto(f"{address}tables/table-{number}.html")
                for count in range(EDITS):
                    time.sleep(0.5)
                    tables[number][5] = f"Bent spoon number {count}"
                    start = time.perf_counter()
                    (root / f"tables/table-{number}.txt").write_text("\n".join(tables[number]))
                    page.wait_for_function(
                        "text => document.body?.innerText.includes(text)", arg=tables[number][5]
                    )
                    times.append(time.perf_counter() - start)
        finally:
            server.terminate()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mkdocs", default=sys.executable, help="a Python that has `mkdocs`")
    mkdocs = parser.parse_args().mkdocs
    compile_rollpress()
    ours, theirs = map(median, zip(*(cold_builds(mkdocs) for _ in range(BUILDS)), strict=True))
    with tempfile.TemporaryDirectory() as name:
        shown = edits(Path(name))
    print(f"{'':24}{'seconds':>8}{'÷ MkDocs':>10}")
    rows = {
        "MkDocs build": theirs,
        "HTML build": ours,
        "edit shown, median": median(shown),
        "edit shown, slowest": max(shown),
    }
    for name, seconds in rows.items():
        print(f"{name:24}{seconds:8.2f}{seconds / theirs:10.2f}")


if __name__ == "__main__":
    main()

"""Time `check` on a 30,000-word Word file, beside the same book in Markdown. Needs pandoc.

Usage: python benchmarks/word.py [--repeat N] [--no-large]
"""

import argparse
import re
import tempfile
from pathlib import Path
from statistics import median

from manuscript import chapter
from measure import rollpress, run

from build import compile_rollpress


def write_book(folder: Path, chapters: int) -> tuple[Path, Path]:
    """Returns one book as a Markdown file and as a Word file."""
    text = "\n".join(chapter(number) for number in range(1, chapters + 1))
    text = re.sub(r"\(c0*(\d+)\.md#part-2\)", r"(#chapter-\1)", text)
    (markdown := folder / f"book-{chapters}.md").write_text(text)
    run("pandoc", markdown, "--output", word := markdown.with_suffix(".docx"))
    return markdown, word


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeat", type=int, default=1, help="rounds; the median is shown")
    parser.add_argument("--no-large", dest="large", action="store_false", help="skip ten times")
    options = parser.parse_args()
    compile_rollpress()
    print(
        f"{'words':>8}{'Markdown, s':>13}{'Word, s':>9}{'ratio':>7}{'at most':>9}{'Word, MB':>10}"
    )
    with tempfile.TemporaryDirectory() as folder:
        for chapters in (10, 100)[: 1 + options.large]:
            files = write_book(Path(folder), chapters)
            rounds = [[rollpress("check", file) for file in files] for _ in range(options.repeat)]
            markdown, word = (
                median(cost.cpu for cost in costs) for costs in zip(*rounds, strict=True)
            )
            figures = f"{markdown:13.2f}{word:9.2f}{word / markdown:7.2f}{2:9}"
            print(f"{3_000 * chapters:8,}{figures}{rounds[0][1].megabytes:10.0f}")


if __name__ == "__main__":
    main()

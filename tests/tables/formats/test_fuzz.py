"""Damaged input gives whole odds or a located problem, and never a traceback."""

import io
import random
import re
from zipfile import ZipFile

import pytest
from checkout import CHECKOUT
from mangling import ROUNDS, mangled
from openpyxl import Workbook

from rollpress.model.problem import has_errors
from rollpress.tables.inference.spans import parse_spans, spell

MANUAL = "".join(
    (CHECKOUT / name).read_text("utf-8")
    for name in ("docs/formats.md", "tests/tables/formats/examples.md")
)
EXAMPLES = re.findall(r"(?s)`(\S+\.\w+)`:\n\n```\w+\n(.*?)```\n", MANUAL)


def check(read, name, content):
    tables, problems = read(name, content)
    assert tables or has_errors(problems), content
    for problem in problems:
        assert problem.file == name and problem.message, content
        if isinstance(content, str) and problem.line is not None:
            assert 1 <= problem.line <= content.count("\n") + 1, content
    for table in tables:
        if table.random and not table.modified:
            assert sum(entry.chance for entry in table.entries) == 1, content


def test_rolls_that_parse_survive_being_spelled_again():
    rng, parsed = random.Random(1), 0
    for _ in range(25 * ROUNDS):
        cell = mangled(rng.choice(["01–05", "1, 3", "10+", "-4 to -1", "6 or less", "97-00"]), rng)
        spans = parse_spans(cell)
        if spans and all(span.high != 0 and abs(span.high or 0) < 10**9 for span in spans):
            parsed += 1
            assert parse_spans(", ".join(map(spell, spans))) == spans, cell
    assert parsed > ROUNDS


def test_pasted_text(read):
    rng = random.Random(2)
    lines = ["d6 Omen", "", "1", "1. Ash", "2-3 Bog", "4 rats", "5–6", "and more-", "7+ Eel", "# X"]
    for _ in range(3 * ROUNDS):
        text = "\n".join(rng.choices(lines, k=rng.randint(1, 9)))
        check(read, "t.txt", rng.choice([text, mangled(text, rng)]))


@pytest.mark.parametrize("suffix", ["txt", "csv", "md", "html", "json", "yaml"])
def test_whole_files(read, suffix):
    rng = random.Random(suffix)
    examples = [example for example in EXAMPLES if example[0].endswith(suffix)]
    for _ in range(ROUNDS):
        name, text = rng.choice(examples)
        check(read, name, mangled(text, rng))


def test_spreadsheets(read):
    rng, book, whole = random.Random(3), Workbook(), io.BytesIO()
    for row in (["d6", "Result"], ["1-5", "Eel"], [6, "Pike"]):
        book.active.append(row)
    book.save(whole)
    with ZipFile(whole) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for _ in range(ROUNDS // 2):
        damaged, out = rng.choice([name for name in parts if name.startswith("xl/w")]), io.BytesIO()
        with ZipFile(out, "w") as archive:
            for name, text in parts.items():
                archive.writestr(name, mangled(text, rng) if name == damaged else text)
        data = out.getvalue()
        at = rng.randrange(len(data))
        check(read, "t.xlsx", rng.choice([data, data[:at], data[:at] + b"\xff" + data[at + 1 :]]))

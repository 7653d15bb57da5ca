"""An author's numbers print as written, on a die that few readers own too."""

import json
import re
from collections import Counter
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from rollpress.model.settings import Settings
from rollpress.tables.layout.composing import compose_table


def numbered(sides):
    return f"|d{sides}|Find|\n|-|-|\n" + "".join(f"|{n}|E{n}|\n" for n in range(1, sides + 1))


def labels(section):
    return [row.label for block in section.blocks for row in block.rows]


@pytest.mark.parametrize(
    ("sides", "words"), [(2, "d6: 1–3 is 1"), (3, "d6 and halve"), (5, "d10 and halve")]
)
def test_a_small_die_keeps_its_numbers(read, sides, words):
    (table,), _ = read("t.md", numbered(sides))
    section = compose_table(table, Settings())
    assert labels(section) == [str(n) for n in range(1, sides + 1)]
    assert words in section.instruction and not section.is_one_die
    assert compose_table(table, Settings(bag="coins")).scheme.coins


@pytest.mark.parametrize("sides", [14, 16, 18, 21, 22, 24, 28, 30, 35, 40, 50, 60])
def test_two_dice_make_a_rare_one_and_give_the_entries_of_an_unnumbered_list(read, sides):
    (table,), _ = read("t.md", numbered(sides))
    section = compose_table(table, Settings())
    assert labels(section) == [str(n) for n in range(1, sides + 1)]
    units, groups = map(int, re.findall(r"hrow a d(\d+)", section.instruction))
    added = {
        face: int(amount)
        for amount, low, high in re.findall(r"(\d+) on (\d+)(?:–(\d+))?", section.instruction)
        for face in range(int(low), int(high or low) + 1)
    }
    top = units - ("again" in section.instruction)
    said = {(g, u): u + added.get(g, 0) for g in range(1, groups + 1) for u in range(1, top + 1)}
    assert Counter(said.values()) == dict.fromkeys(range(1, sides + 1), len(said) // sides)
    scheme = compose_table(replace(table, roll=None), Settings()).scheme
    assert [die.sides for die in scheme.dice] == [groups, units]
    for (group, unit), number in said.items():
        assert scheme.cells[scheme.dice[0].faces[group - 1] * top + unit - 1] == number


@pytest.mark.parametrize(("sides", "brackets"), [(7, False), (47, True)])
def test_on_other_dice_a_page_prints_the_authors_numbers_too(project, rollpress, sides, brackets):
    root = project({"pages/fen.md": numbered(sides)})
    assert rollpress("build", root, "--only", "html", "--strict").exit_code == 0
    page = BeautifulSoup((root / "site/pages/fen.html").read_text("utf-8"), "html.parser")
    cells = [cell.text.strip() for cell in page.select("tbody td")]
    wanted = [f"({n}) E{n}" if brackets else f"E{n}" for n in range(1, sides + 1)]
    assert set(wanted) <= set(cells)
    assert ("in brackets are for d47" in page.text) == brackets


@pytest.mark.parametrize(("last", "exit_code"), [("E3", 0), ("Another", 1)])
def test_the_first_lock_knew_a_d3_by_a_d6s_faces(project, rollpress, last, exit_code):
    rolls = {"1–2": "E1", "3–4": "E2", "5–6": last}
    lock = {"version": 1, "tables": {"t": {"dice": "d3", "rolls": rolls}}, "tracks": {}}
    root = project({"tables/t.md": numbered(3), "zine.lock": json.dumps(lock)})
    assert rollpress("build", root, "--only", "html", "--locked").exit_code == exit_code

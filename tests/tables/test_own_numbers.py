"""An author's numbers print as written, on a die that few readers own too."""

import json

import pytest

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


def test_a_manuscript_keeps_any_die(project, rollpress):
    root = project({"pages/fen.md": numbered(30), "tables/finds.md": numbered(30)})
    assert rollpress("build", root, "--only", "html", "--strict").exit_code == 0
    tables = json.loads((root / "zine.lock").read_text("utf-8"))["tables"]
    assert sorted(table["dice"] for table in tables.values()) == ["d30", "d3×d10"]


@pytest.mark.parametrize(("last", "exit_code"), [("E3", 0), ("Another", 1)])
def test_the_first_lock_knew_a_d3_by_a_d6s_faces(project, rollpress, last, exit_code):
    rolls = {"1–2": "E1", "3–4": "E2", "5–6": last}
    lock = {"version": 1, "tables": {"t": {"dice": "d3", "rolls": rolls}}, "tracks": {}}
    root = project({"tables/t.md": numbered(3), "zine.lock": json.dumps(lock)})
    assert rollpress("build", root, "--only", "html", "--locked").exit_code == exit_code

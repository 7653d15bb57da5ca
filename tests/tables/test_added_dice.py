"""A table with a modifier: its name, its odds by modifier, and dice that a reference adds."""

import json
import re
from collections import Counter

import pytest

DEPTH = """# Depths

| d6+depth | Room |
|---|---|
| 1-3 | Cellar |
| 4-8 | Shrine |
| 9+ | Heart |
"""


def rows_in(page):
    rows = re.findall(r"<tr>(.*?)</tr>", page.read_text("utf-8"))
    return [re.sub(r"<[^>]+>", " ", row).split() for row in rows]


def test_the_odds_by_modifier_reach_every_row_or_are_those_asked_for(project, rollpress):
    root = project({"tables/depth.md": DEPTH})
    assert rollpress("build", root, "--only", "html", "--strict").exit_code == 0
    assert "Roll d6 + depth." in (root / "site/tables/depth.html").read_text("utf-8")
    assert rows_in(root / "site/appendix/odds-tables.html")[:4] == [
        ["Entry", "+0", "+1", "+2", "+3"],
        ["Cellar", "50%", "33.3%", "16.7%", "–"],
        ["Shrine", "50%", "66.7%", "83.3%", "83.3%"],
        ["Heart", "–", "–", "–", "16.7%"],
    ]
    project({"zine.yaml": "odds: [{table: depth, modifiers: [-1, 5]}]"})
    assert rollpress("build", root, "--only", "html", "--strict").exit_code == 0
    assert rows_in(root / "site/appendix/odds-rolls.html")[1:] == [
        ["Cellar", "66.7%", "–"],
        ["Shrine", "33.3%", "50%"],
        ["Heart", "–", "50%"],
    ]


@pytest.mark.parametrize(
    ("entry", "added"),
    [
        ("[[depth, +d4]]", [1, 2, 3, 4]),
        ("[[Depths, - 1D2]]", [-1, -2]),
        ("Roll on [[depth]] (+d2+3 to the roll)", [4, 5]),
    ],
)
def test_a_reference_adds_dice(project, rollpress, entry, added):
    root = project({"tables/depth.md": DEPTH, "tables/t.json": json.dumps([entry])})
    said = rollpress("roll", "t", "--project", root, "--times", 3000, "--seed", 1).stdout
    totals = [face + more for face in range(1, 7) for more in added]
    right = Counter("Cellar" if n < 4 else "Shrine" if n < 9 else "Heart" for n in totals)
    seen = Counter(said.split())
    assert {name: count / 3000 for name, count in seen.items()} == pytest.approx(
        {name: count / len(totals) for name, count in right.items()}, abs=0.03
    )


def test_an_export_keeps_the_added_dice(project, rollpress, tmp_path):
    root = project({"tables/depth.md": DEPTH, "tables/t.json": '["[[depth, +d4]]", "b"]'})
    assert (
        rollpress("export", "roll20", "--project", root, "--out", tmp_path / "out").exit_code == 0
    )
    assert "1t<%%91%%>depth-plus-d4<%%93%%>" in (tmp_path / "out/t.txt").read_text("utf-8")
    assert "--depth-plus-d4 --Heart --1 --" in (tmp_path / "out/depth.txt").read_text("utf-8")

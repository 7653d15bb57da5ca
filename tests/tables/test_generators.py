"""Picks and named results: their odds, how they print, and their exports."""

import json
from collections import Counter

import pytest
from bs4 import BeautifulSoup

PARTS = {"tables/pre.txt": "Ash\nOak\n", "tables/suf.txt": "ford\nwood\n"}


def zine(project, *entries):
    return project({"tables/t.yaml": json.dumps({"entries": entries}), **PARTS})


def rolls(rollpress, root, times):
    result = rollpress("roll", "t", "--project", root, "--times", times, "--seed", 1)
    assert result.exit_code == 0, result.stderr
    return Counter(result.stdout.splitlines())


def test_each_option_is_as_likely(project, rollpress):
    seen = rolls(rollpress, zine(project, "{x|y|{z|w}}"), 6000)
    expected = {"x": 2000, "y": 2000, "z": 1000, "w": 1000}
    assert seen == pytest.approx(expected, rel=0.1)


def test_a_name_lasts_for_one_roll(project, rollpress):
    seen = rolls(rollpress, zine(project, "[[pre as tree]], [[tree]], [[pre]]"), 200)
    assert set(seen) == {f"{a}, {a}, {b}" for a in ("Ash", "Oak") for b in ("Ash", "Oak")}


def test_a_name_is_given_before_it_is_used(project, rollpress):
    result = rollpress("check", zine(project, "[[tree]] and [[pre as tree]]", "Fog"))
    assert result.exit_code == 1
    assert "only after it is named" in result.stderr


def test_a_pick_can_be_the_way_out_of_a_circle(project, rollpress):
    seen = rolls(rollpress, zine(project, "x{[[this]]|y|z}"), 50)
    assert {text.lstrip("x") for text in seen} == {"y", "z"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.txt", "A {x|y} eel\nA {x|y} eel.\n"),
        ("t.txt", "d2|T\n1|A {x|y} eel\n2|A {x|{y|y}} eel.\n"),
        ("t.csv", "Entry\nA {x|y} eel\nA {x|y} eel.\n"),
        ("t.md", "|d2|T|\n|-|-|\n|1|A {x|y} eel|\n|2|A {x\\|y} eel.|\n"),
    ],
)
def test_a_bar_in_a_pick_ends_no_cell(project, rollpress, name, text):
    seen = rolls(rollpress, project({f"tables/{name}": text}), 60)
    assert {line.rstrip(".") for line in seen} == {"A x eel", "A y eel"}


def test_a_comma_in_a_reference_ends_no_cell(project, rollpress):
    files = {"tables/t.txt": "Down: [[deep, +d4]]\nUp: [[deep, -d4]]\n"}
    root = project(files | {"tables/deep.txt": "d4+\n1-2 Damp\n3+ Dark\n"})
    assert set(rolls(rollpress, root, 200)) == {
        f"{way}: {place}" for way in ("Down", "Up") for place in ("Damp", "Dark")
    }


def test_in_print_and_in_the_odds(project, rollpress):
    printed = {
        "A {old|meek} knight": "An old or meek knight",
        "{Red|Tan|Dun} and {very |}tall": "Red, Tan or Dun and (very) tall",
        "[[pre]]{by|ton}": "Pre + (by or ton)",
        "{[[suf]]|Fog|[[suf]] again|Rain}": "Suf, Fog, Suf again or Rain",
        "[[pre as tree]] is [[tree]]": "Pre as tree is tree",
    }
    root = zine(project, *printed)
    assert rollpress("build", root, "--only", "html").exit_code == 0
    page = BeautifulSoup((root / "site/tables/t.html").read_text(), "html.parser")
    assert {" ".join(td.text.split()) for td in page.select("article td")} >= set(printed.values())
    (odds,) = (root / "site").rglob("odds-chains.html")
    words = " ".join(BeautifulSoup(odds.read_text(), "html.parser").text.split())
    # Two entries of five lead to Pre; one of five leads to Suf, in two options of four.
    assert "40% Pre · 10% Suf" in words
    assert "pick" not in words


def test_exports_roll_picks_where_they_can(project, rollpress, tmp_path):
    root = zine(project, "A {bold|meek} [[pre]][[suf]]", "{thick |}fog")
    found = {}
    for tool, name in {"roll20": "t.txt", "obsidian": "t.md", "foundry": "t.json"}.items():
        result = rollpress("export", tool, "--project", root, "--out", tmp_path / tool)
        assert result.exit_code == 0, result.stderr
        found[tool] = (tmp_path / tool / name).read_text()
    assert "--t-pick-1 --meek --1" in found["roll20"]
    assert "A `dice: [[t^t--pick-1]]` `dice: [[pre^pre]]`<wbr>`dice: [[suf^" in found["obsidian"]
    assert "| 1 | thick \u200b |" in found["obsidian"] and "--thick \u200b --" in found["roll20"]
    assert "| 2 | meek |\n\n^t--pick-1" in found["obsidian"]
    assert "A bold or meek @RollTable[Pre]{Pre}\xa0+ @RollTable[Suf]" in found["foundry"]

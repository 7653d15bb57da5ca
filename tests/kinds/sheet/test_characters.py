"""Generators: in the terminal, and as steps in the book."""

import json
from statistics import mean

import pytest
from bs4 import BeautifulSoup

import rollpress as api

TABLES = {
    "tables/people.csv": "Name,Trade\nAda,smith\nBo,cook\n",
    "tables/gear.txt": "Rope\nSaw\nNails\n",
}
HERO = """
kind: sheet
title: Tin Hero
layout:
  - {stat: Hit points, roll: brawn // 2 + d2}
  - {field: Name, roll: [[people]], show: Name}
  - {field: Trade, roll: "Once a {Name.Trade}, with {Hit points * 10} pence"}
  - row: [{stat: Brawn, max: true, roll: 3d6}, {stat: Nerve, max: true, roll: 3d6}, {stat: Armour}]
  - {slots: Pack, count: 6, roll: [Coin, 3-4, 2d1 gp, "[[gear, twice, no repeats]]"]}
  - {checks: Moves, items: [Duck, Weave, Bob], roll: 2}
"""


def test_pieces_are_rolled_from_dice_tables_and_each_other(project, rollpress):
    root = project({"rules/hero.yaml": HERO, **TABLES})
    call = "roll", "hero", "--project", root, "--json", "--seed", 1, "--times", 400
    printed = rollpress(*call).stdout
    assert printed == rollpress(*call).stdout
    heroes = [each["fields"] for each in json.loads(printed)]
    for hero in heroes:
        trade = {"Ada": "smith", "Bo": "cook"}[hero["Name"]]
        assert hero["Hit points"] - hero["Brawn"] // 2 in (1, 2)
        assert hero["Trade"] == f"Once a {trade}, with {hero['Hit points'] * 10} pence"
        assert hero["Pack"][:3] == ["Coin", "3-4", "2 gp"]
        assert len({*hero["Pack"][3:]} & {"Rope", "Saw", "Nails"}) == len({*hero["Moves"]}) == 2
    # The standard error of the mean of 400 rolls of 3d6 is 0.15.
    assert mean(hero["Brawn"] for hero in heroes) == pytest.approx(10.5, abs=0.5)
    assert "Pack: Coin; 3-4" in rollpress("roll", "Tin Hero", "--project", root).stdout


def test_the_steps_come_in_an_order_that_can_be_followed(project):
    root = project({"rules/hero.yaml": HERO, **TABLES})
    assert api.build(root, only="html").problems == ()
    page = BeautifulSoup((root / "site/making/hero.html").read_bytes(), "html.parser")
    steps = [item.text for item in page.select("article ol li")]
    labels = [step.split(":")[0] for step in steps]
    assert labels == ["Name", "Brawn", "Hit points", "Trade", "Nerve", "Pack", "Moves"]
    assert steps[2] == "Hit points: Roll brawn ÷ 2 + d2. Round down."
    assert "For a d2, throw a d6" in page.text and "For a d3" not in page.text
    links = {link["href"] for link in page.select("article a")}
    assert links == {"../sheets/hero.html", "../tables/people.html", "../tables/gear.html"}


@pytest.mark.parametrize(
    ("piece", "words"),
    [
        ("{stat: B, roll: Brwn + 1}", "did you mean `brawn`"),
        ("{stat: B, roll: B + 1}", "use each other: B -> B"),
        ("{stat: B, roll: Name + 1}", "`Name` is not rolled as a number"),
        ("{stat: B, roll: 6 // (Brawn - 3)}", "zero"),
        ("{field: B, roll: '[[gaer]]'}", "did you mean `gear`"),
        ("{field: B, roll: '{Ash|Wren}'}", "put the options in a table"),
        ("{field: B, roll: '{Name.Age}'}", "no column `Age`"),
        ("{field: B, roll: '{Brawn.Age}'}", "has no columns"),
        ("{slots: B, count: 3, roll: '[[gear, d4 times]]'}", "room for 3, and can roll 4"),
        ("{slots: B, count: 9, roll: '[[gear, 4 times, no repeats]]'}", "4 different entries"),
        ("{field: B, roll: '[[gear, {Brawn} times]]'}", "cannot use another piece's value"),
        ("{track: B, boxes: 6, first: 0, roll: 1}", "cannot have `first`"),
        ("{track: B, boxes: 6, roll: Brawn}", "room for 6, and can roll 18"),
    ],
)
def test_a_roll_that_could_fail_is_an_error(project, piece, words):
    others = "  - {stat: Brawn, roll: 3d6}\n  - {field: Name, roll: '[[people]]'}"
    root = project({"rules/s.yaml": f"kind: sheet\nlayout:\n  - {piece}\n{others}", **TABLES})
    (problem,) = api.check(root).problems
    assert (problem.line, problem.severity) == (3, "error")
    assert words in str(problem)


def test_a_tables_name_without_brackets_draws_a_warning(project):
    root = project({"rules/s.yaml": "kind: sheet\nlayout: [{field: Kit, roll: gear}]", **TABLES})
    (problem,) = api.check(root).problems
    assert (problem.severity, "[[gear]]" in problem.hint) == ("warning", True)


def test_pregens_have_different_names_and_stay_the_same_between_builds(project):
    sheet = "kind: sheet\nlayout: [{field: Name, roll: '[[names]]'}]\npregens: 8\nseed: %d"

    def names(seed):
        root = project({"rules/s.yaml": sheet % seed, "tables/names.txt": "\n".join("ABCDEFGH")})
        assert api.build(root, only="html").problems == ()
        page = BeautifulSoup((root / "site/sheets/s.html").read_bytes(), "html.parser")
        data = json.loads(page.select_one(".sheet-holder script").text)
        return [pregen["field-Name"] for pregen in data["pregens"]]

    first, second = names(1), names(2)
    assert sorted(first) == sorted(second) == list("ABCDEFGH")
    assert second != first == names(1)


def test_things_that_need_no_roll_share_a_sentence(project):
    pieces = "[{stat: Wits, roll: d4}, {stat: Hands, roll: 5 - Wits}, "
    pieces += "{slots: Pack, count: 4, roll: [A torch, Keys, '[[gear]]']}]"
    root = project({"rules/hero.yaml": f"kind: sheet\nlayout: {pieces}", **TABLES})
    assert api.build(root, only="html").problems == ()
    page = BeautifulSoup((root / "site/making/hero.html").read_bytes(), "html.parser")
    assert [item.text for item in page.select("article ol li")][1:] == [
        "Hands: Write 5 − Wits.",
        "Pack: Write “A torch” and “Keys”. Roll on Gear. Each thing takes a slot.",
    ]

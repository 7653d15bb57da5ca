"""Rolls and references in the files of Roll20, Obsidian, Foundry and Datasworn."""

import json
from collections import Counter

import pytest

from rollpress.dice.dialects import from_foundry, from_roll20, is_rollable
from rollpress.dice.parser import parse
from rollpress.model.problem import Report
from rollpress.readers.markdown.reader import read_titled
from rollpress.text.markup import markdown_of


def results(rollpress, root, table, times=200):
    result = rollpress("roll", table, "--project", root, "--json", "--times", times, "--seed", 1)
    assert result.exit_code == 0, result.stderr
    return Counter(each["text"] for each in json.loads(result.stdout))


@pytest.mark.parametrize(
    ("translate", "theirs", "ours"),
    [
        (from_foundry, "1d6r", "1d6ro1"),
        (from_foundry, "2d6r1", "2d6ro1"),
        (from_foundry, "1d20r<10 + 2", "1d20ro<10 + 2"),
        (from_foundry, "1d20rr<3", "1d20r1r2"),
        (from_foundry, "1d6x", "d6!"),
        (from_foundry, "5d10x10", "5d10!"),
        (from_foundry, "2d20k", "d20 adv"),
        (from_foundry, "4d6dl", "4d6kh3"),
        (from_foundry, "6d10cs>=8", "count(6d10 >= 8)"),
        (from_foundry, "ceil(1d6/2) + 4df", "d6/2 + 4dF"),
        (from_roll20, "2d6r<2", "2d6r1r2"),
        (from_roll20, "2d6ro<2", "2d6ro<=2"),
        (from_roll20, "3d6>4", "count(3d6 >= 4)"),
        (from_roll20, "1d20cs>19", "d20"),
        (from_roll20, "8d6d3", "8d6kh5"),
    ],
)
def test_a_formula_keeps_its_tools_meaning(translate, theirs, ours):
    assert parse(translate(theirs)) == parse(ours)


def test_a_formula_that_we_lack_is_not_misread():
    assert not any(is_rollable(from_foundry(each)) for each in ("1d6x5", "1d6xo", "1d6x>4"))
    assert not is_rollable(from_roll20("3d6!>4"))


def test_roll20(project, rollpress):
    items = {
        "Finds": [
            "[[2d1]] coins",
            "[[ 2t[Rare-Gems] ]]",
            "a[TABLEEXPORT:ESCAPE]b",
            "[[1d1[fire]+1]]",
        ],
        "Rare-Gems": ["opal"],
    }
    text = "".join(
        f"!import-table-item --{name} --{item} --0 --\n"
        for name, entries in items.items()
        for item in (entry.replace("[[", "<%%91%%><%%91%%>") for entry in entries)
    )
    root = project({"tables/hoard.txt": text})
    assert set(results(rollpress, root, "Finds")) == {"2 coins", "opal; opal", "a --b", "2"}


@pytest.mark.parametrize(
    ("roller", "text"),
    [
        ("1d6|noparen|signed|noround", "1d6"),
        (r"2d6/3\|floor", "floor(2d6/3)"),
        ("1d4+1[[Gems^gems]]|noform", "[[Gems#^gems]] (1d4+1 times)"),
        ("[[Gems^gems]]|lookup=1d6+2", "[[Gems#^gems]] (rolled with 1d6+2)"),
        ("[[Gems^gems]]|format", "[[Gems#^gems]] (format)"),
    ],
)
def test_obsidians_flags(roller, text):
    assert markdown_of(read_titled(f"`dice: {roller}`", Report(""), 1)[0][0].words) == text


def foundry_table(formula, *rows):
    listed = [{"type": "text", "range": [low, high], "text": text} for low, high, text in rows]
    return json.dumps({"name": "T", "formula": formula, "results": listed})


@pytest.mark.parametrize(
    ("formula", "top", "chance"),
    [("1d6r", 6, "1/36"), ("2d6k", 6, "1/36"), ("1d66", 66, "1/66")],
)
def test_a_foundry_tables_formula(project, rollpress, formula, top, chance):
    root = project({"tables/t.json": foundry_table(formula, (1, 1, "Low"), (2, top, "High"))})
    result = rollpress("read", root / "tables/t.json", "--json")
    assert json.loads(result.stdout)["tables"][0]["entries"][0]["chance"] == chance


def test_foundrys_inline_rolls(project, rollpress):
    rows = (1, 1, "[[/r 1d2r]] rats"), (2, 2, "[[/r 1d6x5]] bats")
    seen = results(rollpress, project({"tables/t.json": foundry_table("1d2", *rows)}), "t", 2000)
    assert set(seen) == {"1 rats", "2 rats", "1d6x5 bats"}
    assert 2.4 < seen["2 rats"] / seen["1 rats"] < 3.8


def test_datasworn_says_what_a_row_rolls_next(project, rollpress):
    def oracle(name, *rows):
        listed = [{"min": n, "max": n, **row} for n, row in enumerate(rows, 1)]
        return {"name": name, "oracle_type": "table_text", "dice": f"1d{len(rows)}", "rows": listed}

    two_metals = [{"oracle": "game/oracles/metal", "number_of_rolls": 2, "auto": True}]
    oracles = {
        "metal": oracle("Metal", {"text": "Tin"}, {"text": "Lead"}),
        "find": oracle(
            "Find",
            {"text": "An alloy", "oracle_rolls": two_metals},
            {"text": "[Ore](id:game/oracles/metal)", "oracle_rolls": two_metals},
        ),
        "sky": oracle(
            "Sky",
            {"text": "Sun"},
            {"text": "Hail"},
            {"text": "Roll twice", "oracle_rolls": [{"number_of_rolls": 2}]},
        ),
    }
    root = project({"tables/game.json": json.dumps({"_id": "game", "oracles": oracles})})
    pairs = {"Tin; Lead", "Lead; Tin"}
    assert set(results(rollpress, root, "Find")) == pairs | {f"An alloy: {each}" for each in pairs}
    assert set(results(rollpress, root, "Sky")) == {"Sun", "Hail", "Sun; Hail", "Hail; Sun"}


@pytest.mark.parametrize("top", [10, 999])
def test_a_foundry_table_on_exploding_successes(read, top):
    results = [{"type": "text", "range": r, "text": str(r)} for r in ([0, 0], [1, 2], [3, top])]
    (table,), problems = read("t.json", json.dumps({"formula": "3d10xcs>=8", "results": results}))
    # One die scores 0, 1 or 2 with these chances.
    none, one, two = 0.7, 0.2 + 0.1 * 0.7, 0.1 * 0.27
    few = 3 * none**2 * (one + two) + 3 * none * one**2
    assert [entry.chance for entry in table.entries[:2]] == pytest.approx([none**3, few])
    assert not problems and sum(entry.chance for entry in table.entries) == 1

"""Exports keep the printed odds, and keep text as text."""

import csv
import json
import re
from collections import Counter
from fractions import Fraction

import pytest

TABLES = {
    "weighted": {"entries": [{"text": "Eel", "weight": 5}, "Crab", {"text": "Seal", "weight": 17}]},
    "bell": {"roll": "2d6", "entries": {"4 or less": "Low", "5-9": "Middle", "10+": "High"}},
    "split": {"roll": "d6", "entries": {"1, 3, 5": "Odd", "2, 4": "Even", "6": "Six"}},
    "fate": {"roll": "4dF", "entries": {"-4 to -1": "Ill", "0": "Even", "1-4": "Good"}},
    "digits": {"roll": "d66", "entries": {"11-26": "First", "31-66": "Rest"}},
    "columns": {"columns": ["Thing", "Weight (kg)"], "entries": [["Oar", "3"], ["Net", "9"]]},
    "numbers": {"entries": ["1", "2", {"text": "3", "weight": 2}]},
    "single": {"entries": ["Only"]},
    "émigrés": {"entries": ["Żuraw", "Чайка"]},
}
AWKWARD = [
    "=SUM(A1)",
    "@{bob|hp} --show",
    "<script>x</script>",
    "a | b",
    "`[[1d6]]` @UUID[x]",
    "-1",
]


def export(project, rollpress, format, tables):
    root = project({f"tables/{id}.yaml": json.dumps(table) for id, table in tables.items()})
    result = rollpress("export", format, "--project", root, "--out", root / "out")
    assert result.exit_code == 0, result.stderr
    return root, {path.stem: path for path in (root / "out").iterdir()}


def odds_in(rollpress, path):
    result = rollpress("read", path, "--json")
    assert result.exit_code == 0, result.stderr
    (table,) = json.loads(result.stdout)["tables"]
    found = Counter()
    for entry in table["entries"]:
        found[re.sub(r"^\W*Thing\W*", "", entry["cells"][0])[:3]] += Fraction(entry["chance"])
    return found


@pytest.mark.parametrize("format", ["foundry", "obsidian", "csv"])
def test_an_export_reads_back_with_the_same_odds(project, rollpress, format):
    root, files = export(project, rollpress, format, TABLES)
    assert len(files) == len(TABLES)
    for source in (root / "tables").iterdir():
        id = json.loads(rollpress("read", source, "--json").stdout)["tables"][0]["id"]
        assert odds_in(rollpress, files[id]) == odds_in(rollpress, source), id


def test_foundry_weights_are_the_widths_of_the_ranges(project, rollpress):
    record = json.loads(export(project, rollpress, "foundry", TABLES)[1]["bell"].read_bytes())
    assert record["formula"] == "2d6"
    assert [(r["range"], r["weight"]) for r in record["results"]] == [
        *(([2, 4], 3), ([5, 9], 5), ([10, 12], 3))
    ]


def test_roll20_weights(project, rollpress):
    lines = export(project, rollpress, "roll20", TABLES)[1]["fate"].read_text("utf-8").splitlines()
    assert lines[0] == "!import-table --fate --show"
    assert [re.split(r"\s+--", line)[2:4] for line in lines[1:]] == [
        *(["Ill", "31"], ["Even", "19"], ["Good", "31"])
    ]


@pytest.mark.parametrize(
    ("format", "markup"),
    [
        ("foundry", "[[/r 2d6]] of @RollTable[Fish]{Fish}"),
        ("roll20", "<%%91%%><%%91%%>1t<%%91%%>fish<%%93%%><%%93%%><%%93%%>"),
        ("obsidian", "`dice: [[fish^fish]]`"),
        ("csv", "2d6 of [[fish]]"),
    ],
)
def test_references_are_kept(project, rollpress, format, markup):
    tables = {"fish": {"entries": ["Dab", "Ling"]}, "t": {"entries": ["2d6 of [[fish]]", "None"]}}
    assert markup in export(project, rollpress, format, tables)[1]["t"].read_text("utf-8")


def test_text_stays_text(project, rollpress):
    def text(format):
        files = export(project, rollpress, format, {"t": {"entries": AWKWARD}})[1]
        content = files["t"].read_text("utf-8-sig")
        files["t"].unlink()
        return content

    cells = [row[0] for row in csv.reader(text("csv").splitlines())]
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    assert "'=SUM(A1)" in cells
    foundry = " ".join(result["text"] for result in json.loads(text("foundry"))["results"])
    assert not re.search(r"<script|\[\[|@UUID\[", foundry)
    items = [re.split(r"\s+--", line) for line in text("roll20").splitlines()[1:]]
    assert [len(item) for item in items] == [5] * len(AWKWARD)
    assert not any(re.search(r"@\{|\[|<script", item[2]) for item in items)
    rows = [line for line in text("obsidian").splitlines() if line.startswith("|")]
    assert all(len(re.findall(r"(?<!\\)\|", row)) == 3 for row in rows)
    assert not re.search(r"<script|\[\[", " ".join(rows))


LINKED = {
    "fish": {"title": "St. Peter's Fish", "entries": ["Dab", "Ling"]},
    "tide": {"title": "SixteenLettersOK", "roll": "d4", "entries": {"1-2": "Low", "3-4": "High"}},
    "t": {
        "entries": [
            "d2 x 10 of [[fish]].",
            "Two: [[fish, twice]]",
            "Both: [[fish, twice, no repeats]]",
            "Some: [[fish, d2 times]]",
            "[[tide, +2]] water",
            "Gaff (1d8 damage), $'5",
            "Take 1d2 damage",
            "Roll again",
        ]
    },
}


@pytest.mark.parametrize("format", ["foundry", "roll20", "obsidian", "csv"])
def test_an_export_read_back_rolls_the_same_results(project, rollpress, format):
    def results():
        rolled = rollpress("roll", "t", "--project", root, "--times", 1000, "--seed", 1)
        assert rolled.exit_code == 0, rolled.stderr
        return set(rolled.stdout.splitlines())

    root, _ = export(project, rollpress, format, LINKED)
    before = results()
    (root / "tables").rename(root / "sources")
    (root / "out").rename(root / "tables")
    assert results() == before


def test_foundrys_own_rules(project, rollpress):
    entries = {"1-99": "d00 eels, 2d6ro1 dabs, d6/2 rays, d66 cod", "100": "[[tide]]"}
    tables = {"tide": LINKED["tide"], "t": {"roll": "d00", "entries": entries}}
    files = export(project, rollpress, "foundry", tables)[1]
    record, name = (
        json.loads(files["t"].read_bytes()),
        json.loads(files["tide"].read_bytes())["name"],
    )
    first, second = (result["description"] for result in record["results"])
    assert record["formula"] == "1d100"
    assert first == "[[/r 1d100]] eels, [[/r 2d6r1]] dabs, [[/r ceil(1d6/2)]] rays, d66 cod"
    assert len(name) != 16
    assert second == f"@RollTable[{name}]{{{name}}}"


@pytest.mark.parametrize("format", ["foundry", "obsidian"])
def test_the_authors_dice_stand_in_for_a_huge_die(project, rollpress, format):
    tables = {"t": {"roll": "8d6-30", "entries": {"-22 to -1": "Ebb", "0+": "Flow"}}}
    root, files = export(project, rollpress, format, tables)
    assert "8d6-30+22" in files["t"].read_text("utf-8")
    assert odds_in(rollpress, files["t"]) == odds_in(rollpress, root / "tables/t.yaml")


def test_obsidian_gets_no_huge_die_and_no_dollar(project, rollpress):
    entries = {"1-5": "$& eels", "7-59": "Crab", "60+": "Seal"}
    root, files = export(project, rollpress, "obsidian", {"t": {"roll": "d6!", "entries": entries}})
    assert "$" not in files["t"].read_text("utf-8")
    assert sorted(odds_in(rollpress, files["t"]).values()) == [
        Fraction(faces, 10_000) for faces in (1, 1666, 8333)
    ]
    again = rollpress("export", "obsidian", "--project", root, "--out", root / "out")
    assert "rounded" in again.stderr


TIDE = {"tide": {"roll": "d6+", "entries": {"0": "Dry", "1-6": "Low", "7": "High", "8+": "Flood"}}}


def test_roll20_gets_a_table_for_each_modifier_that_a_row_needs(project, rollpress):
    text = export(project, rollpress, "roll20", TIDE)[1]["tide"].read_text("utf-8")
    assert re.findall(r"--tide(\S*) --(\w+) --(\d)", text) == [
        ("", "Low", "1"),
        *(("-minus-1", "Dry", "1"), ("-minus-1", "Low", "5")),
        *(("-plus-1", "Low", "5"), ("-plus-1", "High", "1")),
        *(("-plus-2", "Low", "4"), ("-plus-2", "High", "1"), ("-plus-2", "Flood", "1")),
    ]


def test_csv_keeps_the_rolls_of_a_table_with_a_modifier(project, rollpress):
    path = export(project, rollpress, "csv", TIDE)[1]["tide"]
    (table,) = json.loads(rollpress("read", path, "--json").stdout)["tables"]
    assert (table["roll"], table["modified"], len(table["entries"])) == ("d6", True, 4)

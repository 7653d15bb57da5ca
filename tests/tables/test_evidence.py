"""Dice only where there is evidence of a roll; and a guess never stops a build."""

import json
from fractions import Fraction

import pytest

from rollpress.model.problem import has_errors


def grid(*rows):
    rule = "|".join(["---"] * (rows[0].count("|") + 1))
    return "".join(f"|{row}|\n" for row in (rows[0], rule, *rows[1:]))


def counted(header, last, first=1):
    return grid(header, *(f"{n}|Thing {n}" for n in range(first, last + 1)))


RULES = "## Fen\n\nSome words of rules.\n\n"
LOOKUPS = {
    "unknown heading": RULES + counted("Weariness|Effect", 6),
    "statistic under a die": "Roll 1d6 on this table.\n\n" + counted("Level|Effect", 6),
    "damage is no die": "It deals 1d4 fire damage.\n\n" + counted("Heat|Effect", 4),
    "told to look up": "Look up the wound based on the damage taken:\n\n" + counted(" | ", 12),
    "size bands": grid("Size|Build", "1-5|Tiny", "6-10|Small", "11-20|Big"),
    "ages": "## Age\n\n" + grid(" | ", "1-12|Child", "13-60|Adult", "61-100|Elder"),
    "amount lost": "Look up the amount of HP lost.\n\n" + counted("#|Scar", 6),
    "reach": RULES + grid("Range|Penalty", "1-10|0", "11-50|-2", "51-100|-4"),
    "reaches": RULES + grid("Arm|Near|Far", "Bow|1-50|51-150", "Dart|1-10|11-20", "Net|1-3|4-6"),
    "margins": RULES + grid("Check result|Outcome", "5-9|Poor", "10-14|Fair"),
    "steps": "## Combat sequence\n\n" + counted("#|Action", 4),
    "separate chances": RULES + grid("Land|Chance", "Wood|2 in 6", "Bog|5 in 6"),
    "dice over figures": RULES + grid("Level|d4|d6", "1|2|3", "2|5|7", "3|7|10"),
    "ordinals": grid("Level|Title", "1st|Novice", "2nd|Adept"),
    "two scales": RULES + grid("Attacker|1-2|3-6", "1-2|Hit|Miss", "3-4|Hit|Hit"),
    "scale": grid("0|1|2|3|4", "a|b|c|d|e", "f|g|h|i|j"),
    "choice of dice": counted("d2 or d2+2|Gift", 4),
}


@pytest.mark.parametrize("name", LOOKUPS)
def test_a_lookup_keeps_every_cell(read, name):
    (table,), problems = read("t.md", LOOKUPS[name])
    rows = [line.strip("|") for line in LOOKUPS[name].split("\n") if line.startswith("|")]
    printed = ["|".join(cells) for cells in (table.columns, *(e.cells for e in table.entries))]
    assert not table.random and printed == [rows[0].strip(" |"), *rows[2:]]
    assert {problem.severity for problem in problems} == {"note"}


@pytest.mark.parametrize(
    ("text", "roll"),
    [
        (RULES + counted("Result|Effect", 6), "d6"),
        (RULES + counted(" |Effect", 12, 2), "2d6"),
        (RULES + counted("Reaction roll|Effect", 12, 2), "2d6"),
        ("Roll 1d6 for the wind.\n\n" + counted("Wind|Effect", 6), "d6"),
        ("Roll on this table.\n\n" + counted("Wind|Effect", 8), "d8"),
        (RULES + grid("Wind|Effect", "01-40|A", "41-00|B"), "d100"),
        (RULES + counted("#|Name", 23), "d23"),
        ("Things in the loft.\n\n1. Hat\n2. Oar\n3. Net\n", "d3"),
        ("Roll 2d6 and add your Charm.\n\n" + grid("2d6|X", "0-6|A", "7-15|B"), "2d6+"),
        ("Roll 2d6 and take\xa0the lower.\n\n" + counted("Roll|Effect", 6), "2d6kl1"),
        ("Roll a d6 for each room.\n\n" + counted("Roll|Effect", 6), "d6"),
        (grid("d٦|X", "١-٣|A", "٤-٦|B"), "d6"),
    ],
)
def test_evidence(read, text, roll):
    (table,), problems = read("t.md", text)
    assert table.roll + "+" * table.modified == roll
    assert {problem.severity for problem in problems} <= {"note"}


@pytest.mark.parametrize(
    "text",
    [
        "## Heroes\n\n1. Roll abilities.\n2. Choose a class.\n3. Buy gear.\n4. Pick a name.\n",
        "To make camp:\n\n1. Eat.\n2. Set a watch.\n3. Sleep.\n",
        "Two cases are special.\n\n- 01-05 succeeds.\n- 96-00 fails.\n",
    ],
)
def test_steps_are_not_rolled_and_their_neighbour_keeps_its_id(read, text):
    (steps, luck), _ = read("t.md", text + "\n## Luck\n\n" + counted("d2|Luck", 2))
    assert (steps.random, luck.id, luck.roll) == (False, "t-luck", "d2")


@pytest.mark.parametrize(
    ("lead", "last"),
    [
        ("Roll one d6 for each level and add them up.", 20),
        ("Roll a d6 per day, and total the results.", 6),
        ("Roll three six-sided dice and keep the highest.", 6),
        ("Roll your pool and read the best die.", 6),
        ("Roll 4d6 and count the successes.", 4),
    ],
)
def test_one_flat_die_is_not_guessed_for_several(read, lead, last):
    (table,), _ = read("t.md", f"{lead}\n\n" + counted("Roll|Effect", last))
    assert not table.random


def test_a_failed_guess_warns_but_a_named_die_is_held_to(read):
    rows = ("1-5|A", "8-20|B")
    (table,), problems = read("t.md", grid("Roll|X", *rows))
    assert [entry.cells for entry in table.entries] == [("1-5", "A"), ("8-20", "B")]
    assert not table.random
    assert [(p.severity, "rolls 6-7" in p.message) for p in problems] == [("warning", True)]
    assert has_errors(read("t.md", grid("d20|X", *rows))[1])
    assert has_errors(read("t.md", grid("Roll|X", *rows), random=True)[1])
    (table,), _ = read("t.md", grid("Roll|X", *rows), reindex=True)
    assert [entry.chance for entry in table.entries] == [Fraction(5, 18), Fraction(13, 18)]


def test_two_rolled_statistics_are_a_d66(read):
    rows = [f"{a}|{b}|Trade {a}{b}" for a in range(1, 7) for b in range(1, 7)]
    (table,), _ = read("t.md", RULES + grid("HP|Gold|Trade", *rows))
    assert table.roll == "d66"
    assert all(entry.cells == (f"Trade {entry.spans[0].low}",) for entry in table.entries)
    assert not read("t.md", RULES + grid("Level|Rank|Trade", *rows))[0][0].random


def test_weight_is_taken_for_odds_aloud(read):
    _, (error,) = read("t.csv", "Item,Weight\nRope,10\nAnvil,50\n")
    assert "`Weight`" in error.message and "random: false" in error.hint
    assert read("t.csv", "Item,Weight\nRope,10\nAnvil,50\n", random=True)[1] == []


def test_the_shared_cases(shared, rollpress):
    folder = shared / "cases/tables"
    for name, expected in json.loads((folder / "expected.json").read_bytes()).items():
        result = rollpress("read", folder / name, "--json")
        rolled = [table for table in json.loads(result.stdout)["tables"] if table["random"]]
        assert result.exit_code == 0, name
        assert len(rolled) == expected.get("rolled", len(rolled)), name
        assert len(rolled) >= expected.get("rolled_at_least", 0), name
        for table, facts in zip(rolled, expected.get("tables", ()), strict="tables" in expected):
            assert facts.get("title", "") in table["title"], name
            entries = [{key: e[key] for key in ("cells", "chance")} for e in table["entries"]]
            assert entries == facts["entries"], name

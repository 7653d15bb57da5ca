"""A rolled result means what its entry meant."""

import json

import pytest

# A die of one side, and tables of one entry, so that each result is known.
TABLES = {
    "gem": {"entries": ["a ruby"]},
    "room": {"entries": ["A cellar. It drips."]},
    "cry": {"entries": ["Help!"]},
    "folk": {"columns": ["Name", "Trade"], "entries": [["Ada.", "smith."]]},
    "foe": {"columns": ["Name", "HP", "Mood"], "entries": [["Rat", "2", "sly"]]},
    "pet": {"entries": ["owl"]},
    "pre": {"entries": ["ash"]},
    "kin": {"entries": ["[[hero]]'s heir"]},
    "lord": {"entries": ["[[pet as hero]] and [[kin]]"]},
    "mood": {"roll": "d4", "entries": {"1-2": "calm", "3-4": "angry"}},
}
UNCHANGED = [
    "Crossbow (d8 damage)",
    "Roll a d100",
    "Roll **3d6**. If it is higher, keep it.",
    "Longsword (d10, bulky) and spear (Heavy, d10)",
    "Hammer (Medium, d6/d8)",
    "A hound (4 HP, bite (1d4))",
    "Deals 1d4+2 STR loss when read",
    "Use a d12 instead",
    "HD 2d8, damage: 1d6",
    "Heals 1d6 per round",
    "Greatsword (2d6)",
    "Look on the d66 table",
    "Würfle einen W20",
    "`2d6` wolves",
]
ROLLED = {
    "3d1 wolves": "3 wolves",
    '2W1 "Skelette"': '2 "Skelette"',
    "A purse (3d1 x 10 gp)": "A purse (30 gp)",
    "A 3d1-foot pit, for 2d1 hours": "A 3-foot pit, for 2 hours",
    "4d1 drop lowest": "3",
    "A sling ([[2d1]])": "A sling (2)",
    "Take 2d1 damage": "Take 2d1 (2) damage",
    "Raise your WIL by 2d1.": "Raise your WIL by 2d1 (2).",
    "Bandits (3d1)": "Bandits (3d1 = 3)",
    "A door. Roll on [[room, twice]].": "A door. A cellar. It drips. A cellar. It drips.",
    "Roll twice on the [[gem]] table.": "A ruby; a ruby.",
    "Roll 2d1 times on [[gem]]": "a ruby; a ruby",
    "A box: roll on [[gem]] and roll on [[cry]].": "A box: a ruby and Help!",
    "You must roll on [[gem]] to go on.": "You must roll on Gem (a ruby) to go on.",
    "Below is [[room]], they say.": "Below is A cellar. It drips, they say.",
    "It holds [[room, twice]].": "It holds A cellar. It drips; A cellar. It drips.",
    "[[folk]] waits": "Ada (smith) waits",
    "[[folk]]": "Name: Ada, Trade: smith.",
    "An IOU from [[foe]].": "An IOU from Rat (HP: 2, sly).",
    "[[gem]] (3 times)": "a ruby; a ruby; a ruby",
    "[[gem]] (+1)": "a ruby (+1)",
    "[[mood]] (rolled with d4+2)": "angry",
    "[[mood]] (rolled with d20)": "Mood (rolled with d20)",
    "Ada keeps a [[pet]].": "Ada keeps an owl.",
    "An **[[folk]]** came": "An Ada (smith) came",
    "A {old |old }mule, an {use|use}, a {hour|hour}": "An old mule, a use, an hour",
    "A 8d1-foot, a 11d1-foot, an 12d1-foot pit": "An 8-foot, an 11-foot, a 12-foot pit",
    "Plan A [[pet]], by a {MP|MP}, with a owl": "Plan A owl, by an MP, with a owl",
    "[[pet]]! *[[gem]]*, e.g. [[pet]]... [[pet]]": "Owl! A ruby, e.g. owl... owl",
    "[[room]] [[room]] [[room]] Run!": "A cellar. It drips. " * 3 + "Run!",
    "[[pre]][[pet]] and [[pre]]wood": "ashowl and ashwood",
    "[[pet as hero]] waits. [[hero]] fears [[kin]].": "Owl waits. Owl fears owl's heir.",
    "Meet [[gem as hero]]. Take [[hero|it]] home": "Meet a ruby. Take a ruby home",
    "Find { [[gem]] | {[[gem]]|a ruby} } and {2d1|2d1} eels": "Find a ruby and 2 eels",
    "A {2d1|2d1} damage axe {sic} `{a|b}`": "A 2d1 damage axe {sic} {a|b}",
}
RESULTS = {text: text.replace("*", "").replace("`", "") for text in UNCHANGED} | ROLLED


def files(**tables):
    return {f"tables/{id}.yaml": json.dumps(table) for id, table in (TABLES | tables).items()}


def every_result(rollpress, root, count):
    result = rollpress("roll", "t", "--project", root, "--json", "--times", count, "--no-repeats")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_each_kind_of_entry(project, rollpress):
    root = project(files(t={"entries": list(RESULTS)}))
    results = every_result(rollpress, root, len(RESULTS))
    assert {each["text"] for each in results} == set(RESULTS.values())


def test_a_column_of_stats_is_not_rolled(project, rollpress):
    table = {"columns": ["Beast", "Number", "Damage"], "entries": [["Rat", "2d1", "d4"]]}
    (result,) = every_result(rollpress, project(files(t=table)), 1)
    assert result["cells"] == ["Rat", "2", "d4"]


@pytest.mark.parametrize(
    ("words", "result"),
    [("Roll twice. Both happen.", "Rain. Rain. Both happen."), ("Würfle zweimal", "Rain. Rain.")],
)
def test_rolling_again(project, rollpress, words, result):
    results = every_result(rollpress, project(files(t={"entries": ["Rain.", words]})), 2)
    assert {each["text"] for each in results} == {"Rain.", result}

"""Entered faces lead where the printed labels lead."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from browser.tray import enter, numbered, ranged, table, visit
from player import RANKS, SUITS, places_on_site, play

from rollpress.dice.exact import odds
from rollpress.dice.parser import parse

pytestmark = pytest.mark.thorough


def as_typed(sides, face):
    if sides == 52:
        return RANKS[(face - 1) % 13] + list(SUITS)[(face - 1) // 13][0]
    return "HT"[face - 1] if sides == 2 else str(face % 10 if sides == 10 else face)


def throws(sides):
    return list(product(*(range(1, count + 1) for count in sides)))


@pytest.mark.parametrize("count", [23, 330], ids=["padded", "three dice"])
def test_every_throw_follows_the_scheme(tab, publish, rollpress, count):
    (scheme,) = json.loads(rollpress("scheme", count, "--json").stdout)
    assert None in scheme["cells"] if count == 23 else len(scheme["dice"]) == 3
    visit(tab, publish({"tables/t.yaml": table(numbered(count))}) + "/tables/t.html")
    sides = [die["sides"] for die in scheme["dice"]]
    cells = product(*(sorted(set(die["faces"]) - {None}) for die in scheme["dice"]))
    entries = dict(zip(cells, scheme["cells"], strict=True))
    lines = [" ".join(map(as_typed, sides, faces)) for faces in throws(sides)]
    for faces, seen in zip(throws(sides), enter(tab, *lines), strict=True):
        picks = tuple(d["faces"][f - 1] for d, f in zip(scheme["dice"], faces, strict=True))
        if None in picks:
            assert picks.index(None) == len(picks) - 1
            assert seen["text"] == ""
            assert seen["prompt"] == f"Throw that one again. Your d{sides[-1]} shows"
        elif entries[picks] is None:
            assert seen["text"] == ""
            assert "start over" in seen["prompt"]
        else:
            assert seen["text"] == seen["marked"] == f"E{entries[picks]}"


@pytest.mark.parametrize(
    ("source", "sides"),
    [
        (table(numbered(100)), (10, 10)),
        (table(numbered(36), bag="d6"), (6, 6)),
        (table(numbered(7), bag="coins"), (2, 2, 2)),
        (table(numbered(52), bag="cards"), (52,)),
        (table(numbered(25), bag="cards"), (52,)),
        (table(numbered(9), dice="d10r"), (10,)),
        (table([{"text": "E1", "weight": 20}, *numbered(5)[1:]]), (4, 6)),
        (ranged("d100", ["1-9", 10, "11-90", "91-99", 100]), (10, 10)),
        (ranged("d66", ["11-16", "21-43", "44-66"]), (6, 6)),
    ],
    ids=["d100", "d66", "coins", "cards", "25 on cards", "d10r", "weights", "own d100", "own d66"],
)
def test_every_throw_follows_the_labels(tab, publish, tmp_path, source, sides):
    visit(tab, publish({"tables/t.yaml": source}) + "/tables/t.html")
    printed = play(places_on_site(tmp_path / "zine/site/tables/t.html"), sides)
    lines = [" ".join(map(as_typed, sides, faces)) for faces in printed]
    expected = [text if text not in (None, "roll") else "" for text in printed.values()]
    assert any(expected)
    assert [seen["text"] for seen in enter(tab, *lines)] == expected


@pytest.mark.parametrize(
    ("roll", "faces"),
    [
        ("2d6", ["123456"] * 2),
        ("3d4kh2", ["1234"] * 3),
        ("3d4kl1", ["1234"] * 3),
        ("highest(2d4)", ["1234"] * 2),
        ("lowest(3d4kh2)", ["1234"] * 3),
        ("count(3d4 >= 3)", ["1234"] * 3),
        ("(d4 - d6) // 2 + 5", ["1234", "123456"]),
        ("(d4 - d6) % 3", ["1234", "123456"]),
        ("clamp(abs(d4 - d6) * 2, 1, 7)", ["1234", "123456"]),
        ("d4 if d4 > 1 else d4 + 4", ["1234"] * 2),
        ("d10 + d4", ["0123456789", "1234"]),
        ("3dF + 4", ["-0+"] * 3),
    ],
)
def test_an_authors_roll_has_its_exact_odds(tab, publish, roll, faces):
    chances = odds(parse(roll)).chances
    visit(tab, publish({"tables/t.yaml": ranged(roll, chances)}) + "/tables/t.html")
    lines = [" ".join(each) for each in product(*faces)]
    ways = Counter(seen["text"] for seen in enter(tab, *lines))
    found = {text: Fraction(count, len(lines)) for text, count in ways.items()}
    assert found == {f"R{total}": chance for total, chance in chances.items()}


def test_the_keys_ask_for_each_die_and_each_reroll(tab, publish):
    visit(tab, publish({"tables/t.yaml": table(numbered(343))}) + "/tables/t.html")
    tab.get_by_role("button", name="My dice").click()
    asked = []
    for face in "2853":
        asked.append(tab.locator(".prompt b").inner_text())
        tab.locator(".keys").get_by_role("button", name=face).click()
    assert asked == ["1st d8", "2nd d8", "2nd d8", "3rd d8"]
    assert tab.locator(".tray .text").inner_text() == f"E{1 * 49 + 4 * 7 + 3}"
    assert tab.locator(".pip[data-fate=again]").inner_text() == "8"
    for name in ("7", "Undo", "1", "1", "1"):
        tab.locator(".keypad").get_by_role("button", name=name).click()
    assert tab.locator(".tray .text").inner_text() == "E1"


def test_a_face_that_the_die_lacks_is_refused(tab, publish):
    visit(tab, publish({"tables/t.yaml": table(numbered(24))}) + "/tables/t.html")
    seen = enter(tab, "5 1", "1 0", "x", "1 2 3", "constructor")
    assert [each["text"] for each in seen] == [""] * 5
    assert seen[0]["message"] == "The d4 has no face “5”."
    assert all(each["message"] for each in seen)


def test_an_exploding_die_is_asked_for_again(tab, publish):
    files = {"tables/t.yaml": ranged("d6!", ["1-5", "7-11", "13+"])}
    visit(tab, publish(files) + "/tables/t.html")
    seen = enter(tab, "6", "6 2", "6 6 1")
    assert "explodes" in seen[0]["prompt"]
    assert [each["text"] for each in seen] == ["", "R7-11", "R13+"]


@pytest.mark.parametrize(
    ("modifier", "expected"),
    [(0, "aabbbc"), (2, "bbbccd"), (9, "dddddd"), (-4, "aaaaaa")],
)
def test_a_modifier_moves_the_total_and_stops_at_the_ends(tab, publish, modifier, expected):
    rows = zip(["1-2", "3-5", "6-7", "8"], "abcd", strict=True)
    source = table([{"roll": roll, "text": text} for roll, text in rows], roll="d6+")
    visit(tab, publish({"tables/t.yaml": source}) + "/tables/t.html")
    tab.get_by_role("spinbutton", name="Modifier").fill(str(modifier))
    assert "".join(seen["text"] for seen in enter(tab, *"123456")) == expected

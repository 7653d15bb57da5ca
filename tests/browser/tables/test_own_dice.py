"""The dice that the tray shows or is told lead to the entry that it shows."""

import pytest
from browser.tray import enter, load_dice, numbered, press, ranged, roll, table, visit
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough

FILES = {
    "tables/cube.yaml": table(numbered(343)),
    "tables/hundred.yaml": table(numbered(100)),
    "tables/own.yaml": ranged("d100", range(1, 101)),
    "tables/thousand.yaml": ranged("d1000", ["1-46", 47, "48-702", 703, "704-1000"]),
    "tables/digits.yaml": table(numbered(36), bag="d6"),
    "tables/bell.yaml": ranged("2d6+", range(2, 14)),
    "tables/coin.yaml": table([{"text": "E1", "weight": 4}, *numbered(4)[1:]], bag="coins"),
}
ROLLS = """async (times) => {
  const seen = [];
  while (seen.length < times) {
    document.querySelector(".tray .roll").click();
    for (let turn = 0; turn < 50; turn++) await null;
    const pips = [...document.querySelectorAll(".pip")].map((pip) => pip.textContent);
    const text = document.querySelector(".tray .text").textContent;
    seen.push([pips, text, rollpress.recall("history")[0].faces]);
  }
  return seen;
}"""


def test_the_dice_read_from_left_to_right_whichever_is_thrown_again(tab, site):
    visit(tab, site + "/tables/cube.html")
    rolls = tab.evaluate(ROLLS, 40)
    assert any("8" in pips[:2] for pips, _, _ in rolls)
    for pips, text, in_history in rolls:
        block, column, row = counted = [int(pip) for pip in pips if pip != "8"]
        assert text == f"E{(block - 1) * 49 + (column - 1) * 7 + row}"
        assert in_history == " · ".join(map(str, counted))
    whole, first = enter(tab, "8 2 3 4", "8")
    assert whole["text"] == f"E{49 + 2 * 7 + 4}"
    assert first["prompt"] == "Throw that one again. Your 1st d8 shows"


PERCENTILE = {"47": 47, "07": 7, "10": None, "00": None, "100": 100, "4, 0": 40, "5": None}
PERCENTILE |= {"70 3": 73, "00 7": 7, "10 3": 13, "3 70": 73, "00 0": 100, "70": None, "101": None}


@pytest.mark.parametrize(
    ("id", "letter", "typed"),
    [
        ("hundred", "E", PERCENTILE),
        ("own", "R", PERCENTILE | {"3 10": None}),
        ("thousand", "R", {"47": 47, "700 00 3": 703, "7 0 3": 703}),
        ("digits", "E", {"35": 17, "3 5": 17, "3": None, "37": None}),
        ("bell", "R", {"7": 7, "12": 12, "3 4": 7, "2": None, "13": None, "1": None}),
        ("coin", "E", {"heads": 1, "H": 1, "HTT": 1, "tails heads Tails": 3, "th": None}),
    ],
)
def test_it_takes_what_people_have(tab, site, id, letter, typed):
    visit(tab, f"{site}/tables/{id}.html")
    texts = [seen["text"] for seen in enter(tab, *typed)]
    assert dict(zip(typed, texts, strict=True)) == {
        line: f"{letter}{number}" if number else "" for line, number in typed.items()
    }


@pytest.mark.parametrize(
    ("id", "faces", "entry", "asked", "totals"),
    [
        ("bell", "45", "R9", "Your 2d6 came to", {"4": "R4", "2": "R2", "1": ""}),
        ("own", "73", "R73", "Your d100 came to", {"7": "R7", "70": "R70", "00": "R100"}),
    ],
)
@pytest.mark.firefox
def test_what_is_asked_for_is_what_is_understood(tab, site, id, faces, entry, asked, totals):
    visit(tab, f"{site}/tables/{id}.html")
    press(tab, "My dice")
    for face in faces:
        expect(tab.locator(".prompt")).to_contain_text("shows")
        tab.locator(".keypad input").fill(face)
        tab.keyboard.press("Enter")
    expect(tab.locator(".tray .text")).to_have_text(entry)
    press(tab, "Total")
    expect(tab.locator(".prompt")).to_have_text(asked)
    assert [seen["text"] for seen in enter(tab, *totals)] == [*totals.values()]


def test_flipping_stops_once_the_result_is_settled(tab, site):
    visit(tab, site + "/tables/coin.html")
    flips = {
        "".join(pips[-3:]): text
        for pips, text, counted in tab.evaluate(ROLLS, 40)
        if len(pips) == len(counted.split(" · "))
    }
    assert flips == {"H": "E1", "THH": "E2", "THT": "E3", "TTH": "E4"}


def test_undo_takes_back_one_die_even_the_last(tab, site):
    visit(tab, site + "/tables/cube.html")
    press(tab, "No repeats")
    enter(tab, "1 1 2")
    press(tab, "Undo")
    expect(tab.locator(".pip")).to_have_text(["1", "1"])
    assert tab.locator(".left").inner_text() == "343 left"
    press(tab, "Undo")
    press(tab.locator(".keys"), "2")
    press(tab.locator(".keys"), "3")
    press(tab, "History")
    assert tab.locator(".history li p").all_inner_texts() == ["E10"]


def test_the_history_shows_the_modifier(tab, site):
    visit(tab, site + "/tables/bell.html")
    tab.get_by_role("spinbutton", name="Modifier").fill("2")
    load_dice(tab, 3, 4)
    assert roll(tab) == "R9"
    enter(tab, "2 3")
    press(tab, "History")
    assert tab.locator(".history small").all_inner_texts() == [
        "2 · 3, 5 + 2 = 7",
        "3 · 4, 7 + 2 = 9",
    ]

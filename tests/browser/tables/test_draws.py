"""Nothing that has been drawn or rolled is lost by a slip."""

from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from browser.tray import load_dice, numbered, press, roll, table, visit
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough

FILES = {
    "tables/plain.yaml": table(numbered(4)),
    "tables/twice.yaml": table([*"abc", "Roll twice"]),
    "tables/refers.yaml": table(["A [[plain]]", "B [[plain]]"]),
}


def test_draws_outlast_the_switch_and_putting_back_can_be_undone(tab, site):
    visit(tab, site + "/tables/plain.html")
    press(tab, "No repeats")
    drawn = sorted([roll(tab), roll(tab)])
    press(tab, "No repeats")
    roll(tab)
    assert tab.locator(".drawn").count() == 0
    for name in ("No repeats", "Put back", "Undo putting back"):
        press(tab, name)
        assert tab.locator(".drawn td").all_inner_texts() == ([] if name == "Put back" else drawn)


def test_a_table_that_fails_to_load_does_not_use_up_the_draw(tab, site):
    visit(tab, site + "/tables/refers.html")
    press(tab, "No repeats")
    file = Path(unquote(urlsplit(site).path)) / "assets/tables/plain.js"
    away = file.rename(file.with_suffix(".away"))
    try:
        load_dice(tab, 1)
        assert roll(tab) == "A Plain"
    finally:
        away.rename(file)
    expect(tab.locator(".message")).to_contain_text("This draw has not been used up.")
    assert tab.locator(".left").inner_text() == "2 left"
    tab.faults[:] = [fault for fault in tab.faults if "plain.js" not in fault]
    load_dice(tab, 1, 3)
    roll(tab)
    expect(tab.locator(".tray .text")).to_have_text("An E3")
    assert tab.locator(".left").inner_text() == "1 left"


def test_rolls_on_the_same_table_are_draws_too(tab, site):
    visit(tab, site + "/tables/twice.html")
    press(tab, "No repeats")
    load_dice(tab, 1, 4, 1, 2, 2, 1, 3)
    assert [roll(tab), roll(tab)] == ["a", "b; c"]
    assert tab.locator(".left").inner_text() == "0 left"
    press(tab, "Put back")
    load_dice(tab, 1, 2, 3)
    assert [roll(tab) for _ in range(3)] == [*"abc"]
    assert tab.locator(".left").inner_text() == "0 left"
    tab.locator(".tray .roll").click()
    expect(tab.locator(".message")).to_contain_text("Every entry has been drawn.")


def test_clearing_the_history_can_be_undone_even_later(tab, site):
    visit(tab, site + "/tables/plain.html")
    first = roll(tab)
    press(tab, "History")
    tab.locator(".history .clear").click()
    tab.reload()
    second = roll(tab)
    press(tab, "History")
    press(tab, "Undo clear")
    assert tab.locator(".history li p").all_inner_texts() == [second, first]


def test_back_returns_to_the_result(tab, site):
    visit(tab, site + "/tables/refers.html")
    text = roll(tab)
    tab.locator(".trail a").click()
    expect(tab.locator("h1")).to_have_text("Plain")
    assert tab.locator(".tray .text").inner_text() == ""
    tab.evaluate("setTimeout(() => history.back())")
    expect(tab.locator(".tray .text")).to_have_text(text)
    assert tab.locator("[aria-current] td").inner_text() == f"{text[0]} Plain"
    assert tab.locator(".tray .copy").is_visible()

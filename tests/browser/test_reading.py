"""Pages on small and dark screens, and the dice in their text."""

import io

import pytest
from browser.tray import load_dice, numbered, press, roll, table, visit
from PIL import Image
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough

WIDE = """| Weapon | Damage | Weight | Properties | Price | Availability | Maker |
|---|---|---|---|---|---|---|
| Longsword | d8 | Middling | Versatile | Fifteen | Everywhere | Blacksmith |
"""
ART = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"><path d="M0 0H50V99H0Z"/></svg>'
)
FILES = {
    "pages/art.svg": ART,
    "pages/p.md": f"# P\n\n{WIDE}\n## Of d6\n\nTake **2d6+1** or `d4` or [d8](t).\n\n"
    "![Ink](art.svg)\n",
    "pages/loot.md": "# L\n\n## Way\n\nGo.\n\n## Loot\n\n|d4|Loot|\n|-|-|\n|1-3|Tin|\n|4|Gem|\n",
    "zine.yaml": "odds: [{title: Luck, roll: 3d20}]",
    "tables/t.yaml": table(numbered(343), intro=WIDE),
    "rules/map.yaml": "kind: map\ngrid: hex\ncolumns: 10\nroll: d4\nresults: {1: Wood, 2-4: Moor}",
    "rules/wide.yaml": "kind: map\ncolumns: 40\nroll: d4\nresults: {1: Wood, 2-4: Moor}",
}
LINES = """(cell) => {
  const range = new Range();
  range.selectNodeContents(cell);
  return range.getClientRects().length;
}"""
SMALLEST = """(labels) => Math.min(...labels
  .filter((label) => getComputedStyle(label).display !== "none")
  .map((label) => parseFloat(getComputedStyle(label).fontSize) * label.getScreenCTM().a))"""


@pytest.mark.parametrize("page", ["pages/p", "tables/t"])
def test_a_wide_table_in_prose_keeps_its_words_whole(phone, site, page):
    phone.goto(f"{site}/{page}.html")
    assert phone.get_by_text("Longsword").evaluate(LINES) == 1
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_manuscripts_table_lines_up_with_its_text_and_nothing_touches_a_rule(tab, site):
    tab.goto(site + "/pages/loot.html")
    parts = ("h2.head", "h2.head + p", ".table .roll", ".table table")
    heading, text, button, rows = (tab.locator(part).first.bounding_box() for part in parts)
    assert rows["x"] == text["x"]
    assert text["y"] - heading["y"] - heading["height"] >= 12
    assert rows["y"] - button["y"] - button["height"] >= 8


def test_line_art_shows_in_the_dark(tab, site):
    tab.goto(site + "/pages/p.html")
    press(tab, "Dark mode")
    shot = Image.open(io.BytesIO(tab.get_by_alt_text("Ink").screenshot())).convert("L")
    assert shot.getpixel((75, 50)) - shot.getpixel((25, 50)) > 200


def test_the_labels_of_charts_and_maps_can_be_read(phone, site):
    for width in (320, 840):
        phone.set_viewport_size({"width": width, "height": 640})
        for page in ("appendix/odds-rolls", "derived/map", "derived/wide"):
            phone.goto(f"{site}/{page}.html")
            assert phone.locator("main svg text").evaluate_all(SMALLEST) >= 10, (page, width)
            assert phone.evaluate("document.documentElement.scrollWidth") <= width


def test_the_tray_leaves_the_entry_in_sight_on_a_phone_held_sideways(new_tab, site):
    tab = new_tab(viewport={"width": 640, "height": 320})
    visit(tab, site + "/tables/t.html")
    roll(tab)
    for name in ("Roll", "No repeats", "My dice", "Roll", "Roll"):
        press(tab.locator(".controls"), name)
        entry = tab.locator("[aria-current]").bounding_box()
        assert 36 <= entry["y"] <= tab.locator(".tray").bounding_box()["y"] - entry["height"], name


def test_dice_in_prose_roll_when_tapped(phone, site):
    visit(phone, site + "/pages/p.html")
    assert phone.locator("main [role=button]").all_inner_texts() == ["d8", "2d6+1"]
    load_dice(phone, 3, 4, 6, 6)
    press(phone, "2d6+1")
    expect(phone.locator("output")).to_have_text("= 8 (3 · 4)")
    phone.keyboard.press("Enter")
    expect(phone.locator("output")).to_have_text("= 13 (6 · 6)")
    phone.goto(site + "/tables/t.html")
    press(phone, "History")
    assert phone.locator(".history li p").all_inner_texts() == ["13", "8"]

"""Lookups, calendars and maps on a phone."""

from itertools import product

import pytest
from browser.tray import press, visit
from checkout import CHECKOUT
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough

FILES = {
    **{
        f"rules/{id}.yaml": (CHECKOUT / f"rules/{id}.yaml").read_bytes()
        for id in ("weather", "sands")
    },
    "tables/hexes.txt": "\n".join(f"Place {number}" for number in range(36)),
    "tables/visitors.txt": "A hull\nA mast",
    "rules/wide.yaml": "kind: map\ncolumns: 40\nroll: d4\nresults: {1: Wood, 2-4: Moor}",
    "rules/stripes.yaml": "kind: map\ncolumns: 2\nrows: 3\nroll: column\nresults: {1: W, 2: E}",
    "rules/wordy.yaml": """
kind: process
memory: {this_morning: 1, yesterday_evening: 1, yesterday_morning: 1}
roll: 1 + (d4 + d6 > 2 + this_morning + yesterday_evening + yesterday_morning)
results: {1: Uncharacteristically calm, 2: Thunderstorms throughout}
""",
}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_nothing_scrolls_sideways_or_is_inaccessible(site, new_tab, axe, scheme):
    tab = new_tab(viewport={"width": 320, "height": 640}, color_scheme=scheme)
    for id in ("weather", "sands", "wide", "wordy"):
        tab.goto(f"{site}/derived/{id}.html")
        assert tab.evaluate("document.documentElement.scrollWidth") <= 320, id
        assert id not in ("weather", "sands") or axe(tab) == []


def test_each_next_day_follows_from_the_two_before_and_is_kept(phone, site):
    visit(phone, site + "/derived/weather.html")
    press(phone, "Next day")
    expect(phone.locator(".play .where")).to_have_text("Day 1 · Sun")
    phone.evaluate(
        """async () => {
          for (let day = 1; day < 60; day++) {
            document.querySelector(".play .button").click();
            for (let turn = 0; turn < 50; turn++) await null;
          }
        }"""
    )
    phone.reload()
    names = ["Still", "Fair", "Mizzle", "Squall", "Gale"]
    told = phone.locator(".play h2, .days span").all_inner_texts()
    days = [3, 3, *(names.index(name) + 1 for name in reversed(told))]
    assert len(told) == 60 and len(set(told)) > 3
    for before, yesterday, today in zip(days, days[1:], days[2:], strict=False):
        throws = product((0, 1), (-1, 0, 1))
        assert today in {min(max((yesterday + before + c) // 2 + d, 1), 5) for c, d in throws}


def test_a_map_is_restocked_with_its_counts_and_its_key(phone, site):
    def shown():
        cells = [text.split(", ") for text in phone.locator(".in-words dd").all_text_contents()]
        cells = [[cell for cell in each if cell != "nowhere"] for each in cells]
        counts = phone.locator(".map-legend td:nth-child(2)").all_inner_texts()
        assert list(map(len, cells)) == list(map(int, counts))
        return cells, phone.locator(".map-key tbody td").all_inner_texts()

    visit(phone, site + "/derived/sands.html")
    printed = shown()
    press(phone, "Restock the map")
    expect(phone.locator(".play")).to_contain_text("your own stock")
    (bare, landmarks, sites), key = stocked = shown()
    assert stocked != printed
    assert len(bare) + len(landmarks) + len(sites) == 100
    assert phone.locator(".symbols path").count() == len(key) == len(landmarks + sites)
    assert len({text for text in key if text.startswith("Landmark: Place")}) == len(landmarks)
    phone.reload()
    assert shown() == stocked
    press(phone, "Back to the printed map")
    assert shown() == printed
    phone.goto(site + "/derived/stripes.html")
    press(phone, "Restock the map")
    assert shown()[0] == [["A1", "A2", "A3"], ["B1", "B2", "B3"]]

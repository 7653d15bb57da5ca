"""Mechanics, and dice that a reference adds, as the site rolls them."""

import json
from collections import Counter

import pytest
from browser.tray import load_dice, many, ranged, roll, table, visit
from known_mechanics import KNOWN, blades, file_of

pytestmark = pytest.mark.thorough

FILES = {f"rules/{each.__name__.replace('_', '-')}.yaml": file_of(each) for each in KNOWN} | {
    "rules/grid.yaml": "kind: mechanic\nover: {bonus: 0-2, target: 8-12}\n"
    "steps: [r = 2d6 + bonus]\noutcomes: {Hit: r > target, Tie: r == target, Miss: otherwise}",
    "tables/depth.json": ranged("d6+", ["1-3", "4-8", "9+"]),
    "tables/stairs.json": table(["[[depth, +d4]]", "[[depth, +d4]] "]),
    "tables/twice.json": table(["[[depth, +d4, twice, no repeats]]", "no"]),
}
ROLLS = 1500
MANY = """(times) => {
  const form = document.querySelector(".try");
  for (const list of form.querySelectorAll("select")) list.selectedIndex = list.length - 1;
  return Array.from({ length: times }, () => {
    form.requestSubmit();
    return document.querySelector(".came-up strong").textContent;
  });
}"""


def test_each_outcome_comes_up_as_often_as_listing_every_throw_says(site, tab, rollpress, project):
    for mechanic in KNOWN:
        file = project({"it.yaml": file_of(mechanic)}) / "it.yaml"
        last = json.loads(rollpress("simulate", file, "--json").stdout)["rows"][-1]
        right = Counter(mechanic(*last["params"].values()))
        visit(tab, f"{site}/mechanics/{mechanic.__name__.replace('_', '-')}.html")
        seen = Counter(tab.evaluate(MANY, ROLLS))
        assert seen.keys() <= right.keys()
        for name in right:
            assert seen[name] / ROLLS == pytest.approx(right[name] / right.total(), abs=0.045)


def test_the_dice_are_shown_and_the_cell_is_marked(site, phone, axe):
    visit(phone, f"{site}/mechanics/{blades.__name__}.html")
    phone.get_by_label("Dice").select_option("3")
    load_dice(phone, 6, 2, 6)
    phone.get_by_role("button", name="Roll Action roll").click()
    assert phone.locator(".came-up strong").inner_text() == "Critical"
    assert phone.locator(".came-up .pip").all_inner_texts() == ["6", "2", "6"]
    assert phone.locator(".rolled-cell").inner_text() == "7.4%"
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    assert axe(phone) == []


def test_what_is_added_to_the_dice_is_shown_with_them(site, phone):
    visit(phone, f"{site}/mechanics/grid.html")
    phone.get_by_label("Bonus").select_option("2")
    load_dice(phone, 2, 4)
    phone.get_by_role("button", name="Roll Grid").click()
    assert phone.locator(".came-up .fell").inner_text().split() == ["R", *"24+2=8"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_grid_is_accessible_on_a_phone(site, new_tab, axe, scheme):
    tab = new_tab(viewport={"width": 360, "height": 700}, color_scheme=scheme)
    visit(tab, f"{site}/mechanics/grid.html")
    tab.get_by_role("button", name="Roll Grid").click()
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    assert axe(tab) == []


def test_a_reference_adds_its_dice_to_each_roll(site, tab):
    visit(tab, f"{site}/tables/stairs.html")
    load_dice(tab, 1, 5, 4)
    assert roll(tab) == "R9+"
    assert "5 + 4 = 9" in tab.locator(".tray").text_content().replace("\xa0", " ")
    assert many(tab, 640).count("R9+") == pytest.approx(640 * 3 / 24, abs=28)
    visit(tab, f"{site}/tables/twice.html")
    assert all(len(set(each.split("; "))) == 2 for each in many(tab, 60) if each != "no")

import json
import re

import pytest
from browser.tray import load_dice, press, visit
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough


def encounter(title, **more):
    texts = {
        "text": "{name} meets 2d6 [[beasts]].",
        "success": "{they} {wins|win}.",
        "failure": "Lost.",
    }
    return {"title": title, "stat": "wits", "difficulty": 12, **texts, **more}


ADVENTURE = {
    "kind": "adventure",
    "max_bonus": 2,
    "heroes": [
        {"name": "Ada", "pronouns": "she", "stats": {"wits": 2}},
        {"name": "Bo", "stats": {"wits": -1}},
    ],
    "story": ["{name} sets out.", {"slot": "Marsh", "times": 2}, {"slot": "Home"}, "Bed."],
    "encounters": [encounter("Eels", bonus=3, reward="A pie."), encounter("Fog")],
}
FILES = {"rules/punt.yaml": json.dumps(ADVENTURE), "tables/beasts.txt": "pike\nvoles\n"}


def test_it_is_played_to_the_end_on_a_phone(phone, site, axe):
    visit(phone, site + "/adventures/punt.html")
    panel = phone.locator(".play")
    press(panel, "Ada")
    load_dice(phone, 1, 3, 4, 6)
    press(panel, "Marsh: roll for an encounter")
    expect(panel).to_contain_text("Ada meets 7 voles.")
    expect(panel.get_by_role("button", name="Roll the check")).to_be_in_viewport()
    assert axe(phone) == []
    load_dice(phone, 10)
    press(panel, "Roll the check")
    expect(panel).to_contain_text("10 + 2 = 12 against 12: success.She wins.A pie.+2 bonus")

    phone.reload()
    assert phone.get_by_label("Met: Eels").is_checked()
    assert phone.get_by_label("Bonus 2").is_checked()
    load_dice(phone, 1, 1, 6)
    press(panel, "Marsh: roll for an encounter")
    expect(panel.locator("h2")).to_have_text(["Eels", "Fog"])
    panel.get_by_label("or type your d20").fill("7")
    phone.keyboard.press("Enter")
    expect(panel).to_contain_text("7 + 2 + 2 = 11 against 12: failure.Lost.")
    press(panel, "Home: roll for an encounter")
    expect(panel).to_contain_text(re.compile(r"has been met\.\s*Bed\.\s*The end"))
    assert panel.locator(".tally").inner_text() == "Ada · Successes: 1 of 2 · Bonus: +2"
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360

    press(panel, "Start again")
    assert phone.locator(":checked").count() == 0
    press(panel, "Undo")
    expect(panel).to_contain_text("The end")


def test_it_is_played_by_the_printed_text(phone, site):
    visit(phone, site + "/adventures/punt.html")
    phone.get_by_label("Met: Eels").check()
    phone.get_by_label("Bonus 1").check()
    phone.reload()
    load_dice(phone, 1, 6)
    phone.get_by_label("Roll on Marsh").click()
    phone.locator(".tray .text").get_by_role("link", name="no. 2").click()
    scene = phone.locator(":target")
    expect(scene.locator("h3")).to_contain_text("Fog")
    press(scene, "Roll the check")
    press(scene, "Bo")
    load_dice(phone, 12)
    press(scene, "Roll the check")
    expect(scene.locator(".verdict b")).to_have_text("12 − 1 + 1 = 12 against 12: success.")
    expect(scene.locator(".came-true")).to_contain_text("They win.")
    phone.get_by_label("Roll on Home").click()
    expect(phone.locator(".tray .message")).to_have_text("Every entry is already ticked.")


def test_a_handout_rolls_its_checks_and_keeps_its_own_bonus(tab, site):
    visit(tab, site + "/adventures/punt-handout-1.html")
    load_dice(tab, 20)
    press(tab.locator(".scene", has_text="Eels"), "Roll the check")
    expect(tab.get_by_label("Bonus 2")).to_be_checked()
    tab.reload()
    assert tab.locator(".tally").inner_text() == "Ada · Successes: 1 of 1 · Bonus: +2"
    tab.goto(site + "/adventures/punt-handout-2.html")
    assert tab.locator(":checked").count() == 0

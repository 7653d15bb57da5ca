import json
from collections import Counter
from math import sqrt

import pytest
from browser.tray import load_dice, press, roll, visit
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough

GAME = """
kind: storylets
title: Mudlark
turns: 3
offer: 2
seasons: {summer: 2, winter: 1}
state: {pence: 1, chill: 0, boat: 0}
frequencies: {common: 1}
each_turn: {if: chill >= 4, then: end abed}
at_end: {if: pence >= 5, then: end rich}
endings: {abed: You are put to bed., rich: "You buy [[toys]]."}
storylets:
  - {title: Rope, text: Mostly rope., requires: summer, effects: pence += 1}
  - title: A glint
    requires: pence < 5
    choices:
      - {text: Wade., effects: [luck = d4, pence += luck, chill += luck]}
      - {text: Pay., requires: pence >= 2, effects: pence -= 2}
  - {title: A boat, once: true, effects: boat = 1}
  - {title: Ice, requires: winter and not boat, effects: chill += d3}
"""
FILES = {
    "rules/mud.yaml": GAME,
    "rules/luck.yaml": GAME.replace("pence: 1,", "pence: d4,").replace("Mudlark", "Luck"),
    "tables/toys.yaml": "entries: [a top]",
}
PAGE = "/storylets/mud-storylets.html"
# Plays by the buttons, as the `random` policy does, and gives each ending.
PLAY = """async (games) => {
  const panel = document.querySelector(".play");
  await rollpress.load("assets/tables/mud.js");
  await rollpress.load("assets/tables/toys.js");
  Element.prototype.scrollIntoView = HTMLElement.prototype.focus = () => {};
  const endings = [];
  while (endings.length < games) {
    const open = panel.querySelectorAll(".stage button:enabled");
    if (open.length) open[rollpress.dice.atRandom({ sides: open.length }) - 1].click();
    else {
      endings.push(panel.querySelector(".ending").textContent);
      localStorage.clear();
      panel.querySelector(".restart").click();
    }
    for (let turn = 0; turn < 80; turn++) await null;
  }
  return endings;
}"""


def test_it_is_played_to_an_ending_on_a_phone(phone, site, axe):
    visit(phone, site + PAGE)
    panel = phone.locator(".play")

    def offered(*faces):
        load_dice(phone, *faces)
        press(panel, "Roll for storylets")
        expect(panel.locator(".offer").first).to_be_in_viewport()
        return panel.locator(".offer b").all_inner_texts()

    assert offered(4, 2, 2, 3) == ["§2 A glint", "§3 A boat"]
    press(panel, "A glint")
    expect(panel.get_by_role("button", name="Pay.")).to_be_disabled()
    assert axe(phone) == []
    load_dice(phone, 3)
    press(panel, "Wade.")
    expect(panel.locator(".verdict b")).to_have_text("Pence 1 → 4 · Chill 0 → 3")
    phone.reload()
    assert phone.get_by_label("Turn 1 is over").is_checked()
    assert phone.get_by_label("Pence").input_value() == "4"
    offered(1, 3)
    press(panel, "Rope")
    assert offered(1, 2, 3, 4) == ["§3 A boat", "§4 Ice"]
    press(panel, "A boat")
    expect(panel).to_contain_text("RichYou buy a top.")
    expect(panel.locator(".ending")).to_be_in_viewport()
    assert phone.get_by_label("Taken: A boat").is_checked()
    press(panel, "Undo")
    load_dice(phone, 1)
    press(panel, "Ice")
    expect(panel.locator(".ending")).to_have_text("Abed")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360


def test_each_new_game_rolls_its_own_start(tab, site):
    visit(tab, site + "/storylets/luck-storylets.html")
    for face in (4, 2):
        tab.get_by_label("Boat", exact=True).check()
        load_dice(tab, face)
        press(tab, "Start again")
        expect(tab.get_by_label("Pence", exact=True)).to_have_value(str(face))


def test_it_is_played_by_hand_from_its_table(phone, site):
    visit(phone, site + "/tables/mud.html")
    load_dice(phone, 4)
    assert "§4" in roll(phone)
    phone.locator(".tray .text a").click()
    ice = phone.locator(":target")
    expect(ice.get_by_role("button", name="Take this storylet")).to_be_disabled()
    phone.get_by_label("Turn 2 is over").check()
    phone.get_by_label("Pence").fill("9")
    phone.keyboard.press("Tab")
    phone.reload()
    assert phone.locator(".seasons :checked").count() == 2
    load_dice(phone, 1)
    press(ice, "Take this storylet")
    expect(phone.locator(".ending")).to_have_text("Rich")


def test_the_site_plays_the_game_that_is_simulated(tab, site, project, rollpress):
    file, games = project(FILES) / "rules/mud.yaml", 200
    simulated = json.loads(rollpress("simulate", file, "--json").stdout)["endings"]
    visit(tab, site + PAGE)
    played = Counter(tab.evaluate(PLAY, games))
    played["Finished"] = played.pop("The end")
    assert {name.lower() for name in played} <= set(simulated)
    for name, share in simulated.items():
        assert abs(played[name.capitalize()] - games * share) <= 3 * sqrt(games * share), name

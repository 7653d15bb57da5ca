"""A gamebook, played on a phone."""

import pytest
from gamebooks import BRIDGE, POOL, gamebook
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough

INN = gamebook(
    "{state: {gold: 2, key: 0}}",
    Inn=(
        "::: note\nThe key is 2 gold.\n:::\n\nWith it, [[Vault]]; or [[Road]].",
        "choose: [{name: buy the key, if: gold >= 2, do: [gold -= 2, key = 1]}, {name: keep it}]",
        "choose: [{name: Vault, if: key}, {name: Road}]",
    ),
    Vault=("| Thing | Worth |\n|---|---|\n| Crown | 9 |\n\nRich.", "end won"),
    Road=("Poor.", "end lost"),
)
FILES = {"pages/bridge.md": BRIDGE, "pages/inn.md": INN + "\n# Thanks\nTo everyone."}
FILES["pages/pool.md"] = POOL


def press(page, name):
    page.locator(".play").get_by_role("button", name=name).click()


def test_the_troll_is_fought_by_its_dice(site, phone, axe):
    phone.goto(f"{site}/pages/bridge.html")
    play = phone.locator(".play")
    expect(phone.get_by_text("Fight it")).to_be_hidden()
    phone.get_by_label("Skill").select_option(label="7")
    play.locator("a.turn-to").last.click()
    expect(play.locator("a.turn-to")).to_have_attribute("aria-disabled", "true")
    press(phone, "Roll the dice")
    assert axe(phone) == []
    for stamina in (6, 4, 2):
        expect(play.locator(".tally")).to_contain_text(f"Skill\xa07 · Stamina\xa0{stamina}")
        faces = list(map(int, play.locator(".pip").all_inner_texts()))
        phone.reload()
        assert list(map(int, play.locator(".pip").all_inner_texts())) == faces
        if sum(faces[:2]) + 7 > sum(faces[2:]) + 8:
            press(phone, "Turn to")
            expect(play).to_contain_text("You are across.")
            break
        if stamina > 2:
            press(phone, "Another round")
    expect(play).to_contain_text("The end")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    press(phone, "Start again")
    expect(play).to_contain_text("To wade the river")


def test_kept_dice_are_thrown_again_and_read(site, phone):
    phone.goto(f"{site}/pages/pool.html")
    play = phone.locator(".play")
    for _ in range(8):
        press(phone, "Roll the dice")
        first = list(map(int, play.locator(".pip").all_inner_texts()))
        press(phone, "Push")
        dice = [each for each in first if each >= 4]
        faces = list(map(int, play.locator(".pip").all_inner_texts()))
        dice += faces[len(faces) - 3 + len(dice) :]
        if first in ([5, 5, 5], [6, 6, 6]):
            expect(play).to_contain_text("Inside.")  # No die was thrown, so the page is turned.
        else:
            opens = len(set(dice)) == 1 and dice[0] >= 5
            expect(play).to_contain_text("Turn to" if opens else "The end")
        press(phone, "Start again")


def test_an_option_opens_only_on_its_condition(site, phone):
    phone.goto(f"{site}/pages/inn.html")
    play = phone.locator(".play")
    expect(play).to_contain_text("The key is 2 gold.")
    expect(phone.get_by_text("To everyone.")).to_be_visible()
    press(phone, "Keep it")
    expect(play.locator(".moves button")).to_have_count(1)
    press(phone, "Undo")
    press(phone, "Buy the key")
    expect(play.locator(".tally")).to_have_text("Gold\xa02\xa0→\xa00 · Key")
    play.locator("a.turn-to").first.click()
    expect(play).to_contain_text("Crown")
    expect(play).not_to_contain_text("Poor.")
    phone.goto(f"{site}/pages/inn.html#passage-1")
    expect(phone.get_by_text("The key is 2 gold.")).to_be_visible()
    expect(play).to_contain_text("Rich.")

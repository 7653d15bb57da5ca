from itertools import product

import pytest
from browser.tray import load_dice, press, roll, visit
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough

FILES = {
    "records/b.csv": "Name,HP,AC,STR,DEX,Attack\nBell Eel,6,1,9,8,Bite (d8) and a long knell\n",
    "tables/met.txt": "A [[Bell Eel]]\nFog",
}


def test_the_tray_shows_a_stat_block_whose_dice_roll_and_search_finds_it(phone, site, axe):
    visit(phone, site + "/tables/met.html")
    load_dice(phone, 1, 5, 6)
    assert roll(phone) == "A Bell Eel"
    block = phone.locator(".tray .record")
    press(block, "d8")
    expect(block).to_contain_text("Bite (d8= 5) and a long knell")
    expect(block.locator(".strip td").first).to_have_css("text-align", "center")
    assert axe(phone) == []
    assert roll(phone) == "Fog"
    expect(block).to_have_count(0)

    phone.goto(site + "/search.html")
    phone.locator("[type=search]").fill("knell")
    phone.locator("a[href$='#record-bell-eel']").click()
    expect(phone.locator(".record mark")).to_have_text("knell")


@pytest.mark.usefixtures("chromium")
@pytest.mark.parametrize("theme", ["classic", "parchment", "starship", "doom", "dossier"])
def test_a_stat_block_can_be_read_on_a_phone_in_every_theme(phone, publish, axe, theme):
    site = publish(FILES | {"zine.yaml": f"title: Fen\ntheme: {theme}"})
    for colours, page in product(("light", "dark"), ("index", "pages/b")):
        phone.emulate_media(color_scheme=colours)
        phone.goto(f"{site}/{page}.html")
        assert axe(phone) == []
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360


ROWS = ["Bell,Rings for d4 hours,2,Cracked", "Glove,Grips,,", "Spare,Unused,0,"]


def deck_files(rows):
    text = "\n".join(["Name,Use,Copies,Back", *rows])
    return {"zine.yaml": "title: Fen\ncards: {things: poker}", "records/things.csv": text}


def test_a_set_of_cards_is_drawn_to_its_end_and_outlasts_a_new_order(phone, publish, axe):
    site = publish(deck_files(ROWS))
    phone.goto(site + "/pages/things.html")
    phone.get_by_role("link", name="Draw: Things").click()
    draw, names = phone.locator(".pack button").first, phone.locator(".hand h2")
    expect(draw).to_contain_text("3 left")
    expect(names).to_have_count(0)
    for _ in range(3):
        draw.click()
    expect(draw).to_be_disabled()
    drawn = names.all_inner_texts()
    assert sorted(drawn) == ["Bell", "Bell", "Glove"]
    expect(phone.locator(".came-up")).to_have_text(drawn[0])
    expect(phone.locator(".hand details").first).to_contain_text("Cracked")
    phone.locator(".hand [data-dice]").first.click()
    expect(phone.locator(".hand .came-to")).to_have_count(1)
    assert axe(phone) == []

    phone.goto(publish(deck_files(["Key,Opens,,", *ROWS[::-1]])) + "/index.html")
    phone.get_by_role("link", name="Draw: Things").click()
    expect(names).to_have_text(drawn)
    expect(draw).to_contain_text("1 left")
    press(phone, "Shuffle")
    expect(names).to_have_count(0)
    press(phone, "Undo shuffle")
    expect(names).to_have_text(drawn)

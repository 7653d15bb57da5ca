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

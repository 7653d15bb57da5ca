from browser.tray import load_dice, press, roll, visit
from playwright.sync_api import expect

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

import re

import pytest
from browser.tray import numbered, table
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough

FILES = {
    "tables/finds.yaml": table(["Steel pin", "An *eel*’s tooth", "Crème brûlée", "Ёрш"]),
    "tables/folk.yaml": table([{"text": ["Ada", "Eel-wife"]}, {"text": ["Bo", "Smith"]}]),
    "tables/prices.yaml": table(["Rope", "Tar"], random=False),
    "tables/many.yaml": table(numbered(120)),
    "tables/names.yaml": table(["Bjørn", "Łódź", "Große Straße", "Æthelred", "A ﬁne œuf"]),
    "tables/boats.yaml": table(["A newt, painted red", "A red newt", "[[finds]] and a newt"]),
    "tables/gulls.yaml": table([f"Gull {n}" for n in range(120)]),
    "pages/lore.md": "# Lore\n\n"
    + "Mud.\n\n" * 200
    + 'The *weir* is haunted.\n\n{{ table("finds") }}',
}


FOUND = {
    "EEL": ["Ada · Eel-wife", "An eel’s tooth", "Steel pin"],
    "tooth eel's": ["An eel’s tooth"],
    "creme brulee": ["Crème brûlée"],
    "ерш": ["Ёрш"],
    "folk smith": ["Bo · Smith"],
    "rope": ["Rope"],
    "(.*": [],
    "bjorn": ["Bjørn"],
    "lodz": ["Łódź"],
    "grosse STRASSE": ["Große Straße"],
    "aethelred": ["Æthelred"],
    "fine oeuf": ["A ﬁne œuf"],
    '"red newt"': ["A red newt"],
    "“newt red”": [],
}


def test_entries_are_found(tab, site):
    for words, found in FOUND.items():
        tab.goto(site + "/search.html")
        tab.get_by_role("searchbox").fill(words)
        count = re.compile(r"\d found" if found else "Nothing")
        expect(tab.locator(".found")).to_contain_text(count)
        hits = tab.locator(".hits .entry span").all_inner_texts()
        assert (sorted(hits), hits[-1:]) == (found, found[-1:]), words


def test_the_keyboard_leads_from_any_page_to_the_entry_and_back(tab, site):
    tab.goto(site + "/tables/folk.html")
    tab.keyboard.press("/")
    expect(tab.get_by_role("searchbox")).to_be_focused()
    tab.keyboard.type("e117")
    expect(tab.locator(".hits a")).to_have_count(1)
    tab.keyboard.press("Enter")
    tab.keyboard.press("Enter")
    expect(tab.locator(":target")).to_have_text("E117")
    expect(tab.locator(":target")).to_be_in_viewport()
    tab.evaluate("setTimeout(() => history.back())")
    expect(tab.locator(".hits mark")).to_have_text("E117")


def test_prose_is_found_with_the_words_around_it(tab, site):
    tab.goto(site + "/search.html?q=weir")
    expect(tab.locator(".hits a")).to_contain_text("Mud. The weir is haunted.")
    tab.goto(site + '/search.html?q="weir is"')
    tab.locator(".hits a").click()
    expect(tab.locator("main mark")).to_have_text(["weir", " is"])
    expect(tab.locator("main mark").first).to_be_in_viewport()


def test_the_mark_lies_on_the_letters_as_they_are_spelt(tab, site):
    tab.goto(site + "/search.html?q=strasse")
    expect(tab.locator(".hits mark")).to_have_text("Straße")
    tab.locator(".hits a").click()
    expect(tab.locator(":target mark")).to_have_text("Straße")
    tab.locator(":target td").click()
    expect(tab.locator(".tray .text")).to_have_text("Große Straße")
    assert tab.locator(".tray mark").count() == 0


def test_entries_come_before_the_appendix(tab, site):
    tab.goto(site + "/search.html?q=boats finds")
    expect(tab.locator(".hits a").first).to_contain_text("Finds and a newt")
    expect(tab.locator(".hits a").last).to_have_attribute("href", re.compile("^appendix/"))


def test_every_hit_can_be_reached(tab, site):
    tab.goto(site + "/search.html")
    tab.get_by_role("searchbox").fill("gull")
    for _ in range(2):
        tab.get_by_role("button", name="Show more").click()
    assert tab.locator(".hits .entry").count() == 120
    assert tab.locator(".further").is_hidden()
    tab.get_by_role("link", name="Gull 110").click()
    expect(tab.locator(":target")).to_contain_text("Gull 110")
    tab.evaluate("setTimeout(() => history.back())")
    expect(tab.get_by_role("link", name="Gull 110")).to_be_in_viewport()


def test_a_page_that_is_found_by_its_name_shows_its_beginning(tab, publish):
    text = "# Troll\n\nNine hits. " + "Lumbering. " * 40 + "A troll heals."
    tab.goto(publish({"pages/troll.md": text}) + "/search.html?q=troll")
    expect(tab.locator(".hits span")).to_have_text(re.compile(r"^Nine hits\.( Lumbering\.)+…$"))

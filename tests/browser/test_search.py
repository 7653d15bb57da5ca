import pytest
from browser.tray import numbered, table
from playwright.sync_api import expect

FILES = {
    "tables/finds.yaml": table(["Steel pin", "An *eel*’s tooth", "Crème brûlée", "Ёрш"]),
    "tables/folk.yaml": table([{"text": ["Ada", "Eel-wife"]}, {"text": ["Bo", "Smith"]}]),
    "tables/prices.yaml": table(["Rope", "Tar"], random=False),
    "tables/many.yaml": table(numbered(120)),
    "pages/lore.md": "# Lore\n\n" + "Mud. " * 200 + 'The weir is haunted.\n\n{{ table("finds") }}',
}


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("EEL", ["Ada · Eel-wife", "An eel’s tooth", "Steel pin"]),
        ("tooth eel's", ["An eel’s tooth"]),
        ("creme brulee", ["Crème brûlée"]),
        ("ерш", ["Ёрш"]),
        ("folk smith", ["Bo · Smith"]),
        ("rope", ["Rope"]),
        ("(.*", []),
    ],
)
def test_entries_are_found(tab, publish, words, found):
    tab.goto(publish(FILES) + "/search.html")
    tab.get_by_role("searchbox").fill(words)
    expect(tab.locator(".found")).to_contain_text(f"{len(found) or 'Nothing'} found")
    hits = tab.locator(".hits span").all_inner_texts()
    assert (sorted(hits), hits[-1:]) == (found, found[-1:])


def test_the_keyboard_leads_from_any_page_to_the_entry_and_back(tab, publish):
    site = publish(FILES)
    tab.goto(site + "/tables/folk.html")
    tab.keyboard.press("/")
    expect(tab.get_by_role("searchbox")).to_be_focused()
    tab.keyboard.type("e117")
    expect(tab.locator(".hits a")).to_have_count(1)
    tab.keyboard.press("Enter")
    tab.keyboard.press("Enter")
    expect(tab.locator(":target")).to_have_text("E117")
    expect(tab.locator(":target")).to_be_in_viewport()
    tab.go_back()
    expect(tab.locator(".hits mark")).to_have_text("E117")


def test_prose_is_found_with_the_words_around_it(tab, publish):
    tab.goto(publish(FILES) + "/search.html?q=weir")
    expect(tab.locator(".hits a")).to_contain_text("Mud. The weir is haunted.")
    assert tab.locator(".hits a").get_attribute("href") == "pages/lore.html"


def test_every_hit_can_be_reached(tab, publish):
    tab.goto(publish({"tables/t.yaml": table([f"Gull {n}" for n in range(120)])}) + "/search.html")
    tab.get_by_role("searchbox").fill("gull")
    for _ in range(2):
        tab.get_by_role("button", name="Show more").click()
    assert tab.locator(".hits .entry").count() == 120
    assert tab.locator(".further").is_hidden()

"""Every game can be played on its own page, and no tap or die is misread."""

import json
import re

import pytest
from browser.games.test_adventures import ADVENTURE, encounter
from browser.tray import enter, load_dice, numbered, press, roll, table, visit
from checkout import CHECKOUT
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough

SAMPLE = [f"rules/{id}.yaml" for id in ("diver", "weather")] + ["tables/omens.yaml"]
LONG_STORY = ADVENTURE | {
    "story": [{"slot": "Marsh", "times": 2}, "Dusk.", {"slot": "Home"}],
    "encounters": [encounter(title, bonus=1) for title in ("Eels", "Fog", "Gnats", "Hail")],
}
FILES = {
    **{name: (CHECKOUT / name).read_bytes() for name in SAMPLE},
    "rules/tower.yaml": """
params: {reds: 2}
decks: {cards: standard, bag: {red: reds}, days: {table: days}}
state: {tower: 3}
turn: [card = draw(cards), tower -= count((tower)d6 <= 2), {if: turn == 2, then: end done}]
sheet: {layout: [{field: Name}, {text: "Look it up in [the cards](omens)."}]}
""",
    "rules/punt.yaml": json.dumps(LONG_STORY),
    "rules/fair.yaml": """
kind: storylets
turns: 2
offer: 2
state: {pence: d1000}
storylets:
  - {title: Pie, text: Hot., effects: [pence -= 1]}
  - {title: Ale, text: Cold., effects: [pence -= 2]}
""",
    "rules/moor.yaml": "kind: map\ncolumns: 6\nrows: 6\nroll: d2\n"
    "results: {1: Bog, 2: {name: Cairn, text: '[[beasts]]'}}",
    "tables/beasts.txt": "pike\nvoles\n",
    "tables/days.txt": "wet\ndry\n",
    "tables/refers.yaml": table(["A [[beasts]]", "2d6 old eels"]),
    "tables/cube.yaml": table(numbered(343)),
    "pages/long.md": "\n\n".join(f"## Part {n}\n\n" + "Mud. " * 300 + f"W{n}x" for n in range(30)),
}


def test_a_game_has_its_dice_decks_and_tables(phone, site, axe):
    visit(phone, site + "/sheets/diver.html")
    load_dice(phone, 4)
    press(phone, "Roll d6")
    shown = phone.locator(".came-up")
    expect(shown).to_have_text("4")

    phone.goto(site + "/sheets/tower.html")
    assert phone.locator(".kit input").input_value() == "3"
    phone.locator(".kit input").fill("4")
    load_dice(phone, 1, 2, 5, 2)
    press(phone, "Roll d6, count ≤ 2")
    expect(shown).to_have_text("3 1252")
    load_dice(phone, 1, 1)
    press(phone, "Draw: Cards")
    expect(shown).to_have_text("A♠The first wet stair")
    for _ in range(2):
        press(phone, "Draw: Days")
    expect(shown).to_have_text(re.compile("wet|dry"))
    phone.reload()
    assert phone.locator(".pack small").all_inner_texts() == ["51 left", "2 left", "0 left"]
    press(phone, "Shuffle")
    assert phone.locator(".pack small").first.inner_text() == "52 left"
    assert phone.locator(".table h2").all_inner_texts() == ["Days", "The eel-wives’ cards"]
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    assert axe(phone) == []


def test_the_weather_takes_yesterday_and_a_real_die_as_the_lookup_does(phone, site):
    visit(phone, site + "/derived/weather.html")
    phone.locator(".own-dice summary").click()
    line = phone.locator(".cases tbody tr").first
    for choice in line.locator(".choice").all_inner_texts():
        faces, name = choice.split()
        for memory in ("Yesterday", "Before"):
            phone.locator(".memory").get_by_label(memory).select_option(label="Still")
        press(phone.locator(".keys"), faces[-1])
        expect(phone.locator(".play h2")).to_have_text(name)
    assert name == "Fair"


def test_a_symbol_leads_to_its_key(phone, site):
    visit(phone, site + "/derived/moor.html")
    for _ in ("printed", "restocked"):
        phone.locator(".symbols path").last.scroll_into_view_if_needed()
        box = phone.locator(".symbols path").last.bounding_box()
        phone.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(phone.locator(".map-key tbody tr").last).to_be_focused()
        press(phone, "Restock the map")


def test_the_printed_encounters_and_the_panel_keep_in_step(tab, site):
    visit(tab, site + "/adventures/punt.html")
    panel, tally = tab.locator(".play"), tab.locator(".tally")
    press(panel, "Ada")
    for title in ("Hail", "Fog"):
        load_dice(tab, 20)
        press(tab.locator(".scene", has=tab.get_by_label(f"Met: {title}")), "Roll the check")
    expect(panel.locator("h2")).to_have_text(["Hail", "Fog"])
    expect(tally).to_have_text("Ada · Successes: 2 of 2 · Bonus: +2")
    tab.get_by_label("Met: Hail").uncheck()
    expect(tally).to_have_text("Ada · Successes: 1 of 1 · Bonus: +1")
    for place in ("Marsh", "Home"):
        press(panel, f"{place}: roll for an encounter")
        load_dice(tab, 20)
        press(panel, "Roll the check")
    expect(panel).to_contain_text("The end")
    expect(tally).to_contain_text("3 of 3")

    tab.get_by_label("Roll on Marsh").click()
    press(tab, "No repeats")
    roll(tab)
    expect(tab.locator(".left")).to_have_text("0 left")
    press(panel, "Start again")
    expect(tab.locator(".left")).to_have_text("4 left")


@pytest.mark.firefox
def test_a_rolled_start_is_kept_and_a_double_tap_takes_no_offer(phone, site):
    phone.goto(site + "/storylets/fair-storylets.html")
    start = phone.locator(".tally").inner_text()
    for _ in range(2):
        phone.reload()
        assert phone.locator(".tally").inner_text() == start
    phone.get_by_role("button", name="Roll for storylets").dblclick(delay=60)
    expect(phone.locator(".offer")).to_have_count(2)
    assert phone.locator(".tally").inner_text() == start


def test_a_table_that_is_drawn_dry_deals_to_no_other(phone, site):
    visit(phone, site + "/tables/beasts.html")
    press(phone, "No repeats")
    load_dice(phone, 1)
    assert roll(phone) == "pike"
    phone.goto(site + "/tables/refers.html")
    for text in ("A voles", "A Beasts"):
        load_dice(phone, 1)
        phone.locator(".tray .roll").click()
        expect(phone.locator(".tray .text")).to_have_text(text)
    expect(phone.locator(".message")).to_contain_text("Every entry of Beasts has been drawn.")
    phone.goto(site + "/tables/beasts.html")
    phone.get_by_role("button", name="Put back").dblclick(delay=60)
    assert phone.locator(".left").inner_text() == "2 left"


@pytest.mark.firefox
def test_copy_and_link_give_what_was_rolled(tab, new_tab, site):
    visit(tab, site + "/tables/refers.html")
    tab.evaluate("() => { navigator.clipboard.writeText = async (text) => window.copied = text }")
    load_dice(tab, 4, 3, 4)
    assert roll(tab) == "7 old eels"
    press(tab, "Copy")
    assert tab.evaluate("copied") == "7 old eels"
    press(tab, "Link")
    friend = new_tab()
    friend.goto(tab.evaluate("copied").replace("eels", "%3Cb%3Eeels"))
    expect(friend.locator(".tray .text")).to_have_text("7 old <b>eels")
    expect(friend.locator("[aria-current]")).to_contain_text("2d6")


def test_a_folded_grid_is_read_in_the_order_of_its_dice(phone, site):
    visit(phone, site + "/tables/cube.html")
    grid = phone.locator(".grid").first
    assert "across" not in grid.locator("caption").inner_text()
    places = grid.locator("thead th, [data-entry]").evaluate_all(
        """(all) => all.map((each) => {
             const { y, x } = each.getBoundingClientRect();
             return [y, x, `${each.dataset.label ?? ""} ${each.innerText}`.trim()];
           })"""
    )
    read = [text for _, _, text in sorted(places)]
    group = read[read.index("3") :]
    assert group[2] == "2 " + enter(phone, "1 3 2")[0]["text"]


def test_a_search_hit_comes_to_rest_on_its_match(new_tab, site):
    tab = new_tab(reduced_motion="no-preference")
    tab.goto(site + "/pages/long.html?find=w20x#part-20")
    expect(tab.locator("mark")).to_be_in_viewport()
    # No scroll of the browser's is still on its way.
    assert tab.evaluate("getComputedStyle(document.documentElement).scrollBehavior") == "auto"


def test_long_words_fit_a_phone_and_cards_are_typed_in_them(phone, publish):
    files = {"zine.yaml": "theme: doom\nlanguage: de"}
    files |= {
        "tables/omens.yaml": FILES["tables/omens.yaml"],
        "tables/t.yaml": table(numbered(100)),
    }
    site = publish(files)
    visit(phone, site + "/tables/omens.html")
    broken = phone.evaluate(
        """() => [...document.querySelectorAll("[data-entry]")].flatMap(({ firstChild: node }) =>
             [...node.data.matchAll(/[a-z]+/gi)].filter((word) => {
               const range = new Range();
               range.setStart(node, word.index);
               range.setEnd(node, word.index + word[0].length);
               return range.getClientRects().length > 1;
             }).map(String))"""
    )
    assert broken == []
    phone.locator(".own").click()
    first, *others = [seen["text"] for seen in enter(phone, "DH", "QH", "D♥")]
    assert first and others == [first, first]
    phone.goto(site + "/tables/t.html")
    phone.locator(".own").click()
    phone.locator(".past").click()
    for part in (".history form", ".keypad", ".keypad label"):
        assert phone.locator(part).evaluate("(part) => part.scrollWidth <= part.clientWidth")
    expect(phone.locator(".history form button").last).to_be_in_viewport(ratio=1)

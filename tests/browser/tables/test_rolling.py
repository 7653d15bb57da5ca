import json
from collections import Counter
from math import sqrt

import pytest
from browser.tray import enter, load_dice, many, numbered, ranged, roll, table, visit
from playwright.sync_api import expect


def test_a_roll_shows_its_faces_and_rerolls_and_marks_the_entry(new_tab, publish):
    tab = new_tab(viewport={"width": 360, "height": 640})
    visit(tab, publish({"tables/t.yaml": table(numbered(330))}) + "/tables/t.html")
    load_dice(tab, 10, 4, 12, 7)
    assert roll(tab) == f"E{9 * 33 + 1 * 11 + 7}"
    assert tab.locator(".pip").all_inner_texts() == ["10", "4", "12", "7"]
    assert tab.locator(".pip[data-fate]").all_inner_texts() == ["12"]
    marked = tab.locator("[aria-current]")
    assert marked.inner_text() == "E315"
    box = marked.bounding_box()
    assert 0 < box["y"] < tab.locator(".tray").bounding_box()["y"] - box["height"]


@pytest.mark.thorough
def test_a_spare_cell_throws_every_die_again(tab, publish):
    visit(tab, publish({"tables/t.yaml": table(numbered(23))}) + "/tables/t.html")
    load_dice(tab, 4, 6, 1, 2)
    assert roll(tab) == "E2"
    assert tab.locator(".pip[data-fate=spare]").all_inner_texts() == ["4", "6"]


def test_a_word_that_would_favour_low_faces_is_redrawn(tab, publish):
    visit(tab, publish({"tables/t.yaml": table(numbered(6))}) + "/tables/t.html")
    # 2**32 leaves 4 over when divided by 6, so the last four words must not count.
    load_dice(tab, *range(2**32 - 3, 2**32 + 1), 2**32 - 4)
    assert roll(tab) == "E6"


@pytest.mark.thorough
def test_results_have_the_odds_of_the_roll_command(tab, publish, rollpress, tmp_path):
    entries = [
        {"text": "**d4 x 1,000** eels", "weight": 2},
        "d4-3 with [[pair, twice, no repeats]]",
        "[[tide, +3]] or `[[tide]]`",
        "[[pair, d4-1 times]]",
        "Roll again",
    ]
    files = {
        "tables/t.yaml": table(entries),
        "tables/pair.yaml": table([{"text": ["a", "*b*"], "weight": 3}, {"text": ["c", ""]}]),
        "tables/tide.yaml": ranged("2d6", ["2-6", "7-11", 12]),
    }
    visit(tab, publish(files) + "/tables/t.html")
    times = 6000
    command = ("roll", "t", "--project", tmp_path / "zine", "--times", times, "--seed", 1, "--json")
    theirs = Counter(each["text"] for each in json.loads(rollpress(*command).stdout))
    ours = Counter(many(tab, times))
    assert set(ours) == set(theirs)
    assert {"4,000 eels", "−2 with c; a (b)", "nothing", "R12 or [[tide]]"} <= set(ours)
    for text in theirs:
        assert abs(ours[text] - theirs[text]) < 4 * sqrt(ours[text] + theirs[text]), text


@pytest.mark.usefixtures("chromium")
@pytest.mark.thorough
def test_a_referenced_table_is_loaded_when_it_is_needed(tab, publish):
    files = {"tables/t.yaml": table(["Calm", "2d6 [[Bêtes]]"]), "tables/Bêtes.txt": "Eel\nPike\n"}
    asked = []
    tab.on("request", lambda request: asked.append("assets/tables/" in request.url))
    visit(tab, publish(files) + "/tables/t.html")
    assert not any(asked)
    load_dice(tab, 4, 3, 5, 4)
    assert roll(tab) == "8 Pike"
    assert sum(asked) == 1
    tab.locator(".trail a").click()
    expect(tab.locator(":target td")).to_have_text("Pike")


@pytest.mark.thorough
def test_roll_twice_ignores_itself(tab, publish):
    visit(tab, publish({"tables/t.yaml": table([*"abc", "Roll twice"])}) + "/tables/t.html")
    load_dice(tab, 4, 4, 2, 3)
    assert roll(tab) == "b; c"
    assert tab.locator(".also td").all_inner_texts() == ["b", "c"]


@pytest.mark.thorough
def test_a_runaway_result_stops_with_a_message(tab, publish):
    files = {"tables/t.yaml": table(["[[this, 100 times]]", "end"])}
    visit(tab, publish(files) + "/tables/t.html")
    load_dice(tab, *[1] * 60)
    tab.keyboard.press("r")
    expect(tab.locator(".message")).to_have_text("One result went past 50 references deep.")


@pytest.mark.parametrize("width", [2, 16], ids=["in columns", "run on"])
@pytest.mark.thorough
def test_every_column_is_given(tab, publish, width):
    cells = ["", *(f"Interminable{column}" for column in range(width - 1))]
    files = {"tables/t.yaml": table([{"text": [*cells, "d4"]}, {"text": ["x"] * (width + 1)}])}
    visit(tab, publish(files) + "/tables/t.html")
    assert tab.locator(".ledger").count() == (width == 2)
    load_dice(tab, 1, 3)
    assert many(tab, 1) == [" | ".join([*cells, "3"])]


def test_text_stays_text(tab, publish):
    text = "</script><img src=x onerror=go()> <!-- & $& \\u2028"
    files = {
        "zine.yaml": json.dumps({"title": text}),
        "tables/t.yaml": table([f"{text} d4 [[u]]"], title=text),
        "tables/u.yaml": table([text], title=text),
    }
    site = publish(files)
    visit(tab, site + "/tables/t.html")
    load_dice(tab, 2)
    assert roll(tab) == f"{text} 2 {text}"
    tab.get_by_role("button", name="History").click()
    assert tab.locator(".history li p").inner_text() == f"{text} 2 {text}"
    tab.goto(site + "/search.html?q=<img")
    expect(tab.locator(".hits .entry span").last).to_have_text(text)


@pytest.mark.thorough
def test_no_repeats_deals_each_entry_once_across_a_reload(tab, publish):
    entries = [{"text": "E1", "weight": 4}, *numbered(4)[1:], {"text": "never", "weight": 0}]
    visit(tab, publish({"tables/t.yaml": table(entries)}) + "/tables/t.html")
    tab.get_by_role("button", name="No repeats").click()
    drawn = [roll(tab), roll(tab)]
    tab.reload()
    assert tab.locator(".left").inner_text() == "2 left"
    assert sorted(tab.locator(".drawn td").all_inner_texts()) == sorted(drawn)
    assert sorted([*drawn, roll(tab), roll(tab)]) == numbered(4)
    tab.keyboard.press("r")
    expect(tab.locator(".message")).to_contain_text("Every entry has been drawn")
    tab.get_by_role("button", name="Put back").click()
    first, second = enter(tab, "1", "2")
    assert (first["text"], second["text"]) == ("E1", "")
    assert "has been drawn" in second["prompt"]
    publish({"tables/t.yaml": table(numbered(6))})
    tab.reload()
    assert tab.locator(".left").inner_text() == "5 left"  # E1 is still drawn.


@pytest.mark.thorough
def test_no_repeats_reaches_an_entry_too_rare_to_wait_for(tab, publish):
    files = {"tables/t.yaml": ranged("10d10", [10, "11-99", 100])}
    visit(tab, publish(files) + "/tables/t.html")
    tab.get_by_role("button", name="No repeats").click()
    assert sorted(roll(tab) for _ in range(3)) == ["R10", "R100", "R11-99"]


@pytest.mark.firefox
def test_history_copy_and_link(new_tab, publish):
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"])
    site = publish({"tables/a.txt": "*One*\nTwo\n", "tables/b.txt": "Three\nFour\n"})

    def copied(button):
        tab.locator(button).click()
        expect(tab.locator(button)).to_have_text("Copied")
        return tab.evaluate("navigator.clipboard.readText()")

    visit(tab, site + "/tables/a.html")
    load_dice(tab, 1)
    roll(tab)
    assert copied(".tray .copy") == "One"
    assert copied(".tray .link") == site + "/tables/a.html#entry-1"
    tab.goto(site + "/tables/b.html")
    tab.get_by_text("Three").click()
    assert tab.url == site + "/tables/b.html#entry-1"
    load_dice(tab, 4)
    roll(tab)
    tab.get_by_role("button", name="History").click()
    assert tab.locator(".history li p").all_inner_texts() == ["Four", "One"]
    assert copied(".history .copy") == "A: One\nB: Four"
    tab.locator(".history .clear").click()
    assert tab.locator(".history li").count() == 0


@pytest.mark.thorough
def test_each_table_in_a_page_rolls(tab, publish):
    files = {
        "tables/a.txt": "One\nTwo\n",
        "tables/b.txt": "Three\nFour\n",
        "pages/p.md": '{{ table("a") }}\n\n{{ table("b") }}\n\n{{ table("a") }}\n',
    }
    visit(tab, publish(files) + "/pages/p.html")
    assert tab.locator(".tray").is_hidden()
    for place, text in enumerate(["One", "Three", "One"]):
        load_dice(tab, 1)
        tab.locator(".table .roll").nth(place).click()
        expect(tab.locator(".table").nth(place).locator("[aria-current] td")).to_have_text(text)
        assert tab.locator(".tray .text").inner_text() == text


@pytest.mark.thorough
def test_rolling_needs_no_storage(tab, publish):
    refuse = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})"
    tab.add_init_script(refuse)
    visit(tab, publish({"tables/t.txt": "a\nb\n"}) + "/tables/t.html")
    tab.get_by_role("button", name="No repeats").click()
    assert {roll(tab), roll(tab)} == {"a", "b"}

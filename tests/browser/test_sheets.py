import io
import shutil

import pdfplumber
import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect

GAME = """
title: Mudlark
state: {mud: 0}
turn: [mud += d4, {if: mud > 8, then: end stuck}]
sheet:
  fields: [%s]
  tracks: [{label: Mud, boxes: %d}]
  clocks: [{label: Tide, segments: 4}]
  journal: {lines: 3}
"""


def build(publish, fields="Name", boxes=20):
    return publish({"rules/game.yaml": GAME % (fields, boxes)}) + "/sheets/game.html"


def fill_in(tab):
    tab.get_by_label("Name").fill("Wren r/")
    for label in ("Mud 2", "Mud 17", "Tide 3"):
        tab.get_by_label(label, exact=True).check()
    tab.get_by_label("Journal 2").press_sequentially("Lost our oar/boot")


def state(tab):
    return tab.locator(".sheet [name]").evaluate_all(
        """(all) => Object.fromEntries(all
             .map((each) => [each.ariaLabel, each.type === "checkbox" ? each.checked : each.value])
             .filter(([, value]) => value))"""
    )


FILLED = {"Name": "Wren r/", "Journal 2": "Lost our oar/boot"}
FILLED |= dict.fromkeys(["Mud 2", "Mud 17", "Tide 3"], True)


@pytest.mark.firefox
def test_a_sheet_survives_a_reload_and_a_resized_track(tab, publish):
    address = build(publish)
    tab.goto(address)
    fill_in(tab)
    tab.goto(address)
    assert state(tab) == FILLED
    tab.goto(build(publish, "Trade, Name", 10))
    assert state(tab) == {label: value for label, value in FILLED.items() if label != "Mud 17"}
    assert tab.locator(".strays li").all_text_contents() == ["Mud 17: ✕"]
    tab.get_by_label("Mud 2", exact=True).uncheck()
    tab.goto(build(publish, "Name", 30))
    assert state(tab) == {label: value for label, value in FILLED.items() if label != "Mud 2"}


@pytest.mark.thorough
def test_clearing_can_be_undone(tab, publish):
    tab.goto(build(publish))
    fill_in(tab)
    tab.get_by_role("button", name="Clear").click()
    assert state(tab) == {}
    tab.get_by_role("button", name="Undo clear").click()
    assert state(tab) == FILLED
    tab.get_by_role("button", name="Clear").click()
    tab.reload()
    assert state(tab) == {}


@pytest.mark.usefixtures("chromium")
def test_a_sheet_prints_on_one_page_with_its_writing_and_no_controls(new_tab, publish):
    tab = new_tab(color_scheme="dark")
    tab.goto(build(publish))
    fill_in(tab)
    with pdfplumber.open(io.BytesIO(tab.pdf())) as pdf:
        (page,) = pdf.pages
        text, first = page.extract_text(), page.chars[0]
    assert text.startswith("Mudlark")
    assert not any(first["non_stroking_color"])
    assert "Lost our oar/boot" in text
    assert not [word for word in ("Clear", "Print", "Next", "browser") if word in text]


SENTENCE = "The ferryman, who bought a loaf and did not look at me once"
HERO = """
kind: sheet
layout:
  - {field: Name, roll: "[[people]]", show: Name}
  - {field: Trade, roll: "Apprentice {Name.Trade}"}
  - row: [{stat: Brawn, max: true, roll: 3d6}, {stat: Load, roll: Brawn * 2}]
  - {stat: Luck, roll: d1000, hint: spend it once}
  - {slots: Pack, count: 4, roll: [A *lamp*, "[[gear, 3 times, no repeats]]"]}
  - {track: Scars, boxes: 5, roll: 2}
pregens: 1
"""
TABLES = {
    "tables/people.csv": "Name,Trade\nAda,smith\nBo,cook\n",
    "tables/gear.txt": "Rope\nSaw & file\n1d1 nail\n",
}


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def copies(tab):
    return tab.locator(".copies option").all_text_contents()


def beside(tab, address):
    other = tab.context.new_page()
    other.goto(address)
    return other


def printed(tab):
    with pdfplumber.open(io.BytesIO(tab.pdf())) as pdf:
        return " ".join(" ".join(page.extract_text() for page in pdf.pages).split())


@pytest.mark.thorough
def test_long_writing_wraps_on_a_phone_and_prints_whole(new_tab, publish):
    tab = new_tab(viewport={"width": 320, "height": 600})
    game = GAME % ("Name", 20) + "  stats: [Vim, Wit, Pep, Zip]"
    tab.goto(publish({"rules/game.yaml": game}) + "/sheets/game.html")
    for label, text in {"Journal 1": f"{SENTENCE}; " * 3, "Vim": "12/18"}.items():
        blank = tab.get_by_label(label, exact=True)
        blank.fill(text)
        assert blank.evaluate("(b) => b.scrollHeight <= b.clientHeight + 1")
        assert blank.evaluate("(b) => b.scrollWidth <= b.clientWidth")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 320
    text = printed(tab)
    assert text.count("at me once") == 3
    assert "12/18" in text


@pytest.mark.usefixtures("chromium")
@pytest.mark.thorough
def test_a_second_tab_is_a_second_sheet_and_a_file_carries_one_elsewhere(new_tab, publish):
    tab, address = new_tab(), build(publish)
    tab.goto(address)
    fill_in(tab)
    other = beside(tab, address)
    assert state(other) == {}
    other.get_by_label("Name").fill("Ash")
    for each in (tab, other):
        each.reload()
    assert (state(tab), state(other)) == (FILLED, {"Name": "Ash"})
    tab.once("dialog", lambda dialog: dialog.accept("Tuesday"))
    press(tab, "Rename")
    assert copies(tab) == ["Tuesday", "Ash"]

    with tab.expect_download() as saved:
        press(tab, "Save to a file")
    elsewhere = new_tab()
    elsewhere.goto(address)
    elsewhere.get_by_label("Name").fill("Mine")
    chooser = elsewhere.locator("[type=file]")
    chooser.set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": b"[1"})
    expect(elsewhere.locator(".kept")).to_contain_text("not a saved copy")
    chooser.set_input_files(saved.value.path())
    expect(elsewhere.locator(".copies option")).to_have_text(["Mine", "Tuesday"])
    assert state(elsewhere) == FILLED


@pytest.mark.thorough
def test_a_sheet_comes_back_in_a_new_tab_even_if_the_last_was_killed(tab, publish):
    address = build(publish)
    tab.goto(address)
    fill_in(tab)
    left = tab.evaluate("Object.entries(localStorage)")
    tab.goto(address.replace("sheets/game", "index"))
    other = beside(tab, address)
    assert state(other) == FILLED
    other.goto("about:blank")
    tab.evaluate("(left) => left.forEach((each) => localStorage.setItem(...each))", left)
    expect(beside(tab, address).get_by_label("Name")).to_have_value("Wren r/")


@pytest.mark.thorough
def test_undo_outlasts_a_reload_and_spares_newer_writing(tab, publish):
    address = build(publish)
    tab.goto(address)
    fill_in(tab)
    press(tab, "Clear")
    tab.reload()
    other = beside(tab, address)
    other.locator(".copies").select_option(index=0)
    other.get_by_label("Name").fill("Newer")
    expect(tab.get_by_label("Name")).to_have_value("Newer")
    press(tab, "Undo clear")
    assert state(tab) == FILLED | {"Name": "Newer"}
    tab.locator(".copies").select_option(label="Newer (earlier)")
    assert state(tab) == FILLED


@pytest.mark.thorough
def test_two_untitled_zines_keep_their_own_sheets(tab, publish, tmp_path):
    address = build(publish)
    second = shutil.copytree(tmp_path / "zine/site", tmp_path / "another")
    tab.goto(address)
    fill_in(tab)
    tab.goto((second / "sheets/game.html").as_uri())
    assert state(tab) == {}
    tab.get_by_label("Name").fill("Ash")
    press(tab, "Clear")
    tab.goto(address)
    assert state(tab) == FILLED


@pytest.mark.thorough
def test_an_untitled_zine_loads_what_the_first_release_kept(tab, publish):
    tab.goto(build(publish))
    old = "rollpress:Random Tables:sheet:game", '{"field-Name": "Wren", "track-Mud-2": true}'
    tab.evaluate("(old) => localStorage.setItem(...old)", old)
    tab.reload()
    assert state(tab) == {"Name": "Wren", "Mud 2": True}


@pytest.mark.thorough
def test_marks_follow_a_label_whose_capitals_change(tab, publish):
    tab.goto(build(publish))
    fill_in(tab)
    publish({"rules/game.yaml": (GAME % ("Name", 20)).replace("label: Mud", "label: mud")})
    tab.reload()
    tab.get_by_label("mud 2", exact=True).uncheck()
    tab.reload()
    assert [label for label in state(tab) if label.startswith("mud")] == ["mud 17"]
    assert not tab.locator(".strays").is_visible()


@pytest.mark.thorough
def test_a_clock_takes_clicks_all_over(tab, publish):
    tab.goto(build(publish))
    face = tab.locator(".face")
    size = face.bounding_box()["width"]
    for segment, x, y in [(1, 0.54, 0.05), (2, 0.54, 0.54), (3, 0.05, 0.55), (4, 0.2, 0.2)]:
        face.click(position={"x": x * size, "y": y * size})
        assert list(state(tab))[-1] == f"Tide {segment}"


@pytest.mark.usefixtures("chromium")
@pytest.mark.thorough
def test_ticks_show_in_forced_colours(new_tab, publish):
    tab = new_tab(forced_colors="active")
    tab.goto(build(publish))
    face = tab.locator(".face")
    for label, shown in [("Tide 1", face), ("Mud 2", tab.locator(".box").nth(1))]:
        looks = []
        for ticked in (False, True):
            tab.get_by_label(label, exact=True).set_checked(ticked)
            tab.evaluate("document.activeElement.blur()")
            looks.append(ImageStat.Stat(Image.open(io.BytesIO(shown.screenshot()))).mean[0])
        assert looks[1] < looks[0] - 15


@pytest.mark.firefox
@pytest.mark.thorough
def test_print_on_an_embedded_sheet_prints_the_sheet_alone(tab, publish):
    page = 'Foreword\n\n{{ sheet("game") }}\n\nAfterword'
    tab.goto(publish({"rules/game.yaml": GAME % ("Name", 5), "pages/p.md": page}) + "/pages/p.html")
    tab.evaluate("window.print = () => {}; 0")
    press(tab, "Print")
    text = printed(tab)
    assert text.startswith("Mudlark")
    assert "word" not in text


def test_rolling_fills_a_sheet_and_never_takes_a_players_writing(tab, publish, axe):
    page = {"pages/p.md": '{{ sheet("hero") }}'}
    tab.set_viewport_size({"width": 360, "height": 700})
    tab.goto(publish({"rules/hero.yaml": HERO, **TABLES, **page}) + "/pages/p.html")
    top = tab.locator(".sheet").evaluate("(sheet) => sheet.offsetTop")
    press(tab, "Roll a character")
    expect(tab.get_by_label("Pack 1")).to_have_value("A lamp")
    assert tab.locator(".sheet").evaluate("(sheet) => sheet.offsetTop") == top
    hero = state(tab)
    assert (hero["Name"], hero["Trade"]) in {("Ada", "Apprentice smith"), ("Bo", "Apprentice cook")}
    assert int(hero["Brawn"]) == int(hero["Brawn max"]) == int(hero["Load"]) / 2
    assert {hero[f"Pack {n}"] for n in (2, 3, 4)} == {"Rope", "Saw & file", "1 nail"}
    assert [label for label in hero if "Scars" in label] == ["Scars 1", "Scars 2"]
    assert axe(tab) == []

    tab.get_by_label("Brawn max").fill("40")
    press(tab, "Reroll Load")
    expect(tab.get_by_label("Load", exact=True)).to_have_value("80")
    mine = state(tab)
    press(tab, "Reroll Brawn")
    expect(tab.get_by_label("Load", exact=True)).not_to_have_value("80")
    assert state(tab)["Luck"] == hero["Luck"]
    press(tab, "Undo roll")
    assert state(tab) == mine

    press(tab, "Roll a character")
    expect(tab.locator(".copies option")).to_have_count(2)
    press(tab, "Take a ready-made character")
    assert len(copies(tab)) == 2
    tab.locator(".copies").select_option(index=0)
    assert state(tab) == mine

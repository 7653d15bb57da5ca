"""Nothing that a player wrote or kept is overwritten without a way back."""

import io
import json
import shutil

import pdfplumber
import pytest
from browser.test_sheets import HERO, TABLES, beside, copies, press, state
from browser.tray import load_dice, roll, table, visit
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough

DIARY = "kind: sheet\nlayout: [{field: Name}, {journal: %s, lines: %d}, {journal: %s, lines: 2}]"
FILES = {
    "zine.yaml": "title: Reeds",
    "rules/hero.yaml": HERO,
    "rules/log.yaml": "kind: sheet\nlayout: [{field: Name}, {notes: Notes}]",
    **TABLES,
}


def diary(title="Reeds", first="Dreams", second="Debts", lines=3):
    return {"zine.yaml": f"title: {title}", "rules/diary.yaml": DIARY % (first, lines, second)}


def store(tab, items):
    tab.evaluate("(items) => items.forEach((each) => localStorage.setItem(...each))", items)


def rolled(tab, site):
    tab.goto(site + "/sheets/hero.html")
    press(tab, "Roll a character")
    expect(tab.get_by_label("Pack 1")).to_have_value("A lamp")
    return state(tab)


def every_copy(tab):
    found = []
    for index in range(len(copies(tab))):
        tab.locator(".copies").select_option(index=index)
        found.append(state(tab))
    return found


@pytest.mark.firefox
def test_a_sheet_outlasts_a_new_title_address_and_file_name(tab, publish, tmp_path):
    tab.goto(publish(diary()) + "/sheets/diary.html")
    tab.get_by_label("Name").fill("Wren")
    twin = shutil.copytree(tmp_path / "zine/site", tmp_path / "twin")
    tab.goto((twin / "sheets/diary.html").as_uri())
    assert state(tab) == {}

    tab.goto(publish(diary("Reedz")) + "/sheets/diary.html")
    assert state(tab) == {"Name": "Wren"}
    (tmp_path / "zine/rules/diary.yaml").rename(tmp_path / "zine/rules/daybook.yaml")
    tab.goto(publish({}) + "/sheets/daybook.html")
    press(tab, "Bring back “Wren”")
    tab.reload()
    assert state(tab) == {"Name": "Wren"}
    assert tab.locator(".offers").is_hidden()


def test_a_new_upload_at_a_new_address_has_the_sheets(tab, publish, tmp_path):
    tab.goto(publish(diary()) + "/sheets/diary.html")
    tab.get_by_label("Name").fill("Wren")
    publish(diary("Reeds, revised"))
    moved = shutil.copytree(tmp_path / "zine/site", tmp_path / "upload")
    tab.goto((moved / "sheets/diary.html").as_uri())
    assert state(tab) == {"Name": "Wren"}


def test_writing_stays_under_its_label_from_format_1_on(tab, publish):
    tab.goto(publish(diary()) + "/sheets/diary.html")
    old = {"journal-line-1": "Flying", "journal-line-3": "Falling", "journal-Debts-1": "A hat"}
    store(tab, [["rollpress:Reeds:sheet:diary", json.dumps(old)]])
    tab.reload()
    assert state(tab) == {"Dreams 1": "Flying", "Dreams 3": "Falling", "Debts 1": "A hat"}
    publish(diary(first="Debts", second="Dreams"))
    tab.reload()
    assert state(tab) == {"Dreams 1": "Flying", "Debts 1": "A hat"}
    assert tab.locator(".strays li").all_text_contents() == ["Dreams 3: Falling"]


def test_sheets_under_a_title_that_is_gone_are_offered(tab, site):
    tab.goto(site + "/sheets/log.html")
    store(tab, [["rollpress:Rushes:sheet:log", '{"field-Name": "Wren"}']])
    tab.reload()
    tab.locator(".offers summary").click()
    press(tab, "Bring back “Wren”")
    assert state(tab) == {"Name": "Wren"}


def test_draws_outlast_added_removed_and_moved_entries(tab, publish):
    visit(tab, publish({"tables/t.yaml": table([*"abcd"])}) + "/tables/t.html")
    press(tab, "No repeats")
    load_dice(tab, 1, 2, 3)
    assert [roll(tab) for _ in range(3)] == [*"abc"]
    publish({"tables/t.yaml": table([*"xdcyza"])})
    tab.reload()
    assert sorted(tab.locator(".drawn td").all_inner_texts()) == ["a", "c"]
    assert sorted(roll(tab) for _ in range(4)) == [*"dxyz"]


def test_undoing_an_old_roll_leaves_the_played_sheet_whole(tab, site):
    rolled(tab, site)
    tab.get_by_label("Luck", exact=True).fill("gone")
    played = state(tab)
    tab.reload()
    press(tab, "Undo roll")
    assert every_copy(tab) == [played, {}]


def test_a_named_character_is_not_rolled_over(tab, site):
    first = rolled(tab, site)
    tab.once("dialog", lambda dialog: dialog.accept("Mine"))
    press(tab, "Rename")
    press(tab, "Roll a character")
    expect(tab.locator(".copies option")).to_have_count(2)
    assert (copies(tab)[0], every_copy(tab)[0]) == ("Mine", first)


@pytest.mark.firefox
def test_two_players_never_share_a_sheet_unawares(tab, site):
    tab.goto(address := site + "/sheets/log.html")
    tab.get_by_label("Name").fill("Wren")
    other = beside(tab, address)
    other.get_by_label("Name").fill("Ash")
    other.once("dialog", lambda dialog: dialog.accept())
    press(other, "Delete")
    assert state(other) == {}
    press(other, "Undo delete")
    assert state(other) == {"Name": "Ash"}
    other.locator(".copies").select_option(label="Wren")
    for each in (tab, other):
        expect(each.locator(".notice")).to_contain_text("also open in another tab")
    press(other, "Delete")
    expect(other.locator(".kept")).to_contain_text("Close it there first")
    assert state(tab) == {"Name": "Wren"}


def test_another_sheets_file_is_refused(tab, site):
    tab.goto(site + "/sheets/hero.html")
    for sheet, blanks in [("log", {}), ("elsewhere", {"notes-Notes": "Wet"})]:
        saved = {
            "format": "rollpress-sheet",
            "sheet": sheet,
            "blanks": {"field-Name": "A"} | blanks,
        }
        file = {"name": "a.json", "mimeType": "text/plain", "buffer": json.dumps(saved).encode()}
        tab.locator("[type=file]").set_input_files(file)
        expect(tab.locator(".kept")).to_contain_text("not a saved copy of this sheet")
        assert state(tab) == {}
        press(tab, "New")


def test_enter_in_a_stat_goes_on_to_the_next(tab, site):
    tab.goto(site + "/sheets/hero.html")
    tab.get_by_label("Brawn", exact=True).focus()
    tab.keyboard.type("7\n9")
    assert state(tab) == {"Brawn": "7", "Brawn max": "9"}


@pytest.mark.parametrize("count", [45, 90])
@pytest.mark.firefox
def test_long_notes_print_line_for_line(tab, site, count):
    tab.goto(site + "/sheets/log.html")
    lines = [f"Line {number}" for number in range(count)]
    tab.get_by_label("Notes").fill("\n".join(lines))
    with pdfplumber.open(io.BytesIO(tab.pdf())) as pdf:
        pages = [page.extract_text().splitlines() for page in pdf.pages]
    assert [line for page in pages for line in page if line.startswith("Line")] == lines
    assert "Line 5" in pages[0]

"""Every kind of page, in the sample zine and in the largest tables."""

import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from browser.tray import enter, numbered, roll, table, visit
from checkout import CHECKOUT
from playwright.sync_api import expect

import rollpress as api

pytestmark = pytest.mark.thorough

ROOT = CHECKOUT
PHONE, DESKTOP = {"width": 320, "height": 640}, {"width": 1200, "height": 800}
OVERHANG = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    root = tmp_path_factory.mktemp("sample")
    for folder in ("tables", "pages", "rules"):
        shutil.copytree(ROOT / folder, root / folder)
    shutil.copy(ROOT / "zine.yaml", root)
    (root / "tables/square.yaml").write_text(table(numbered(400), credit="Invented"))
    (root / "tables/unbroken.yaml").write_text(table(["m" * 200, "b"], title="W" * 60))
    outcome = api.build(root, only="html")
    assert outcome.ok, outcome.problems
    return root / "site"


PLAY_ON = """async () => {
  const panel = document.querySelector(".play");
  for (let move = 0; move < 200 && !panel.querySelector(".ending, .message:not(:empty)"); move++) {
    const before = panel.querySelector(".stage > *");
    panel.querySelector(".stage button:enabled").click();
    while (before.isConnected) await new Promise((resolve) => setTimeout(resolve));
  }
}"""


@pytest.mark.parametrize("page", ["adventures/leaven", "storylets/lodger-storylets"])
def test_the_samples_games_are_played_to_an_ending(phone, sample, page):
    visit(phone, (sample / f"{page}.html").as_uri())
    phone.evaluate(PLAY_ON)
    assert phone.locator(".play .message").text_content() == ""
    assert phone.locator(".play .ending").is_visible()


def test_no_page_scrolls_sideways_on_a_phone_or_logs_an_error(new_tab, sample):
    tab = new_tab(viewport=PHONE)
    overhangs = {}
    for path in sorted(sample.rglob("*.html")):
        tab.goto(path.as_uri())
        if tab.locator(".table .roll").count():
            tab.keyboard.press("r")
            expect(tab.locator(".tray .text")).not_to_be_empty()
            assert tab.locator(".tray").evaluate("(tray) => tray.scrollWidth <= tray.clientWidth")
        overhangs[path.name] = tab.evaluate(OVERHANG)
    assert "square.html" in overhangs
    assert {name: pixels for name, pixels in overhangs.items() if pixels} == {}


@pytest.mark.parametrize(("colours", "viewport"), [("light", DESKTOP), ("dark", PHONE)])
def test_axe_finds_nothing_serious(new_tab, sample, axe, colours, viewport):
    tab = new_tab(color_scheme=colours, viewport=viewport)
    pages = ["index.html", "credits.html", "search.html?q=eel", "pages/waiting.html"]
    pages += ["sheets/ammo.html", "sheets/muffin.html", "appendix/odds-of-muffin.html"]
    pages += ["tables/rumours.html", "tables/islanders.html", "tables/omens.html"]
    for page in pages:
        tab.goto(f"{sample.as_uri()}/{page}")
        assert axe(tab) == [], page
    visit(tab, f"{sample.as_uri()}/tables/searching.html")
    tab.get_by_role("button", name="No repeats").click()
    roll(tab)
    enter(tab)
    roll(tab)
    assert axe(tab) == []
    tab.get_by_role("button", name="History").click()
    assert axe(tab) == []


@pytest.mark.parametrize("accent", ["ff0", "001030"])
def test_any_accent_can_be_read(new_tab, publish, axe, accent):
    files = {"zine.yaml": f'accent: "{accent}"', "tables/t.yaml": table(["[[u]]"])}
    site = publish(files | {"tables/u.txt": "a\nb\n"})
    for colours in ("light", "dark"):
        tab = new_tab(color_scheme=colours)
        tab.goto(site + "/tables/t.html")
        roll(tab)
        assert axe(tab) == []


@pytest.mark.usefixtures("chromium")
def test_dark_mode_follows_the_system_until_it_is_switched(new_tab, publish):
    tab = new_tab(color_scheme="dark")
    site = publish({"tables/t.txt": "a\nb\n"})

    def brightness():
        colour = tab.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour.removeprefix("rgb(").split(",")[0])

    tab.goto(site + "/index.html")
    assert brightness() < 50
    tab.get_by_role("button", name="Dark mode").click()
    tab.goto(site + "/tables/t.html")
    assert brightness() > 200


@pytest.mark.usefixtures("chromium")
def test_without_script_everything_reads_and_nothing_is_dead(new_tab, sample):
    tab = new_tab(java_script_enabled=False)
    tab.goto(sample.as_uri() + "/tables/square.html#entry-400")
    assert sorted(tab.locator("[data-entry]:visible").all_inner_texts()) == sorted(numbered(400))
    assert tab.locator(":target").inner_text() == "E400"
    assert tab.locator("button:visible").count() == 0


@pytest.mark.usefixtures("chromium")
def test_a_page_of_400_entries_is_light_in_a_zine_of_4000(tab, publish):
    entry = "2d6 pilgrims of the {}th parish, carrying a bell down to the sea"
    files = {f"tables/t{n}.yaml": table(numbered(400)) for n in range(1, 10)}
    files["tables/long.yaml"] = table([*map(entry.format, range(399)), "[[t1]]"])
    loaded = []
    tab.on("request", lambda request: loaded.append(Path(unquote(urlsplit(request.url).path))))
    tab.goto(publish(files) + "/tables/long.html")
    weights = {path.name: path.stat().st_size for path in loaded if path.suffix != ".ttf"}
    assert "tray.js" in weights
    assert sum(weights.values()) < 150_000


BROKEN_WORDS = """(cells) => cells.filter((cell) => {
  const range = document.createRange();
  range.selectNodeContents(cell);
  return cell.textContent && range.getClientRects().length > 1;
}).map((cell) => cell.textContent)"""
SMALL_TABLES = """# Rules

## Reactions

Roll 2d6:

| | | | | |
|---|---|---|---|---|
| 2 | 3-5 | 6-8 | 9-11 | 12 |
| Hostile | Wary | Curious | Kind | Helpful |

## Callers

| d4 | Who | Need |
|---|---|---|
| 1-3 | A ticket inspector in the wrong uniform | 2 |
| 4 | A bride, some days late | 3 |

## Stairs

| d6+hour | Where they come out |
|---|---|
| 2-6 | The footbridge |
| 7+ | The tunnel |
"""


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP])
def test_a_pages_tables_keep_their_words_whole_and_their_names(new_tab, publish, viewport):
    site = publish({"pages/rules.md": SMALL_TABLES, "zine.yaml": "theme: parchment"})
    tab = new_tab(viewport=viewport)
    visit(tab, f"{site}/pages/rules.html")
    cells = tab.locator("[aria-label=Reactions] td, .ledger:not(.fold) thead th")
    assert cells.count() >= 5
    assert cells.evaluate_all(BROKEN_WORDS) == []
    expect(tab.locator(".column-name")).to_have_text("Where they come out")
    for place, label in [(2, "Hour"), (0, "Modifier")]:
        tab.locator(".table .roll").nth(place).click()
        expect(tab.locator(".tray .modifier label")).to_have_text(label)


PLACES = "(cells) => cells.map((c) => c.getBoundingClientRect()).map((box) => [box.x, box.y])"


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP])
def test_short_lists_stand_level_and_sentences_have_room(new_tab, publish, viewport):
    text = "# Folk\n\n"
    for sides, word in [(6, "Oak"), (10, "Weatherworn"), (12, "Whippoorwill"), (20, "Elm")]:
        rows = "".join(f"| {n} | {word} |\n" for n in range(1, sides + 1))
        text += f"## {word}\n\n| d{sides} | |\n|-|-|\n{rows}\n"
    sentence = "Mud to the knee, no shelter from the wind, and eels in every ditch"
    text += "## Ground\n\n| Going | Country | Delay | Why |\n|-|-|-|-|\n"
    text += f"| Treacherous | Marshes, saltings | Two watches | {sentence} |\n" * 2
    site = publish({"pages/folk.md": text, "zine.yaml": "theme: parchment"})
    tab = new_tab(viewport=viewport)
    visit(tab, f"{site}/pages/folk.html")
    assert tab.locator(".band td").evaluate_all(BROKEN_WORDS) == []
    assert tab.evaluate(OVERHANG) == 0
    depths = []
    for band in tab.locator(".band").all():
        places = band.locator("tbody th").evaluate_all(PLACES)
        depths.append({sum(x == left for x, _ in places) for left, _ in places})
    assert [len(each) for each in depths] == [1] * 4 and depths[0] == {3}
    assert tab.get_by_text(sentence).first.bounding_box()["width"] > 200

"""Cards to cut out, read back from their PDFs."""

import re
from collections import Counter

import pdfplumber
import pytest

from rollpress import build, check
from rollpress.pdf.separate import cards

LONG = "The tide comes in over the stair and goes out again with something of yours. "
ITEMS = f"""Name,Slots,Effect,Copies,Back
Bell,1,Rings <b>once</b> & {{{{ 7*7 }}}},3,Loud
Gloves,1,Grip,,Quiet
Lantern,2,"{LONG * 9}Endword",,Bright
Spare,2,Never printed,0,
"""
PROMPTS = """entries:
  - {text: Storm, tags: [storm], weight: 2}
  - Gull
  - Fog
"""
GAME = """decks: {days: {table: prompts}}
state: {storms: 0}
turn:
  - day = draw(days)
  - if: day is storm
    then: storms += 1
  - if: turn == 2
    then: end home
"""
SETTINGS = """editions: [print]
cards:
  items: poker
  prompts: {size: 44x68mm, back: none, marks: crop}
  omens: {size: mini, copies: 2}
"""
MM = 72 / 25.4


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("cards")
    files = {
        "zine.yaml": SETTINGS,
        "records/items.csv": ITEMS,
        "tables/prompts.yaml": PROMPTS,
        "tables/omens.csv": "Entry,Back\nAsh,Hidden\nOak,Secret\n",
        "rules/watch.yaml": GAME,
    }
    for name, text in files.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text)
    outcome = build(root)
    assert outcome.ok, outcome.problems
    return root


def middles(page, word):
    """Returns the centre of each place where the word is, upright or on its side."""
    letters = "".join(char["text"] for char in page.chars)
    runs = [page.chars[at.start() : at.end()] for at in re.finditer(word, letters)]
    return [
        ((run[0]["x0"] + run[-1]["x1"]) / 2, (run[0]["top"] + run[-1]["bottom"]) / 2)
        for run in runs
    ]


def test_each_card_has_its_copies_and_its_words_as_written(root, texts):
    fronts = texts(root / "site-print/cards/items.print.pdf")[::2]
    assert [text.split()[0] for text in fronts] == ["Bell"] * 3 + ["Gloves", "Lantern"]
    assert "{{ 7*7 }}" in " ".join(fronts[0].split())
    assert "Copies" not in fronts[0]


def test_long_text_is_fitted_and_none_is_lost(root):
    with pdfplumber.open(root / "site-print/cards/items.print.pdf") as pdf:
        short, long = (min(c["size"] for c in pdf.pages[n].chars) for n in (6, 8))
        page = pdf.pages[8]
        assert page.extract_text().count("tide") == 9
        assert middles(page, "Endword")[0][1] < page.height - 6 * MM
    assert 6 <= long < short


def test_a_shop_gets_one_card_a_page_with_bleed_and_the_site_does_not(root):
    with pdfplumber.open(root / "site-print/cards/prompts.print.pdf") as pdf:
        left, top, right, bottom = pdf.pages[0].trimbox
        assert (right - left, bottom - top) == pytest.approx((44 * MM, 68 * MM), abs=0.1)
        assert left == pytest.approx(9, abs=0.1)
    assert not list((root / "site").rglob("*.print.pdf"))
    assert 'href="cards/items.pdf"' in (root / "site/index.html").read_text()


@pytest.mark.parametrize(
    ("name", "front", "back", "cell"),
    [("items", "Gloves", "Quiet", (63.5, 88.9)), ("omens", "Oak", "Secret", (63.5, 44.45))],
)
def test_a_back_lies_behind_its_front(root, name, front, back, cell):
    with pdfplumber.open(root / f"site/cards/{name}.pdf") as pdf:
        first, second = pdf.pages
        left, top = (min(line[side] for line in cuts(first)) for side in ("x0", "top"))

        def card_at(x, y):
            return (x - left) // (cell[0] * MM), (y - top) // (cell[1] * MM)

        fronts = {card_at(x, y) for x, y in middles(first, front)}
        assert fronts == {card_at(first.width - x, y) for x, y in middles(second, back)}
        assert fronts


def cuts(page):
    """Returns the lines that run right across the cards."""
    return [line for line in page.lines if line["stroking_color"] in (0.6, (0.6,))]


def test_neighbours_share_one_cut_line_or_have_only_crop_marks(root):
    with pdfplumber.open(root / "site/cards/items.pdf") as pdf:
        across = sorted(line["x0"] for line in cuts(pdf.pages[0]) if not line["width"])
    assert [x - across[0] for x in across] == pytest.approx([0, 180, 360, 540], abs=0.1)
    with pdfplumber.open(root / "site/cards/prompts.pdf") as pdf:
        assert len(pdf.pages) == 1
        assert pdf.pages[0].lines
        assert not cuts(pdf.pages[0])


def test_a_games_deck_has_exactly_the_cards_that_were_counted(root, texts):
    cards = texts(root / "site-print/cards/prompts.print.pdf")
    names = Counter(re.search("Storm|Gull|Fog", text)[0] for text in cards)
    assert names == {"Storm": 2, "Gull": 1, "Fog": 1}


@pytest.mark.parametrize(
    "files",
    [
        {"records/notes.csv": f'Name,Text\nShort,Fine\nWordy,"{LONG * 30}"\n'},
        {"tables/notes.txt": f"Fine\nFine too\nWordy {LONG * 30}\n"},
    ],
)
def test_a_card_that_cannot_fit_is_named(project, files):
    outcome = build(project({"zine.yaml": "cards: {notes: mini}", **files}), only="pdf")
    (error,) = [each for each in outcome.problems if each.severity == "error"]
    assert (error.code, error.file, error.line) == ("card-overflow", *files, 3)
    assert "Wordy" in error.message


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("itmes: poker", "`items`"),
        ("items: huge", "tarot"),
        ("items: 5x5mm", "from 25"),
        ("items: {copies: 0}", "1 or more"),
        ("items: {copies: 999}", "2,000"),
        ("prompts: {copies: 2}", "change the odds"),
    ],
)
def test_a_wrong_setting_is_an_error_at_its_line(project, setting, words):
    files = {"records/items.csv": ITEMS, "tables/prompts.yaml": PROMPTS, "rules/watch.yaml": GAME}
    outcome = check(project({"zine.yaml": f"title: T\ncards:\n  {setting}\n", **files}))
    (error,) = [each for each in outcome.problems if each.severity == "error"]
    assert (error.file, error.line) == ("zine.yaml", 3)
    assert words in f"{error.message} {error.hint}"


@pytest.mark.parametrize(("settings", "prints"), [("title: T", True), ("cards: {m: poker}", False)])
def test_a_column_called_back_is_a_field_unless_there_are_cards(project, settings, prints):
    files = {"records/m.csv": "Name,HP,Back\nCrab,3,Barnacled\n", "pages/a.md": "![[Crab]]\n"}
    root = project({"zine.yaml": settings, **files})
    assert build(root, only="html").ok
    assert ("Barnacled" in (root / "site/pages/a.html").read_text()) == prints


@pytest.mark.thorough
def test_a_set_of_brief_records_is_set_large_in_the_middle_and_once(project, monkeypatch):
    fitted, sets = cards._fitted, []
    monkeypatch.setattr(cards, "_fitted", lambda *given: sets.append(given) or fitted(*given))
    rows = "Name,Use\nGlove,Opens any door that is shut.\nKey,Fits the door of your own house.\n"
    root = project({"records/things.csv": rows, "zine.yaml": "cards: {things: poker}"})
    assert build(root, only="pdf", editions=["print"]).ok
    assert len(sets) == 1 and (root / "site/cards/things.pdf").is_file()
    with pdfplumber.open(root / "site-print/cards/things.print.pdf") as pdf:
        page = pdf.pages[0]
        words = {each["text"]: each for each in page.extract_words(extra_attrs=["size"])}
        assert words["Opens"]["size"] == pytest.approx(13, abs=0.1)
        assert words["USE"]["bottom"] <= words["Opens"]["top"]
        assert 0.4 < words["Opens"]["top"] / page.height < 0.6


@pytest.mark.thorough
def test_one_longer_card_leaves_its_set_centred_and_in_one_size(project):
    rows = "Name,Ticket,Use,Cost\nKey,412,Fits any door at all.,A night of sleep\n"
    rows += f'Map,977,"{LONG * 2}","{LONG[:60]}"\n'
    root = project({"records/things.csv": rows, "zine.yaml": "cards: {things: poker}"})
    assert build(root, only="pdf", editions=["print"]).ok
    with pdfplumber.open(root / "site-print/cards/things.print.pdf") as pdf:
        key, map = (page.extract_words(extra_attrs=["size"]) for page in pdf.pages[::2])
        assert key[0]["top"] > pdf.pages[0].height / 5
        assert key[-1]["size"] == pytest.approx(map[-1]["size"])

"""What an author can ask of the composer, and what it does unasked, read back from the PDF."""

import random
import re
from itertools import pairwise

import pdfplumber
import pytest

import rollpress as api

pytestmark = pytest.mark.thorough

BARE = "page_size: a6\ncontents: false\n"


def prose(name, words):
    """Paragraphs of 40 words, from `nameA` to `nameZ`."""
    rng, stock = random.Random(name), ["the", "tide", "goes", "out", "a", "mile", "and", "returns"]
    chosen = [f"{name}A", *rng.choices(stock, k=words), f"{name}Z"]
    return "".join(" ".join(chosen[n : n + 40]) + ".\n\n" for n in range(0, len(chosen), 40))


class Printed:
    def __init__(self, root):
        self.problems = api.build(root, only="pdf").problems
        with pdfplumber.open(root / "site/zine.pdf") as pdf:
            self.texts = [page.extract_text(x_tolerance=1) for page in pdf.pages]
            self.images = {page.page_number: page.images for page in pdf.pages if page.images}
            self.letters = [page.chars for page in pdf.pages]
            self.turned = [page.page_number for page in pdf.pages if page.width > page.height]
            self.width, self.height = pdf.pages[0].width, pdf.pages[0].height

    def page(self, words):
        (number,) = (n for n, text in enumerate(self.texts, 1) if words in text)
        return number

    def size(self, page):
        sizes = [round(letter["size"], 2) for letter in self.letters[page - 1]]
        return max(sizes, key=sizes.count)


@pytest.fixture
def book(project):
    def build(text, settings="", **files):
        return Printed(project({"zine.yaml": BARE + settings, "pages/a.md": text, **files}))

    return build


def test_short_sections_and_short_tables_are_whole(book):
    rng, text = random.Random(3), "# Beasts\n\n"
    for n in range(16):
        rows = "".join(f"| T{n}r{row}x | a bite | {row} |\n" for row in range(12))
        text += f"## Beast{n}x\n\n{prose(f'B{n}', rng.randint(12, 30))}"
        text += "" if n % 5 else f"### Bites\n\n| Name | Does | Harm |\n|-|-|-|\n{rows}\n"
    printed = book(text)
    assert printed.problems == ()
    for n in range(16):
        page = printed.page(f"B{n}A")
        assert page == printed.page(f"B{n}Z")
        assert f"Beast{n}x" in printed.texts[page - 1].partition("\n")[2]
        assert n % 5 or printed.page(f"T{n}r0x") == printed.page(f"T{n}r11x")


def test_a_long_table_repeats_its_header(book):
    rows = "".join(
        f"| Ware{n}x | a thing that is sold at the long quay | {n} |\n" for n in range(50)
    )
    printed = book(f"# Market\n\n| Name | Kind | Price |\n|-|-|-|\n{rows}")
    holding = [text for text in printed.texts if "Ware" in text]
    assert len(holding) > 1
    assert all("Name Kind Price" in text for text in holding)


def test_each_way_on_one_heading(book):
    ways = {"Ebb": "", "Next": ".page", "Odd": ".right", "Both": ".spread", "Wide": ".landscape"}
    sections = (f"## {n} {{#to{n} {way}}}\n\n{prose(n, 60)}" for n, way in ways.items())
    printed = book("# Ways\n\n[There](#toBoth).\n\n" + "".join(sections) + "## Last\n\nDone.")
    assert [printed.page(f"{name}A") for name in ways] == [2, 3, 5, 6, 8]
    assert printed.turned == [8] and printed.page("Done.") == 9
    assert "There (p. 6)" in printed.texts[1].replace("\xa0", " ")
    assert printed.texts[3] == printed.texts[6] == ""


def test_a_table_has_the_width_of_a_turned_page(book):
    head, row = "".join(f"|Head{n}" for n in range(8)), "|two words" * 8
    printed = book(
        f"# Ways\n\nSo.\n\n## Wide {{.landscape}}\n\n{head}|\n{'|-' * 8}|\n{row}|\n{row}|"
    )
    assert printed.turned == [3]
    assert " ".join(f"Head{n}" for n in range(8)) in printed.texts[2]


def test_a_level_on_spreads_is_fitted_to_them(book):
    lengths = {"One": 330, "Two": 480, "Three": 590, "Four": 400}
    text = "".join(f"## {name}\n\n{prose(name, words)}" for name, words in lengths.items())
    printed = book(f"---\nsections: {{2: spread}}\n---\n# Folk\n\n{text}")
    starts = [printed.page(f"{name}A") for name in lengths]
    assert starts == [2, 4, 6, 8]
    assert [printed.page(f"{name}Z") for name in lengths] == [3, 5, 7, 9]


def test_a_kept_section_is_not_split_by_a_turn(book):
    text = f"# Keep\n\n{prose('Lead', 400)}## Kept {{.keep}}\n\n{prose('Kept', 400)}"
    printed = book(f"{text}## After\n\n{prose('After', 90)}")
    assert (printed.page("KeptA"), printed.page("KeptZ")) == (4, 5)


LONG = "# Tide\n\n" + "".join(f"## Part {n}\n\n{prose(f'P{n}', 150)}" for n in range(13))


def test_a_number_of_pages(book, project):
    natural = book(LONG)
    count = len(natural.texts)
    for pages in (count - 1, count + 4):
        printed = book(LONG, f"pages: {pages}")
        assert len(printed.texts) == pages and printed.page("P12Z")
        assert 0.92 <= round(printed.size(3) / natural.size(3), 2) <= 1.08
        assert [each.code for each in printed.problems] == ["pages-for-notes"] * (pages > count)
    assert "Notes" in printed.texts[-2]
    (error,) = api.build(project({"zine.yaml": f"{BARE}pages: {count - 3}"})).problems
    assert (error.code, error.file, error.line) == ("too-many-pages", "zine.yaml", 3)
    assert "pages/a.md" in error.hint
    # The advice is enough.
    cut = int(re.search(r"about (\d+) words", error.hint)[1])
    shorter = "# Tide\n\n" + "".join(
        f"## Part {n}\n\n{prose(f'P{n}', 150 - cut // 13)}" for n in range(13)
    )
    assert len(book(shorter, f"pages: {count - 3}").texts) == count - 3


def test_inside_covers(book):
    files = {"pages/b.md": "# Screen\n\nAt a glance.", "tables/c.txt": "Eel\nPike\nCarp\nRuffe"}
    printed = book(f"# Tide\n\n{prose('T', 99)}", "inside_front: b\ninside_back: c", **files)
    assert printed.page("At a glance") == 2 and printed.page("TA") == 3
    assert printed.page("Ruffe") == len(printed.texts) - 1
    assert len(printed.texts) % 4 == 0


@pytest.mark.parametrize(("seed", "columns"), [(2, 1), (3, 2)])
def test_an_edit_moves_no_break_in_another_chapter(book, seed, columns):
    """The chapters stand in one part of a book, and short entries that run on in the next."""
    rng = random.Random(seed)

    def chapter(name, more=0):
        sections = (
            f"## {name} {n}\n\n{prose(f'{name}{n}', words + more * (n == 1))}"
            for n, words in enumerate(lengths[name])
        )
        return f"---\nparent: Guide\n---\n# {name}\n\n{''.join(sections)}"

    def breaks(printed, first, following):
        pages = printed.texts[printed.page(first) - 1 : printed.page(following) - 1]
        return [text.split("\n")[1:-1] for text in pages]

    lengths = {name: [rng.randint(120, 330) for _ in range(8)] for name in "bcd"}
    files = {f"pages/{name}.md": chapter(name) for name in lengths}
    files["pages/e.md"] = f"# Folk\n\n{prose('e', 20)}"
    files |= {f"pages/{n}.md": f"---\nparent: Folk\n---\n# {n}\n\n{prose(n, 450)}" for n in "hij"}
    before = book(f"# Guide\n\n{prose('a', 20)}", f"columns: {columns}", **files)
    files["pages/c.md"] = chapter("c", rng.randint(60, 400))
    after = book(f"# Guide\n\n{prose('a', 20)}", f"columns: {columns}", **files)
    assert breaks(before, "c0A", "d0A") != breaks(after, "c0A", "d0A")
    for first, following in (("aA", "c0A"), ("d0A", "eA"), ("eA", "jZ")):
        assert breaks(before, first, following) == breaks(after, first, following)
    assert any(before.page(f"{a}Z") == before.page(f"{b}A") for a, b in pairwise("hij"))


def test_a_title_in_a_band_stands_in_its_column(book):
    files = {f"pages/{name}.md": f"# Title{name}\n\n{prose(name, 20)}" for name in "bc"}
    files["templates/custom.css"] = ".page > .section-title { padding: 0 3mm; background: pink }"
    printed = book(f"# Titlea\n\n{prose('a', 60)}", "columns: 2", **files)
    assert any("Titlea Titleb" in text for text in printed.texts)


def test_full_page_pictures(book, picture):
    marks = {"tall": ".page", "wide": ".page", "cut": ".page .crop", "across": ".spread"}
    sizes = {"tall": (1050, 1480), "wide": (1200, 900), "cut": (1600, 1400), "across": (2100, 1480)}
    files = {f"pages/{name}.png": picture(*size) for name, size in sizes.items()}
    text = "".join(f"Before.\n\n![A map]({name}.png){{{mark}}}\n\n" for name, mark in marks.items())
    printed = book(f"# Maps\n\n{text}", **files)
    assert [*printed.images] == [3, 5, 7, 10, 11]
    tall, wide, cut, left, right = (images[0] for images in printed.images.values())
    for image in (tall, cut):
        assert image["x0"] <= 0 and image["x1"] >= printed.width
        assert image["top"] <= 0 and image["bottom"] >= printed.height
    assert 0 < wide["x0"] < wide["x1"] < printed.width < wide["width"] / 0.75
    assert wide["width"] / wide["height"] == pytest.approx(4 / 3, abs=0.01)
    assert left["x0"] - right["x0"] == pytest.approx(printed.width, abs=0.1)
    assert left["x0"] <= 0 and right["x1"] >= printed.width


@pytest.mark.parametrize("mark", [".page", ".page .crop"])
def test_a_map_and_its_key_face_each_other(book, picture, mark):
    text = f"# Below\n\n{prose('Lead', 250)}## Crypt {{.spread}}\n\n![A map](m.png){{{mark}}}\n\n"
    printed = book(text + prose("Key", 120), **{"pages/m.png": picture(1050, 1480)})
    assert [*printed.images] == [4]
    assert printed.page("KeyA") == printed.page("KeyZ") == 5
    assert "\nCrypt" in printed.texts[4 if "crop" in mark else 3]


def test_a_picture_stays_with_its_heading(book, picture):
    sections = (f"## Pic{n}x\n\n![A bell](b.png)\n\n{prose(f'P{n}', 25 * n)}" for n in range(6))
    printed = book("# Bells\n\n" + "".join(sections), **{"pages/b.png": picture(1000, 640)})
    for number, text in enumerate(printed.texts, 1):
        assert len(re.findall(r"(?m)^Pic\dx$", text)) == len(printed.images.get(number, []))


def test_a_page_that_cannot_be_filled_is_reported(book):
    files = {"templates/custom.css": ".inset.note { height: 105mm }"}
    printed = book(f"# Tide\n\n{prose('Lead', 20)}::: note\nA tall box.\n:::\n", **files)
    (note,) = printed.problems
    assert (note.severity, note.file) == ("note", "pages/a.md") and note.line in (5, 6)
    assert note.code == "short-page"


@pytest.mark.parametrize("mark", [".page", ".page .crop", ".spread"])
def test_text_passes_a_full_page_picture_to_fill_the_page_before_it(book, picture, mark):
    text = f"# Below\n\n{prose('Lead', 40)}![A map](m.png){{{mark}}}\n\n## Later\n\n"
    printed = book(text + prose("Rest", 800), **{"pages/m.png": picture(1600, 1200)})
    assert printed.problems == () and printed.page("LeadZ") == printed.page("RestA") == 2
    assert [*printed.images] == ([4, 5] if mark == ".spread" else [3])
    assert all(not printed.texts[page - 1].count("tide") for page in printed.images)
    assert len(re.findall(r"\b(?:mile|tide)\b", " ".join(printed.texts))) == len(
        re.findall(r"mile|tide", text + prose("Rest", 800))
    )


def test_a_picture_after_a_break_that_the_author_typed_stays_there(book, picture):
    text = f"# Below\n\n{prose('Lead', 40)}\\page\n\n![A map](m.png){{.page}}\n\n"
    printed = book(text + prose("Rest", 80), **{"pages/m.png": picture(1200, 900)})
    assert [*printed.images] == [3] and printed.page("RestA") == 4


def test_a_part_with_no_words_lists_its_pages(book):
    files = {
        f"pages/{name}.md": f"---\nparent: Folk\n---\n# {name}\n\n{prose(name, 330)}"
        for name in ("Miller", "Reeve")
    }
    files["zine.yaml"] = "page_size: a6\nsections: {1: spread}"
    printed = book("# Folk\n", **files)
    assert printed.page("MillerA") == 4 and printed.page("ReeveA") == 6
    assert re.search(r"Folk\s+Miller\s+4\s+Reeve\s+6", printed.texts[2])


def test_the_running_head_of_a_bestiary_names_the_first_stat_block(book):
    blocks = (f"::: statblock\n### Beast{n}x\n\n{prose(f'B{n}', 40)}:::\n\n" for n in range(12))
    files = {"pages/b.md": f"# Bestiary\n\n{''.join(blocks)}"}
    printed = book(f"# Tide\n\n{prose('T', 300)}", "sections: {1: page}", **files)
    for text in printed.texts[printed.page("B0A") - 1 : printed.page("B11Z")]:
        head, _, body = text.partition("\n")
        assert re.search(r"Beast\d+x", body)[0].upper() in head.upper()


def test_a_few_words_under_the_books_title_do_not_stop_chapters_from_beginning_pages(book):
    chapters = "".join(f"# {name}\n\n{prose(name, 1_150)}" for name in ("Ebb", "Flood", "Neap"))
    printed = book(f"# Tide\n\n{prose('Blurb', 12)}{chapters}", "title: Tide")
    assert printed.page("BlurbZ") == printed.page("EbbA")
    assert (
        printed.page("EbbZ")
        < printed.page("FloodA")
        < printed.page("FloodZ")
        < printed.page("NeapA")
    )


def test_a_short_table_across_the_columns_is_fitted_to_the_page(book):
    rows = "".join(f"| {n}p | Harm{n} {prose(f'R{n}', 30).strip()} |\n" for n in range(8))
    text = f"# Harm\n\n{prose('H', 60)}## Scars\n\n{prose('Lead', 14)}"
    text += f"### List\n\n|Lost|Result|\n|-|-|\n{rows}"
    printed = book(text, **{"zine.yaml": "contents: false\ncolumns: 2"})
    (line,) = (x for x in printed.texts[printed.page("Harm0") - 1].split("\n") if "LeadA" in x)
    assert len(line) > 50
    letters = printed.letters[printed.page("Harm0") - 1]
    start = "".join(letter["text"] for letter in letters).index("Harm0")
    assert letters[start]["x0"] < printed.width / 5


def test_the_words_to_cut_allow_for_pages_of_pictures(project, picture):
    def write(words):
        maps = "".join(f"![Map {n}](m.png){{.page}}\n\n" for n in range(6))
        text = f"# Tide\n\n{prose('T', words)}{maps}"
        files = {"zine.yaml": f"{BARE}pages: 12", "pages/a.md": text}
        return project(files | {"pages/m.png": picture(1050, 1480)})

    (error,) = api.build(write(2_400), only="pdf").problems
    cut = int(re.search(r"about ([\d,]+) words", error.hint)[1].replace(",", ""))
    printed = Printed(write(2_400 - cut))
    assert len(printed.texts) == 12 and printed.problems == ()


def foot(printed, page):
    """How far down the page its text ends, above the page number."""
    feet = sorted({round(letter["bottom"]) for letter in printed.letters[page - 1]})
    return feet[-2] / printed.height


@pytest.mark.parametrize("words", [480, 560, 640])
def test_a_short_book_shares_its_text_among_the_pages_before_a_sheet(book, words):
    sheet = "kind: sheet\ntitle: Delver\nlayout:\n  - {field: Name}\n  - {notes: Seen}\n"
    text = "".join(f"## Rule {n}\n\n{prose(f'r{n}', words // 4)}" for n in range(4))
    printed = book(f"# Rules\n\n{text}", "appendix: false", **{"rules/delver.yaml": sheet})
    pages = range(printed.page("r0A"), printed.page("r3Z") + 1)
    assert min(foot(printed, page) for page in pages) > 0.6
    assert len({printed.size(page) for page in pages[:-1]}) == 1


def test_the_two_pages_of_a_spread_end_level(book):
    left = "".join(f"## Left {n}\n\nA line.\n\n" for n in range(3))
    rows = "".join(f"| Row{n}x | a thing that is sold at the long quay |\n" for n in range(12))
    table = f"## Right\n\n| Name | Kind |\n|-|-|\n{rows}"
    printed = book(f"# One {{.spread}}\n\n{left}{table}\n{prose('r', 10)}")
    page = printed.page("Left 0")
    assert printed.page("Row0x") == page + 1
    assert foot(printed, page) == pytest.approx(foot(printed, page + 1), abs=0.02)


@pytest.mark.parametrize(("words", "ways"), [(420, ""), (520, ""), (60, "sections: {1: spread}")])
def test_a_stocked_map_faces_its_key(book, words, ways):
    chart = "kind: map\ntitle: Fen\ncolumns: 4\nrows: 5\nroll: d2\nresults:\n"
    chart += "  1: Mud\n  2: {name: Hut, text: Somebody lives here}\n"
    printed = book(f"# Fens\n\n{prose('a', words)}", ways, **{"rules/fen.yaml": chart})
    keyed = {n // 2 for n, text in enumerate(printed.texts, 1) if "Somebody" in text}
    (drawn,) = (n for n, text in enumerate(printed.texts, 1) if "A1 B1 C1" in text)
    assert keyed == {drawn // 2}


def test_no_page_begins_with_the_end_of_a_typed_line(book):
    line = "Begin " + "the tide goes out a mile and " * 2 + "ends."
    printed = book("# Verse\n\n" + "\\\n".join([line] * 60))
    pages = [text.split("\n") for text in printed.texts[2:] if "ends." in text]
    assert len(pages) > 2
    assert all(lines[1].startswith("Begin") for lines in pages)


def test_the_running_head_names_the_first_of_two_tables_side_by_side(book):
    table = "| Ware | Cost |\n|-|-|\n| Oar | 2 |\n| Net | 3 |\n\n"
    text = f"# Market\n\n## Boats\n\n{table}## Tackle\n\n{table}\\page\n\n{prose('a', 30)}"
    printed = book("", **{"zine.yaml": "title: T\ncontents: false", "pages/a.md": text})
    assert "Boats Tackle" in printed.texts[1]
    heads = [text.partition("\n")[0].lower() for text in printed.texts[1:3]]
    assert "boats" in heads[0] and "tackle" in heads[1]


@pytest.mark.parametrize("settings", ["", "columns: 2\norientation: landscape"])
def test_a_creature_with_a_stat_line_is_whole(book, settings):
    rng, text = random.Random(5), "# Beasts\n\n"
    for n in range(8):
        text += f"## Beast{n}x\n\n{n + 21} HP, 8 STR, 9 WIL, bite (d6)\n\n"
        text += prose(f"B{n}", rng.randint(90, 150))
    printed = book(text, settings)
    for n in range(8):
        assert printed.page(f"{n + 21} HP") == printed.page(f"B{n}A") == printed.page(f"B{n}Z")


@pytest.mark.parametrize("named", ["trades", "folk"])
def test_only_the_pages_under_a_named_page_or_folder_are_on_spreads(book, named):
    files = {"pages/b.md": f"# Ebb\n\n{prose('Ebb', 30)}", "pages/c/trades.md": "# Trades\n\nSo."}
    for name in ("Cook", "Diver"):
        text = f"---\nparent: Trades\n---\n# {name}\n\n{prose(name, 330)}"
        files[f"pages/folk/{name}.md"] = text
    printed = book(f"# Tide\n\n{prose('Tide', 30)}", f"sections: {{{named}: spread}}", **files)
    assert printed.page("TideA") == printed.page("EbbA") == 2
    assert [printed.page(each) for each in ("CookA", "CookZ", "DiverA", "DiverZ")] == [4, 5, 6, 7]


def test_sections_that_names_no_page_is_reported(project):
    own = "---\nsections: {trades: page}\n---\n# Trades\n\nSo."
    root = project({"zine.yaml": "title: T\nsections: {trade: spread}", "pages/trades.md": own})
    found = {each.file: each for each in api.check(root).problems}
    assert found["zine.yaml"].line == 2 and "`trades`" in found["zine.yaml"].hint
    assert (found["pages/trades.md"].line, found["pages/trades.md"].severity) == (2, "warning")


def test_a_long_running_head_has_the_room_that_a_short_one_leaves(book, project):
    long = "Wounds, Rest, and the Care of Old Boots"
    files = {"pages/b.md": f"# Ebb\n\n## {long}\n\n{prose('Ebb', 1_200)}"}
    printed = book(f"# Tide\n\n{prose('Tide', 30)}", "sections: {1: page}", **files)
    with pdfplumber.open(project({}) / "site/zine.pdf") as pdf:
        for page in pdf.pages[printed.page("EbbA") :][:2]:
            # An ellipsis is read back as the words that it hides, so each letter must be a glyph.
            glyphs = [each["text"] for each in page.chars if each["top"] < 25]
            assert set(map(len, glyphs)) == {1} and long.upper() in "".join(glyphs)

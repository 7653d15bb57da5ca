"""The interior and the cover that each shop takes."""

from dataclasses import replace

import pdfplumber
import pytest
from pdf import pictured

import rollpress as api
from rollpress.model.printing import SHOPS, book_block, shop_rules
from rollpress.model.settings import PrintSettings, Settings

pytestmark = pytest.mark.thorough

MM = 72 / 25.4
BLEED = 9
PAGES = {f"pages/p{n}.md": f"# Part{n}\n\n" + f"Leaf{n} " * 150 for n in range(3, 6)}
BOOK = "title: Front\nauthor: Quill\nback_text: Behind\nappendix: false\neditions: [print]\n"
CHAPTERS = "chapters: [{contents: [p3]}, {contents: [p4]}, {contents: [p5]}]\n"


@pytest.fixture
def built(project):
    def build(settings, css=""):
        css += ".chapter { break-before: page; }"
        root = project(
            {**PAGES, "zine.yaml": BOOK + CHAPTERS + settings, "templates/custom.css": css}
        )
        return root / "site-print", api.build(root, only="pdf")

    return build


def boxes(page):
    return ([*map(float, page.page_obj.attrs[name])] for name in ("MediaBox", "TrimBox"))


def across(page, word):
    (found,) = [each for each in page.extract_words() if each["text"] == word]
    return (found["x0"] + found["x1"]) / 2


@pytest.mark.parametrize(
    ("shop", "count", "safe", "gutter"),
    [("lulu", 6, 36, 50.4), ("mixam", 8, 18, 36), ("drivethru", 6, 36, 45)],
)
def test_each_shop_has_its_interior_and_cover(built, texts, shop, count, safe, gutter, monkeypatch):
    pictured.bind_thin_books(monkeypatch)
    site, outcome = built(f"margins: 4mm\nprint: {{shop: {shop}, spine: 10}}")
    assert outcome.problems == ()
    inside = texts(site / "zine-interior.pdf")
    assert inside[0].split() == ["Front", "Quill"]
    assert inside[1:5] == texts(site / "../site/zine.pdf")[1:5]
    assert inside[5:] == [""] * (count - 5)
    with pdfplumber.open(site / "zine-interior.pdf") as pdf:
        for number, page in enumerate(pdf.pages, 1):
            (media, trim), is_right = boxes(page), number % 2 == 1
            at_spine = 0 if shop == "drivethru" else BLEED
            sides = [trim[0], media[2] - trim[2]][:: 1 if is_right else -1]
            assert sides == pytest.approx([at_spine, BLEED], abs=0.01)
            assert media[3] == pytest.approx(210 * MM + 2 * BLEED, abs=0.01)
            left, right = (gutter, safe) if is_right else (safe, gutter)
            for letter in page.chars:
                assert trim[0] + left - 1 <= letter["x0"] < letter["x1"] <= trim[2] - right + 1
                assert BLEED + safe <= letter["top"] < letter["bottom"] <= trim[3] - safe
            if 1 < number <= 5:
                folio = max(page.extract_words(), key=lambda word: word["top"])
                assert folio["text"] == str(number)
                assert (folio["x0"] > page.width / 2) == is_right
    with pdfplumber.open(site / "zine-cover.pdf") as pdf:
        (cover,) = pdf.pages
        assert cover.width == pytest.approx((2 * 148 + 10) * MM + 2 * BLEED, abs=0.01)
        middle = cover.width / 2
        spine = cover.within_bbox((middle - 5 * MM, 0, middle + 5 * MM, cover.height))
        assert "".join(letter["text"] for letter in spine.chars) == "FrontQuill"
        assert across(cover, "Behind") < middle
    assert "fonts embedded" in outcome.checked["zine-cover.pdf"]


def test_the_checks_are_printed_again_when_there_is_nothing_to_do(built, rollpress):
    site, outcome = built("print: {shop: lulu}")
    (note,) = outcome.problems
    assert (note.severity, "stapled" in note.message) == ("note", True)
    result = rollpress("build", site.parent, "--only", "pdf", "--strict")
    assert "0 changed" in result.stdout
    assert "    checked: 296 × 210 mm with no spine\n" in result.stdout
    assert "    checked: a multiple of 4 pages\n" in result.stdout


def test_the_preflight_claims_only_what_holds(built):
    css = ".page p { position: relative; left: -9mm } "
    _, outcome = built("print: {shop: lulu, spine: 3, bleed: 1}", css)
    said = [p.message for p in outcome.problems if p.file == "zine-interior.pdf"]
    assert said == [
        "Lulu asks for 3.175 mm of bleed",
        "text is less than 12.7 mm from the trim or 17.8 mm from the binding, on pages 3, 4, 5",
    ]
    assert not [c for c in outcome.checked["zine-interior.pdf"] if "bleed" in c or "trim" in c]


@pytest.mark.parametrize(
    ("pages", "inches"), [(150, 0.7), (152, 1), (400, 1), (402, 1.125), (600, 1.125), (602, 1.25)]
)
def test_lulus_gutter_grows_with_the_book(pages, inches):
    rules = shop_rules(Settings(print=PrintSettings("lulu")), pages)
    assert rules.gutter == pytest.approx(inches * 25.4)


def test_a_thick_book_is_laid_out_with_its_gutter(built, monkeypatch):
    monkeypatch.setitem(SHOPS, "lulu", replace(SHOPS["lulu"], thick_gutters=((4, 25.4),)))
    site, outcome = built("print: {shop: lulu, spine: 12}")
    assert outcome.problems == ()
    with pdfplumber.open(site.parent / "site-print/zine-interior.pdf") as pdf:
        assert min(c["x0"] for c in pdf.pages[2].chars) == pytest.approx(BLEED + 72, abs=1)
    with pdfplumber.open(site.parent / "site-print/zine-cover.pdf") as pdf:
        (cover,) = pdf.pages
        # So thin a book has nothing on its spine, and no back has anything where the barcode goes.
        assert all(abs(c["x0"] - cover.width / 2) > 6 * MM for c in cover.chars)
        back = [c for c in cover.chars if c["x0"] < cover.width / 2]
        assert max(c["bottom"] for c in back) < cover.height - BLEED - 46 * MM


def test_a_book_too_thin_to_glue_is_an_error(built):
    site, outcome = built("print: {shop: drivethru}")
    (problem,) = outcome.problems
    assert (problem.severity, problem.code, problem.hint[:7]) == ("error", "too-thin", "fill 7 ")
    assert not [*site.parent.glob("site*/*.pdf")]


def test_an_italic_letter_may_lean_into_the_gutter(project):
    settings = "theme: parchment\nmargins: 4mm\nprint: {shop: lulu, spine: 0}"
    root = project({"pages/a.md": "*flask*", "zine.yaml": settings})
    assert api.build(root, only="pdf", editions=["print"]).problems == ()


def test_a_book_that_opens_from_the_right_is_sent_back_to_front(built, texts, monkeypatch):
    pictured.bind_thin_books(monkeypatch)
    site, outcome = built("language: he\nprint: {shop: drivethru, spine: 3}")
    assert [p for p in outcome.problems if p.file.endswith(".pdf")] == []
    inside = texts(site / "zine-interior.pdf")
    assert len(inside) == 12
    assert "Leaf3" in inside[-5] and "Quill" in inside[-3] and inside[-2:] == ["", ""]
    with pdfplumber.open(site / "zine-cover.pdf") as pdf:
        assert (
            across(pdf.pages[0], "Quill") < pdf.pages[0].width / 2 < across(pdf.pages[0], "Behind")
        )


def test_without_covers_there_is_only_an_interior(built, texts):
    site, outcome = built("cover: false\nprint: {shop: mixam}")
    assert outcome.problems == ()
    assert not (site / "zine-cover.pdf").exists()
    book = texts(site / "../site/zine.pdf")
    assert texts(site / "zine-interior.pdf") == book + [""] * (-len(book) % 4)


@pytest.mark.parametrize(
    ("shop", "spine", "filled", "size", "pages", "inches"),
    [
        ("lulu", None, 221, (148, 210), 222, 0.56),
        ("lulu", None, 29, (148, 210), 32, 0),
        ("lulu", 0, 41, (148, 210), 44, 0),
        ("mixam", 25.4, 41, (148, 210), 44, 1),
        ("drivethru", None, 13, (148, 210), 18, 0.1),
        ("drivethru", 25.4, 48, (152.4, 228.6), 54, 1),
        ("drivethru", 25.4, 48, (215.9, 279.4), 52, 1),
    ],
)
def test_the_page_count_and_the_spine(shop, spine, filled, size, pages, inches):
    block = book_block(Settings(print=PrintSettings(shop, spine=spine)), filled, size)
    assert (block.pages, block.spine) == (pages, pytest.approx(inches * 25.4, abs=0.01))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("spine: -1", "`spine` must be from 0"),
        ("shop: drivethru, spine: 0", "does not staple"),
        ("shop: drivethru, crop_marks: true", "takes no crop marks"),
        ("profile: gone.icc", "there is no file `gone.icc`"),
        ("profile: zine.yaml", "not an ICC profile"),
    ],
)
def test_a_bad_setting_is_an_error(project, settings, words):
    (problem,) = api.check(project({**PAGES, "zine.yaml": f"print: {{{settings}}}"})).problems
    assert (problem.file, problem.severity, words in problem.message) == (
        "zine.yaml",
        "error",
        True,
    )


@pytest.mark.parametrize("settings", ["pages: 8", "inside_back: map"])
def test_a_stapled_book_has_its_inside_covers_on_the_cover(project, texts, settings):
    files = {**PAGES, "pages/map.md": "# Map\n\nCoast", "pages/key.md": "# Key\n\nMarks"}
    zine = f"{BOOK}{CHAPTERS}inside_front: key\nprint: {{shop: mixam}}\n{settings}"
    outcome = api.build(root := project(files | {"zine.yaml": zine}), only="pdf")
    assert {problem.severity for problem in outcome.problems} == {"note"}
    book = texts(root / "site/zine.pdf")
    assert len(book) == 8
    assert texts(root / "site-print/zine-interior.pdf") == book[2:6]
    with pdfplumber.open(root / "site-print/zine-cover.pdf") as pdf:
        _, inside = pdf.pages
        assert across(inside, "Marks") < inside.width / 2
        right = inside.crop((inside.width / 2, 0, inside.width, inside.height))
        assert right.extract_text().split() == book[6].split()

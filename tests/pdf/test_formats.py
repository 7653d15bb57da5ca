"""Page sizes and margins, and sheets that are folded by reading their panels back."""

import re

import pdfplumber
import pytest

import rollpress as api

pytestmark = pytest.mark.thorough

MM = 72 / 25.4
GRID = "".join(f"Salted thing {n}\n" for n in range(36))


def panels(count):
    return "# Tide\n\n" + "\n\n\\page\n\n".join(f"Panel{n}" for n in range(1, count + 1))


def built(project, settings, text, name="zine.pdf", **files):
    root = project({"zine.yaml": settings, "pages/p.md": text, **files})
    assert api.build(root, only="pdf").problems == ()
    return pdfplumber.open(root / "site" / name)


def read_back(page, across, down):
    """Each row of panels: the number on each, negative where it is upside down."""
    rows = []
    for row in range(down):
        rows.append([])
        for column in range(across):
            wide, deep = page.width / across, page.height / down
            area = column * wide, row * deep, (column + 1) * wide - 1, (row + 1) * deep - 1
            letters = page.crop(area).chars
            found = re.search(r"Panel(\d)", "".join(letter["text"] for letter in letters))
            rows[-1].append(found and int(found[1]) * (1 if letters[0]["matrix"][0] > 0 else -1))
    return rows


@pytest.mark.parametrize(
    ("settings", "count", "sides"),
    [
        ("format: pocketmod", 8, [[[-5, -4, -3, -2], [6, 7, 8, 1]]]),
        ("format: pocketmod\nlanguage: he", 8, [[[-2, -3, -4, -5], [1, 8, 7, 6]]]),
        ("format: trifold\nbooklet_paper: letter", 5, [[[5, None, 1]], [[2, 3, 4]]]),
    ],
)
def test_a_folded_sheet(project, settings, count, sides):
    root = project({"zine.yaml": settings, "pages/p.md": panels(count)})
    outcome = api.build(root, only="pdf", strict=True)
    across, down = len(sides[0][0]), len(sides[0])
    assert outcome.pages == {"zine.pdf": across * down * len(sides), "zine-folded.pdf": len(sides)}
    with pdfplumber.open(root / "site/zine-folded.pdf") as pdf:
        assert [read_back(page, across, down) for page in pdf.pages] == sides
        assert round(pdf.pages[0].width / MM) == (279 if "letter" in settings else 297)
        slits = [line for line in pdf.pages[0].lines if line["width"] > pdf.pages[0].width / 3]
        assert len(slits) == (down == 2)


def test_how_to_fold_is_said_again_when_nothing_has_changed(project, rollpress):
    root = project({"zine.yaml": "format: trifold", "pages/p.md": panels(2)})
    assert all("fold in three" in rollpress("build", root).stdout for _ in range(2))


def test_a_one_page_game_is_one_page(project):
    tables = {"tables/a.txt": GRID, "tables/b.md": "|2d6|Sky|\n|-|-|\n|2-7|Fog|\n|8-12|Sun|\n"}
    with built(project, "title: Last Light\nformat: one-page", "# Play\n\nRoll.", **tables) as pdf:
        (page,) = pdf.pages
        text = page.extract_text()
    assert text.startswith("Last Light") and "Contents" not in text and "The odds" not in text


def test_what_does_not_fit_says_by_how_much(project):
    root = project({"zine.yaml": "format: pocketmod", "pages/p.md": panels(10)})
    (problem,) = api.build(root).problems
    assert "needs 9.1 panels" in problem.message and "15%" in problem.hint
    assert not (root / "site").exists()


def test_type_stays_legible_on_the_smallest_page(project):
    with built(project, "format: pocketmod", "# Play\n\nRoll.", **{"tables/a.txt": GRID}) as pdf:
        sizes = {
            round(c["size"], 1) for page in pdf.pages for c in page.chars if c["text"].isalpha()
        }
        text = " ".join(page.extract_text() for page in pdf.pages)
    assert min(sizes) >= 6 and len(re.findall(r"thing", text)) == 36


@pytest.mark.parametrize(
    ("settings", "size"),
    [
        ("page_size: 6x9in", (152, 229)),
        ("page_size: 120 × 180 mm\ncolumns: {prose: 1, tables: 2}", (120, 180)),
        ("page_size: A6", (105, 148)),
        ("page_size: letter\norientation: landscape\ncolumns: 3", (279, 216)),
    ],
)
def test_any_page_size(project, settings, size):
    with built(project, settings, "# Play\n\nRoll.", **{"tables/a.txt": GRID}) as pdf:
        assert {(round(page.width / MM), round(page.height / MM)) for page in pdf.pages} == {size}


@pytest.mark.parametrize("cover", [True, False])
def test_margins_are_mirrored(project, cover):
    settings = f"margins: {{inner: 1in, outer: 10mm}}\ncover: {cover}\ncontents: false"
    long = "".join(f"Entry {n} " + "of some length " * 6 + "\n" for n in range(100))
    with built(project, settings, panels(3), **{"tables/a.txt": long}) as pdf:
        inside = pdf.pages[1:-1] if cover else pdf.pages
        assert "Panel1" in inside[0].extract_text() and len(inside) > 4
        for page in inside:
            left = min(each["x0"] for each in page.chars + page.rects if each["x0"] > 0) / MM
            assert left == pytest.approx(25.4 if page.page_number % 2 else 10, abs=0.6)


def test_contents_lists_the_levels_asked_for(project):
    with built(project, "title: T\ncontents: 2", "# One\n\n## Two\n\n### Three\n\nWords.") as pdf:
        contents = pdf.pages[1].extract_text()
    assert "Two" in contents and "Three" not in contents


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("page_size: huge", "6x9in"),
        ("page_size: 6x9", "6x9in"),
        ("page_size: 6x9mm", "from 50 to 600 mm"),
        ("margins: wide", "`12mm`"),
        ("margins: 70mm", "leave only 8 by 70 mm"),
        ("columns: 4", "columns"),
        ("columns: 3\nformat: pocketmod", "3 columns would each be"),
        ("contents: 9", "1 to 6"),
        ("format: scroll", "pocketmod"),
    ],
)
def test_a_wrong_page_is_a_located_error(project, setting, words):
    root = project({"zine.yaml": f"title: T\n{setting}", "tables/a.txt": "a\nb\n"})
    (problem,) = api.check(root).problems
    assert (problem.file, problem.line) == ("zine.yaml", 2) and words in str(problem)

"""Right-to-left books, read back by where each letter stands on the page."""

from itertools import groupby

import pdfplumber
import pikepdf
import pytest

import rollpress as api

pytestmark = pytest.mark.thorough

FOES = "# {0}\n\n|d20|{0}|\n|-|-|\n|1-3|2d6 {0}.|\n|4-19|{0} -1 {0} 5–8|\n|20|An **old** axe!|\n"


def rows(page):
    """Each line from left to right, without its spaces, and where it begins and ends."""
    found, letters = [], [letter for letter in page.chars if letter["text"].strip()]
    letters.sort(key=lambda letter: -letter["matrix"][5])
    line, last = 0, None
    for letter in letters:
        line += last is not None and last - letter["matrix"][5] > 4
        letter["line"], last = line, letter["matrix"][5]
    for _, group in groupby(letters, lambda letter: letter["line"]):
        row = sorted(group, key=lambda letter: letter["x0"])
        found.append(("".join(each["text"] for each in row), row[0]["x0"], row[-1]["x1"]))
    return found


def built(project, settings, files):
    root = project({"zine.yaml": f"cover: false\nappendix: false\n{settings}", **files})
    warnings = [each for each in api.build(root, only="pdf").problems if each.severity != "note"]
    with pdfplumber.open(root / "site/zine.pdf") as pdf:
        return {text: span for page in pdf.pages for text, *span in rows(page)}, warnings


@pytest.mark.parametrize("theme", ["classic", "starship"])
def test_a_hebrew_book(project, theme):
    prose = "# דרך 1–3\n\nגלגלו 2d6+1 על **The Black** Tower ועוד +2.\n\n\\page\n\nסוף"
    files = {"tables/foes.md": FOES.format("זאב"), "pages/road.md": prose}
    lines, warnings = built(project, f"language: he\ntheme: {theme}", files)
    assert warnings == []
    assert ".+2דועוTheBlackTowerלע2d6+1ולגלג" in lines
    assert lines["Anoldaxe!205–8באז-1באז4–19.באז2d61–3"][1] > 370
    # In the contents the page number is at the left. The running head has the range too.
    assert lines["21–3ךרד"][0] < 60
    assert sum("1–3ךרד" in line for line in lines) >= 3


def test_a_hebrew_entry_in_an_english_book(project):
    files = {"tables/foes.md": FOES.format("זאב"), "pages/a.md": "# A\n\nSay שלום 2d6 times."}
    lines, warnings = built(project, "", files)
    assert warnings == []
    assert {"1–3.באז2d64–195–8באז-1באז20Anoldaxe!", "Sayםולש2d6times."} <= lines.keys()


def test_bookmarks_hold_no_marks(project):
    root = project({"zine.yaml": "title: ספר\nlanguage: he", "pages/a.md": "# דרך 1–3\n\nסוף"})
    api.build(root, only="pdf")
    with pikepdf.open(root / "site/zine.pdf") as pdf, pdf.open_outline() as outline:
        assert "דרך 1–3" in [item.title for top in outline.root for item in (top, *top.children)]


def test_an_arabic_book_is_told_once_how_to_add_a_font(project):
    files = {"tables/foes.md": FOES.format("ورد"), "pages/road.md": "# طريق\n\nارم 2d6+1 الآن"}
    lines, (warning,) = built(project, "language: ar", files)
    assert "Arabic" in warning.message and "fonts: {extra: {regular: " in warning.hint
    digits = {"".join(filter(lambda c: c < "\u0590" or c == "–", line)) for line in lines}
    assert {"Anoldaxe!205–8-14–19.2d61–3", "2d6+1"} <= digits


def test_a_page_reference_to_a_hebrew_heading(project):
    page = "# א\n\n[סוף](#סוף)\n\n\\page\n\n## סוף\n\nסוף"
    lines, warnings = built(project, "language: he\nformat: trifold", {"pages/a.md": page})
    assert warnings == [] and "(p.2)ףוס" in lines


def test_columns_begin_at_the_right_and_stay_on_the_page(project):
    files = {f"tables/{name}.md": FOES.format(word) for name, word in (("a", "זאב"), ("b", "דוב"))}
    lines, warnings = built(project, "language: he\ncolumns: 2\ncontents: false", files)
    assert warnings == [] and ".בוד2d61–3.באז2d61–3" in lines
    assert all(left > 30 and right < 390 for left, right in lines.values())


@pytest.mark.parametrize("size", ["", "{width=30%}"])
def test_a_picture_is_centred(project, picture, size):
    files = {"pages/a.md": f"# א\n\n![ים](a.png){size}", "pages/a.png": picture(600, 200)}
    root = project({"zine.yaml": "language: he\ncover: false\ncontents: false", **files})
    assert api.build(root, only="pdf", strict=True).ok
    with pdfplumber.open(root / "site/zine.pdf") as pdf:
        (image,) = pdf.pages[0].images
        assert image["x0"] + image["x1"] == pytest.approx(pdf.pages[0].width, abs=1)

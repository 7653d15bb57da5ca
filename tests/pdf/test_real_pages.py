"""The author's CSS acts on real pages, and a book set in pieces is the book set in one pass."""

import re

import pdfplumber
import pypdfium2
import pytest

import rollpress as api
from rollpress.pdf import zine
from rollpress.pdf.styles import Reach


def chapter(name, count=13):
    paragraphs = (
        f"{name}{n} " + "the tide goes out a mile and runs back " * 12 for n in range(count)
    )
    return f"# {name}\n\n" + "\n\n".join(paragraphs)


def placed(path):
    with pdfplumber.open(path) as pdf:
        words = [page.extract_words() for page in pdf.pages]
    return [sorted((w["text"], round(w["x0"]), round(w["top"])) for w in page) for page in words]


@pytest.mark.parametrize("css", ["", "@page :left { margin-left: 30mm } .prose { columns: 2 }"])
def test_pieces_match_one_pass(project, tmp_path, monkeypatch, css):
    pages = {"pages/a.md": chapter("Ebb") + "[^1] See [b](b.md).\n\n[^1]: A note."}
    pages |= {"pages/b.md": chapter("Flood"), "zine.yaml": "margins: {inner: 20mm, outer: 9mm}"}
    root = project(pages | {"templates/custom.css": css})
    assert api.build(root, tmp_path / "pieces", only="pdf").problems == ()
    monkeypatch.setattr(zine, "reach_of", lambda theme: Reach.BOOK)
    api.build(root, tmp_path / "whole", only="pdf")
    pieces, whole = (placed(tmp_path / name / "zine.pdf") for name in ("pieces", "whole"))
    assert len(pieces) > 7 and pieces == whole


def test_columns_keep_their_paragraphs_in_order(project):
    root = project({"pages/a.md": chapter("Ebb", 24), "zine.yaml": "columns: 2\ncover: false"})
    assert api.build(root, only="pdf").problems == ()
    with pdfplumber.open(root / "site/zine.pdf") as pdf:
        marks = [
            (page.page_number, word["x0"] > page.width / 2, word["top"], int(word["text"][3:]))
            for page in pdf.pages
            for word in page.extract_words()
            if re.fullmatch(r"Ebb\d+", word["text"])
        ]
    assert [mark[-1] for mark in sorted(marks)] == list(range(24))
    assert {mark[1] for mark in marks} == {False, True}


def test_a_page_background_reaches_the_bleed(project):
    files = {"tables/t.txt": "a\nb\n", "templates/custom.css": "@page { background: #114477 }"}
    root = project(files)
    api.build(root, only="pdf", editions=["print"])
    with pypdfium2.PdfDocument(root / "site-print/zine-print.pdf") as pdf:
        corners = {page.render(scale=0.5).to_pil().getpixel((1, 1))[:3] for page in pdf}
    assert corners == {(0x11, 0x44, 0x77)}


def test_a_sidebar_is_never_parted_from_its_title(project, texts):
    aside = (
        "::: aside Start{0}\n" + "He has been drawing up the bill ever since. " * 3 + "End{0}\n:::"
    )
    parts = (f"{aside.format(n)}\n\n" + "The tide goes out a mile. " * (25 + n) for n in range(14))
    api.build(root := project({"pages/p.md": "# P\n\n" + "\n\n".join(parts)}), only="pdf")
    pages = [page.lower().replace(" ", "") for page in texts(root / "site/zine.pdf")]
    starts, ends = ([re.findall(rf"{word}(\d+)", p) for p in pages] for word in ("start", "end"))
    assert starts == ends
    assert sum(map(len, ends)) == 14


def test_a_size_in_the_style_sheet_is_the_books_size(project):
    root = project({"tables/t.txt": "Eel\nPike", "zine.yaml": "page_size: 297x210mm"})
    api.build(root, only="pdf")
    by_setting = placed(root / "site/zine.pdf")
    project({"zine.yaml": "", "templates/custom.css": "@page { size: A4 landscape }"})
    api.build(root, only="pdf")
    assert placed(root / "site/zine.pdf") == by_setting

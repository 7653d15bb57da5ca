"""The author's CSS acts on what it matches, and on nothing else."""

import re
import shutil

import pdfplumber
import pypdfium2
import pytest
from PIL import ImageChops

import rollpress as api
from rollpress.pdf.composer import galleys
from rollpress.pdf.weasy import cell_rules

pytestmark = pytest.mark.thorough


def chapter(name, count=13):
    paragraphs = (
        f"{name}{n} " + "the tide goes out a mile and runs back " * 12 for n in range(count)
    )
    return f"# {name}\n\n" + "\n\n".join(paragraphs)


def placed(path):
    with pdfplumber.open(path) as pdf:
        words = [page.extract_words() for page in pdf.pages]
    return [sorted((w["text"], round(w["x0"]), round(w["top"])) for w in page) for page in words]


BOOK = {
    "pages/a.md": chapter("Ebb", 5) + "[^1] See [b](b.md).\n\n## Slack\n\nStill.\n\n[^1]: A note.",
    "pages/b.md": chapter("Flood", 4),
    "tables/t.txt": "".join(f"Eel {n} of the long grey shore\n" for n in range(36)),
    "zine.yaml": "margins: {inner: 20mm, outer: 9mm}\nappendix: false",
}


def test_styles_that_match_nothing_move_nothing(project, tmp_path):
    api.build(root := project(BOOK), tmp_path / "plain", only="pdf")
    unused = "margin: 0; break-before: page; counter-increment: x; string-set: y 'z'; columns: 2"
    project({"templates/custom.css": f".unused {{ {unused} }} @page unused {{ margin: 0 }}"})
    assert api.build(root, tmp_path / "styled", only="pdf").problems == ()
    assert placed(tmp_path / "styled/zine.pdf") == placed(tmp_path / "plain/zine.pdf")


@pytest.mark.parametrize("more", ["", "\ntheme: parchment\npage_size: letter\ncolumns: 2"])
def test_where_the_galleys_are_cut_moves_nothing(project, tmp_path, monkeypatch, more):
    eels = "".join(f"Eel {n},{n},{'Bites and lets go. ' * (n % 4)}\n" for n in range(16))
    bestiary = {"records/eels.csv": f"Name,HP,Attack\n{eels}", "pages/c.md": "# Eels\n\n![[eels]]"}
    short = {f"tables/u{n}.txt": "".join(f"Pike {k}\n" for k in range(n)) for n in range(4, 31, 2)}
    root, found = project(BOOK | bestiary | short | {"zine.yaml": BOOK["zine.yaml"] + more}), []
    for size in (1, 10**6):
        monkeypatch.setattr(galleys, "FEWEST_LETTERS", size)
        monkeypatch.setattr(galleys, "MOST_CELLS", size)
        api.build(root, tmp_path / str(size), only="pdf")
        found.append(placed(tmp_path / str(size) / "zine.pdf"))
    assert found[0] == found[1]


def test_margins_counters_and_heads_of_the_authors_own(project, texts):
    css = """@page :left { margin-left: 45mm }
    @page { @bottom-center { content: string(last) " of " counter(pages) } }
    .section-title { counter-increment: title; string-set: last content() }
    .section-title::after { content: " No" counter(title) }"""
    root = project(BOOK | {"templates/custom.css": css})
    assert api.build(root, only="pdf").problems == ()
    pages = texts(root / "site/zine.pdf")
    assert re.findall(r"(\w+) No(\d)", " ".join(pages)) == [
        ("Ebb", "1"),
        ("Flood", "2"),
        ("T", "3"),
    ]
    assert f"Ebb of {len(pages)}" in pages[2]
    with pdfplumber.open(root / "site/zine.pdf") as pdf:
        words = pdf.pages[3].extract_words()
        assert min(word["x0"] for word in words) == pytest.approx(45 / 25.4 * 72, abs=1)
        assert max(word["x1"] for word in words) < pdf.pages[3].width - 19 / 25.4 * 72


@pytest.mark.parametrize(
    "files", [{"zine.yaml": "columns: 2"}, {"templates/custom.css": ".prose { columns: 2 }"}]
)
def test_columns_keep_their_paragraphs_in_order(project, files):
    root = project({"pages/a.md": chapter("Ebb", 24)} | files)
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


def test_an_aside_stands_beside_the_text_only_if_there_is_text_to_stand_beside(project):
    aside = "::: aside\n{} has been drawing up the bill ever since.\n:::\n\n"
    text = "The tide goes out a mile. " * 9
    page = f"# P\n\n{aside.format('Ott')}{text}\n\n{aside.format('Ada')}## Next\n\n{text}"
    api.build(root := project({"pages/p.md": page, "zine.yaml": "cover: false"}), only="pdf")
    with pdfplumber.open(root / "site/zine.pdf") as pdf:
        across = {w["text"]: w["x0"] / p.width for p in pdf.pages for w in p.extract_words()}
    assert across["Ada"] < 0.2 < 0.5 < across["Ott"]


@pytest.mark.parametrize(
    "style",
    [
        "",
        "td { border: 1px solid #c00 }",
        "td { border: 1px dashed } th { border: 3pt solid #00c }",
        "td { border: 1px solid; border-radius: 5px } th { visibility: hidden }",
        "table { border-collapse: collapse } td { border: 1px solid }",
    ],
)
def test_the_rules_of_cells_lie_where_weasyprint_would_draw_them(
    project, tmp_path, monkeypatch, style
):
    files = {
        "tables/grid.txt": "".join(f"Eel {n}\n" for n in range(48)),
        "tables/list.txt": "".join(f"Pike {n} of the long grey shore\n" for n in range(20)),
        "zine.yaml": "appendix: false\ncontents: false\nformat: one-page\npage_size: a5",
    }
    root, pictures = project(files | {"templates/custom.css": style}), []
    for thickest in (cell_rules.THICKEST, 0):
        monkeypatch.setattr(cell_rules, "THICKEST", thickest)
        shutil.rmtree(root / ".rollpress", ignore_errors=True)
        api.build(root, out := tmp_path / str(thickest), only="pdf")
        drawn = pypdfium2.PdfDocument(out / "zine.pdf")[0].render(scale=10).to_pil().convert("L")
        pictures.append(drawn.reduce(4))
    # A rule is 3 to 8 pixels wide before it is reduced, and a viewer may move its edge by one.
    assert ImageChops.difference(*pictures).getextrema()[1] < 130
    assert style or pictures[0] != pictures[1]

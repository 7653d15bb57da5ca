"""Full pages, columns, page references, covers and credits, read back from the PDF."""

import re

import pdfplumber
import pikepdf
import pytest

import rollpress as api
from rollpress.theme.fonts import faces

pytestmark = pytest.mark.thorough


def entries(name, count, tail=""):
    return "".join(f"{name}{n}{tail}\n" for n in range(count))


def build(root, **options):
    assert api.build(root, only="pdf", **options).problems == ()
    return root / "site/zine.pdf"


def test_pages_are_full_and_no_head_is_parted_from_its_rows(project):
    sizes = [36, 120, 6, 100, 48, 4, 20, 64]
    tail = " of the long grey shore"
    files = {f"tables/t{n}.txt": entries(f"T{n}e", size, tail) for n, size in enumerate(sizes)}
    with pdfplumber.open(build(project({**files, "zine.yaml": "appendix: false"}))) as pdf:
        inside = pdf.pages[2:-1]
        assert len(inside) > 4
        for page in inside:
            words = [word for word in page.extract_words() if 40 < word["top"] < page.height - 36]
            if page is not inside[-1]:
                assert max(word["bottom"] for word in words) > 0.72 * page.height
            found = {word["text"] for word in words}
            assert all(f"{title}e0" in found for title in found if re.fullmatch(r"T\d", title))


def test_page_references_are_right_even_when_they_move_their_targets(project, texts):
    # Tall rows make many pages of few words, which are quick to set and to read back.
    files = {f"tables/t{n}.txt": entries(f"e{n}x", 6, " goes on" * 9) for n in range(8)}
    files["templates/custom.css"] = ".band.wide p { padding-bottom: 20mm }"
    files["tables/a.md"] = "# d8 goals\n" + "".join(f"- To [Goal{n}](t{n})\n" for n in range(8))
    files["pages/map.md"] = " ".join(f"See [Goal{n % 8}](t{n % 8})." for n in range(24))
    root = project({**files, "zine.yaml": "appendix: false\neditions: [accessible]"})
    zine = build(root)
    for name in ("zine.pdf", "zine-accessible.pdf"):
        pages = texts(root / "site" / name)
        references = re.findall(r"Goal(\d)\s\(p\. (\d+)\)", " ".join(pages))
        assert len(references) == 32
        assert max(int(page) for _, page in references) >= 10
        for table, page in set(references):
            assert f"e{table}x0 " in pages[int(page) - 1]
    with pikepdf.open(zine) as pdf:
        places = pikepdf.NameTree(pdf.Root.Names.Dests)
        for link in pdf.pages[1].Annots:
            if found := re.fullmatch(r"table-t(\d)", str(link.Dest)):
                page = pdf.pages.index(pikepdf.Page(places[found[0]][0]))
                assert f"e{found[1]}x0 " in texts(zine)[page]
                break
        else:
            pytest.fail("the contents have no links")


@pytest.mark.parametrize(("lines", "pages"), [(3, ["abc"]), (32, ["a", "b", "c"])])
def test_all_chapters_begin_pages_or_none_does(project, texts, lines, pages):
    files = {f"pages/{name}.md": "Long.\n\n" * lines for name in "abc"}
    chapters = ", ".join(f"{{title: Part{name}, contents: [{name}]}}" for name in "abc")
    found = texts(build(project({**files, "zine.yaml": f"chapters: [{chapters}]"})))
    assert ["".join(re.findall(r"(?m)^\d Part(.)$", page)) for page in found[2:-1]] == pages


def test_long_contents_stand_in_two_columns_on_one_page(project, texts):
    pages = texts(build(project({f"pages/p{n:02}.md": f"# Leaf{n}\n\nText." for n in range(44)})))
    listed = dict(re.findall(r"(Leaf\d+) (\d+)", pages[1]))
    assert len(listed) == 44
    assert all(f"{title}\nText." in pages[int(page) - 1] for title, page in listed.items())


def test_prose_is_hyphenated_in_its_language(project, texts):
    files = {"pages/a.md": "Die Zuckerbäckerschifffahrt. " * 30, "zine.yaml": "language: de"}
    halves = set(re.findall(r"(\w+)[-‐]\n", texts(build(project(files)))[2]))
    syllables = ["Zu", "cker", "bä", "cker", "schiff"]
    assert halves
    assert halves <= {"".join(syllables[:n]) for n in range(1, 6)}


def test_a_list_of_names_is_not_hyphenated(project, texts):
    names = ", ".join(["Gossamer", "Old Marchwarden", "Thistledown", "Quarrington"] * 20)
    printed = texts(build(project({"pages/a.md": f"# Folk\n\n## Names\n\n{names}"})))
    assert names in " ".join("".join(printed).split())


def test_a_label_of_many_rolls_wraps_in_its_own_column(project):
    rows = "| 1, 3, 5, 7, 9, 11, 13, 15, 17, 19 | Odd |\n| 2, 4, 6, 8, 10, 12, 14, 16, 18 | Even |"
    table = f"| d20 | Way |\n|---|---|\n{rows}\n| 20 | Twenty |"
    with pdfplumber.open(build(project({"tables/a.md": table}))) as pdf:
        words = {word["text"]: word["x0"] for word in pdf.pages[2].extract_words()[::-1]}
    assert words["Odd"] == pytest.approx(words["Even"]) == words["Twenty"]


def test_two_columns_with_a_wide_table_across_them(project):
    wide = "Name,Trade,Wants,Fears\n" + "".join(
        f"Wide{n},Lamplighter,Forgiveness,Floodwater{n}\n" for n in range(6)
    )
    files = {
        "tables/a.txt": entries("Thin", 20, " in a leaking boat, with no oars"),
        "tables/b.csv": wide,
    }
    with pdfplumber.open(build(project({**files, "zine.yaml": "columns: 2"}))) as pdf:
        page = pdf.pages[2]
        words = {word["text"]: word for word in page.extract_words()}
    middle = page.width / 2
    assert words["Thin0"]["x0"] < middle < words["Thin19"]["x0"]
    assert words["Wide0"]["x0"] < middle < words["Floodwater0"]["x0"]
    assert words["Wide0"]["top"] > max(words[f"Thin{n}"]["bottom"] for n in range(20))


@pytest.mark.parametrize("marked", ["**Risk**", "[Risk](https://a.example)", "`Risk`"])
def test_a_line_that_just_fits_before_marked_text_is_not_broken_early(project, marked):
    lines = [f"It opens at six in the morning{'.' * n} {marked} starts." for n in range(52, 82)]
    root = project({"pages/a.md": "\n\n".join(lines), "zine.yaml": "cover: false\ncontents: false"})
    with pdfplumber.open(build(root)) as pdf:
        found = [line for page in pdf.pages for line in page.extract_text().splitlines()]
    # The sweep crosses the width at which the marked word moves to the second line.
    assert {"Risk" in line for line in found if line.startswith("It")} == {True, False}
    assert "It" not in found


def test_covers_credits_accent_and_fonts(project, picture, texts):
    settings = """
title: Fen
accent: "#ff0000"
cover_image: art/front.png
back_text: Mind the eels.
credits: Thanks to the tide.
licence: Free to copy.
fonts: {text: {regular: fonts/own.ttf}}
"""
    root = project(
        {
            "zine.yaml": settings,
            "art/front.png": picture(1000, 1400),
            "fonts/own.ttf": faces()[4].path.read_bytes(),
            "tables/eels.yaml": "credit: From an old almanac\nentries: [Glass, Silver]",
        }
    )
    pages = texts(build(root))
    assert "Mind the eels." in pages[-1]
    for words in ("Thanks to the tide.", "Eels (p. 3): From an old almanac", "Free to copy."):
        assert words in pages[-2]
    assert "Source Serif" not in pages[-2]
    with pdfplumber.open(root / "site/zine.pdf") as pdf:
        (art,) = pdf.pages[0].images
        assert art["x0"] < 0 < pdf.pages[0].width < art["x1"]
        assert (1, 0, 0) in {tuple(char["non_stroking_color"]) for char in pdf.pages[1].chars}
    with pikepdf.open(root / "site/zine.pdf") as pdf:
        fonts = [o for o in pdf.objects if isinstance(o, pikepdf.Dictionary) and "/FontName" in o]
        assert len(fonts) == len({str(font.FontName) for font in fonts})


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("accent: reddish", "`accent` must be a colour"),
        ("print: {bleed: 300}", "`bleed` must be from 0 to"),
        ("fonts: {text: {regular: gone.ttf}}", "there is no file `gone.ttf`"),
        ("fonts: {text: {regular: zine.yaml}}", "is not a font"),
        ("fonts: {text: {regular: ../own.ttf}}", "outside the project"),
    ],
)
def test_a_bad_setting_is_an_error(project, setting, words):
    (problem,) = api.check(project({"zine.yaml": setting, "tables/a.txt": "x\ny"})).problems
    assert (problem.file, problem.severity) == ("zine.yaml", "error")
    assert words in problem.message


def test_a_title_with_several_paragraphs_of_intro_stays_with_its_rows(project, texts):
    intro = r"A line.\n\n" * 9
    files = {
        f"tables/t{n:02}.yaml": f'title: T{n}\nintro: "{intro}"\n'
        f"entries: [{', '.join(f'T{n}e{row}' for row in range(2 + n % 5))}]"
        for n in range(12)
    }
    for page in texts(build(project({**files, "zine.yaml": "appendix: false"})))[2:-1]:
        assert all(f"{title}e0" in page for title in re.findall(r"\bT\d+\b", page))

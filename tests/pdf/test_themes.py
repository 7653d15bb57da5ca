"""Each theme in each format, an author's own colours and fonts, and an author's own theme."""

import io
from collections import Counter

import pdfplumber
import pikepdf
import pypdfium2
import pytest
from fontTools.ttLib import TTFont
from pdf.pictured import THEMES

import rollpress as api
from rollpress.sources.font_files import packaged_font

pytestmark = pytest.mark.thorough

PAGE = """# Causeway

Draw ♠ ♥ ♦ ♣, and mark ○ ● □ ★ → on [the sky](sky).

::: read-aloud
Ahead there is only mud.
:::

::: statblock Mud eel
**Hits** 4, bite (d6)
:::
"""
FILES = {
    "pages/causeway.md": PAGE,
    "tables/sky.md": "# Sky\n\n|2d6|Sky|Effect|\n|-|-|-|\n|2-7|Fog|Slow|\n|8-12|Sun|None|\n",
}
SHEET = "kind: sheet\ntitle: Wader\nlayout: [{stat: Will}, {clock: Tide, segments: 4}]"
FORMATS = [
    *("format: book", "page_size: a6\norientation: landscape\ncolumns: 2"),
    *("format: one-page", "format: trifold", "format: pocketmod"),
]
HEADINGS = {
    "classic": "Serif",
    "parchment": "Cinzel",
    "starship": "Chakra",
    "doom": "Anton",
    "dossier": "Plex",
}
FONT = packaged_font("fontpkg-anton", "Anton-Regular.ttf").read_bytes()
NAVY, CREAM, PLUM, GOLD = "#102040", "#fff0d0", "#402050", "#ffc000"
DARK = f"colours: {{paper: '{NAVY}', ink: '{CREAM}', stripe: '{PLUM}'}}\naccent: '{GOLD}'\n"


def build(project, settings, files=FILES, **options):
    root = project({"zine.yaml": f"title: Low Tide\n{settings}", **files})
    outcome = api.build(root, strict=True, **options)
    assert outcome.problems == ()
    return root / "site"


def hexed(colour):
    return "#" + bytes(round(255 * each) for each in (*colour * 3,)[:3]).hex()


def corners(path):
    pictures = [page.render(scale=0.5).to_pil() for page in pypdfium2.PdfDocument(path)]
    return {"#" + bytes(picture.getpixel((1, 1))[:3]).hex() for picture in pictures}


def colours_in(path):
    """Those of its shapes, and those of its letters."""
    with pdfplumber.open(path) as pdf:
        shapes = [shape for page in pdf.pages for shape in page.rects + page.curves]
        fills = {hexed(shape["non_stroking_color"]) for shape in shapes if shape["fill"]}
        return fills, {hexed(c["non_stroking_color"]) for page in pdf.pages for c in page.chars}


def fonts_in(path):
    """The name that each font gives itself, which is not the PDF's name for it."""
    with pikepdf.open(path) as pdf:
        described = [o for o in pdf.objects if isinstance(o, pikepdf.Dictionary)]
        files = [each.FontFile2.read_bytes() for each in described if "/FontFile2" in each]
    return " ".join(str(TTFont(io.BytesIO(file))["name"].getDebugName(4)) for file in files)


@pytest.mark.parametrize("theme", THEMES)
def test_every_format_builds_cleanly(project, texts, theme):
    for settings in FORMATS:
        site = build(project, f"theme: {theme}\nappendix: false\n{settings}", only="pdf")
        text = " ".join(texts(site / "zine.pdf")).lower()
        assert all(words in text for words in ("mud eel", "2–7 fog", *"♠♥♦♣○●□★→")), settings
    assert HEADINGS[theme] in fonts_in(site / "zine.pdf")


@pytest.mark.parametrize("theme", THEMES)
def test_the_site_has_its_themes_fonts(project, theme):
    site = build(project, f"theme: {theme}", only="html")
    fonts, css = [path.name for path in site.glob("assets/fonts/*")], site / "assets/site.css"
    assert any(HEADINGS[theme] in name for name in fonts)
    assert all(f"fonts/{name}" in css.read_text() for name in fonts)


def test_an_authors_colours_and_heading_font_reach_everything(project):
    settings = (
        f"{DARK}fonts: {{headings: {{regular: loud.ttf}}}}\n"
        "odds: [{roll: 3d6}]\nappendix: full\neditions: [print]"
    )
    site = build(project, settings, {**FILES, "rules/wader.yaml": SHEET, "loud.ttf": FONT})
    assert corners(site / "zine.pdf") == {NAVY}
    fills, inks = colours_in(site / "zine.pdf")
    assert {GOLD, PLUM} <= fills and CREAM in inks and not {"#000000", "#ffffff"} & (fills | inks)
    # The corners of a shop's pages, padding included, lie in the bleed.
    (corner,) = corners(site.with_name("site-print") / "zine-print.pdf")
    assert max(bytes.fromhex(corner[1:])) < 110
    for name in ("zine-booklet.pdf", "sheets/wader.pdf"):
        assert corners(site / name) == {"#ffffff"} and CREAM not in colours_in(site / name)[1]
    assert all("Anton" in fonts_in(site / name) for name in ("zine.pdf", "sheets/wader.pdf"))
    assert all(colour in (site / "assets/site.css").read_text() for colour in (NAVY, CREAM, PLUM))


@pytest.mark.parametrize(("format", "file"), [("book", "booklet"), ("pocketmod", "folded")])
def test_a_home_printer_is_not_asked_to_print_the_paper(project, format, file):
    settings = f"theme: parchment\nformat: {format}\ncards: {{sky: poker}}\nappendix: false"
    site = build(project, settings, FILES | {"rules/wader.yaml": SHEET}, only="pdf")

    def shades(name):
        pages = (page.render(0.5).to_pil() for page in pypdfium2.PdfDocument(site / name))
        return sum((Counter({rgb: n for n, rgb in p.getcolors(10**6)}) for p in pages), Counter())

    cream, white = (246, 237, 216), (255, 255, 255)
    assert shades("zine.pdf").most_common(1)[0][0] == cream
    for name in (f"zine-{file}.pdf", "sheets/wader.pdf", "cards/sky.pdf"):
        found = shades(name)
        assert found.most_common(1)[0][0] == white and found[cream] < found[white] / 1000, name


def test_an_extra_font_supplies_what_the_others_lack(project):
    thai = packaged_font("fontpkg-chakra-petch", "ChakraPetch-Regular.ttf").read_bytes()
    files = {"pages/a.md": "# A\n\nกขค", "pages/b.md": "# B\n\n\\page\n\n**งจ**", "thai.ttf": thai}
    (warning,) = api.build(project(files), only="pdf").problems
    assert "Thai" in warning.message and "Noto Sans Thai" in warning.hint
    site = build(project, "fonts: {extra: {regular: thai.ttf}}", files, only="pdf")
    assert "Chakra" in fonts_in(site / "zine.pdf")


def test_an_authors_own_theme(project):
    files = {
        "themes/moss/theme.yaml": "based_on: starship\ncolours: {paper: '#eef4e4'}\n"
        "fonts: {text: {regular: own.ttf}}\n"
        "margins: {inner: 0.2, outer: 0.2, top: 0.1, bottom: 0.1}",
        "themes/moss/own.ttf": FONT,
        "themes/moss/print.css": ".statblock strong { color: #008000; }",
        "themes/moss/site.css": ".statblock strong { color: #008000; }",
    }
    site = build(project, "theme: moss\ncover: false\ncontents: false", FILES | files)
    assert corners(site / "zine.pdf") == {"#eef4e4"}
    assert all(name in fonts_in(site / "zine.pdf") for name in ("Anton", "Chakra"))
    with pdfplumber.open(site / "zine.pdf") as pdf:
        page = pdf.pages[0]
        green = [c["text"] for c in page.chars if hexed(c["non_stroking_color"]) == "#008000"]
        assert "".join(green) == "Hits"
        assert min(c["x0"] for c in page.chars) == pytest.approx(0.2 * page.width, abs=1)
    assert "#008000" in (site / "assets/site.css").read_text()


@pytest.mark.parametrize(
    ("settings", "severity", "words"),
    [
        ("theme: parchmint", "error", "parchment"),
        ("page_size: huge", "error", "6x9in"),
        ("colours: {paper: nearly}", "error", "nearly"),
        ("accent: '#12345'", "error", "#12345"),
        ("fonts: {extra: {regular: gone.ttf}}", "error", "gone.ttf"),
        ("colours: {ink: '#cccccc'}", "warning", "too faint"),
        ("colours: {stripe: '#222222'}", "warning", "every other row"),
        ("accent: '#ffff00'", "warning", "headings will be too faint"),
    ],
)
def test_a_wrong_setting_is_named_with_its_line(project, settings, severity, words):
    root = project({"zine.yaml": f"title: Low Tide\n{settings}", **FILES})
    (problem,) = api.build(root, only="html").problems
    assert (problem.file, problem.line, problem.severity) == ("zine.yaml", 2, severity)
    assert words in problem.message + problem.hint and problem.hint


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("based_on: gloom", "doom"),
        ("type_scale: 9", "0.8 to 1.5"),
        ("colours: {ink: nearly}", "nearly"),
        ("fonts: {text: {regular: gone.ttf}}", "gone.ttf"),
    ],
)
def test_a_mistake_in_an_authors_theme(project, written, words):
    root = project({"zine.yaml": "theme: moss", "themes/moss/theme.yaml": written, **FILES})
    (problem,) = api.build(root, only="html").problems
    assert (problem.file, problem.line, problem.severity) == ("themes/moss/theme.yaml", 1, "error")
    assert words in problem.message + problem.hint

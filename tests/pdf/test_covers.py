"""A cover's words can be read and hide little of its picture, and the back holds its words."""

import io

import pdfplumber
import pypdfium2
import pytest
from PIL import Image, ImageDraw

import rollpress as api
from rollpress.model.colours import contrast, mix
from rollpress.model.settings import Settings
from rollpress.theme.fitting import in_even_lines
from rollpress.theme.lettering import lettering
from rollpress.theme.palette import on_paper

THEMES = ("classic", "parchment", "starship", "doom", "dossier")
NIGHT, SNOW, GREY, BLACK = "#102040", "#fafaf0", "#808080", "#000000"
CHAPTERS = ("Ferry", "Causeway", "Belfry", "Crypt")
TABLE = "| d2 | Sky |\n|-|-|\n| 1 | Fog |\n| 2 | Sun |"
PAGES = {f"pages/{n}.md": f"# {title}\n\n{TABLE}" for n, title in enumerate(CHAPTERS)}


def rows(*colours):
    return [list(colours) * (12 // len(colours))] * 10


@pytest.mark.parametrize(
    "ground", [(NIGHT,), (SNOW,), (GREY,), (NIGHT, NIGHT, SNOW), (SNOW, SNOW, BLACK)]
)
def test_the_letters_stand_out_from_all_of_their_ground(ground):
    for way in lettering(rows(*ground), on_paper(Settings(accent="#861d14"))):
        for dot in (mix(each, way.shade, way.opacity) for each in ground):
            assert contrast(way.ink, dot) >= 4.5 and contrast(way.title, dot) >= 3
        assert (way.opacity == 0) is (ground in ((NIGHT,), (SNOW,)))


def test_the_title_leaves_a_busy_top_for_a_plain_foot():
    busy, plain = rows(NIGHT, SNOW), rows(NIGHT)
    pictures = busy + plain, plain + busy, busy + busy, plain + plain
    ends = [lettering(dots, on_paper(Settings()))[0].end for dots in pictures]
    assert ends == ["bottom", "top", "top", "top"]


def test_lines_are_even():
    assert in_even_lines("The Mill That Grinds the Sea", 24) == "The Mill That\nGrinds the Sea"
    assert [in_even_lines(text, 9) for text in ("", "Low Tide")] == ["", "Low Tide"]
    assert in_even_lines("Wattwanderung", 9) == "Wattwanderung"


def built(project, settings, files=PAGES):
    root = project({"zine.yaml": f"appendix: false\n{settings}", **files})
    assert [p for p in api.build(root, only="pdf").problems if p.severity != "note"] == []
    return root / "site/zine.pdf"


@pytest.mark.thorough
@pytest.mark.parametrize("theme", THEMES)
def test_no_panel_hides_the_picture(project, theme):
    art = Image.new("RGB", (1000, 1400), NIGHT)
    ImageDraw.Draw(art).rectangle((0, 650, 1000, 750), "#00ff00")
    art.save(data := io.BytesIO(), "PNG")
    settings = f"title: Low Tide\nauthor: Ada\ntheme: {theme}\ncover_image: art.png"
    pdf = pypdfium2.PdfDocument(built(project, settings, PAGES | {"art.png": data.getvalue()}))
    front, back = (pdf[n].render(0.5).to_pil() for n in (0, len(pdf) - 1))
    top = front.crop((0, 0, front.width, front.height // 3))
    shown = {rgb: count for count, rgb in top.getcolors(10**6)}[(16, 32, 64)]
    assert 0.75 < shown / (top.width * top.height) < 0.99
    assert any(green - max(red, blue) > 200 for _, (red, green, blue) in back.getcolors(10**6))


@pytest.mark.thorough
@pytest.mark.parametrize("theme", THEMES)
def test_the_back_holds_a_long_blurb_or_says_what_is_inside(project, texts, theme):
    start = f"title: The Bell That Rings Beneath the Marsh at Night\ntheme: {theme}\n"
    back = texts(built(project, f"{start}subtitle: A long walk"))[-1].lower().replace(" ", "")
    assert all(words.lower() in back for words in (*CHAPTERS, "4tables·8entries"))
    blurb = "Nobody who crosses the mud remembers why. " * 25
    path = built(project, f"{start}back_text: {blurb}\nprint: {{shop: lulu}}")
    assert texts(path)[-1].count("remembers") == 25 and "Belfry" not in texts(path)[-1]
    with pdfplumber.open(path) as pdf:
        page = pdf.pages[-1]
        assert max(letter["bottom"] for letter in page.chars) < page.height - 46 * 72 / 25.4


@pytest.mark.thorough
def test_a_title_of_three_lines_leaves_the_subtitle_clear_of_the_drawing(project):
    subtitle = "A drowned abbey, for three to five beginning adventurers"
    with pdfplumber.open(
        built(project, f"title: The Bell Beneath the Marsh\nsubtitle: {subtitle}")
    ) as pdf:
        front = pdf.pages[0]
        last = next(word for word in front.extract_words() if word["text"] == "adventurers")
        assert last["bottom"] < min(curve["top"] for curve in front.curves)

"""A picture that is drawn on white shows no box on tinted paper."""

import io
from math import dist

import pypdfium2
import pytest
from PIL import Image, ImageDraw

import rollpress as api
from rollpress.pictures.bitmaps import has_white_edge
from rollpress.pictures.drawings import with_white_as

CREAM, WHITE, BLUE = (246, 237, 216), (255, 255, 255), (0, 0, 255)


def drawn(ground, kind="PNG", mode="RGB"):
    """A black square with a white one inside it."""
    picture = Image.new("RGBA", (1500, 1500), ground)
    ImageDraw.Draw(picture).rectangle((300, 300, 1200, 1200), WHITE, "black", 90)
    picture.convert(mode).save(data := io.BytesIO(), kind)
    return data.getvalue()


@pytest.mark.parametrize(
    ("ground", "kind", "mode", "expected"),
    [
        (WHITE, "PNG", "1", True),
        ((250, 250, 247), "JPEG", "RGB", True),
        (WHITE, "JPEG", "CMYK", True),
        (CREAM, "PNG", "RGB", False),
        ((*WHITE, 0), "PNG", "RGBA", False),
    ],
)
def test_a_white_edge_is_told_from_others(ground, kind, mode, expected):
    assert has_white_edge(drawn(ground, kind, mode)) is expected


def test_a_map_in_a_ruled_frame_is_on_white():
    picture = Image.new("RGB", (1500, 950), WHITE)
    ImageDraw.Draw(picture).rectangle((5, 5, 1494, 944), None, "black", 8)
    picture.save(data := io.BytesIO(), "PNG")
    assert has_white_edge(data.getvalue())


def book(project, settings):
    pages = "# Crypt\n\n![A map](map.png)\n\n\\page\n\n![The sea](sea.png)\n"
    files = {"pages/crypt.md": pages, "map.png": drawn(WHITE), "sea.png": drawn(BLUE)}
    return project(files | {"zine.yaml": f"contents: false\n{settings}"})


def share(path, number, colour):
    """Returns how much of the page has that colour."""
    page = pypdfium2.PdfDocument(path)[number].render(0.5).to_pil().convert("RGB")
    near = (count for count, each in page.getcolors(10**6) if dist(each, colour) < 6)
    return sum(near) / (page.width * page.height)


@pytest.mark.parametrize(("theme", "blended"), [("parchment", 1), ("classic", 0), ("doom", 0)])
def test_the_site_blends_it_only_with_light_tinted_paper(project, theme, blended):
    root = book(project, f"theme: {theme}")
    assert api.build(root, only="html").problems == ()
    assert (root / "site/pages/crypt.html").read_text("utf-8").count("#blended") == blended


@pytest.mark.thorough
def test_the_paper_shows_through_the_map_but_not_the_painting_or_the_cover(project):
    root = book(project, "theme: parchment\ncover_image: map.png\neditions: [print]")
    assert api.build(root).ok
    for path in (root / "site/zine.pdf", root / "site-print/zine-print.pdf"):
        assert share(path, 0, WHITE) > 0.3
        assert share(path, 1, WHITE) < 0.02 < share(path, 1, (0, 0, 0))
        assert min(share(path, 2, WHITE), share(path, 2, BLUE)) > 0.05


def svg(inside):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" width="900">{inside}</svg>'


@pytest.mark.parametrize(
    ("inside", "tinted"),
    [
        ('<rect fill="White" stroke="#FFF"/>', 2),
        ('<path style="stroke:#000;fill: rgb(254, 254, 252)"/>', 1),
        ("<style>.a{fill:#ffffff}.b{fill:#ffff00}</style>", 1),
        ('<mask><rect fill="#fff"/></mask><rect fill="none" stroke="url(#fff)"/>', 0),
    ],
)
def test_a_drawings_white_is_found_however_it_is_written(inside, tinted):
    assert with_white_as(svg(inside).encode(), "#f6edd8").count(b"#f6edd8") == tinted


@pytest.mark.thorough
def test_a_drawing_on_white_shows_no_box(project):
    shapes = '<path d="M0 0H9V9H0Z" fill="#fff"/><circle cx="4" cy="4" r="3" fill="#00f"/>'
    files = {"pages/a.md": "# A\n\n![A pond](pond.svg)", "pond.svg": svg(shapes)}
    root = project(files | {"zine.yaml": "theme: parchment\ncontents: false"})
    assert api.build(root).ok
    assert share(root / "site/zine.pdf", 1, WHITE) == 0 < share(root / "site/zine.pdf", 1, BLUE)
    assert "#blended" in (root / "site/pages/a.html").read_text("utf-8")

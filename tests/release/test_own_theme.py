"""v1.1/theme has a theme of its own, and styles each class that docs/themes.md named."""

import pdfplumber
import pytest


@pytest.fixture
def zine(built):
    return built("v1.1/theme")


@pytest.mark.parametrize(
    "marker",
    [
        "The beds (chapter-title)",
        "Birds (section-title)",
        "Notices (head)",
        "Tides (note)",
        "Eels (aside)",
        "The bell (read-aloud)",
        "Marsh harrier (statblock)",
        "Overheard (rumour)",
        "(picture)",
        "(intro)",
        "(instruction)",
        "print-contents left right reed-print-css",
        "print-page staithe; The staithe; slanted",
        "print-table staithe-ice; The staithe; slanted",
        "print-table birds; The beds; slanted",
        "print-table prices; The beds; slanted",
        "Sedge is cut in summer.",
    ],
)
def test_a_documented_class_or_template_reaches_the_zine(zine, marker):
    assert zine.pages_with(marker)


@pytest.mark.parametrize(
    ("path", "marker"),
    [
        ("index.html", "own-index left right; True"),
        ("index.html", "reed-footer Reed Beds"),
        ("pages/staithe.html", "site-page staithe; The staithe; slanted"),
        ("tables/birds.html", "site-table birds; The beds; slanted"),
        ("tables/birds.html", "reed-footer Reed Beds"),
    ],
)
def test_an_override_in_the_project_or_its_theme_prints_in_the_site(zine, path, marker):
    assert marker in zine.text(path)


def test_the_theme_gives_the_site_its_styles_and_both_modes(zine):
    links = zine.html("index.html").find_all("link", rel="stylesheet")
    css = "".join((zine.site / link["href"]).read_text("utf-8") for link in links)
    for written in ("reed-site-css", "#fbfaf0", "#2f5b1f", "#11160a", "#a9d18e"):
        assert written in css
    colours = ("paper", "ink", "stripe", "accent", "second", "on-accent", "quiet", "line", "rule")
    for variable in (*colours, "serif", "sans", "display", "mono"):
        assert f"--{variable}:" in css


def test_the_theme_gives_the_book_its_colours_and_the_fonts_of_its_base(zine):
    with pdfplumber.open(zine.site / "zine.pdf") as pdf:
        letters = pdf.pages[zine.pages_with("Reed is cut in winter.")[0] - 1].chars
    colours = {bytes(round(255 * n) for n in c["non_stroking_color"]).hex() for c in letters}
    assert {"1c240f", "2f5b1f"} <= colours
    css = (zine.site / "assets/site.css").read_text("utf-8")
    assert "Cardo" in css and "Cinzel" in css


def test_the_title_page_for_a_shop_can_be_overridden(zine):
    with pdfplumber.open(zine.root / "site-print/zine-interior.pdf") as pdf:
        assert "bound-css Reed Beds" in pdf.pages[0].extract_text()

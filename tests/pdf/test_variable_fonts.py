"""One font file that holds every weight, as most downloaded fonts now do."""

import io

import pdfplumber
import pikepdf
import pytest
from fontTools.ttLib import TTFont

import rollpress as api
from rollpress.sources.font_files import packaged_font

CINZEL = packaged_font("fontpkg-cinzel", "Cinzel[wght].ttf")


@pytest.mark.parametrize("is_huge", [False, True])
def test_bold_letters_have_one_width_in_the_page_and_the_font(project, monkeypatch, is_huge):
    if is_huge:
        monkeypatch.setattr("rollpress.pdf.weasy.weights.LARGEST", 0)
    settings = "appendix: false\nfonts: {text: {regular: cinzel.ttf}}"
    root = project(
        {"pages/a.md": "**Q**", "cinzel.ttf": CINZEL.read_bytes(), "zine.yaml": settings}
    )
    assert api.build(root, only="pdf", editions=["accessible"]).problems == ()
    path = root / "site/zine-accessible.pdf"
    with pdfplumber.open(path) as pdf:
        (letter,) = [each for page in pdf.pages for each in page.chars if each["text"] == "Q"]
    with pikepdf.open(path) as pdf:
        forms = (form for page in pdf.pages for form in page.Resources.XObject.values())
        fonts = {str(f.BaseFont)[1:]: f for form in forms for f in form.Resources.Font.values()}
        data = fonts[letter["fontname"]].DescendantFonts[0].FontDescriptor.FontFile2.read_bytes()
    embedded, source = TTFont(io.BytesIO(data)), TTFont(CINZEL)
    width = 1000 * letter["width"] / letter["size"]
    assert embedded["hmtx"][embedded.getBestCmap()[ord("Q")]][0] == pytest.approx(width, abs=1)
    bold = source.getGlyphSet(location={"wght": 700})["Q"].width
    assert is_huge or width == pytest.approx(bold, abs=1) != source["hmtx"]["Q"][0]

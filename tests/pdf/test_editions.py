"""The booklet, and the whole book in one file for a print shop."""

import pdfplumber
import pikepdf
import pytest

pytestmark = pytest.mark.thorough

INCH = 72
PAGES = {f"pages/p{n}.md": f"Leaf{n}" for n in range(3, 6)}
CHAPTERS = "chapters: [{contents: [p3]}, {contents: [p4]}, {contents: [p5]}]\n"
OWN_PAGES = ".chapter { break-before: page; }"


@pytest.fixture
def built(project, rollpress):
    def build(settings, *flags):
        settings = f"title: Front\nback_text: Behind\nappendix: false\n{CHAPTERS}{settings}"
        root = project({**PAGES, "zine.yaml": settings, "templates/custom.css": OWN_PAGES})
        result = rollpress("build", root, "--only", "pdf", "--strict", *flags)
        assert result.exit_code == 0, result.stderr
        assert "short edge" in result.stdout
        return root / "site"

    return build


@pytest.mark.parametrize(
    ("settings", "sheet"),
    [
        ("", (841.9, 595.3)),
        ("page_size: half-letter", (792, 612)),
        ("page_size: a4", (841.9, 595.3)),
    ],
)
def test_the_booklet_folds_into_order_with_the_back_cover_last(built, settings, sheet):
    path = built(settings) / "zine-booklet.pdf"
    with pdfplumber.open(path) as pdf:
        assert (pdf.pages[0].width, pdf.pages[0].height) == pytest.approx(sheet, abs=0.1)
        halves = [
            [page.filter(lambda o, r=r: (o["x0"] > sheet[0] / 2) == r) for r in (False, True)]
            for page in pdf.pages
        ]
        sides = [[half.extract_text() for half in pair] for pair in halves]
    # Two sheets, nested and folded: (side, half) of pages 1 to 8.
    order = [(0, 1), (1, 0), (2, 1), (3, 0), (3, 1), (2, 0), (1, 1), (0, 0)]
    read = [sides[side][half] for side, half in order]
    assert len(sides) == 4
    assert read[5] == read[6] == ""
    expected = ["Front", "Contents", "Leaf3", "Leaf4", "Leaf5", "", "", "Behind"]
    assert all(word in text for word, text in zip(expected, read, strict=True))
    with pikepdf.open(path) as pdf:
        assert pdf.Root.ViewerPreferences.Duplex == "/DuplexFlipShortEdge"


@pytest.mark.parametrize(
    ("settings", "pages", "marks"),
    [("{shop: mixam}", 8, False), ("{shop: lulu}", 6, False), ("{crop_marks: true}", 8, True)],
)
def test_the_print_edition(built, settings, pages, marks):
    path = built(f"print: {settings}", "--edition", "print") / "../site-print/zine-print.pdf"
    with pikepdf.open(path) as pdf:
        assert len(pdf.pages) == pages
        for page in pdf.pages:
            media, bleed, trim = (
                [*map(float, b)] for b in (page.MediaBox, page.BleedBox, page.TrimBox)
            )
            assert trim[2] - trim[0] == pytest.approx(148 / 25.4 * INCH, abs=0.01)
            beyond = [abs(a - b) for a, b in zip(trim, bleed, strict=True)]
            assert beyond == pytest.approx([INCH / 8] * 4, abs=0.01)
            assert (media != bleed) == marks
    with pdfplumber.open(path) as pdf:
        assert "Behind" in pdf.pages[-1].extract_text()
        for page in pdf.pages:
            fills = [
                o["non_stroking_color"] for o in page.chars + page.curves if o.get("fill", True)
            ]
            assert all(len(ink) == 4 and not any(ink[:3]) for ink in fills)
            if "lulu" in settings:
                safe = INCH / 8 + INCH / 2
                assert all(safe <= c["top"] < c["bottom"] <= page.height - safe for c in page.chars)


def test_a_thick_booklet_is_not_to_be_stapled(project, rollpress):
    root = project({**PAGES, "zine.yaml": "pages: 84"})
    said = rollpress("build", root, "--only", "pdf").stdout
    assert "(21 sheets)" in said and "too thick" in said and "short edge" not in said

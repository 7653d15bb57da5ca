"""The ink in a shop's files, as Ghostscript separates it."""

import io
import itertools
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pdfplumber
import pikepdf
import pytest
from pdf import pictured
from PIL import Image, ImageCms

import rollpress as api
from rollpress.pdf.shops.inks import PressInks, dots
from rollpress.pdf.shops.profiles import Profile, usual_profile

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.skipif(
        not (shutil.which("gs") or os.environ.get("CI")), reason="Ghostscript is not installed"
    ),
]
SHOP_FILES = ("zine-interior.pdf", "zine-cover.pdf")


@pytest.fixture(autouse=True)
def thin_books(monkeypatch):
    pictured.bind_thin_books(monkeypatch)


@pytest.fixture
def swop():
    """A measured profile of the same press, which allows 300% ink."""
    found = [*Path("/usr/share/color/icc").glob("ghostscript/default_cmyk.icc")]
    if not found:
        pytest.skip("Ghostscript's CMYK profile is not a file here")
    return found[0].read_bytes()


@pytest.fixture
def built(project):
    def build(settings, **more):
        root = project(pictured.files(settings) | more)
        outcome = api.build(root, only="pdf", strict=True, editions=["print"])
        assert outcome.ok, outcome.problems
        return root / "site-print"

    return build


def pages(path, device, *flags):
    """Each page's pixels, in per cent."""
    folder = path.parent / f"{path.stem}-{device}"
    folder.mkdir()
    command = ["gs", "-q", "-r50", f"-sDEVICE={device}", *flags, "-o", folder / "%03d", path]
    subprocess.run(command, check=True)
    found = []
    for each in sorted(folder.iterdir()):
        with Image.open(each) as picture:
            found.append(np.asarray(picture) / 2.55)
    return found


def keys(pdf):
    """Every key and name in the file."""
    text = b" ".join(
        (o.stream_dict if isinstance(o, pikepdf.Stream) else o).unparse(resolved=True)
        for o in pdf.objects
        if isinstance(o, pikepdf.Object)
    )
    return set(text.decode("latin-1").split())


@pytest.mark.parametrize("theme", pictured.THEMES)
def test_drivethru_has_pdf_x_within_its_ink(built, theme):
    site = built(
        f"theme: {theme}\ncover_image: pages/shapes.svg\nprint: {{shop: drivethru, spine: 8}}"
    )
    for name in SHOP_FILES:
        inks = pages(site / name, "tiff32nc")
        assert 150 < max(page.sum(axis=2).max() for page in inks) <= 240
        assert name == "zine-cover.pdf" or not inks[-1].any()
        with pikepdf.open(site / name) as pdf:
            assert not keys(pdf) & {
                "/Group",
                "/SMask",
                "/ca",
                "/CA",
                "/BM",
                "/DeviceRGB",
                "/Annots",
            }
            assert (pdf.pdf_version, pdf.docinfo.GTS_PDFXVersion) == ("1.3", "PDF/X-1:2001")
            assert pdf.docinfo.GTS_PDFXConformance == "PDF/X-1a:2001"
            (intent,) = pdf.Root.OutputIntents
            profile = ImageCms.ImageCmsProfile(io.BytesIO(intent.DestOutputProfile.read_bytes()))
            assert (intent.S, profile.profile.xcolor_space) == ("/GTS_PDFX", "CMYK")
    with pdfplumber.open(site / "zine-interior.pdf") as pdf:
        small = [letter for page in pdf.pages for letter in page.chars if letter["size"] <= 24]
    assert {tuple(letter["non_stroking_color"][:3]) for letter in small} == {(0, 0, 0)}
    text = "".join(letter["text"] for letter in small).lower()
    assert all(words in text for words in ("faded", "quoted on a veil", "twice a day"))


@pytest.mark.parametrize("theme", pictured.THEMES)
def test_a_grey_inside_has_no_coloured_ink(built, theme):
    site = built(
        f"theme: {theme}\naccent: '#d03020'\nprint: {{shop: lulu, inside: grey, spine: 8}}"
    )
    inside = np.array(pages(site / "zine-interior.pdf", "tiff32nc"))
    assert inside[..., 3].any() and not inside[..., :3].any()
    # A pale page is left bare, and a dark one is solid.
    assert np.allclose(np.median(inside[:, -3, :, 3], axis=1), 100 * (theme == "doom"))
    front, *inside, _ = pages(site / "zine-print.pdf", "tiff32nc")
    assert front[..., :3].any() and not np.array(inside)[..., :3].any()


def test_a_flattened_page_looks_as_it_did(built):
    site = built("print: {shop: lulu}")
    flags = "-dUseTrimBox", "-r200", "-dDownScaleFactor=4", "-dFirstPage=3", "-dLastPage=3"
    names = ("../site/zine.pdf", SHOP_FILES[0])
    (before,), (after,) = (pages(site / n, "png16m", *flags) for n in names)
    # Black ink shows as a dark grey, 14% from RGB's black.
    assert (abs(before - after).max(axis=2) > 20).mean() < 0.002
    assert (np.ptp(after, axis=2) > 20).mean() > 0.03


def test_the_authors_profile_is_used_and_held_to_the_limit(built, swop):
    site = built("print: {shop: drivethru, profile: press.icc}", **{"press.icc": swop})
    assert max(page.sum(axis=2).max() for page in pages(site / SHOP_FILES[0], "tiff32nc")) <= 240
    with pikepdf.open(site / SHOP_FILES[0]) as pdf:
        assert pdf.Root.OutputIntents[0].DestOutputProfile.read_bytes() == swop


def test_the_modelled_press_is_near_to_a_measured_one(swop):
    def seen(picture):
        source = io.BytesIO(swop) if picture.mode == "CMYK" else ImageCms.createProfile("sRGB")
        flags = ImageCms.Flags.BLACKPOINTCOMPENSATION
        lab = ImageCms.buildTransform(
            source, ImageCms.createProfile("LAB"), picture.mode, "LAB", 1, flags
        )
        levels = np.frombuffer(lab.apply(picture).tobytes(), np.uint8).reshape(-1, 3)
        return np.column_stack([levels[:, 0] / 2.55, levels[:, 1:].view(np.int8)])

    colours = dots(list(itertools.product(np.linspace(0.05, 0.95, 9), repeat=3)))
    modelled, measured = (
        np.linalg.norm(seen(inks.picture(colours)) - seen(colours), axis=1)
        for inks in (
            PressInks(press, 240, grey=False, black_text=False)
            for press in (usual_profile(), Profile(swop, ""))
        )
    )
    printable = modelled[measured < 3]
    assert len(printable) > 250 and printable.mean() < 3.5 and printable.max() < 7


def test_black_line_art_is_in_black_alone_and_nothing_passes_the_limit():
    inks = PressInks(usual_profile(), 240, grey=False, black_text=True)
    assert inks.picture(dots([(0, 0, 0), (1, 1, 1)])).tobytes() == bytes([0, 255])
    assert inks.colour((0, 0, 0)) == (0, 0, 0, 1)
    for channels in (3, 4):
        every = dots(list(itertools.product(np.linspace(0, 1, 12), repeat=channels)))
        assert np.asarray(inks.picture(every)).sum(axis=2).max() <= 2.4 * 255


def test_coloured_text_goes_black_or_white_by_its_ground(project):
    css = ".prose p { color: #b01010 } .prose blockquote { background: #000 }"
    settings = "editions: [print]\nprint: {shop: drivethru}"
    root = project({"pages/a.md": "X\n\n> Z", "templates/custom.css": css, "zine.yaml": settings})
    assert api.build(root, only="pdf").ok
    with pdfplumber.open(root / "site-print" / SHOP_FILES[0]) as pdf:
        inks = {c["text"]: c["non_stroking_color"] for page in pdf.pages for c in page.chars}
    assert (inks["X"], inks["Z"]) == ((0, 0, 0, 1), (0, 0, 0, 0))


def test_a_scan_in_sixteen_bits_keeps_its_greys(project):
    Image.new("I;16", (600, 300), 0x8080).save(scan := io.BytesIO(), "PNG")
    root = project({"pages/a.md": "![A scan](scan.png)", "pages/scan.png": scan.getvalue()})
    assert api.build(root, only="pdf", editions=["print"]).problems == ()
    with pikepdf.open(root / "site-print/zine-print.pdf") as pdf:
        (picture,) = [o for o in pdf.objects if isinstance(o, pikepdf.Stream) and "/Width" in o]
        assert picture.read_bytes() == b"\x80" * 600 * 300


def test_cards_are_inked_as_the_shop_asks(project):
    Image.new("RGB", (900, 1200), (20, 10, 60)).save(picture := io.BytesIO(), "PNG")
    settings = "format: one-page\naccent: '#a01020'\nprint: {shop: drivethru}\n"
    root = project(
        {
            "zine.yaml": settings + "cards: {things: {size: poker, back: back.png}}",
            "records/things.csv": "Name,Use,Copies\nGlove,Opens any door.,2\nKey,Fits none.,1\n",
            "back.png": picture.getvalue(),
        }
    )
    outcome = api.build(root, only="pdf", strict=True, editions=["print"])
    assert outcome.ok, outcome.problems
    path = root / "site-print/cards/things.print.pdf"
    with pikepdf.open(path) as pdf:
        assert (pdf.pdf_version, pdf.docinfo.GTS_PDFXConformance) == ("1.3", "PDF/X-1a:2001")
        assert "/DeviceRGB" not in keys(pdf)
    with pdfplumber.open(path) as pdf:
        assert [page.extract_text().split()[0] for page in pdf.pages[::2]] == [
            *["Glove"] * 2,
            "Key",
        ]
        assert {char["non_stroking_color"][:3] for char in pdf.chars} == {(0, 0, 0)}
    inks = [page.sum(axis=2) for page in pages(path, "tiff32nc")]
    assert max(page.max() for page in inks) <= 240
    assert inks[1][1:-1, 1:-1].min() > 200  # The picture runs out to the bleed.

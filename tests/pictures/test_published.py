"""What readers get of an author's pictures: the pixels that are shown, and nothing else."""

import io
import subprocess
from base64 import b64encode

import numpy as np
import pikepdf
import pytest
from PIL import Image, ImageCms, PngImagePlugin

import rollpress as api
from rollpress.pictures import bitmaps

SECRET = "Hushhush"


def saved(picture, kind, **options):
    picture.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def photograph(size, kind="JPEG", turn=1, mode="RGB"):
    """Red at its left and blue at its right, with a secret wherever one can be written."""
    picture = Image.new("RGB", size, "blue")
    picture.paste("red", (0, 0, size[0] // 2, size[1]))
    exif, notes = Image.Exif(), PngImagePlugin.PngInfo()
    exif.update({0x013B: SECRET, 0x0112: turn})
    exif.get_ifd(0x8825).update({1: "N", 18: SECRET})
    notes.add_text("Author", SECRET)
    secrets = {"exif": exif, "comment": SECRET, "xmp": SECRET.encode(), "pnginfo": notes}
    return saved(picture.convert(mode), kind, **secrets) + SECRET.encode()


def published(root):
    return [Image.open(path) for path in sorted(root.glob("site/assets/pictures/*"))]


def listed(pdf):
    """Each picture's pixels across, and its pixels to the inch, as Poppler finds them."""
    said = subprocess.run(["pdfimages", "-list", pdf], capture_output=True, text=True, check=True)
    rows = [line.split() for line in said.stdout.splitlines()[2:]]
    return [(int(row[3]), int(row[12])) for row in rows if row[2] == "image"]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    root = tmp_path_factory.mktemp("pictured") / "zine"
    inner = b64encode(photograph((60, 40))).decode()
    files = {
        "large.jpg": photograph((2400, 1200)),
        "small.jpg": photograph((600, 300)),
        "turned.jpg": photograph((600, 300), turn=6),
        "large.png": photograph((2000, 500), "PNG"),
        "small.webp": photograph((330, 300), "WEBP"),
        "map.svg": f"""<svg xmlns="http://www.w3.org/2000/svg" width="90" height="60">
            <text y="20" opacity="0">{SECRET}</text><text y="50">Harbour</text>
            <image width="9" height="6" href="data:image/jpeg;base64,{inner}"/></svg>""".encode(),
    }
    (root / "pages").mkdir(parents=True)
    for name, data in files.items():
        (root / "pages" / name).write_bytes(data)
    text = "".join(f"![A view]({name}){'{width=2in}' * ('large' in name)}\n\n" for name in files)
    (root / "pages/a.md").write_text(f"# Views\n\n{text}")
    outcome = api.build(root, editions=["print", "accessible"])
    assert outcome.ok
    return root


def test_no_secret_is_published(book):
    pdfs = [*book.glob("site*/*.pdf")]
    assert len(pdfs) == 4
    for path in pdfs:
        with pikepdf.open(path) as pdf:
            streams = [each for each in pdf.objects if isinstance(each, pikepdf.Stream)]
            data = b"".join(each.read_raw_bytes() for each in streams)
        data += subprocess.run(["pdftotext", path, "-"], capture_output=True).stdout
        assert b"Harbour" in data
        assert SECRET.encode() not in data and b"rollpress picture" not in data, path
    for path in book.glob("site/assets/pictures/*"):
        assert SECRET.encode() not in path.read_bytes()
        assert path.suffix == ".svg" or not Image.open(path).getexif()


def test_each_edition_has_the_pixels_that_it_needs(book):
    small = [(600, 300), (300, 300), (330, 300), (60, 640)]
    for name in ("zine.pdf", "zine-booklet.pdf", "zine-accessible.pdf"):
        assert sorted(listed(book / "site" / name)) == sorted([(600, 300)] * 2 + small), name
    (for_shop,) = book.glob("site*/zine-print.pdf")
    assert sorted(listed(for_shop)) == sorted([(1200, 600)] * 2 + small)


def test_the_site_has_twice_what_it_shows(book):
    paths = (path for path in book.glob("site/assets/pictures/*") if path.suffix != ".svg")
    sizes = sorted(Image.open(path).size for path in paths)
    assert sizes == [(300, 600), (330, 300), (384, 96), (384, 192), (600, 300)]


def test_a_picture_as_wide_as_the_page_has_twice_the_column(project, picture):
    root = project({"pages/a.md": "![a](a.png)", "pages/a.png": picture(3000, 300)})
    api.build(root, only="html")
    assert [each.size for each in published(root)] == [(1280, 128)]


def test_a_turned_photograph_is_upright():
    made = bitmaps.for_screen(photograph((60, 30), turn=6), "jpg", (30, 60))
    top, bottom = np.asarray(Image.open(io.BytesIO(made)))[[5, 55], 15]
    assert (top.argmax(), bottom.argmax()) == (0, 2)


@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
def test_a_jpeg_that_is_small_enough_loses_nothing(mode):
    given = photograph((64, 48), mode=mode)
    made = bitmaps.for_paper(given, (64, 48))
    assert Image.open(io.BytesIO(made)).tobytes() == Image.open(io.BytesIO(given)).tobytes()


def test_what_was_erased_is_gone():
    erased = Image.new("RGBA", (8, 8), (200, 100, 50, 0))
    erased.putpixel((0, 0), (1, 2, 3, 255))
    made = Image.open(io.BytesIO(bitmaps.for_screen(saved(erased, "PNG"), "png", (8, 8))))
    assert sorted(made.getcolors()) == [(1, (1, 2, 3, 255)), (63, (0, 0, 0, 0))]


def test_an_animation_still_moves():
    first, second = (Image.new("RGB", (40, 40), colour) for colour in ("red", "blue"))
    given = saved(first, "GIF", save_all=True, append_images=[second], duration=[50, 70], loop=0)
    made = Image.open(io.BytesIO(bitmaps.for_screen(given, "gif", (20, 20))))
    made.seek(1)
    assert (made.size, made.info["duration"]) == ((20, 20), 70)
    assert made.convert("RGB").getpixel((5, 5)) == (0, 0, 255)


def test_colours_in_another_profile_keep_their_look():
    """The profile has its red and blue swapped."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for old, new in ((b"rXYZ", b"____"), (b"bXYZ", b"rXYZ"), (b"____", b"bXYZ")):
        profile = profile.replace(old, new)
    profile = profile.replace("sRGB".encode("utf-16-be"), "Swap".encode("utf-16-be"))
    given = saved(Image.new("RGB", (8, 8), "red"), "JPEG", icc_profile=profile)
    made = Image.open(io.BytesIO(bitmaps.for_screen(given, "jpg", (8, 8))))
    assert np.allclose(made.getpixel((4, 4)), (0, 0, 255), atol=6)
    assert "icc_profile" not in made.info

"""What a page is laid out with, in place of a bitmap: the header of a JPEG of the same size.

WeasyPrint copies a JPEG into the PDF without decoding it. So laying out costs nothing for the
picture, and `pdf/pictures.py` puts in as many pixels as each edition needs.
"""

import posixpath
import re
import struct

from rollpress.pictures.bitmaps import Size, is_bitmap
from rollpress.pictures.drawings import with_white_as
from rollpress.pictures.finding import ENDINGS, STAND_IN, Found, examined
from rollpress.pictures.publishing import data_address, drawing
from rollpress.sources.folder import ProjectFiles, project_name, project_url

# In a stand-in and its address: the page is to show through the picture's white.
BLENDED = "blended"
# Of a picture inside a drawing, in pixels: the long side of an A5 page, at 600 to the inch.
LONGEST_INSIDE = 5000


def paper_address(files: ProjectFiles, found: Found, paper: str = "") -> str:
    """A bitmap's has its size, so that whoever lays it out need not read it.

    `paper` is a colour, in hex, that is to show through the picture's white.
    """
    if found.size:
        flag = f"{BLENDED}&" if paper else ""
        return project_url(found.name) + "?{}pixels={}x{}".format(flag, *found.size)
    if found.name in files.embedded:
        return data_address("svg", _drawing(files.read(found.name), paper))
    return project_url(found.name) + (f"?paper={paper[1:]}" if paper else "")


def pixels_at(address: str) -> Size | None:
    """The size of the bitmap that has this `paper_address`."""
    given = re.search(r"[?&]pixels=([1-9]\d{0,4})x([1-9]\d{0,4})$", address)
    return (int(given[1]), int(given[2])) if given else None


def for_layout(files: ProjectFiles, url: str) -> bytes:
    """What is at an address in the project: a stand-in, a drawing as it shows, or any other file.

    Raises Mistake.
    """
    name = project_name(url)
    if size := pixels_at(url):
        return _stand_in(name, size, f"?{BLENDED}&" in url)
    data, ending = files.read(name), posixpath.splitext(name)[1].lower()
    if ending not in ENDINGS and not is_bitmap(data):
        return data
    size = examined(name, data, "", ending).size
    paper = re.search(r"\?paper=([0-9a-f]{6})$", url)
    return _stand_in(name, size) if size else _drawing(data, f"#{paper[1]}" if paper else "")


def _drawing(svg: bytes, paper: str) -> bytes:
    shown = drawing(svg, lambda address: address, LONGEST_INSIDE)
    return with_white_as(shown, paper) if paper else shown


def _stand_in(name: str, size: Size, blended: bool = False) -> bytes:
    segments = {
        b"\xfe": STAND_IN + name.encode(),
        **({b"\xef": b"\0" + BLENDED.encode()} if blended else {}),
        b"\xc0": struct.pack(">BHHB", 8, size[1], size[0], 1) + b"\1\x11\0",
        b"\xda": b"\1\1\0\0\x3f\0",
    }
    parts = (b"\xff" + key + (len(body) + 2).to_bytes(2) + body for key, body in segments.items())
    return b"\xff\xd8" + b"".join(parts) + b"\xff\xd9"


def stands_for(jpeg: bytes) -> str | None:
    """The name of the picture, if this is a stand-in."""
    comment = jpeg[6 : 4 + int.from_bytes(jpeg[4:6])]
    return comment.removeprefix(STAND_IN).decode() if comment.startswith(STAND_IN) else None


def is_blended(stand_in: bytes) -> bool:
    return b"\0" + BLENDED.encode() in stand_in

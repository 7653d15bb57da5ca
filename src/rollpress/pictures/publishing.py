"""A picture as the site or a PDF has it. Each is made once, and kept between builds."""

import re
from base64 import b64encode
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from urllib.parse import unquote

from rollpress.immutable import immutable
from rollpress.model.problem import Mistake, Stopped
from rollpress.pictures import bitmaps, drawings
from rollpress.pictures.bitmaps import Size
from rollpress.pictures.finding import Found, examined, find_picture, unpacked
from rollpress.pictures.sealing import sealed
from rollpress.sources.folder import ProjectFiles, digest
from rollpress.sources.spool import Content, Spool

# In CSS pixels, as in the site's styles: a page's column, and the room for a cover.
COLUMN, COVER = 640, (360, 416)
# A picture that a link opens by itself has the window.
WINDOW = 1600
PIXELS_TO_ONE = 2
PIXELS_IN = {"%": COLUMN / 100, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "pt": 4 / 3, "em": 18.4}
# Each holds a decoded photograph.
AT_ONCE = 2
# Across the copy of a cover picture by which its lettering is chosen.
DOTS = 48


@immutable
class SitePicture:
    path: str
    found: Found
    size: Size


def site_picture(found: Found, width: str) -> SitePicture:
    """`width` is how wide it is shown: a CSS length, "cover", "window", or "" for the column."""
    across, down = {"cover": COVER, "window": (WINDOW, 10**6)}.get(width, (COLUMN, 10**6))
    if length := re.fullmatch(r"([\d.]+)(\D*)", width):
        across = min(round(float(length[1]) * PIXELS_IN.get(length[2], 1)), COLUMN)
    size = PIXELS_TO_ONE * across, 0
    if own := found.size:
        size = bitmaps.fitted(own, PIXELS_TO_ONE * min(across / own[0], down / own[1]))
    name = digest(f"{found.digest} {size if own else found.name}".encode())[:16]
    return SitePicture(f"assets/pictures/{name}.{found.kind}", found, size)


def site_files(files: ProjectFiles, pictures: Collection[SitePicture]) -> dict[str, Content]:
    """By their paths in the site. Raises Stopped."""

    def make(picture: SitePicture) -> bytes:
        found, size = picture.found, picture.size
        with _about(found.name):
            if found.kind == "svg":
                linked = partial(_linked, files, found.name)
                return sealed(drawing(files.read(found.name), linked, 2 * WINDOW))
            return files.keep(
                f"screen {found.digest} {size}",
                lambda: bitmaps.for_screen(files.read(found.name), found.kind, size),
            )

    spool = Spool()
    with ThreadPoolExecutor(AT_ONCE) as threads:
        return dict(threads.map(lambda each: (each.path, spool.add(make(each))), pictures))


def is_on_white(files: ProjectFiles, found: Found) -> bool:
    """Whether it is a bitmap with a white ground. Raises Stopped."""

    def look() -> bytes:
        return b"white" if bitmaps.has_white_edge(files.read(found.name)) else b"other"

    with _about(found.name):
        return bool(found.size) and files.keep(f"ground {found.digest}", look) == b"white"


def cover_dots(files: ProjectFiles, found: Found, shape: float, paper: str) -> list[list[str]]:
    """Rows of its colours in hex, on a page `shape` times as deep as wide. A drawing has none."""
    if not found.size:
        return []
    size = DOTS, max(round(DOTS * shape), 1)
    with _about(found.name):
        key = f"dots {found.digest} {size} {paper}"
        data = files.keep(key, lambda: bitmaps.small_copy(files.read(found.name), size, paper))
    dots = ["#" + data[at : at + 3].hex() for at in range(0, len(data), 3)]
    return [dots[at : at + DOTS] for at in range(0, len(dots), DOTS)]


def paper_file(files: ProjectFiles, name: str, size: Size) -> bytes:
    """A JPEG or a PNG. Raises Stopped."""
    with _about(name):
        key = f"paper {files.seen.get(name) or digest(files.read(name))} {size}"
        return files.keep(key, lambda: bitmaps.for_paper(files.read(name), size))


def drawing(svg: bytes, linked: Callable[[str], str], longest: int) -> bytes:
    """An SVG as it shows, whose own pictures have at most `longest` pixels along a side.

    `linked` gives the address to publish for a file that it refers to. Raises Mistake.
    """

    def picture(address: str) -> str:
        address = address if address.startswith("data:") else linked(address)
        if not address.startswith("data:"):
            return address
        try:
            data, ending = unpacked(address)
            found = examined("", data, "", ending)
            if found.size is None:
                return data_address("svg", drawing(data, lambda _: "", longest))
            size = bitmaps.fitted(found.size, longest / max(found.size))
            return data_address(found.kind, bitmaps.for_screen(data, found.kind, size))
        except Mistake:  # No browser would show it either.
            return ""

    return drawings.as_shown(svg, picture)


def _linked(files: ProjectFiles, source: str, address: str) -> str:
    """A browser fetches nothing for a drawing, so a bitmap of the project is put inside it."""
    try:
        found = find_picture(files, unquote(address), source)
    except Mistake:
        return ""
    return data_address(found.kind, files.read(found.name)) if found.size else ""


def data_address(kind: str, data: bytes) -> str:
    kind = {"jpg": "jpeg", "svg": "svg+xml"}.get(kind, kind)
    return f"data:image/{kind};base64,{b64encode(data).decode()}"


@contextmanager
def _about(name: str) -> Iterator[None]:
    """For damage that only decoding finds."""
    try:
        yield
    except Mistake as mistake:
        is_damage = mistake.code == "damaged-picture"
        message = f"this picture {mistake.message}" if is_damage else mistake.message
        raise Stopped(Mistake(message, mistake.hint, code=mistake.code).at(name)) from mistake

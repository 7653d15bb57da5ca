"""The ICC profile of the press: the author's, or else one written from a model."""

import io
import struct
from functools import cache

import numpy as np
from PIL import ImageCms

from rollpress.immutable import immutable
from rollpress.model.printing import shop_rules
from rollpress.model.problem import Mistake
from rollpress.model.settings import Settings
from rollpress.pdf.shops.usual_press import D50, Numbers, inks_for, lifted, printed
from rollpress.sources.folder import ProjectFiles

USUAL = "SWOP, as rollpress models it"
# Points along each axis of the two tables. Both are odd, so that greys lie on points.
INK_POINTS, COLOUR_POINTS = 9, 25
# A version 2 table holds L* of 100, and a* or b* of 127, as 0xFF00.
LAB_ORIGIN, LAB_RANGE = np.array([0, -128, -128]), np.array([100, 255, 255]) * 0xFFFF / 0xFF00


@immutable
class Profile:
    data: bytes
    name: str
    # The printing condition, by its name in the ICC's registry.
    registered: str = ""
    # Its own tables keep the detail in shadows that are darker than the press can print.
    lifts_black: bool = False


def press_for(settings: Settings, files: ProjectFiles) -> Profile | None:
    """Returns None where colours are left in RGB, for the shop to convert."""
    if settings.print.profile:
        return read_profile(settings.print.profile, files)
    return usual_profile() if shop_rules(settings).pdf_x else None


def read_profile(name: str, files: ProjectFiles) -> Profile:
    """Raises a Mistake unless the file describes a four-ink press."""
    hint = "name the CMYK .icc file that the shop gives out, or remove `profile`"
    data = files.read(name)
    try:
        opened = ImageCms.ImageCmsProfile(io.BytesIO(data))
        if (opened.profile.xcolor_space, opened.profile.device_class) != ("CMYK", "prtr"):
            raise Mistake(f"`{name}` is not the profile of a CMYK press", hint, code="bad-profile")
        ImageCms.buildTransform(ImageCms.createProfile("sRGB"), opened, "RGB", "CMYK")
    except (OSError, ImageCms.PyCMSError) as error:
        raise Mistake(
            f"`{name}` is not an ICC profile, or is damaged", hint, code="bad-profile"
        ) from error
    return Profile(data, opened.profile.profile_description or name)


@cache
def usual_profile() -> Profile:
    """Laid out as ICC.1:2001-04 says. One table each way serves for all three intents."""
    colours = _grid(COLOUR_POINTS, 3) * LAB_RANGE + LAB_ORIGIN
    inks = inks_for(lifted(colours))
    to_colour = _table((printed(_grid(INK_POINTS, 4)) - LAB_ORIGIN) / LAB_RANGE, 4, INK_POINTS)
    beyond = np.linalg.norm(printed(inks) - lifted(colours), axis=1, keepdims=True) > 5
    name, white = USUAL.encode() + b"\0", struct.pack(">3i", *np.round(D50 * 65536).astype(int))
    parts = {
        (b"desc",): struct.pack(">4s4xI", b"desc", len(name)) + name + bytes(78),
        (b"cprt",): b"text\0\0\0\0No copyright; use freely\0",
        (b"wtpt",): b"XYZ \0\0\0\0" + white,
        (b"A2B0", b"A2B1", b"A2B2"): to_colour,
        (b"B2A0", b"B2A1", b"B2A2"): _table(inks, 3, COLOUR_POINTS),
        (b"gamt",): _table(beyond.astype(float), 3, COLOUR_POINTS),
    }
    count = sum(map(len, parts))
    start, index, body = 132 + 12 * count, struct.pack(">I", count), b""
    for tags, part in parts.items():
        index += b"".join(struct.pack(">4sII", tag, start + len(body), len(part)) for tag in tags)
        body += part + bytes(-len(part) % 4)
    head = struct.pack(">I4xI12s", start + len(body), 0x02100000, b"prtrCMYKLab ")
    head += struct.pack(">3H6x4s28x", 2000, 1, 1, b"acsp") + white
    return Profile(head.ljust(128, b"\0") + index + body, USUAL, "CGATS TR 001", lifts_black=True)


def _grid(points: int, axes: int) -> Numbers:
    return np.asarray(np.indices((points,) * axes).reshape(axes, -1).T / (points - 1))


def _table(rows: Numbers, inputs: int, points: int) -> bytes:
    """A lut16Type whose matrix and curves change nothing."""
    outputs, straight = int(rows.shape[1]), struct.pack(">2H", 0, 0xFFFF)
    unit = (np.eye(3, dtype=int) * 65536).flat
    head: bytes = struct.pack(">4s4x3Bx9i2H", b"mft2", inputs, outputs, points, *unit, 2, 2)
    table: bytes = np.round(rows.clip(0, 1) * 0xFFFF).astype(">u2").tobytes()
    return head + straight * inputs + table + straight * outputs

"""Why a file that is named as a picture is not one."""

import re

from rollpress.model.problem import Mistake

EXPORT = "open it in the program that made it, and export it as PNG or JPEG"
# How the file begins, what it then is, and what to do.
IMPOSTORS = (
    (rb"\s*\Z", "is empty", "if it is kept in the cloud, download it; or else copy it again"),
    (
        rb"version https://git-lfs",
        "is only Git LFS's pointer to a picture",
        "run `git lfs pull` to fetch the picture itself",
    ),
    (
        rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html|head)",
        "is a web page, not a picture",
        "save the picture itself from that page",
    ),
    (rb"....ftyp(hei|hev|mif|msf)", "is a HEIC photograph under another name", EXPORT),
    (rb"%PDF", "is a PDF under another name", EXPORT),
    (rb"8BPS", "is a Photoshop file under another name", EXPORT),
    (rb"\x1f\x8b", "is compressed", "save it as plain SVG, or export it as PNG"),
)


def damaged(fault: str, hint: str = "copy or export it again from the original") -> Mistake:
    """The message is to follow the file's name."""
    return Mistake(fault, hint, code="damaged-picture")


def cut_short() -> Mistake:
    return damaged("is cut short: the end of the file is missing")


def impostor(data: bytes) -> Mistake | None:
    known = (rest for start, *rest in IMPOSTORS if re.match(start, data, re.DOTALL))
    return next((damaged(fault, hint) for fault, hint in known), None)

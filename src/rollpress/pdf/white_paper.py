"""Leave a book's tinted paper unprinted, for a home printer. Nothing is laid out again."""

import io
import re

import pikepdf

from rollpress.sources.spool import Content
from rollpress.theme.palette import Palette

# WeasyPrint writes each operator on a line of its own.
_COLOUR = re.compile(rb"(?m)^([\d.]+) ([\d.]+) ([\d.]+) (rg|RG)$")


def on_white(data: Content, colours: Palette) -> bytes:
    """Returns the PDF with white for the paper's colour, and stripes lighter by as much."""
    paper, stripe = (bytes.fromhex(each[1:]) for each in (colours.paper, colours.stripe))
    lighter = (min(level / max(ground, 1), 1) for level, ground in zip(stripe, paper, strict=True))
    changes = {stripe: b"%.4f %.4f %.4f" % tuple(lighter), paper: b"1 1 1"}

    def changed(found: re.Match[bytes]) -> bytes:
        colour = bytes(min(round(255 * float(level)), 255) for level in found.groups()[:3])
        return changes[colour] + b" " + found[4] if colour in changes else found[0]

    with pikepdf.open(io.BytesIO(bytes(data))) as pdf:
        drawings = [each for each in pdf.objects if isinstance(each, pikepdf.Stream)]
        drawings = [each for each in drawings if "/BBox" in each]  # Forms and patterns.
        for page in pdf.pages:
            page.contents_coalesce()
        for stream in (*drawings, *(page.obj.Contents for page in pdf.pages)):
            stream.write(_COLOUR.sub(changed, stream.read_bytes()))
        pdf.save(saved := io.BytesIO(), deterministic_id=True, fix_metadata_version=False)
    return saved.getvalue()

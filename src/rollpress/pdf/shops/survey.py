"""Measure each page of a finished PDF, knowing nothing of how it was made."""

from contextlib import closing
from dataclasses import dataclass, field

import numpy as np
import pikepdf
import pypdfium2
from PIL import Image

from rollpress.pdf.binding import POINTS_PER_MM
from rollpress.pdf.shops.inks import MODES
from rollpress.pdf.shops.pictures import opened, ramp_of
from rollpress.pdf.shops.steps import DrawingStep, Tiles
from rollpress.pdf.shops.unfolding import Unfolding

# Left, bottom, right and top, in millimetres.
Sides = tuple[float, ...]


@dataclass
class Measured:
    size: tuple[float, float]
    bleed: Sides
    # How far the text keeps from the trim; nothing if it has none.
    margins: Sides = ()
    # The same for each line of it.
    lines: list[Sides] = field(default_factory=list)
    is_blank: bool = True
    translucent: bool = False
    # Of L, RGB and CMYK.
    modes: set[str] = field(default_factory=set)
    has_coloured_text: bool = False
    # In per cent. Nothing overprints, so the page has no more than its heaviest mark.
    ink: float = 0


def survey(pdf: pikepdf.Pdf, data: bytes) -> list[Measured]:
    unfolding, pages = Unfolding(pdf), []
    weighed: dict[tuple[int, int], tuple[str, float]] = {}

    def measure(steps: list[DrawingStep], page: Measured) -> None:
        for step in steps:
            page.translucent |= step.translucent
            found = []
            if step.uses is not None and step.kind in ("picture", "shading"):
                if step.uses.objgen not in weighed:
                    picture = (opened if step.kind == "picture" else ramp_of)(step.uses)
                    weighed[step.uses.objgen] = picture.mode, _most_ink(picture)
                found.append(weighed[step.uses.objgen])
            for paint in filter(None, (step.fill, step.stroke)):
                if isinstance(paint, Tiles):
                    measure(paint.steps, page)
                    page.has_coloured_text |= step.is_small_text
                    continue
                found.append((MODES[len(paint)], sum(paint) if len(paint) == 4 else 1 - min(paint)))
                is_black = len(paint) == 1 or (len(paint) == 4 and not any(paint[:3]))
                page.has_coloured_text |= not is_black and step.is_small_text
            for mode, ink in found:
                page.modes.add(mode)
                page.is_blank, page.ink = False, max(page.ink, 100 * ink)

    with closing(pypdfium2.PdfDocument(data)) as shown:
        for sheet, seen in zip(pdf.pages, shown, strict=True):
            trim, bleed = ([*map(float, box)] for box in (sheet.TrimBox, sheet.BleedBox))
            size = (trim[2] - trim[0]) / POINTS_PER_MM, (trim[3] - trim[1]) / POINTS_PER_MM
            pages.append(Measured(size, _inset(bleed, trim)))
            measure(unfolding.steps(sheet.obj), pages[-1])
            text = seen.get_textpage()
            lines = [_inset(trim, text.get_rect(n)) for n in range(text.count_rects())]
            pages[-1].lines = lines
            pages[-1].margins = tuple(map(min, zip(*lines, strict=True)))
    return pages


def _inset(outer: list[float], inner: list[float]) -> Sides:
    sides = zip(outer, inner, (1, 1, -1, -1), strict=True)
    return tuple((inside - outside) * sign / POINTS_PER_MM for outside, inside, sign in sides)


def _most_ink(picture: Image.Image) -> float:
    if picture.mode != "CMYK":
        return 1 - int(np.asarray(picture).min()) / 255
    cyan, magenta, yellow, black = map(np.asarray, picture.split())
    return int((cyan.astype(np.uint16) + magenta + yellow + black).max()) / 255

"""Put pages on sheets, with their bleed, their boxes and any crop marks."""

from rollpress.immutable import immutable
from rollpress.pdf.binding import Binding, PageArt

# Crop marks begin this far outside the bleed, and are this long, in points.
MARK_GAP, MARK_LENGTH = 3, 12


@immutable
class Bleed:
    """In points. The head and the foot always have the whole of it."""

    width: float
    left: bool = True
    right: bool = True


def add_page(binding: Binding, art: PageArt, bleed: Bleed, crop_marks: bool = False) -> None:
    slug = (MARK_GAP + MARK_LENGTH + MARK_GAP) * crop_marks
    x, y = slug + bleed.width * bleed.left, slug + bleed.width
    trim = [x, y, x + art.width, y + art.height]
    right, top = trim[2] + bleed.width * bleed.right, trim[3] + bleed.width
    marks = _crop_marks(trim, bleed.width) if crop_marks else ""
    drawing = art.moved(x, y, bleed=bleed.width).drawing + marks
    sheet = binding.add_sheet(PageArt(drawing, art.forms, right + slug, top + slug))
    sheet.TrimBox = [round(side, 3) for side in trim]
    sheet.BleedBox = [round(side, 3) for side in (slug, slug, right, top)]


def wrapped(
    left: PageArt, spine: PageArt | None, right: PageArt, width: float, reach: float, bleed: float
) -> PageArt:
    """Two covers, with a spine of this `width` between them, into which each may `reach`."""
    height, fold = right.height, left.width + width

    def between(art: PageArt, x: float, start: float, end: float) -> str:
        clip = f"{start:.3f} {-bleed:.3f} {end - start:.3f} {height + 2 * bleed:.3f} re W n"
        return f"q {clip}\n{art.moved(x, 0, bleed=bleed).drawing}\nQ"

    parts = [
        *([between(spine, left.width, left.width - bleed, fold + bleed)] if spine else []),
        between(left, 0, -bleed, left.width + reach),
        between(right, fold, fold - reach, fold + right.width + bleed),
    ]
    forms = left.forms | right.forms | (spine.forms if spine else {})
    return PageArt("\n".join(parts), forms, fold + right.width, height)


def _crop_marks(trim: list[float], bleed: float) -> str:
    near, far = bleed + MARK_GAP, bleed + MARK_GAP + MARK_LENGTH
    lines = []
    for x, across in ((trim[0], -1), (trim[2], 1)):
        for y, up in ((trim[1], -1), (trim[3], 1)):
            lines.append(f"{x + across * near:.3f} {y:.3f} m {x + across * far:.3f} {y:.3f} l")
            lines.append(f"{x:.3f} {y + up * near:.3f} m {x:.3f} {y + up * far:.3f} l")
    return "\nq 0 0 0 1 K 0.25 w " + " ".join(lines) + " S Q"

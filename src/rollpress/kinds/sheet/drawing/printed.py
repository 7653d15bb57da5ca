"""Drawing the pieces that are mostly words: text, check lists and small tables."""

from collections.abc import Iterator
from math import ceil

from rollpress.kinds.sheet.drawing.lettering import (
    PICTURE,
    heading,
    heading_height,
    inline_height,
    line_width,
    prose_height,
)
from rollpress.kinds.sheet.drawing.marks import DoesNotFit, Item, SheetMark, Sketch
from rollpress.kinds.sheet.model import Piece

PADDING, GUTTER, TICK = 0.6, 1.0, 1.0
# The heights that a picture in a text may have.
PICTURES = (4, 10, 24)
WIDEST_COLUMN = 19


def text(piece: Piece, across: float) -> Sketch:
    """One with a title is set in a tinted panel."""
    pad = PADDING * bool(piece.label)
    inner, pictures = across - 2 * pad, len(PICTURE.findall(piece.text))
    top = heading_height(piece, inner) + pad * 0.8
    words = top + prose_height(piece.text, inner) + pad

    def draw(height: float) -> Iterator[SheetMark]:
        if piece.label:
            yield SheetMark("panel", 0, 0, across, height)
        yield from (mark.moved(pad, pad) for mark in heading(piece, inner, "label"))
        each = (height - words) / pictures - 0.5 if pictures else 1
        yield SheetMark("words", pad, top, inner, height - top, piece.text, size=each, piece=piece)

    least, ideal, most = (words + pictures * each for each in PICTURES)
    return Sketch(piece, least, ideal, most, draw)


def listed(piece: Piece, across: float) -> Sketch:
    """A check list or a table, in as many columns as its items leave room for."""
    ticked = piece.kind == "checks"
    faces = max(map(line_width, piece.faces), default=0)
    indent = TICK + 0.5 if ticked else min(faces + 0.9, 9) * bool(faces)
    longest = min(max(map(line_width, piece.items)) + indent + 0.3, WIDEST_COLUMN)
    columns = piece.columns or max(1, int((across + GUTTER) / (longest + GUTTER)))
    rows = ceil(len(piece.items) / columns)
    wide = (across + GUTTER) / ceil(len(piece.items) / rows) - GUTTER
    if wide < indent + 3:
        raise DoesNotFit(piece, too_wide=True)
    top = heading_height(piece, across) - 0.2
    heights = [inline_height(item, wide - indent) for item in piece.items]
    for place, face in enumerate(piece.faces):
        heights[place] = max(heights[place], inline_height(face, indent or 1))
    runs = [range(at, min(at + rows, len(heights))) for at in range(0, len(heights), rows)]
    words = top + max(sum(heights[place] for place in run) for run in runs)
    airy = 1.0 if ticked else 0.6

    def draw(height: float) -> Iterator[SheetMark]:
        gap = min((height - words) / rows, 1.4 * airy)
        yield from heading(piece, across)
        for column, run in enumerate(runs):
            items = tuple(
                Item(piece.items[n], blank=piece.blanks[n])
                if ticked
                else Item(piece.items[n], piece.faces[n])
                for n in run
            )
            room = column * (wide + GUTTER), top, wide, height - top
            yield SheetMark(
                f"list {piece.kind}", *room, size=gap, items=items, indent=indent, piece=piece
            )

    least, ideal, most = (words + rows * gap for gap in (0.25, airy * 0.6, airy))
    return Sketch(piece, least, ideal, most, draw)

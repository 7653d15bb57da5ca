"""Drawing the pieces that are written in: fields, notes, stats, slots, journals and portraits."""

from collections.abc import Iterator
from math import ceil

from rollpress.kinds.sheet.drawing.lettering import heading, heading_height, shrunk, small_height
from rollpress.kinds.sheet.drawing.marks import DoesNotFit, SheetMark, Sketch
from rollpress.kinds.sheet.model import Piece
from rollpress.text.words import say

# From one writing line to the next: 5, 6.5 and 9 mm on A5.
TIGHT, RULED, LOOSE = 1.75, 2.2, 3.1
BAND, NUMBER, GUTTER = 1.45, 1.9, 1.2
SHORTEST_SLOT = 15
# A stat fills its room, so as to line up with its neighbours, unless the room is larger than this.
WIDEST_STAT, TALLEST_STAT = 26, 11


def lined(piece: Piece, across: float) -> Sketch:
    """A field or notes. Either gains lines to fill the height that it is given."""
    is_field = piece.kind == "field"
    top = heading_height(piece, across) - (0.65 if is_field else 0.25)

    def draw(height: float) -> Iterator[SheetMark]:
        lines = max(piece.count or 1, int((height - top) / RULED + 0.4))
        pitch = (height - top) / lines
        yield from heading(piece, across, "label" if is_field else "heading")
        for line in range(lines):
            style = "underline" if is_field and line == lines - 1 else "ruling"
            yield SheetMark(style, 0, top + line * pitch, across, pitch)
        if lines == 1:
            yield SheetMark("line", 0, height - 1.6, across, 1.5, blank=piece.blanks[0])
        else:
            room = height - top - 0.3
            yield SheetMark("lines", 0, top + 0.2, across, room, blank=piece.blanks[0], size=pitch)

    if is_field or piece.count:
        lines = piece.count or 1
        return Sketch(piece, top + lines * TIGHT, top + lines * RULED, top + lines * 2.8, draw)
    return Sketch(piece, top + 2 * TIGHT, top + 3 * RULED, top + 3 * RULED, draw, greed=1)


def stat(piece: Piece, across: float) -> Sketch:
    """Its captions are inside its frame, so that stats line up whatever they say."""
    wide = across if across <= WIDEST_STAT else 12
    part = wide / len(piece.blanks)
    captions = [piece.text or say("now"), say("max")] if piece.max else [piece.text]
    hint = small_height(piece.hint, wide - 0.6)
    # A hint's first line stands where the captions would, if there are none.
    foot = max(hint + 0.8 * any(captions), 0.8)
    least, ideal, most = (each + foot for each in (3.5, 4.6, 5.6))

    def draw(height: float) -> Iterator[SheetMark]:
        tall = height if height <= max(TALLEST_STAT, most) else most
        yield SheetMark("frame", 0, 0, wide, tall)
        yield SheetMark("tab", 0, 0, wide, BAND, piece.label, size=shrunk(piece.label, wide - 0.6))
        figure = min(tall - BAND - foot - 0.3, 2.4)
        for place, (blank, caption) in enumerate(zip(piece.blanks, captions, strict=True)):
            x, y = place * part, (BAND + tall - foot - figure) / 2
            if place:
                yield SheetMark("divider", x, BAND + 0.5, 0, tall - BAND - hint - 1)
            yield SheetMark("number", x + 0.25, y, part - 0.5, figure, blank=blank)
            if caption:
                size = min(1, part / (len(caption) * 0.42))
                yield SheetMark("footnote", x, tall - hint - 1.1, part, 0.9, caption, size=size)
        if hint:
            yield SheetMark("aside", 0.3, tall - hint - 0.3, wide - 0.6, hint, hint=piece.hint)

    return Sketch(piece, least, ideal, most, draw)


def numbered(piece: Piece, across: float, shortest_line: float) -> Sketch:
    """Slots or a journal. A journal of no set length has as many lines as there is room for."""
    top, slots = heading_height(piece, across) - 0.22, piece.kind == "slots"
    shortest = min(shortest_line, SHORTEST_SLOT) if slots else shortest_line
    columns = piece.columns or max(1, int((across + GUTTER) / (shortest + GUTTER)))
    if piece.count and not piece.columns:
        columns = min(columns, ceil(piece.count / 4))
        even = [n for n in range(2, columns + 1) if slots and piece.count % n == 0]
        columns = max(even, default=columns)
    gutter = 0 if slots else GUTTER
    wide = (across + gutter) / columns - gutter
    if wide < 2 * NUMBER + 1:
        raise DoesNotFit(piece, too_wide=True)

    def draw(height: float) -> Iterator[SheetMark]:
        count = piece.count or min(int((height - top) / (RULED - 0.1)) * columns, len(piece.blanks))
        rows = ceil(count / columns)
        pitch = min((height - top) / rows, 2 * LOOSE)
        yield from heading(piece, across)
        for place, blank in enumerate(piece.blanks[:count]):
            x, y = place // rows * (wide + gutter), top + place % rows * pitch
            yield SheetMark("slot" if slots else "ruling", x, y, wide, pitch)
            middle = y + pitch / 2 if slots else y + pitch - 0.85
            if slots:
                yield SheetMark("slot-tab", x, y, NUMBER - 0.2, pitch)
            yield SheetMark("numeral", x, middle - 0.45, NUMBER - 0.2, 1, str(place + 1))
            yield SheetMark(
                "line", x + NUMBER, middle - 0.75, wide - NUMBER - 0.1, 1.5, blank=blank
            )

    if piece.count is None:
        return Sketch(piece, top + 3 * RULED, top + 6 * RULED, top + 6 * RULED, draw, greed=2)
    rows = ceil(piece.count / columns)
    return Sketch(piece, top + rows * TIGHT, top + rows * RULED, top + rows * LOOSE, draw)


def portrait(piece: Piece, across: float) -> Sketch:
    def draw(height: float) -> Iterator[SheetMark]:
        yield SheetMark("frame", 0, 0, across, height)
        yield SheetMark("mount", 0.35, 0.35, across - 0.7, height - 0.7)
        if piece.label:
            size = shrunk(piece.label, across - 1.5)
            yield SheetMark("legend", 0, height - 1.8, across, 1.2, piece.label, size=size)

    return Sketch(piece, 6, max(6, min(across * 0.8, 11)), max(6, min(across * 1.2, 20)), draw)


def space(piece: Piece, across: float) -> Sketch:
    return Sketch(piece, 0, 0, 0, lambda height: (), greed=1)

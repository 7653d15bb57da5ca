"""Drawing the pieces that are ticked: tracks and clocks."""

from collections.abc import Iterator
from math import ceil, cos, pi, sin, tau

from rollpress.kinds.sheet.drawing.lettering import (
    heading,
    heading_height,
    label_width,
    shrunk,
    small_height,
)
from rollpress.kinds.sheet.drawing.marks import DoesNotFit, SheetMark, Sketch
from rollpress.kinds.sheet.model import Piece
from rollpress.text.numbers import number

MOST_SEGMENTS = 24
# From one box to the next. The smallest box is about 4 mm on A5.
SMALLEST, USUAL, LARGEST, BOX_GAP = 1.7, 2.7, 4.0, 0.3
# How much wider than tall a box may be.
SQUARISH = 1.25
# Where a segment's tick stands, as a share of the clock's width from its centre.
TICK_RADIUS = 0.31


def per_row(piece: Piece, across: float) -> int:
    """The author's, or else the longest row that is easy to count along and to tick."""
    count = piece.count or 1
    if piece.per_row:
        return min(piece.per_row, count)
    if count <= 10:
        # Smaller boxes are better than one box left over on a row of its own.
        depth = ceil(count / max(int((across + BOX_GAP) / SMALLEST), 1))
        return ceil(count / depth)
    rows = ([count] if count <= 20 else []) + ([20] if count > 60 else []) + [10, 8, 6, 5, 4]
    fitting = [row for row in rows if row <= count and row * 2.0 <= across + BOX_GAP]
    even = [row for row in fitting if count % row == 0 and 2 * row >= fitting[0]]
    even = [row for row in even if row >= 8 or count <= 8 * row]
    return next(iter(even + fitting), 4)


def numerals(piece: Piece, abreast: int) -> list[tuple[str, bool]]:
    """What each box says, and whether it is drawn heavier to help the eye along."""
    numbers = range(piece.first, piece.first + len(piece.blanks))
    if piece.first < 0:
        return [(number(n, 0), n == 0) for n in numbers]
    by_fives = abreast % 5 == 0 and len(numbers) > 5
    return [(str(n), by_fives and n % 5 == 0) for n in numbers]


def track(piece: Piece, across: float) -> Sketch:
    top, abreast = heading_height(piece, across) + 0.2, per_row(piece, across)
    rows, widest = ceil((piece.count or 1) / abreast), (across + BOX_GAP) / abreast
    if widest < SMALLEST:
        raise DoesNotFit(piece, too_wide=True)

    def draw(height: float) -> Iterator[SheetMark]:
        down = min((height - top + BOX_GAP) / rows, widest, LARGEST)
        along = min(widest, (down - BOX_GAP) * SQUARISH + BOX_GAP)
        yield from heading(piece, across)
        size = along - BOX_GAP, down - BOX_GAP
        for place, (numeral, heavy) in enumerate(numerals(piece, abreast)):
            x, y = place % abreast * along, top + place // abreast * down
            yield SheetMark("box fifth" if heavy else "box", x, y, *size, numeral)
            yield SheetMark("cross", x, y, *size, blank=piece.blanks[place])

    # Boxes that fill their row look best, if that does not make them huge.
    usual = max(USUAL, widest / SQUARISH + 0.06) if widest <= LARGEST * 1.1 else USUAL
    pitches = (min(each, widest) for each in (SMALLEST, usual, LARGEST))
    least, ideal, most = (top + rows * pitch - BOX_GAP for pitch in pitches)
    return Sketch(piece, least, ideal, most, draw)


def on_dial(turns: float, radius: float) -> tuple[float, float]:
    """A point of a clock whose width is 1, going clockwise from the top."""
    return 0.5 + radius * sin(tau * turns), 0.5 - radius * cos(tau * turns)


def spokes(segments: int) -> str:
    """An SVG path in a square of 100."""
    ends = (on_dial(step / segments, 0.48) for step in range(segments * (segments > 1)))
    return "".join(f"M50 50L{100 * x:.2f} {100 * y:.2f}" for x, y in ends) or "M50 50"


def clock_width(piece: Piece) -> float:
    return max(4.6, (piece.count or 1) / 3, min(label_width(piece.label), 10))


def clock(piece: Piece, across: float) -> Sketch:
    count, hint = piece.count or 1, small_height(piece.hint, across)
    label = 1.5 + hint

    def draw(height: float) -> Iterator[SheetMark]:
        size = min(height - label, across, 11)
        left = (across - size) / 2
        yield SheetMark("dial", left, 0, size, size, spokes(count))
        dot = size * min(0.24, 1.4 * TICK_RADIUS * sin(pi / max(count, 2)))
        for step, blank in enumerate(piece.blanks):
            x, y = on_dial((step + 0.5) / count, TICK_RADIUS)
            yield SheetMark(
                "dot", left + x * size - dot / 2, y * size - dot / 2, dot, dot, blank=blank
            )
        yield SheetMark(
            "legend", 0, size + 0.3, across, 1.2, piece.label, size=shrunk(piece.label, across)
        )
        if hint:
            yield SheetMark("aside", 0, size + 1.5, across, hint, hint=piece.hint)

    sizes = (max(4.2, count / 4), max(6.2, count / 3), 9)
    least, ideal, most = (min(size, across) + label for size in sizes)
    return Sketch(piece, least, ideal, most, draw)

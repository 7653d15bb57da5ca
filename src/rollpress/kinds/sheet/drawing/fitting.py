"""A layout fitted to the paper: one side or two, the whole page or half of it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import ceil, sqrt

from rollpress.immutable import immutable
from rollpress.kinds.sheet.drawing.arranging import GAP, abreast, sketch, stacked
from rollpress.kinds.sheet.drawing.lettering import WIDER, prose_height
from rollpress.kinds.sheet.drawing.marks import DoesNotFit, SheetMark, Sketch
from rollpress.kinds.sheet.model import TURN_OVER, Blank, Layout, Piece
from rollpress.model.lengths import MM_PER_POINT
from rollpress.model.paper import Paper
from rollpress.tables.layout.widths import width
from rollpress.text.plain import literal
from rollpress.text.words import say

# The size of the type and a journal's shortest line, from the best to the last resort.
ATTEMPTS = ((1, 34), (1, 19), (0.9, 34), (0.9, 19), (0.8, 19), (1, 11), (0.8, 11))
ENLARGED = 1.15
SMALLEST_TYPE, LARGEST_TYPE = 6, 10.5  # points
# The room of an A5 page, in square ems. With more, a sheet grows rather than huddle at the top.
USUAL_ROOM = 42 * 63
TITLE_SIZE, TITLE_RULE, CUT, BETWEEN_COLUMNS = 2.4, 0.75, 4.0, 1.8
# The headings' typeface is not measured, and may be this much wider than the tables'.
DISPLAY_WIDTH = 1.5
# A page this much wider than it is tall is better set in two columns.
WIDE = 1.15
# Room of this height that nothing takes is ruled for notes.
WORTH_RULING = 6.5


@immutable
class SheetDrawing:
    """Lengths are in ems of the sheet's type, which is `scale` times that of the book's entries."""

    scale: float
    # The size of the page's text, and where on it each copy of the sheet starts.
    width: float
    height: float
    copies: tuple[tuple[float, float], ...]
    sides: tuple[tuple[SheetMark, ...], ...]
    # Where the copies are cut apart.
    cuts: tuple[SheetMark, ...]

    @property
    def blanks(self) -> set[Blank]:
        marks = [mark for side in self.sides for mark in side]
        return {b for m in marks for b in (m.blank, *(item.blank for item in m.items)) if b}


def fit(layout: Layout, title: str, paper: Paper, spare: float = 0) -> SheetDrawing:
    """Leaves `spare` ems of the book's type free above it. Raises DoesNotFit."""
    for attempt in _enlargements(paper) if layout.per_page == 1 else ():
        with suppress(DoesNotFit):
            return _drawn(layout, title, paper, spare, *attempt)
    smallest = min(1, SMALLEST_TYPE / paper.type_size)
    *earlier, last = ((round(max(scale, smallest), 3), line) for scale, line in ATTEMPTS)
    for attempt in earlier:
        with suppress(DoesNotFit):
            return _drawn(layout, title, paper, spare, *attempt)
    return _drawn(layout, title, paper, spare, *last)


def _enlargements(paper: Paper) -> Iterator[tuple[float, int]]:
    room = paper.text_width * paper.text_height / (paper.type_size * MM_PER_POINT) ** 2
    scale = round(min(sqrt(room / USUAL_ROOM), LARGEST_TYPE / paper.type_size), 2)
    if paper.text_width > paper.text_height * WIDE:
        # In two columns, a sheet has room that is better spent on itself than on notes.
        yield max(scale, ENLARGED), ATTEMPTS[1][1]
    elif scale > 1.05:
        yield scale, ATTEMPTS[0][1]
    if scale > ENLARGED:
        yield ENLARGED, ATTEMPTS[0][1]


def _drawn(
    layout: Layout, title: str, paper: Paper, spare: float, scale: float, shortest: float
) -> SheetDrawing:
    em = paper.type_size * MM_PER_POINT * scale
    # A hair short, so that rounding cannot push it on to another page.
    whole = paper.text_width / em, paper.text_height / em - spare / scale - 0.1
    (across, down), copies, cuts = whole, [(0.0, 0.0)], []
    if layout.per_page == 2 and across > down:
        across = (across - CUT) / 2
        copies.append((across + CUT, 0))
        cuts.append(SheetMark("cut", across + CUT / 2, 0, 0, down))
    elif layout.per_page == 2:
        down = (down - CUT) / 2
        copies.append((0, down + CUT))
        cuts.append(SheetMark("cut", 0, down + CUT / 2, across, 0))

    sides = []
    for number, pieces in enumerate(_sides(layout, across, shortest)):
        head = list(_head(title, "" if number else layout.intro, across, down, bool(number)))
        top = head[-1].y + head[-1].height + GAP
        body = _body(layout.top, pieces, across, down - top, shortest)
        if scale > 1 and (body.wraps or body.ideal > down - top):
            raise DoesNotFit(layout.top)
        sides.append((*head, *(mark.moved(0, top) for mark in body.draw(down - top))))
    return SheetDrawing(scale, *whole, tuple(copies), tuple(sides), tuple(cuts))


def _head(title: str, intro: str, across: float, down: float, back: bool) -> Iterator[SheetMark]:
    length = width(literal(title)) * DISPLAY_WIDTH * TITLE_SIZE
    size = max(0.55, min(0.7 if back or down < 36 else 1, across / max(length, 1)))
    tall = ceil(length * size / across - 1e-9) * TITLE_SIZE * size * 1.1 + TITLE_RULE
    yield SheetMark("title", 0, 0, across, tall, title, size=size)
    if intro:
        # Italics are narrower than the estimate allows for.
        height = prose_height(intro, across * WIDER) + 0.1
        yield SheetMark("words lead", 0, tall + 0.5, across, height, intro, size=4)


def _sides(layout: Layout, across: float, shortest: float) -> Sequence[Sequence[Piece]]:
    pieces = layout.top.pieces
    for place, piece in enumerate(pieces):
        if piece.kind == TURN_OVER:
            return pieces[:place], pieces[place + 1 :]
    if layout.sides == 1:
        return [pieces]
    half = _middle([sketch(piece, across, shortest) for piece in pieces])
    return pieces[:half], pieces[half:]


def _middle(parts: Sequence[Sketch]) -> int:
    """Where to cut so that the taller half is as short as it can be."""
    heights = [part.least + part.ideal + 2 * GAP for part in parts]
    cuts = range(1, len(parts))
    return min(cuts, key=lambda at: max(sum(heights[:at]), sum(heights[at:])), default=1)


def _halves(parts: list[Sketch]) -> tuple[list[Sketch], list[Sketch]]:
    """Notes that end the sheet go under the shorter half, where the room that they take is left."""
    floating = parts[-1].piece.kind == "notes" and parts[-1].greed and len(parts) > 2
    fixed = parts[:-1] if floating else parts
    cut = _middle(fixed)
    halves = fixed[:cut], fixed[cut:]
    min(reversed(halves), key=lambda half: sum(p.ideal for p in half)).extend(parts[len(fixed) :])
    return halves


def _body(
    top: Piece, pieces: Sequence[Piece], across: float, down: float, shortest: float
) -> Sketch:
    def column(parts: list[Sketch], wide: float) -> Sketch:
        # On a sheet that has notes already, the pieces stretch further before more are added.
        stretch = 1 if any(piece.kind == "notes" for piece in pieces) else 0.5
        unused = down - sum(p.ideal + stretch * (p.most - p.ideal) + GAP for p in parts)
        if unused >= WORTH_RULING and not any(part.greed for part in parts):
            parts = [*parts, sketch(spare_notes(top), wide, shortest)]
        return stacked(top, parts or [sketch(Piece("space"), wide, shortest)])

    ways = [column([sketch(piece, across, shortest) for piece in pieces], across)]
    half = (across - BETWEEN_COLUMNS) / 2
    if across > down * WIDE and len(pieces) > 1 and half > 20:
        with suppress(DoesNotFit):
            parts = [sketch(piece, half, shortest) for piece in pieces]
            pair = [column(each, half) for each in _halves(parts)]
            two = abreast(top, pair, (half, half), BETWEEN_COLUMNS)
            # A layout that has columns of its own was made for a wide page.
            ways.insert(two.wraps > ways[0].wraps and ways[0].ideal <= down, two)
    if fitting := [way for way in ways if way.least <= down]:
        return fitting[0]
    nearest = min(ways, key=lambda way: way.least)
    raise DoesNotFit(nearest.culprit[1], excess=nearest.least / max(down, 1) - 1)


def spare_notes(top: Piece) -> Piece:
    is_taken = any(piece.label == say("Notes") for piece in top.leaves())
    notes = Piece("notes", say("More notes") if is_taken else say("Notes"))
    return replace(notes, blanks=(Blank("spare-notes", notes.label),))

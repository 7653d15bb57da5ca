"""Rows share out a width, and columns a height."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from rollpress.kinds.sheet.drawing import printed, ticking, writing
from rollpress.kinds.sheet.drawing.lettering import label_width
from rollpress.kinds.sheet.drawing.marks import SheetMark, Sketch
from rollpress.kinds.sheet.model import Piece
from rollpress.tables.layout.fit import share_out

GAP, GUTTER = 0.9, 1.5
NARROWEST = {"field": 9, "portrait": 6, "space": 0, "journal": 16, "checks": 10}


def sketch(piece: Piece, across: float, shortest_line: float) -> Sketch:
    """Raises DoesNotFit. A journal is cut into columns no narrower than `shortest_line`."""
    match piece.kind:
        case "row":
            made = _row(piece, across, shortest_line)
        case "column":
            made = stacked(piece, [sketch(each, across, shortest_line) for each in piece.pieces])
        case "field" | "notes":
            made = writing.lined(piece, across)
        case "slots" | "journal":
            made = writing.numbered(piece, across, shortest_line)
        case "checks" | "table":
            made = printed.listed(piece, across)
        case "text":
            made = printed.text(piece, across)
        case "track":
            made = ticking.track(piece, across)
        case "clock":
            made = ticking.clock(piece, across)
        case "stat":
            made = writing.stat(piece, across)
        case "portrait":
            made = writing.portrait(piece, across)
        case _:
            made = writing.space(piece, across)
    return replace(made, greed=piece.height or made.greed)


def narrowest(piece: Piece) -> float:
    match piece.kind:
        case "row":
            # A row inside a column can wrap, but is better left at least two abreast.
            widths = sorted(map(narrowest, piece.pieces))[-2:]
            return sum(widths) + _gutter(piece) * (len(widths) - 1)
        case "column":
            return max(map(narrowest, piece.pieces))
        case "stat":
            return max(5.6 if piece.max else 3.8, min(label_width(piece.label) * 0.85 + 0.6, 12))
        case "clock":
            return ticking.clock_width(piece)
        case "track":
            return max(min(piece.per_row or 5, piece.count or 1) * ticking.SMALLEST, 6)
    return NARROWEST.get(piece.kind, 12)


def _gutter(row: Piece) -> float:
    """Frames keep their contents apart, where lines and boxes would run together."""
    return 0.7 if all(piece.kind == "stat" for piece in row.pieces) else GUTTER


def _row(row: Piece, across: float, shortest_line: float) -> Sketch:
    """One that is too wide goes on to further lines, of about as many pieces each."""

    gap = _gutter(row)

    def fits(line: Sequence[Piece]) -> bool:
        return len(line) == 1 or sum(narrowest(each) + gap for each in line) - gap <= across

    lines = next(cut for n in count(1) if all(map(fits, cut := share_out(row.pieces, n))))
    alike = len({(piece.kind, piece.width) for piece in row.pieces}) == 1
    sketches = []
    for line in lines:
        widths = _widths(line, across - gap * (len(line) - 1))
        if alike and len(line) < len(lines[0]):
            # A shorter last line keeps to the columns above it.
            even = (across + gap) / len(lines[0]) - gap
            widths = widths if even < max(map(narrowest, line)) else [even] * len(line)
        parts = [sketch(p, w, shortest_line) for p, w in zip(line, widths, strict=True)]
        sketches.append(abreast(row, parts, widths, gap))
    made = stacked(row, sketches)
    return replace(made, wraps=made.wraps + len(lines) - 1)


def _widths(pieces: Sequence[Piece], room: float) -> list[float]:
    """By their shares, but that none gets less than it needs."""
    fixed: dict[int, float] = {}
    while True:
        free = {place: piece for place, piece in enumerate(pieces) if place not in fixed}
        unit = (room - sum(fixed.values())) / sum(piece.width for piece in free.values())
        short = {n: narrowest(p) for n, p in free.items() if unit * p.width < narrowest(p)}
        if not short or len(short) == len(free):
            return [fixed.get(place, unit * piece.width) for place, piece in enumerate(pieces)]
        fixed |= short


def abreast(row: Piece, parts: Sequence[Sketch], widths: Sequence[float], gap: float) -> Sketch:
    def draw(height: float) -> Iterator[SheetMark]:
        x = 0.0
        for part, wide in zip(parts, widths, strict=True):
            yield from (mark.moved(x, 0) for mark in part.draw(height))
            x += wide + gap

    ideal = max(part.ideal for part in parts)
    # Past the most that suits any one of them, that one would leave a hole.
    most = max(ideal, min((part.most for part in parts if not part.greed), default=0))
    return Sketch(
        row,
        max(part.least for part in parts),
        ideal,
        most,
        draw,
        max((part.greed for part in parts if part.piece.kind != "space"), default=0),
        sum(part.wraps for part in parts),
        max((part.culprit for part in parts), key=lambda each: each[0]),
    )


def stacked(column: Piece, parts: Sequence[Sketch]) -> Sketch:
    # Stats share a column evenly, and so line up with those in the next.
    is_even = all(part.piece.kind == "stat" for part in parts)
    if is_even:
        largest = max(parts, key=lambda part: part.ideal)
        parts = [replace(largest, piece=part.piece, draw=part.draw) for part in parts]
    gaps, greed = GAP * (len(parts) - 1), sum(part.greed for part in parts)
    least = sum(part.least for part in parts) + gaps
    ideal = sum(part.ideal for part in parts) + gaps
    most = sum(part.most for part in parts) + gaps

    def heights(room: float) -> list[float]:
        if is_even and (each := (room - gaps) / len(parts)) <= writing.TALLEST_STAT:
            return [each] * len(parts)
        if room < ideal:
            share = (room - least) / (ideal - least) if ideal > least else 0
            return [part.least + share * (part.ideal - part.least) for part in parts]
        # Where something takes the room that is left, the others still get a little of it.
        spare = (room - ideal) / (4 if greed else 1)
        share = min(spare / (most - ideal), 0.5 if greed else 1) if most > ideal else 0
        grown = [part.ideal + share * (part.most - part.ideal) for part in parts]
        left = room - gaps - sum(grown)
        takes = [p.greed if greed else p.piece.kind in ("field", "portrait") for p in parts]
        return [h + left * t / (sum(takes) or 1) for h, t in zip(grown, takes, strict=True)]

    def draw(room: float) -> Iterator[SheetMark]:
        given, y = heights(room) if len(parts) > 1 else [room], 0.0
        gap = min((room - sum(given)) / max(len(parts) - 1, 1), 3 * GAP)
        for part, height in zip(parts, given, strict=True):
            yield from (mark.moved(0, y) for mark in part.draw(height))
            y += height + gap

    tallest = max((part.culprit for part in parts), key=lambda each: each[0])
    return Sketch(column, least, ideal, most, draw, greed, sum(p.wraps for p in parts), tallest)

"""Lines whose parts are set apart by tabs: which column each part stands in."""

from collections.abc import Sequence
from statistics import median

# About so many letters fit between two of a word processor's tab stops.
_TAB_WIDTH = 7


def columns_by_tabs(rows: Sequence[Sequence[str]]) -> list[list[int | None]]:
    """Given each line cut at every tab, returns which of its pieces is in each column, if any.

    Several tabs may be one gap, or may pass over an empty cell. The fullest rows show which.
    """
    filled = [[n for n, piece in enumerate(row) if piece.strip()] for row in rows]
    width = max(map(len, filled))
    columns = sorted({n for places in filled for n in places})
    is_even = len(set(map(len, rows))) == 1 and len(set(map(len, filled))) > 1
    if len(columns) == width or is_even:
        return [[n if n in places else None for n in columns] for places in filled]
    seen = [_starts(row, places) for row, places in zip(rows, filled, strict=True)]
    starts = [median(each) for each in zip(*(s for s in seen if len(s) == width), strict=True)]
    placed = []
    for places, own in zip(filled, seen, strict=True):
        cells: list[int | None] = []
        for count, (place, start) in enumerate(zip(places, own, strict=True)):
            free = range(len(cells), width - len(places) + count + 1)
            _, column = min((abs(starts[n] - start), n) for n in free)
            cells += [*[None] * (column - len(cells)), place]
        placed.append(cells + [None] * (width - len(cells)))
    return placed


def _starts(row: Sequence[str], places: list[int]) -> list[int]:
    """Returns about where those pieces begin on the writer's screen, in tab stops."""
    starts = [0]
    for piece in row:
        starts.append(starts[-1] + len(piece) // _TAB_WIDTH + 1)
    return [starts[place] for place in places]

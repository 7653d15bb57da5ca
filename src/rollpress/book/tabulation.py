"""A table that is looked up, not rolled: every column prints, however many there are."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, inf

from rollpress.model.document import Cells, Element, Heading
from rollpress.model.paper import Space
from rollpress.tables.layout.fit import BOLD, GUTTER, keeps_whole, lines, typical
from rollpress.tables.layout.refit import rows_depth
from rollpress.tables.layout.widths import longest_word, width
from rollpress.text.plain import plain

# The smaller type of a table that would not otherwise fit, as a share of the usual.
CLOSE = 0.86
WIDEST_WORD = 10.0
# A column of sentences is no narrower than this, in ems.
NARROWEST_TEXT = 7.0
# A narrow table of this many rows stands in two halves.
FOLDED = 14
_NUMBER = re.compile(r"[-+−–~$£€]?\d[\d,. ]*(?: ?(?:[a-zA-Z]{1,3}\.?|%))?|[-–—]")


@dataclass(frozen=True)
class Panel:
    """As many columns as fit the page. Widths are percentages."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    aligned: tuple[str, ...]
    widths: tuple[float, ...]
    # The columns that begin a further list beside the first.
    seams: tuple[int, ...]
    close: bool
    depth: float
    keep_whole: bool


@dataclass(frozen=True)
class Tabulation(Element):
    part = "tabulation"

    cells: Cells
    # The whole table in one piece, for a screen that scrolls; and the panels that paper needs.
    whole: Panel
    panels: tuple[Panel, ...]
    title: Heading | None = None
    # The running head of the text around it.
    under: str = ""
    # It is too wide for one of the page's columns.
    spans: bool = False

    @property
    def heading(self) -> Heading | None:
        return self.title

    def texts(self) -> Iterable[str]:
        return (*(self.title.texts() if self.title else ()), *self.cells.texts())

    @property
    def depth(self) -> float:
        """In ems; endless if it had to be cut or made smaller."""
        return inf if self.panels[1:] or self.panels[0].close else self.panels[0].depth


def tabulated(cells: Cells, space: Space, title: Heading | None = None) -> Tabulation:
    header, *rows = cells.rows
    columns = [
        _Column(head, [row[place] for row in rows], cells.aligned[place], not place)
        for place, head in enumerate(header)
    ]
    spans = bool(space.spanning) and sum(c.least for c in columns) > space.width / CLOSE
    if spans and space.spanning:
        space = Space(space.spanning, space.height)
    whole = _panel(columns, space)
    if sum(column.least for column in columns) > space.width / CLOSE:
        panels = [_panel(part, space) for part in _cut(columns, space.width / CLOSE)]
    elif len(rows) >= FOLDED and 2 * sum(c.usual for c in columns) <= space.width:
        half = ceil(len(rows) / 2)
        halves = [c.part(start, half) for start in (0, half) for c in columns]
        folded = _panel(halves, space, seams=(len(columns),))
        panels = [folded if folded.depth < 0.8 * space.height else whole]
    else:
        panels = [whole]
    return Tabulation(cells, whole, tuple(panels), title, spans=spans, id=cells.id, span=cells.span)


class _Column:
    def __init__(self, head: str, cells: Sequence[str], aligned: str, first: bool = False) -> None:
        self.head, self.cells = head, cells
        filled = [text for cell in cells if (text := plain(cell))]
        self.numeric = bool(filled) and all(map(_NUMBER.fullmatch, filled))
        # Figures of several lengths line up on their units; marks and labels sit in the middle.
        lengths = {len(text) for text in filled}
        side = "center" if max(lengths, default=0) < 3 and len(lengths) == 1 else "right"
        self.aligned = aligned or (("center" if first else side) if self.numeric else "")
        widths = [max(map(width, re.split(r"(?i)<br\s*/?>", cell))) for cell in cells] or [0]
        word = max(longest_word(head) * BOLD, *map(longest_word, cells), 0.5)
        # Short cells stay on one line; a heading may wrap.
        floor = max(widths) if self.numeric else min(typical(widths), NARROWEST_TEXT)
        self.least = max(min(word, WIDEST_WORD), floor) * 1.03 + GUTTER
        self.usual = max(self.least, typical(widths) + GUTTER)
        self.most = max(self.least, max(*widths, width(head) * BOLD) * 1.03 + GUTTER)

    def part(self, start: int, count: int) -> "_Column":
        cells = [*self.cells[start : start + count], ""][:count]
        part = _Column(self.head, cells, self.aligned)
        part.least, part.usual, part.most = self.least, self.usual, self.most
        return part


def _cut(columns: Sequence[_Column], room: float) -> list[list[_Column]]:
    """Panels of about equal width. Each repeats the first column, which names the rows."""
    first, *rest = columns
    room = max(room - first.least, 1)
    total = sum(column.least for column in rest)
    share = min(room, total / ceil(total / room) + max(c.least for c in columns) / 2) if rest else 1
    panels, used = [[first]], 0.0
    for column in rest:
        if used and used + column.least > share:
            panels.append([first])
            used = 0
        panels[-1].append(column)
        used += column.least
    return panels


def _panel(columns: Sequence[_Column], space: Space, seams: tuple[int, ...] = ()) -> Panel:
    close = sum(column.least for column in columns) > space.width
    room = space.width / CLOSE if close else space.width
    widths = _widths(columns, room)
    rows = tuple(zip(*(column.cells for column in columns), strict=True))
    header = tuple(column.head for column in columns)
    header = header if any(header) else ()
    depths = [
        max(lines([cell], max(w - GUTTER * 0.6, 1)) for cell, w in zip(row, widths, strict=True))
        for row in (*rows, *[header] * bool(header))
    ]
    return Panel(
        header,
        rows,
        tuple(column.aligned for column in columns),
        tuple(round(100 * each / sum(widths), 2) for each in widths),
        seams or _seams(columns),
        close,
        rows_depth(depths),
        keeps_whole(depths, space) or bool(seams),
    )


def _widths(columns: Sequence[_Column], room: float) -> list[float]:
    """Short columns get all that they want first, so that only sentences wrap."""
    if (spare := room - sum(column.most for column in columns)) >= 0:
        weights = [column.most for column in columns]
        return [c.most + spare * w / sum(weights) for c, w in zip(columns, weights, strict=True)]
    widths = [column.least for column in columns]
    for done, place in enumerate(sorted(range(len(columns)), key=lambda n: columns[n].most)):
        wanted = columns[place].most - widths[place]
        if wanted <= (room - sum(widths)) / (len(columns) - done):
            widths[place] += wanted * (columns[place].most < room / 3)
    lacks = [max(c.usual - w, 0) + (c.most - w) / 4 for c, w in zip(columns, widths, strict=True)]
    spare = max(room - sum(widths), 0) / (sum(lacks) or 1)
    return [each + spare * lack for each, lack in zip(widths, lacks, strict=True)]


def _seams(columns: Sequence[_Column]) -> tuple[int, ...]:
    """Where the author set several lists side by side, their columns repeat."""
    kinds = [(column.head, column.numeric) for column in columns]
    for size in range(2, len(kinds) // 2 + 1):
        if len(set(kinds[:size])) > 1 and kinds == kinds[:size] * (len(kinds) // size):
            return tuple(range(size, len(kinds), size))
    return ()

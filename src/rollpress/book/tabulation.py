"""A table that is looked up, not rolled: every column prints, however many there are."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil, inf

from rollpress.immutable import immutable
from rollpress.model.document import Cell, Cells, Element, Heading, is_bold
from rollpress.model.inlines import Words, lines_in, text_of
from rollpress.model.paper import PHONE_WIDTH, Space
from rollpress.regex import regex
from rollpress.tables.layout.columns import WIDEST_WORD, ColumnNeeds, column_widths
from rollpress.tables.layout.fit import GUTTER, keeps_whole, lines, typical
from rollpress.tables.layout.refit import rows_depth
from rollpress.tables.layout.widths import longest_word, width
from rollpress.text.markup import markdown_of
from rollpress.text.plain import literal

# The smaller type of a table that would not otherwise fit, as a share of the usual.
CLOSE = 0.86
# A column of sentences is no narrower than this, in ems.
NARROWEST_TEXT = 7.0
# Words that follow a column of figures stand this much further from them, in ems.
AFTER_FIGURES = 0.6
# A narrow table of this many rows stands in two halves.
FOLDED, FOLDED_IF_THIN = 14, 12
_NUMBER = regex(r"[-+−–~$£€]?\d[\d,. ]*(?: ?(?:[a-zA-Z]{1,3}\.?|%))?|[-–—]")


@immutable
class Panel:
    """As many columns as fit the page. Widths are percentages."""

    header: tuple[tuple[Cell, ...], ...]
    rows: tuple[tuple[Cell, ...], ...]
    aligned: tuple[str, ...]
    widths: tuple[float, ...]
    # The columns that begin a further list beside the first.
    seams: tuple[int, ...]
    close: bool
    depth: float
    keep_whole: bool
    # A word is wider than any column could be, and may be hyphenated.
    has_long_words: bool
    # On a phone its sentences would have a word to a line, so each cell goes under the last.
    folds: bool

    @property
    def labels(self) -> list[str]:
        return [text_of(cell.words) for cell in self.header[0]]


@immutable
class Tabulation(Element):
    part = "tabulation"

    cells: Cells
    # The whole table in one piece, for a screen that scrolls; and the panels that paper needs.
    whole: Panel
    panels: tuple[Panel, ...]
    title: Heading | None = None
    # It is too wide for one of the page's columns.
    spans: bool = False

    @property
    def heading(self) -> Heading | None:
        return self.title

    def phrases(self) -> tuple[Words, ...]:
        return (*(self.title.phrases() if self.title else ()), *self.cells.phrases())

    @property
    def depth(self) -> float:
        """In ems; endless if it had to be cut or made smaller."""
        return inf if self.panels[1:] or self.panels[0].close else self.panels[0].depth


def tabulated(cells: Cells, space: Space, title: Heading | None = None) -> Tabulation:
    cells = _with_bold_header(cells)
    rows, aligned = cells.rows[cells.head :], (*cells.aligned, *[""] * len(cells.rows[0]))
    columns = [
        _Column(column[: cells.head], column[cells.head :], aligned[place], place)
        for place, column in enumerate(zip(*cells.rows, strict=True))
    ]
    for before, column in pairwise(columns):
        if before.aligned == "right" and column.aligned in ("", "left"):
            column.widen(AFTER_FIGURES)
    is_merged = any(cell.covered for row in rows for cell in row)
    spans = bool(space.spanning) and sum(c.least for c in columns) > space.width / CLOSE
    if spans and space.spanning:
        space = Space(space.spanning, space.height)
    whole = _panel(columns, space)
    if sum(column.least for column in columns) > space.width / CLOSE:
        panels = [_panel(part, space) for part in _cut(columns, space.width / CLOSE)]
    elif not is_merged and _may_fold(columns, len(rows), space):
        half = ceil(len(rows) / 2)
        halves = [c.part(start, half) for start in (0, half) for c in columns]
        folded = _panel(halves, space, seams=(len(columns),))
        panels = [folded if folded.depth < min(0.85 * space.height, 0.7 * whole.depth) else whole]
    else:
        panels = [whole]
    made = Tabulation(cells, whole, tuple(panels), title, spans=spans)
    return replace(made, id=cells.id, span=cells.span, anchor=cells.anchor)


def _with_bold_header(cells: Cells) -> Cells:
    """Where the header is blank, a first row that alone is all in bold names the columns."""
    head, rows = cells.rows[: cells.head], cells.rows[cells.head :]
    if len(rows) < 2 or any(cell.words for row in head for cell in row):
        return cells
    is_header = _is_bold(rows[0]) and not _is_bold(rows[1]) and all(c.down == 1 for c in rows[0])
    return replace(cells, rows=rows, head=1) if is_header else cells


def _is_bold(row: Sequence[Cell]) -> bool:
    inlines = [each for cell in row for each in cell.words]
    return len(inlines) > 1 and all(map(is_bold, inlines))


def _may_fold(columns: Sequence["_Column"], rows: int, space: Space) -> bool:
    """Whether it is long and narrow enough for two halves. The longer, the more it may wrap."""
    usual, least = sum(c.usual for c in columns), sum(c.least for c in columns)
    if rows >= 2 * FOLDED and len(columns) == 2:
        return 2 * least <= space.width
    return 2 * usual <= space.width * (1 if rows >= FOLDED else 0.7 * (rows >= FOLDED_IF_THIN))


class _Column:
    def __init__(
        self, heads: Sequence[Cell], cells: Sequence[Cell], aligned: str, place: int
    ) -> None:
        self.heads, self.cells, self.place, first = heads, cells, place, not place
        self.head = " ".join(text_of(each.words) for each in heads)
        # A cell that lies across several columns has the room of them all.
        own, named = ([c.words for c in part if c.across == 1] for part in (cells, heads))
        filled = [text for words in own if (text := text_of(words))]
        self.numeric = bool(filled) and all(map(_NUMBER.fullmatch, filled))
        # Figures of several lengths line up on their units; marks and labels sit in the middle.
        lengths = {len(text) for text in filled}
        side = "center" if max(lengths, default=0) < 3 and len(lengths) == 1 else "right"
        self.aligned = aligned or (("center" if first else side) if self.numeric else "")
        widths = [max(map(width, _lines(words))) for words in own] or [0]
        bold = [f"**{literal(text)}**" for words in named if (text := text_of(words))]
        word = max([0.5, *map(longest_word, (*bold, *map(markdown_of, own)))])
        self.has_long_words = word > WIDEST_WORD
        # Short cells stay on one line; a heading may wrap.
        floor = max(widths) if self.numeric else min(typical(widths), NARROWEST_TEXT)
        self.least = max(min(word, WIDEST_WORD), floor) * 1.03 + GUTTER
        self.usual = max(self.least, typical(widths) + GUTTER)
        self.most = max(self.least, max([*widths, *map(width, bold)]) * 1.03 + GUTTER)

    def widen(self, ems: float) -> None:
        self.least, self.usual, self.most = self.least + ems, self.usual + ems, self.most + ems

    def part(self, start: int, count: int) -> "_Column":
        cells = [*self.cells[start : start + count], Cell()][:count]
        part = _Column(self.heads, cells, self.aligned, self.place)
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
    widths = column_widths([ColumnNeeds(c.least, c.usual, c.most) for c in columns], room)
    rows, header = _rows(columns, "cells"), _rows(columns, "heads")
    header = header if any(cell.words for row in header for cell in row) else ()

    def deep(cell: Cell, at: int) -> float:
        own = sum(widths[at : at + cell.across])
        return lines([markdown_of(cell.words)], max(own - GUTTER * 0.6, 1)) / cell.down

    depths = [ceil(max(deep(cell, at) for at, cell in enumerate(row))) for row in (*rows, *header)]
    is_plain = len(header) == 1 and not any(c.covered for row in (*header, *rows) for c in row)
    has_sentences = any(column.usual > 2 * NARROWEST_TEXT for column in columns)
    return Panel(
        header,
        rows,
        tuple(column.aligned for column in columns),
        tuple(round(100 * each / sum(widths), 2) for each in widths),
        seams or _seams(columns),
        close,
        rows_depth(depths),
        keeps_whole(depths, space) or bool(seams),
        any(column.has_long_words for column in columns),
        is_plain and has_sentences and sum(column.least for column in columns) > PHONE_WIDTH,
    )


def _rows(columns: Sequence[_Column], part: str) -> tuple[tuple[Cell, ...], ...]:
    """Returns the rows of these columns. A merged cell reaches only as far as they go on."""
    rows = [list(row) for row in zip(*(getattr(column, part) for column in columns), strict=True)]
    reached: set[tuple[int, int]] = set()
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            if (y, x) in reached:
                row[x] = replace(cell, covered=True)
            elif cell.covered:
                row[x] = Cell()
            elif cell.across > 1 or cell.down > 1:
                run = enumerate(columns[x : x + cell.across], columns[x].place)
                across = sum(column.place == place for place, column in run)
                row[x] = cell = replace(cell, across=across, down=min(cell.down, len(rows) - y))
                reached |= {(y + a, x + b) for a in range(cell.down) for b in range(across)}
    return tuple(map(tuple, rows))


def _lines(words: Words) -> list[str]:
    return [markdown_of(line[bool(n) :]) for n, line in enumerate(lines_in(words))]


def _seams(columns: Sequence[_Column]) -> tuple[int, ...]:
    """Where the author set several lists side by side, their columns repeat."""
    kinds = [(column.head, column.numeric) for column in columns]
    for size in range(2, len(kinds) // 2 + 1):
        if len(set(kinds[:size])) > 1 and kinds == kinds[:size] * (len(kinds) // size):
            return tuple(range(size, len(kinds), size))
    return ()

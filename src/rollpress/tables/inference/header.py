"""From a raw grid to a header and a body, past title rows, blank headers and empty cells."""

import re
from collections import Counter
from dataclasses import replace

from rollpress.immutable import immutable
from rollpress.model.problem import Report, quoted
from rollpress.model.table import TableSettings
from rollpress.regex import regex
from rollpress.tables.draft import Context, RawRow, RawTable
from rollpress.tables.inference.headings import is_known, names_index, names_unit
from rollpress.tables.inference.rolls import COMMON_SIDES, dice_in, is_die, without_die
from rollpress.tables.inference.spans import bare, is_unrollable, parse_spans
from rollpress.tables.inference.title_rows import filled_cells, is_number, title_rows
from rollpress.text.names import is_byline

MAX_HEADING_WORDS = 3
MOST_SAMPLED = 20

_NOTHING = regex(r"\[\]\(\)|&nbsp;|<br ?/?>|<!--[^<>]*-->")
_UNITS_LABEL = regex(r"[(\[]?units?:?[)\]]?", re.IGNORECASE)
_AMOUNT = regex(r"[-+−$€£#(<.]?\d")


@immutable
class HeadedTable:
    """A rectangle: the header, which may be blank, is as wide as every line."""

    header: tuple[str, ...]
    lines: tuple[RawRow, ...]
    context: Context
    # The heading above the grid, where a title row has taken its place.
    over: str | None = None

    def column(self, position: int) -> list[str]:
        return [line.cells[position] for line in self.lines]

    def named(self, name: str) -> "HeadedTable":
        """As one of several tables in a grid."""
        heading = ": ".join(filter(None, (without_die(self.context.heading), name)))
        context = replace(self.context, heading=heading, shares_heading=False)
        return replace(self, context=context)

    def section(self, name: str) -> "HeadedTable":
        """As the part under a subheading. A title row is the subheading of the first part."""
        if self.over is None:
            return self.named(name)
        under = replace(self, context=replace(self.context, heading=self.over))
        return under.named(name or self.context.heading)

    def with_notes(self, notes: list[str]) -> "HeadedTable":
        intro = "\n\n".join(filter(None, (self.context.settings.intro, *notes)))
        return replace(self, context=self.context.under(TableSettings(intro=intro)))

    def only(self, positions: list[int] | range) -> "HeadedTable":
        """These columns, less the lines that are empty in them."""
        lines = (
            RawRow(tuple(line.cells[p] for p in positions), line.number) for line in self.lines
        )
        header = tuple(self.header[p] for p in positions)
        return replace(self, header=header, lines=tuple(line for line in lines if any(line.cells)))


def find_header(grid: RawTable, report: Report) -> HeadedTable:
    lines = [RawRow(tuple(cell.strip() for cell in line.cells), line.number) for line in grid.lines]
    context, over = grid.context, None
    if context.marked_up and lines:
        lines = _unabridged(lines)
    marked = grid.headed and any(lines[0].cells)
    if grid.headed:
        lines = [_fitted(line, len(lines[0].cells), report) for line in lines]
    titles, lines = title_rows(lines, grid.headed, report)
    if titles:
        marked, over = False, context.heading
        if is_byline(titles[0]):
            titles.insert(0, titles.pop(1) if titles[1:] else over)
        intro = "\n\n".join(filter(None, (*titles[1:], context.settings.intro)))
        settings = replace(context.settings, intro=intro)
        context = replace(context, heading=titles[0], shares_heading=False, settings=settings)
    if not lines:
        return HeadedTable((), (), context)
    headed = _is_header(lines, marked, grid.headed, report)
    if not grid.headed:
        usual = Counter(len(line.cells) for line in lines).most_common(1)[0][0]
        width = len(lines[0].cells) if headed else max(usual, len(lines[0].cells))
        lines = [_fitted(line, width, report) for line in lines]
    header = tuple(map(bare, lines[0].cells)) if headed else ("",) * len(lines[0].cells)
    # A long table repeats its header where the page broke.
    repeats = headed and len(header) > 1
    body = tuple(
        line for line in lines[headed:] if not (repeats and tuple(map(bare, line.cells)) == header)
    )
    if headed and body[1:] and (units := _units(header, body)):
        header = tuple(f"{h} ({u})" if u else h for h, u in zip(header, units, strict=True))
        message = f"this row is read as units, so the headings are {quoted(', '.join(header))}"
        hint = "if it is an entry, move it further down"
        report.note(body[0].number, message, hint, code="units-assumed")
        body = body[1:]
    sheet = HeadedTable(header, body, context, over)
    used = [p for p in range(len(header)) if any(sheet.column(p)) or (header[p] and grid.headed)]
    return sheet.only(used)


def _units(header: tuple[str, ...], body: tuple[RawRow, ...]) -> list[str]:
    """Returns the cells of a first row such as `,gp,(kg)`; none if it is an entry.

    Such a row names nothing. It has only known units, words in brackets, or small words over
    columns of figures.
    """
    units, measures = [], False
    for place, cell in enumerate(map(bare, body[0].cells)):
        unit = "" if is_unrollable(cell) or _UNITS_LABEL.fullmatch(cell) else cell.strip("()[]")
        below = [line.cells[place] for line in body[1 : MOST_SAMPLED + 1] if line.cells[place]]
        is_measured = bool(below) and all(map(_AMOUNT.match, below))
        is_bracketed = cell[:1] + cell[-1:] in ("()", "[]")
        is_small = is_measured and not unit[:1].isupper() and len(unit.split()) <= 3
        is_unit = is_bracketed or (place and (names_unit(unit) or is_small))
        if unit and (not is_unit or re.search(r"\d", unit) or not header[place]):
            return []
        measures |= bool(unit) and not is_die(header[place]) and (is_measured or names_unit(unit))
        units.append(unit)
    return units if measures or not (any(units) or body[0].cells[0]) else []


def _unabridged(lines: list[RawRow]) -> list[RawRow]:
    """Returns the lines with blanks for what only props a header open, and the cell above for
    Homebrewery's `^`.
    """
    top = tuple("" if _NOTHING.fullmatch(cell) else cell for cell in lines[0].cells)
    whole = [RawRow(top, lines[0].number)]
    for line in lines[1:]:
        above = whole[-1].cells if len(top) > 2 and whole[1:] else ()
        cells = (above[p] if c == "^" and above[p:] else c for p, c in enumerate(line.cells))
        whole.append(RawRow(tuple(cells), line.number))
    return whole


def _fitted(line: RawRow, width: int, report: Report) -> RawRow:
    cells = line.cells
    if any(cells[width:]):
        filled = tuple(filter(None, cells))
        if len(filled) == width:
            # A doubled separator.
            return RawRow(filled, line.number)
        report.error(
            line.number,
            f"this row has more cells than the table's {width}: {quoted(filled[-1])} has no column",
            "if a cell holds the separator, put the cell in quotes (CSV) or write `\\|` (Markdown)",
            code="extra-cell",
        )
    return RawRow((cells + ("",) * width)[:width], line.number)


def _is_header(lines: list[RawRow], marked: bool, can_mark: bool, report: Report) -> bool:
    first, body = lines[0], lines[1:]
    if not body:
        return marked or names_index(first.cells[0]) or all(map(is_known, filled_cells(first)))
    # For each column of numbers, whether the first line has one too.
    numbered = []
    for position, cell in enumerate(first.cells):
        below = [line.cells[position] for line in body if line.cells[position:]]
        below = [text for text in below if text]
        if below and 2 * sum(map(is_number, below)) > len(below):
            numbered.append(is_number(cell) or not cell)
    if marked:
        # Markdown demands a header, so some writers put their first row there.
        return not (numbered and all(numbered) and parse_spans(first.cells[0]))
    if numbered and not all(numbered):
        return True
    # Over no numbers, these begin "No, Yes" and "N, E, S, W".
    if any(map(is_number, first.cells)) or first.cells in (("No",), ("N",)):
        return False
    if any(is_known(cell) and (len(first.cells) == 1 or not is_die(cell)) for cell in first.cells):
        return True
    if is_die(first.cells[0]) and not any(dice_in(line.cells[0]) for line in body):
        return True
    if can_mark:
        bold = [all(bare(cell) != cell for cell in filled_cells(line)) for line in lines[:2]]
        return bold == [True, False] or (bool(numbered) and not first.cells[0])
    headed = _looks_like_header(first, body)
    words = quoted(", ".join(filled_cells(first)))
    if headed:
        hint = "if it is an entry, add a row above it that says `Entry`"
        report.note(
            first.number,
            f"the first row, {words}, is read as a header",
            hint,
            code="header-assumed",
        )
    else:
        hint = "if it is a header, remove it, or call a column `Entry`"
        report.note(
            first.number, f"the first row, {words}, is read as an entry", hint, code="entry-assumed"
        )
    return headed


def _looks_like_header(first: RawRow, body: list[RawRow]) -> bool:
    """By custom a CSV file has a header, unless its first row is too much like the rest."""
    cells = filled_cells(first)
    if any(len(cell.split()) > MAX_HEADING_WORDS or cell[-1] in ".!" for cell in cells):
        return False
    if any(cell.lower().startswith(("a ", "an ")) or _AMOUNT.match(cell) for cell in cells):
        return False
    if len(body) + 1 in COMMON_SIDES[3:]:
        return False
    leading = [line.cells[0].casefold() for line in (first, *body)]
    return len(leading) < 6 or leading != sorted(leading)

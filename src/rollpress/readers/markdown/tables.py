"""Tables whose cells are parted by pipes or by tabs.

Unlike GitHub's, a pipe table keeps cells past the header's, may have no header or several, and
forgives a line of dashes that is miscounted, mistyped or missing.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count, takewhile

from rollpress.model.document import Cell, Cells
from rollpress.model.inlines import Text, Words
from rollpress.model.problem import Report, quoted
from rollpress.readers.markdown.nesting import BlockPiece, Naming
from rollpress.readers.markdown.source import Excerpt
from rollpress.readers.tabs import columns_by_tabs
from rollpress.regex import regex
from rollpress.sources.limits import check_cells, check_columns, check_rows

# The line under a header, as it is typed or as a word processor leaves it.
_DASHES = regex(r"(?=.*\|)(?=.*[-–—=])(?:[-–—=+:|\s]|(?<=-)\d\d?%)+")
_OTHER_BLOCK = regex(r">|#+ |```|~~~|:::|\}\}|\\page|\\column|</?(?:div|details)\b")
_ITEM = regex(r"[-*+•][ \t]|\d+[.)][ \t]")
# A pipe ends no cell if it is escaped, or in a [[link|label]], a {pick|of|words} or a figure.
_CELL = regex(
    r"((?>(?:\\.|\[\[[^\[\]|]*\|[^\[\]|]*\]\]|\{\{[^{}|]*\([^{}]*\}\}"
    r"|\{(?:[^{}|]|(?<!\s)\||\|(?=[^\s{}]|\}))*\}|[^|])*))(?:\||$)"
)
_BLOCK_ID = regex(r"(?<=\|)\s*(\^[\w-]+)$")
# In a header, Dice Roller's button for the table itself.
_BUTTON = regex(r"dice\S*:.*\[")
_MOST_HEADER_ROWS = 3
_MOST_LINES_IN_ROW = 12

# Gives the line so many below the first; "" past the end of what holds it.
LineAt = Callable[[int], str]


def pipe_table_end(line_at: LineAt, in_paragraph: bool) -> int:
    """Returns the number of lines in the pipe table that starts here, if one does."""
    first = line_at(0)
    if "|" not in first or "|" not in line_at(1) or _OTHER_BLOCK.match(first):
        return 0
    top = list(takewhile(lambda line: "|" in line, map(line_at, range(_MOST_HEADER_ROWS + 1))))
    rule = _rule_in(top)
    if rule != 1 and (in_paragraph or not all(row.startswith("|") for row in top[: rule or None])):
        return 0
    if not first.startswith("|") and _ITEM.match(first):
        return 0
    if rule is None and next(filter(None, map(line_at, range(-1, -4, -1))), "").startswith("|"):
        return 0  # These are the last rows of the table above, cut off by an empty line.
    end = place = 0
    while (line := line_at(place)) and not _OTHER_BLOCK.match(line):
        if "|" not in line and _ITEM.match(line):
            break
        place += _row_length(line_at, place)
        end = place if "|" in line else end
    return end


def _row_length(line_at: LineAt, place: int) -> int:
    """Returns the lines that a row takes.

    Notion leaves a cell's line breaks in, so a row runs on to the line that closes it with a pipe.
    """
    first = line_at(place).rstrip()
    if first.startswith("|") and not first.endswith("|") and line_at(0).rstrip().endswith("|"):
        for more in range(1, _MOST_LINES_IN_ROW):
            line = line_at(place + more).rstrip()
            if line.startswith("|") and line != "|":
                break
            if line.endswith("|"):
                return more + 1
    return 1


def _row_sources(source: Excerpt) -> Iterator[Excerpt]:
    texts = source.text.split("\n")
    place = start = 0
    while place < len(texts):
        stop = place + _row_length(lambda n: texts[n] if n < len(texts) else "", place)
        length = len("\n".join(texts[place:stop]))
        row = source.part(start, start + length).strip()
        breaks = [(*each.span(), "<br>") for each in re.finditer(r"\s*\n\s*", row.text)]
        yield row.substituted(breaks) if breaks else row
        place, start = stop, start + length + 1


def _rule_in(lines: Sequence[str]) -> int | None:
    """Returns the place of the line of dashes. Kramdown allows another above the header."""
    places = [n for n, line in enumerate(lines[: _MOST_HEADER_ROWS + 1]) if _DASHES.fullmatch(line)]
    return next((n for n in places if n or 2 not in places), None)


def tabbed_table_end(line_at: LineAt, in_paragraph: bool) -> int:
    """Returns the number of lines here whose cells are parted by tabs, if there are several."""
    if _ITEM.match(first := line_at(0)) or _OTHER_BLOCK.match(first):
        return 0
    rows = list(takewhile(lambda line: "\t" in line and line.strip(), map(line_at, count())))
    has_cells = sum("\t" in line.strip() for line in rows) > 1 + in_paragraph
    return len(rows) if has_cells and "\t" in first.strip() else 0


def pipe_table(
    source: Excerpt, words: Callable[[Excerpt], Words], merges: bool, report: Report
) -> Iterator[BlockPiece]:
    """Yields the table and its names. With `merges`, `||` and `^|` join a cell to its neighbour."""
    check_rows(source.text.count("\n") + 1, source.span.line)
    lines = list(_row_sources(source))
    names = [found[1] for line in lines if (found := _BLOCK_ID.search(line.text))]
    rule = _rule_in([line.text for line in lines])
    if rule is None:
        message = "these rows have no line of dashes, but are read as a table"
        hint = "add a line such as `|---|` under its header"
        report.note(source.span, message, hint, code="table-assumed")
    dashes = [] if rule is None else [cell.text.strip() for cell in _cells(lines.pop(rule))]
    if rule and _DASHES.fullmatch(lines[0].text):
        del lines[0]
        rule -= 1
    head = 1 if rule is None else rule
    rows = [_cells(line) for line in lines]
    grid = [[_cell(cell, words, place < head) for cell in row] for place, row in enumerate(rows)]
    if merges or (head > 1 and any(cell.text.endswith("^") for cell in rows[1])):
        _merge(grid, rows, words)
    widest = max(map(len, grid[head : head + 1]), default=0)
    width = max([*map(len, grid[:head]), min(len(dashes), widest) if rule else widest, 1])
    if not head:
        grid.insert(0, [])
    for row in grid[: head or 1]:
        row += [Cell(span=source.span)] * (width - len(row))
    for row, cells in zip(grid[head or 1 :], rows[head:], strict=True):
        if extra := next((cell for cell in cells[width:] if cell.text.strip()), None):
            message = f"this row has more cells than the header's {width}: {quoted(extra.text)}"
            hint = "it gets a column of its own; to print a `|`, write `\\|`"
            report.warning(extra.strip().span, message, hint, code="extra-cell")
        else:
            del row[width:]
    sides = {(True, True): "center", (True, False): "left", (False, True): "right"}
    aligned = [sides.get((each.startswith(":"), each.endswith(":")), "") for each in dashes]
    yield _filled_out(Cells((), tuple(aligned), head=head or 1, span=source.span), grid)
    yield from (Naming(name, before=True) for name in names)


def tabbed_table(source: Excerpt, words: Callable[[Excerpt], Words]) -> Cells:
    """Returns the table. It has no header if its first line starts with a number."""
    lines = list(source.lines())
    check_rows(len(lines), source.span.line)
    check_columns(max(len(re.findall(r"[^\t]+", line.text)) for line in lines), source.span.line)
    piece = re.compile(r"(?<![^\t])[^\t]*")
    cut = [[line.part(*each.span()) for each in piece.finditer(line.text)] for line in lines]
    columns = columns_by_tabs([[each.text for each in row] for row in cut])
    rows = [
        [row[0].part(0, 0) if place is None else row[place] for place in places]
        for row, places in zip(cut, columns, strict=True)
    ]
    grid = [[_cell(each, words) for each in row] for row in rows]
    if re.fullmatch(r"[\d\W]*\d[\d\W]*", rows[0][0].text):
        grid.insert(0, [])
    grid[0] += [Cell(span=source.span)] * (max(map(len, grid)) - len(grid[0]))
    return _filled_out(Cells((), span=source.span), grid)


def _cells(line: Excerpt) -> list[Excerpt]:
    text = _BLOCK_ID.sub("", line.text)
    found = [each for each in _CELL.finditer(text, text.startswith("|")) if each[0]]
    check_columns(len(found), line.span.line)
    return [line.part(*each.span(1)) for each in found]


def _cell(source: Excerpt, words: Callable[[Excerpt], Words], in_header: bool = False) -> Cell:
    source = source.strip()
    if "\\|" in source.text:
        pipes = re.finditer(r"\\\|", source.text)
        source = source.substituted((*each.span(), "|") for each in pipes)
    is_button = in_header and _BUTTON.search(source.text)
    return Cell(() if is_button else words(source), span=source.span)


def _merge(
    grid: list[list[Cell]], rows: list[list[Excerpt]], words: Callable[[Excerpt], Words]
) -> None:
    """A cell without even a space in it joins the one before; one with `^`, the one above."""
    for y, row in enumerate(rows):
        for x, source in enumerate(row):
            if x and not source.text:
                owner = next((n for n in reversed(range(x)) if not grid[y][n].covered), None)
                if owner is not None and owner + grid[y][owner].across == x:
                    grid[y][owner] = replace(grid[y][owner], across=x - owner + 1)
                    grid[y][x] = replace(grid[y][x], covered=True)
            elif y and source.text.endswith("^") and x < len(grid[y - 1]):
                above = (n for n in reversed(range(y)) if x < len(grid[n]))
                top = next((n for n in above if not grid[n][x].covered), None)
                if top is not None and top + grid[top][x].down == y:
                    more = words(source.part(0, len(source.text) - 1).strip())
                    said = (*grid[top][x].words, *((Text(" "), *more) if more else ()))
                    grid[top][x] = replace(grid[top][x], words=said, down=y - top + 1)
                    for n in range(x, min(x + grid[top][x].across, len(row))):
                        grid[y][n] = replace(grid[y][n], words=(), covered=True)


def _filled_out(table: Cells, grid: list[list[Cell]]) -> Cells:
    """Returns the table with these rows, each made as long as the longest."""
    width = max(map(len, grid))
    check_columns(width, table.span.line)
    check_cells(width * len(grid), table.span.line)
    rows = tuple(
        (*row, *[Cell(added=True, span=row[0].span if row else table.span)] * (width - len(row)))
        for row in grid
    )
    return replace(table, rows=rows, aligned=(*table.aligned, *[""] * width)[:width])

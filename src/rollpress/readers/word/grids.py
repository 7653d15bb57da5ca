"""A Word table as the tree's rectangle of cells."""

import re
from collections.abc import Iterator

from rollpress.model.document import Cell, Cells, Picture
from rollpress.model.inlines import Image, Words
from rollpress.readers.word.lines import (
    Frame,
    GridCell,
    Line,
    Part,
    Run,
    WordGrid,
    WordGridRow,
    is_all,
    lines_of,
    text_in,
    without,
    words_of,
)
from rollpress.readers.word.numbering import BULLET
from rollpress.regex import regex
from rollpress.sources.limits import check_cells, check_columns, check_rows

_ROLLS = regex(r"\d+(?: ?[-–] ?\d+|\+|[.)])?")
_DIE = regex(r"(?i)\b\d*[dw](?:\d+\b|%)|\broll\b")
LONGEST_HEADING = 60  # letters


def is_box(grid: WordGrid) -> bool:
    """Whether it is one cell, or one under a title that names no die."""
    if any(len(row.cells) != 1 for row in grid.rows) or len(grid.rows) > 2:
        return False
    top = _runs(grid.rows[0].cells[0])
    return len(grid.rows) == 1 or (is_all("strong", top) and not _DIE.search(text_in(top)))


def is_layout(grid: WordGrid) -> bool:
    """Whether it only sets things side by side: other tables, or in one row, whole passages."""
    cells = [cell for row in grid.rows for cell in row.cells]
    if any(isinstance(part, WordGrid) for cell in cells for part in cell.parts):
        return not any(map(_is_numbered, grid.rows))
    parts = [part for cell in cells for part in cell.parts]
    is_rich = any(isinstance(p, Picture) or (isinstance(p, Line) and p.level) for p in parts)
    return len(grid.rows) == 1 and (is_rich or len(parts) > 3 * len(cells))


def cells_of(grid: WordGrid) -> Cells:
    """Raises Mistake."""
    rows = list(grid.rows)
    caption: Words = ()
    has_title = len(rows) > 2 and len(rows[0].cells) == 1 < len(rows[1].cells)
    if has_title and (_heads(rows[1], rows[2:]) or _is_numbered(rows[1])):
        caption = words_of(without("strong", _runs(rows[0].cells[0])), rows.pop(0).span)
    head = max(int(_heads(rows[0], rows[1:])), _marked_rows(rows))
    made = _rectangle(rows, head)
    width = len(made[0])
    if not head:
        made.insert(0, [Cell(span=grid.span)] * width)
    head = max([head, 1, *(cell.down for cell in made[0] if cell.down < len(made))])
    names = tuple(name for line in lines_of([grid]) for name in line.names)
    return Cells(tuple(map(tuple, made)), (), caption, head, span=grid.span, names=names)


def _rectangle(rows: list[WordGridRow], head: int) -> list[list[Cell]]:
    check_rows(len(rows), rows[0].span.line)
    made: list[list[Cell]] = []
    # By column, the last row that a merged cell covers.
    reaches: dict[int, int] = {}
    for number, row in enumerate(rows):
        line: list[Cell] = []
        made.append(line)
        covered = Cell(covered=True, span=row.span)
        for cell in (*row.cells, None):
            while reaches.get(len(line), -1) >= number:
                line.append(covered)
            if cell:
                runs = without("strong", _runs(cell)) if number < head else _runs(cell)
                columns = range(len(line), len(line) + cell.across)
                reaches |= dict.fromkeys(columns, number + cell.down - 1)
                line.append(Cell(words_of(runs, row.span), cell.across, cell.down, span=row.span))
            check_columns(len(line), row.span.line)
    width = max(map(len, made))
    check_cells(width * len(rows), rows[0].span.line)
    return [line + [Cell(added=True)] * (width - len(line)) for line in made]


def _marked_rows(rows: list[WordGridRow]) -> int:
    """Returns how many rows repeat on each page. If all do, that says nothing."""
    return next((number for number, row in enumerate(rows) if not row.is_header), 0)


def _heads(row: WordGridRow, below: list[WordGridRow]) -> bool:
    """Whether a row is the header. Few writers mark it, so it is unless it looks like the rest."""
    if not row.cells or max(cell.down for cell in row.cells) > len(below):
        return False
    cells = [runs for runs in map(_runs, row.cells) if text_in(runs).strip()]
    bold = [is_all("strong", runs) for runs in cells]
    if not cells or (row.is_header and not below[-1].is_header):
        return True
    if _is_numbered(row):
        return False
    if all(bold) or (_DIE.fullmatch(text_in(cells[0]).strip()) and len(cells) > 1):
        return True
    texts = [text_in(runs).strip() for runs in cells]
    is_labelled = bold[0] or texts[0].endswith(":")
    is_wordy = any(len(text) > LONGEST_HEADING or text.endswith(".") for text in texts)
    has_figures = any(re.match(r"[-+−$£€]?\d+(?!\d*[dw]\d|st|nd|rd|th)", text) for text in texts)
    is_scale = len(texts) > 2 and all(map(_ROLLS.fullmatch, texts[1:]))
    last = [text_in(_runs(each.cells[-1])).strip() for each in (row, *below) if each.cells]
    lists_dice = all(re.match(r"\d*d\d", text) for text in last)
    return is_scale or not (is_labelled or is_wordy or has_figures or lists_dice)


def _is_numbered(row: WordGridRow) -> bool:
    return bool(row.cells and _ROLLS.fullmatch(text_in(_runs(row.cells[0])).strip()))


def _runs(cell: GridCell) -> list[Run]:
    return [run for line in _cell_lines(cell.parts) for run in (Run("\n"), *line)][1:]


def _cell_lines(parts: list[Part]) -> Iterator[list[Run]]:
    """A cell of the tree holds only words, so each paragraph or inner row is a line."""
    for part in parts:
        if isinstance(part, Line):
            label = part.mark.label if part.mark else ""
            if part.mark and part.mark.tick is not None:
                yield [Run("☒ " if part.mark.tick else "☐ "), *part.runs]
            elif not part.is_empty:
                yield [Run(f"{label} "), *part.runs] if label else part.runs
            elif label and label != BULLET:
                # The automatic number of a die column.
                yield [Run(label.rstrip(".") if "(" in label else label.rstrip(".)"))]
        elif isinstance(part, Picture):
            yield [Run(Image(part.source, part.description, span=part.span))]
        elif isinstance(part, Frame):
            yield from _cell_lines(part.parts)
        elif isinstance(part, WordGrid):
            for row in part.rows:
                yield [run for cell in row.cells for run in (*_runs(cell), Run(" "))]

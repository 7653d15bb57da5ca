"""A spreadsheet whose empty rows part several tables, each under headings of its own."""

from dataclasses import replace
from itertools import groupby, takewhile

from rollpress.model.problem import Report, quoted
from rollpress.model.table import TableSettings
from rollpress.sources.limits import check_tables
from rollpress.tables.draft import Draft, RawRow, RawTable
from rollpress.tables.inference.evidence import bounds, mostly_figures
from rollpress.tables.inference.header import MAX_HEADING_WORDS
from rollpress.tables.inference.headings import names_subject
from rollpress.tables.inference.tidy import heads_rolls
from rollpress.tables.inference.title_rows import filled_cells, is_number

Rows = list[RawRow]


def parted(grid: RawTable | Draft, report: Report) -> list[RawTable | Draft]:
    """Returns the grid itself unless it holds several tables. Raises Mistake."""
    if isinstance(grid, Draft) or grid.headed:
        return [grid]
    lines = [RawRow(tuple(map(str.strip, line.cells)), line.number) for line in grid.lines]
    blocks = [list(rows) for full, rows in groupby(lines, lambda line: any(line.cells)) if full]
    is_wide = 2 * sum(len(filled_cells(line)) > 1 for line in lines) > sum(map(len, blocks))
    tables: list[tuple[Rows, Rows]] = []
    waiting: Rows = []
    for block in blocks:
        titles = list(takewhile(_is_lone, block)) if is_wide or len(block) == 1 else []
        titles, rows = waiting + titles, block[len(titles) :]
        waiting = [] if rows else titles
        if rows and (not tables or _begins_anew(tables[-1][1], rows)):
            tables.append((titles, rows))
            check_tables(len(tables), rows[0].number)
        elif rows:
            if not titles and _may_begin_anew(tables[-1][1], rows):
                report.note(
                    rows[0].number,
                    f"{_words(rows[0])} is read as one more entry of the table above",
                    "if it heads a new table, move that to a sheet or a file of its own",
                    code="entry-assumed",
                )
            tables[-1][1].extend(titles + rows)
    if len(tables) < 2:
        return [grid]
    tables[-1][1].extend(waiting)
    for _, rows in tables[1:]:
        hint = "if it is an entry of the table above, remove the empty row"
        message = f"{_words(rows[0])} is read as the headings of a new table"
        report.note(rows[0].number, message, hint, code="several-tables")
    return [_table(grid, titles, rows) for titles, rows in tables]


def _words(line: RawRow) -> str:
    return quoted(", ".join(filled_cells(line)))


def _is_lone(line: RawRow) -> bool:
    return len(filled_cells(line)) == 1


def _may_head(rows: Rows) -> bool:
    """Whether the first row is a few words in each cell, with rows below it."""
    cells = filled_cells(rows[0])
    return len(rows) > 1 and not any(
        is_number(cell) or len(cell.split()) > MAX_HEADING_WORDS or cell[-1] in ".!"
        for cell in cells
    )


def _heads(rows: Rows) -> bool:
    """Whether the first row is plainly headings: words over figures, or words such as `Place`."""
    if not _may_head(rows):
        return False
    for place, cell in enumerate(rows[0].cells):
        below = [text for line in rows[1:] for text in line.cells[place : place + 1] if text]
        is_word = (any(map(str.isalpha, cell)) and not mostly_figures([cell])) or cell == "#"
        if is_word and below and all(is_number(c) or mostly_figures([c]) for c in below):
            return True
    cells = filled_cells(rows[0])
    return 2 * sum(map(names_subject, cells)) >= len(cells)


def _begins_anew(above: Rows, rows: Rows) -> bool:
    if not (_heads(rows) and _heads(above)):
        return False
    if heads_rolls(above[0].cells[0]) and heads_rolls(rows[0].cells[0]):
        # These need no empty row to part them, so `tidy.stacked` does it.
        return len(filled_cells(rows[0])) > len(filled_cells(above[0]))
    # A long table repeats its header where the page broke.
    ends = bounds([above[-1].cells[0], rows[1].cells[0]])
    return not (rows[0].cells == above[0].cells and ends[1:] and ends[0] < ends[1])


def _may_begin_anew(above: Rows, rows: Rows) -> bool:
    is_numbered = any(is_number(cell) for cell in above[-1].cells) or heads_rolls(rows[0].cells[0])
    return len(above) > 2 and len(rows) > 2 and _may_head(rows) and not is_numbered


def _table(grid: RawTable, titles: Rows, rows: Rows) -> RawTable:
    context = replace(grid.context, line=rows[0].number, shares_heading=not titles)
    if titles:
        heading, *intro = (" ".join(filled_cells(line)) for line in titles)
        context = replace(context, heading=heading)
        context = context.under(TableSettings(intro="\n\n".join(intro) or None))
    width = max(len(line.cells) for line in rows)
    lines = (RawRow(line.cells + ("",) * (width - len(line.cells)), line.number) for line in rows)
    return RawTable(tuple(lines), context, headed=True)

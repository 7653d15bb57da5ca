"""The one step from a grid of cells to drafts, whichever way the table was laid out."""

from dataclasses import replace
from itertools import takewhile

from rollpress.model.problem import Report
from rollpress.sources.limits import MAX_COLUMNS, check_columns, check_tables
from rollpress.tables.draft import Draft, DraftRow, RawRow, RawTable
from rollpress.tables.inference.columns import as_it_stands, runs_on
from rollpress.tables.inference.crosswise import rolls_across, row_by_row
from rollpress.tables.inference.downward import rolls_down
from rollpress.tables.inference.header import HeadedTable, find_header
from rollpress.tables.inference.headings import names_index
from rollpress.tables.inference.nested import nested_rolls
from rollpress.tables.inference.numbered import numbered_lines, starting_rolls
from rollpress.tables.inference.odd_rows import sections, without_footnotes
from rollpress.tables.inference.rolls import dice_in, without_die
from rollpress.tables.inference.tidy import (
    joined_bounds,
    joined_digits,
    joined_headers,
    joined_pairs,
    one_column,
    parted_dice,
    stacked,
)
from rollpress.tables.inference.unnumbered import without_index


def read_grid(grid: RawTable, report: Report) -> list[Draft]:
    """One draft, or several where the grid holds several tables. Raises Mistake."""
    for line in grid.lines:
        check_columns(MAX_COLUMNS + any(line.cells[MAX_COLUMNS:]), line.number)
    lines = tuple(RawRow(line.cells[:MAX_COLUMNS], line.number) for line in grid.lines)
    sheet = find_header(replace(grid, lines=lines), report)
    if not sheet.lines and sheet.context.marked_up and not all(map(names_index, sheet.header[:1])):
        # A stat block of one row, which Markdown can only write as a header.
        return [Draft((DraftRow(sheet.header, sheet.context.line),), sheet.context, random=False)]
    if sheet.context.settings.random is False or not sheet.lines:
        return [as_it_stands(sheet)]
    drafts = []
    for part in stacked(sheet):
        drafts += _rolled(part, report) or [without_index(one_column(part), report)]
        check_tables(len(drafts), grid.context.line)
    if len(drafts) == 1 and drafts[0].guessed:
        return [replace(drafts[0], as_written=as_it_stands(sheet))]
    return drafts


def _rolled(sheet: HeadedTable, report: Report) -> list[Draft]:
    """Returns [] unless each part of the grid has rolls; a lookup keeps its rows as they are."""
    drafts, found = [], Report(report.file)
    for part in sections(without_footnotes(joined_headers(sheet, found), found), found):
        part = joined_digits(joined_pairs(joined_bounds(parted_dice(part), found)))
        layout = (
            _numbered_cells(part)
            or rolls_across(part)
            or row_by_row(part)
            or nested_rolls(part)
            or rolls_down(part, found)
        )
        if not layout:
            return []
        drafts += layout
        check_tables(len(drafts), sheet.context.line)
    report.problems += found.problems
    return drafts


def _numbered_cells(sheet: HeadedTable) -> list[Draft]:
    """Each cell holds its own roll: "1. Ash" beside "11. Kelp"."""
    cells = [(cell, line.number) for line in sheet.lines for cell in line.cells if cell]
    starts = list(takewhile(bool, (starting_rolls(cell) for cell, _ in cells)))
    if len(starts) < len(cells) or len(set(sheet.header) - {""}) > 1:
        return []
    if len(numbered_lines(dict(enumerate(cell for cell, _ in cells)))) < len(cells):
        return []
    found = sorted(
        (start.low, place, DraftRow((start.text,), cells[place][1], index=start.index))
        for place, start in enumerate(starts)
        if start and start.marked and start.text[:1] and not start.text[0].islower()
    )
    rows = tuple(row for _, _, row in found)
    if len(rows) < max(len(cells), 2) or not runs_on([row.index or "" for row in rows]):
        return []
    heading = max(sheet.header)
    guessed = not dice_in(f"{heading} {sheet.context.heading}")
    return [
        Draft(rows, sheet.context, (without_die(heading),), index_heading=heading, guessed=guessed)
    ]

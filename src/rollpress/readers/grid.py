"""The one step from a grid of cells to drafts, whichever way the table was laid out."""

from dataclasses import replace
from itertools import pairwise

from rollpress.model.problem import Mistake
from rollpress.readers.columns import (
    as_it_stands,
    bounds,
    holds_rolls,
    indexed,
    is_index,
    runs_on,
    weight_column,
    without_index,
)
from rollpress.readers.draft import Draft, Grid, Line
from rollpress.readers.header import Sheet, find_header
from rollpress.readers.headings import names_bounds, names_index, names_stat
from rollpress.readers.rolls import COMMON_SIDES, dice_in, is_die, without_die
from rollpress.readers.source import Report, quoted
from rollpress.readers.spans import bare, is_unrollable, parse_spans
from rollpress.readers.tables import MAX_COLUMNS


def read_grid(grid: Grid, report: Report) -> list[Draft]:
    """One draft, or several where the grid holds several tables. Raises Mistake."""
    if any(any(line.cells[MAX_COLUMNS:]) for line in grid.lines):
        raise Mistake(f"a table can have at most {MAX_COLUMNS} columns", "put each entry in a row")
    lines = tuple(Line(line.cells[:MAX_COLUMNS], line.number) for line in grid.lines)
    sheet = find_header(replace(grid, lines=lines), report)
    if sheet.context.settings.random is False or not sheet.lines:
        return [as_it_stands(sheet)]
    drafts = []
    for part in _stacked(sheet):
        part = _joined_bounds(part)
        found = _across(part) or _matrix(part) or _down(part, report)
        drafts += found or [without_index(_one_column(part), report)]
    return drafts


def _named(sheet: Sheet, name: str) -> Sheet:
    """One of several tables in a grid."""
    heading = ": ".join(filter(None, (without_die(sheet.context.heading), name)))
    return replace(sheet, context=replace(sheet.context, heading=heading, shares_heading=False))


def _stacked(sheet: Sheet) -> list[Sheet]:
    """Tables one under another, each with a die at the head of its first column."""
    starts = [n for n, line in enumerate(sheet.lines) if is_die(line.cells[0])]
    if not starts or not is_die(sheet.header[0]) or not holds_rolls(sheet.column(0)):
        return [sheet]
    parts = []
    for start, stop in pairwise([-1, *starts, len(sheet.lines)]):
        head = sheet.lines[start] if start >= 0 else Line(sheet.header, sheet.context.line)
        context = replace(sheet.context, line=head.number, shares_heading=True)
        part = Sheet(tuple(map(bare, head.cells)), sheet.lines[start + 1 : stop], context)
        parts.append(
            part.only([p for p in range(len(part.header)) if not p or any(part.column(p))])
        )
    return parts


def _joined_bounds(sheet: Sheet) -> Sheet:
    """Columns `min` and `max` as one column of ranges."""
    for p, (first, second) in enumerate(pairwise(sheet.header)):
        if names_bounds(first, second):
            ranges = ["-".join(filter(None, line.cells[p : p + 2])) for line in sheet.lines]
            if runs_on(ranges):
                lines = tuple(
                    Line((cell, *line.cells[:p], *line.cells[p + 2 :]), line.number)
                    for cell, line in zip(ranges, sheet.lines, strict=True)
                )
                return Sheet(
                    ("Roll", *sheet.header[:p], *sheet.header[p + 2 :]), lines, sheet.context
                )
    return sheet


def _across(sheet: Sheet) -> list[Draft]:
    """Rolls along the top: over their results, or over a grid with a second die down its side."""
    top, *body = (Line(sheet.header, sheet.context.line), *sheet.lines)[not any(sheet.header) :]
    labelled = parse_spans(top.cells[0]) is None
    rolls = list(top.cells[labelled:])
    if not body or len(rolls) < 2 or not all(map(parse_spans, rolls)) or not runs_on(rolls):
        return []
    corner = top.cells[0] if labelled else ""
    results = [cell for line in body for cell in line.cells[labelled:]]
    if names_stat(corner) or (holds_rolls(results) and not dice_in(corner)):
        return []
    side = [line.cells[0] for line in body]
    if labelled and len(body) > 1 and runs_on(side):
        # Without a die for each edge, the ranges alone say which they are.
        dice = [roll.expression for roll in dice_in(corner.replace("/", " ").replace("\\", " "))]
        lines = tuple(
            Line((line.cells[0], roll, cell), line.number)
            for line in body
            for roll, cell in zip(rolls, line.cells[1:], strict=True)
        )
        down = dice[0] if dice and not dice[0].startswith("d66") else ""
        across = dice[1] if len(dice) > 1 else ""
        return [indexed(Sheet((down, across, ""), lines, sheet.context), 0, 1)]
    if corner and not names_index(corner):
        return []
    header = (corner, *(bare(cell) if labelled else "" for cell in side))
    lines = tuple(
        Line(tuple(line.cells[p] for line in (top, *body)), top.number)
        for p in range(labelled, len(top.cells))
    )
    return [indexed(Sheet(header, lines, sheet.context), 0)]


def _matrix(sheet: Sheet) -> list[Draft]:
    """Results along the top, and in each row the ranges that give them: a table for each row."""
    if len(sheet.header) < 3 or not all(sheet.header[1:]) or holds_rolls(sheet.column(0)):
        return []
    rows = [
        [cell for cell in line.cells[1:] if cell and not is_unrollable(cell)]
        for line in sheet.lines
    ]
    if not all(row and all(map(parse_spans, row)) and runs_on(row) for row in rows):
        return []
    reach = set(filter(None, map(_reach, rows)))
    if not any(low == 1 and high in COMMON_SIDES[2:] for low, high in reach):
        return []
    if not any(low < high for row in rows for low, high in bounds(row)):
        return []
    die = f"d{max(high for _, high in reach)}"
    drafts = []
    for line in sheet.lines:
        pairs = zip(line.cells[1:], sheet.header[1:], strict=True)
        lines = tuple(Line(pair, line.number) for pair in pairs if parse_spans(pair[0]))
        part = Sheet((die, ""), lines, replace(sheet.context, line=line.number))
        drafts.append(indexed(_named(part, bare(line.cells[0])), 0))
    return drafts


def _down(sheet: Sheet, report: Report) -> list[Draft]:
    """Rolls down one column or several."""
    width = len(sheet.header)
    if width < 2:
        return []
    if width > 2 and _is_two_dice(sheet):
        return [indexed(sheet, 0, 1)]
    if halves := _halves(sheet):
        return halves
    found = [p for p in range(width) if is_index(sheet, p)]
    dice = [p for p in found if dice_in(sheet.header[p])]
    named = dice or [p for p in found if names_index(sheet.header[p])]
    weight = weight_column(sheet)
    if width == 2 and weight is not None and weight not in found and not dice:
        # With only weights beside them, numbers are themselves the entries.
        return []
    if not found or len(found) == width:
        return [indexed(sheet, (named or found)[0])] if found else []
    # A column of counts or of damage can run 1, 2, 3 as well; a second index has ranges or a die.
    several = [p for p in found if p in dice or any(a < b for a, b in bounds(sheet.column(p)))]
    if several and not named:
        # "Day" beside "Night" is an index too, if it covers the same rolls.
        reach = _reach(sheet.column(several[0]))
        several = [p for p in range(width) if _reach(sheet.column(p)) == reach]
    if 1 < len(several) < width and (len(dice) > 1 or not named):
        several = dice if len(dice) > 1 else several
        rest = [p for p in range(width) if p not in several]
        report.note(sheet.context.line, "each column of rolls is read as a table of its own")
        return [_for_column(sheet, p, several, rest) for p in several]
    position = (named or found)[0]
    heading = sheet.header[position]
    if weight not in (None, position):
        if not dice and all(low == high for low, high in bounds(sheet.column(position))):
            report.note(
                sheet.context.line,
                "the rows' numbers are left out, and the odds come from the weights",
                "to roll on the numbers, head them with their die, such as `d20`",
            )
            return [without_index(sheet.only([p for p in range(width) if p != position]), report)]
        report.note(
            sheet.context.line, "the odds come from the rolls; the weights are only printed"
        )
    if (heading or position) and not named:
        report.note(
            sheet.context.line,
            f"column {quoted(heading) if heading else position + 1} is read as the rolls",
            "head it with its die, such as `d20`, or set `random: false` if nothing is rolled",
        )
    return [indexed(sheet, position)]


def _reach(cells: list[str]) -> tuple[int, int] | None:
    return (min(bounds(cells))[0], max(bounds(cells))[1]) if runs_on(cells) else None


def _for_column(sheet: Sheet, position: int, indexes: list[int], rest: list[int]) -> Draft:
    """The table of one index among several: with the columns after it, or with shared results."""
    stop = next((p for p in indexes if p > position), len(sheet.header))
    if indexes[0] == 0 and all(p + 1 in rest for p in indexes):
        part = sheet.only(range(position, stop))
        return indexed(_named(part, part.header[1]), 0)
    part = sheet.only([position, *rest])
    part = replace(part, lines=tuple(line for line in part.lines if line.cells[0]))
    return indexed(_named(part, without_die(part.header[0]) or part.header[0]), 0)


def _is_two_dice(sheet: Sheet) -> bool:
    """The first column repeats or is left blank while the second counts up, again and again."""
    first, second = sheet.column(0), sheet.column(1)
    if not holds_rolls(first) or not holds_rolls(second) or names_stat(sheet.header[0]):
        return False
    groups = len(set(filter(None, first)))
    counts = bounds(second)
    restarts = sum(low == counts[0][0] for low, _ in counts)
    return (
        1 < groups <= len(first) * 2 // 3 and 1 < restarts <= groups and runs_on(list(set(first)))
    )


def _halves(sheet: Sheet) -> list[Draft]:
    """A long table folded into parts that stand side by side, or short tables set that way."""
    width = len(sheet.header)
    for size in range(2, width // 2 + 1):
        parts = [
            sheet.only(range(start, start + size))
            for start in range(0, width, size)
            if not width % size
        ]
        for position in (0, size - 1):
            headings = {part.header[position] for part in parts}
            if not parts or not all(holds_rolls(part.column(position)) for part in parts):
                continue
            lines = tuple(line for part in parts for line in part.lines)
            whole = Sheet(parts[0].header, lines, sheet.context)
            starts = {tuple(bounds(part.column(position))[:1]) for part in parts}
            firsts = [start[0][0] for start in starts if start]
            if len(set(firsts)) == len(parts) and len(headings - {""}) <= 1:
                if is_index(whole, position):
                    return [indexed(whole, position)]
            elif all(is_index(part, position) for part in parts):
                names = [part.header[1 if position == 0 else 0] for part in parts]
                return [
                    indexed(_named(part, name), position)
                    for part, name in zip(parts, names, strict=True)
                ]
    return []


def _one_column(sheet: Sheet) -> Sheet:
    """Columns under one and the same heading are one list, folded."""
    if len(set(sheet.header)) > 1 or not sheet.header[0]:
        return sheet
    context = sheet.context
    if context.in_document and not (context.settings.random or dice_in(context.heading)):
        return sheet
    lines = tuple(line for p in range(len(sheet.header)) for line in sheet.only([p]).lines)
    return Sheet(sheet.header[:1], lines, sheet.context)

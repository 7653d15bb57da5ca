"""Tables whose rolls run across the page."""

from collections import Counter
from dataclasses import replace

from rollpress.tables.draft import Draft, RawRow
from rollpress.tables.inference.columns import holds_rolls, indexed, runs_on
from rollpress.tables.inference.evidence import (
    bounds,
    covers_a_die,
    has_ranges,
    named_die_fits,
    real_die,
)
from rollpress.tables.inference.header import HeadedTable
from rollpress.tables.inference.headings import may_name_index, names_index, names_stat
from rollpress.tables.inference.rolls import dice_in, fits
from rollpress.tables.inference.spans import bare, is_unrollable, parse_spans


def rolls_across(sheet: HeadedTable) -> list[Draft]:
    """Rolls along the top: over their results, or over a grid with a second die down its side."""
    top, *body = (RawRow(sheet.header, sheet.context.line), *sheet.lines)[not any(sheet.header) :]
    labelled = parse_spans(top.cells[0]) is None
    rolls = list(top.cells[labelled:])
    if not body or len(rolls) < 2 or not all(map(parse_spans, rolls)) or not runs_on(rolls):
        return []
    corner = top.cells[0] if labelled else ""
    results = [cell for line in body for cell in line.cells[labelled:]]
    if names_stat(corner) or (holds_rolls(results) and not dice_in(corner)):
        return []
    settings = sheet.context.settings
    said = (
        settings.random or settings.roll or dice_in(corner) or named_die_fits(sheet.context, rolls)
    )
    # In a data file, numbers from 1 are rolls even if nobody owns their die.
    counted = not sheet.context.marked_up and bounds(rolls)[0][0] == 1
    if not (said or counted or names_index(corner) or real_die(rolls)):
        return []
    side = [line.cells[0] for line in body]
    if labelled and len(body) > 1 and runs_on(side):
        if not said and sheet.context.marked_up and corner and not may_name_index(corner):
            return []
        # Without a die for each edge, the ranges alone say which they are.
        edges = corner.replace("/", " ").replace("\\", " ")
        dice = [roll.expression for roll in dice_in(edges)]
        if corner and not may_name_index(edges):
            sheet = sheet.with_notes([corner])
        lines = tuple(
            RawRow((line.cells[0], roll, cell), line.number)
            for line in body
            for roll, cell in zip(rolls, line.cells[1:], strict=True)
        )
        down = dice[0] if dice and not dice[0].startswith("d66") else ""
        across = dice[1] if len(dice) > 1 else ""
        return [indexed(HeadedTable((down, across, ""), lines, sheet.context), 0, 1)]
    if corner and not names_index(corner):
        return []
    header = (corner, *(bare(cell) if labelled else "" for cell in side))
    lines = tuple(
        RawRow(tuple(line.cells[p] for line in (top, *body)), top.number)
        for p in range(labelled, len(top.cells))
    )
    return [indexed(HeadedTable(header, lines, sheet.context), 0)]


def row_by_row(sheet: HeadedTable) -> list[Draft]:
    """Results along the top, and in each row the ranges that give them: a table for each row."""
    if len(sheet.header) < 3 or not all(sheet.header[1:]) or holds_rolls(sheet.column(0)):
        return []
    rows = [
        [cell for cell in line.cells[1:] if cell and not is_unrollable(cell)]
        for line in sheet.lines
    ]
    if not all(row and all(map(parse_spans, row)) and runs_on(row) for row in rows):
        return []
    whole = [roll.expression for row in rows if covers_a_die(row) and (roll := real_die(row))]
    own = [_own_die(line.cells[0], row) for line, row in zip(sheet.lines, rows, strict=True)]
    if not whole or not any(map(has_ranges, rows)):
        return []
    # Rows that end at different numbers are bands, such as the ranges of weapons.
    ((usual, _),) = Counter(whole).most_common(1)
    dice = (real_die(row) for row in rows)
    alike = [mine or (die and die.expression == usual) for mine, die in zip(own, dice, strict=True)]
    if 3 * sum(map(bool, alike)) < 2 * len(rows):
        return []
    drafts = []
    for line, die in zip(sheet.lines, own, strict=True):
        pairs = zip(line.cells[1:], sheet.header[1:], strict=True)
        lines = tuple(RawRow(pair, line.number) for pair in pairs if parse_spans(pair[0]))
        part = HeadedTable((die or usual, ""), lines, replace(sheet.context, line=line.number))
        draft = indexed(part.named(bare(line.cells[0])), 0)
        drafts.append(replace(draft, guessed=not dice_in(sheet.context.heading)))
    return drafts


def _own_die(label: str, row: list[str]) -> str:
    """That of a row such as "False (1d20+80)"."""
    index = [parse_spans(cell) or () for cell in row]
    return next((roll.expression for roll in dice_in(label)[:2] if fits(roll, index)), "")

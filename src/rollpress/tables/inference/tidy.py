"""Steps that bring a grid nearer to one plain table, before its layout is judged."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise, product
from operator import itemgetter

from rollpress.model.problem import Report, quoted
from rollpress.tables.draft import RawRow, RawTable
from rollpress.tables.inference.columns import holds_rolls, runs_on
from rollpress.tables.inference.evidence import dice_above, mostly_figures, real_die, told_to_roll
from rollpress.tables.inference.header import HeadedTable
from rollpress.tables.inference.headings import (
    names_band,
    names_bounds,
    names_gear,
    names_index,
    names_outcome,
    names_rolled_stat,
    names_stat,
)
from rollpress.tables.inference.odd_rows import subheading
from rollpress.tables.inference.rolls import dice_in, is_die
from rollpress.tables.inference.spans import bare, is_unrollable, parse_spans


def stacked(sheet: HeadedTable) -> list[HeadedTable]:
    """Tables one under another, each with a die at the head of its first column."""
    starts = [n for n, line in enumerate(sheet.lines) if heads_rolls(line.cells[0])]
    if (
        not starts
        or starts[0] == 0
        or not heads_rolls(sheet.header[0])
        or not holds_rolls(sheet.column(0))
    ):
        return [sheet]
    parts = []
    for start, stop in pairwise([-1, *starts, len(sheet.lines)]):
        head = sheet.lines[start] if start >= 0 else RawRow(sheet.header, sheet.context.line)
        context = replace(sheet.context, line=head.number, shares_heading=True)
        # A subheading stands over the header of the table that it names.
        stop -= stop in starts and bool(subheading(sheet.lines[stop - 1]))
        part = HeadedTable(tuple(map(bare, head.cells)), sheet.lines[start + 1 : stop], context)
        if start > 0 and (name := subheading(sheet.lines[start - 1])):
            part = replace(part, over=sheet.over).section(name)
        parts.append(
            part.only([p for p in range(len(part.header)) if not p or any(part.column(p))])
        )
    return parts


def heads_rolls(cell: str) -> bool:
    return is_die(cell) or bare(cell).lower() in ("roll", "die roll", "dice roll")


def joined_bounds(sheet: HeadedTable, report: Report) -> HeadedTable:
    """Columns `min` and `max` as one column of ranges, unless they measure what the rows name."""
    context, header = sheet.context, sheet.header
    p = next((p for p, pair in enumerate(pairwise(header)) if names_bounds(*pair)), None)
    if p is None:
        return sheet
    ranges = ["-".join(filter(None, line.cells[p : p + 2])) for line in sheet.lines]
    others = (*header[:p], *header[p + 2 :])
    if not runs_on(ranges):
        return sheet
    said = context.settings.random or context.settings.roll or dice_above(context)
    if not (said or "roll" in header[p].lower()):
        name = others[0] if others else ""
        is_measured = names_stat(name) or names_band(name) or (p and names_gear(name))
        # Among rules, they are as often ages or years.
        if is_measured or (context.among_rules and not real_die(ranges)):
            return sheet
        if p and not names_outcome(name):
            if context.marked_up and not told_to_roll(context):
                return sheet
            report.note(
                context.line,
                f"the columns {quoted(header[p])} and {quoted(header[p + 1])} are read as rolls",
                "if they are facts, such as how many appear, set `random: false`",
                code="rolls-assumed",
            )
    lines = tuple(
        RawRow((cell, *line.cells[:p], *line.cells[p + 2 :]), line.number)
        for cell, line in zip(ranges, sheet.lines, strict=True)
    )
    return HeadedTable(("Roll", *others), lines, context)


def one_column(sheet: HeadedTable) -> HeadedTable:
    """Columns under one and the same heading are one list, folded."""
    if len(set(sheet.header)) > 1 or not sheet.header[0]:
        return sheet
    context = sheet.context
    if context.in_document and not (context.settings.random or dice_in(context.heading)):
        return sheet
    lines = tuple(line for p in range(len(sheet.header)) for line in sheet.only([p]).lines)
    return HeadedTable(sheet.header[:1], lines, sheet.context)


def joined_digits(sheet: HeadedTable) -> HeadedTable:
    """The two dice of a d66 written apart, "1,1" to "6,6", as one number."""
    pairs = [re.fullmatch(r"([1-8]) ?[-–,./ ] ?([1-8])", bare(cell)) for cell in sheet.column(0)]
    numbers = [pair[1] + pair[2] for pair in pairs if pair]
    if len(numbers) < len(pairs) or not {"11", "12", "21"} <= set(numbers):
        return sheet
    lines = tuple(
        RawRow((number, *line.cells[1:]), line.number)
        for number, line in zip(numbers, sheet.lines, strict=True)
    )
    return HeadedTable((f"d{max(numbers)}", *sheet.header[1:]), lines, sheet.context)


def parted_dice(sheet: HeadedTable) -> HeadedTable:
    """Iron Vault's `1d6;1d6`, over rolls such as `1-3;5-6`, as a column for each die."""
    first = [cell.split(";") for cell in (sheet.header[0], *sheet.column(0))]
    if any(len(pair) != 2 for pair in first) or not all(map(dice_in, first[0])):
        return sheet
    dice = (dice_in(name)[0].expression for name in first[0])
    lines = tuple(
        RawRow((*map(str.strip, pair), *line.cells[1:]), line.number)
        for pair, line in zip(first[1:], sheet.lines, strict=True)
    )
    return HeadedTable((*dice, *sheet.header[1:]), lines, sheet.context)


def with_odds_and_evens(grid: RawTable) -> RawTable:
    """`Odd` and `Even`, the only rows under one die, as its faces."""
    firsts = [bare(line.cells[0]) if line.cells else "" for line in grid.lines[-3:]]
    names = [name.lower().removesuffix("s") for name in firsts[1:]]
    if sorted(names) != ["even", "odd"] or not is_die(firsts[0]):
        return grid
    roll = dice_in(firsts[0])[-1]
    if roll.modified or not (die := re.fullmatch(r"1?d(\d\d?)", roll.expression)):
        return grid
    rows = []
    for name, line in zip(names, grid.lines[-2:], strict=True):
        faces = range(1 if name == "odd" else 2, int(die[1]) + 1, 2)
        rows.append(RawRow((", ".join(map(str, faces)), *line.cells[1:]), line.number))
    return replace(grid, lines=(*grid.lines[:-2], *rows))


def _filled_in(cells: Sequence[str]) -> list[str]:
    """Each empty cell as the one before it."""
    filled = list(cells[:1])
    for cell in cells[1:]:
        filled.append(cell or filled[-1])
    return filled


def joined_pairs(sheet: HeadedTable) -> HeadedTable:
    """Two statistics that run through every pair of two d6, beside words, as a d66."""
    names = sheet.header[:2]
    if len(sheet.header) < 3 or not any(map(names_rolled_stat, names)):
        return sheet
    if any(names_stat(name) and not names_rolled_stat(name) for name in names):
        return sheet
    tens = _filled_in(sheet.column(0))
    numbers = [bare(ten) + bare(unit) for ten, unit in zip(tens, sheet.column(1), strict=True)]
    if numbers != list(map("".join, product("123456", repeat=2))) or mostly_figures(
        sheet.column(2)
    ):
        return sheet
    lines = tuple(
        RawRow((number, *line.cells[2:]), line.number)
        for number, line in zip(numbers, sheet.lines, strict=True)
    )
    joined = HeadedTable(("d66", *sheet.header[2:]), lines, sheet.context)
    return joined.with_notes([f"d66: {names[0]}, {names[1]}"])


def joined_headers(sheet: HeadedTable, report: Report) -> HeadedTable:
    """A second row of headings under the first, which names the groups that they fall in."""
    if len(sheet.lines) < 3 or not any(sheet.header):
        return sheet
    top, (second, *body) = sheet.header, sheet.lines
    lower = tuple(map(bare, second.cells))
    rolls = [p for p in range(len(top)) if holds_rolls([line.cells[p] for line in body])]
    # An empty heading is under the one to its left.
    upper = _filled_in(top)
    if (
        not lower[0]
        and len(top) > 2
        and is_die(top[0])
        and set(upper[1:]) == {top[1]}
        and is_die(top[1])
    ):
        return replace(sheet, header=(f"{top[0]} / {top[1]}", *lower[1:]), lines=tuple(body))
    if (
        not rolls
        or sum(map(bool, lower)) < 2
        or any(parse_spans(c) or is_unrollable(c) for c in lower)
    ):
        return sheet
    grouped = len(set(upper)) < len(upper) or not upper[0]
    if not (names_index(lower[rolls[0]]) or (grouped and names_index(upper[rolls[0]]))):
        return sheet
    header = tuple(
        f"{above} {below}"
        if is_die(above) and below and not dice_in(below) and p in rolls
        else below or above
        for p, (above, below) in enumerate(zip(upper, lower, strict=True))
    )
    report.note(
        second.number,
        "this row is read as the headings, under those of their groups",
        code="header-assumed",
    )
    # The names of the groups have no place in one row of headings.
    groups = [
        f"{above}: {', '.join(name for _, name in pairs)}"
        for above, pairs in groupby(zip(upper, header, strict=True), itemgetter(0))
        if above and above not in " ".join(header) and not names_index(above)
    ]
    joined = replace(sheet, header=header, lines=tuple(body))
    return joined.with_notes(["; ".join(groups)]) if groups else joined

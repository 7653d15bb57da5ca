"""A grid with no column of rolls: weighted, of equal chances, or a lookup that is not rolled."""

import re
from itertools import pairwise

from rollpress.model.problem import Mistake, Report, quoted
from rollpress.regex import regex
from rollpress.tables.draft import Draft, DraftRow, RawRow
from rollpress.tables.inference.columns import as_it_stands, holds_rolls, is_index, runs_on
from rollpress.tables.inference.evidence import bounds, counts_down, mostly_figures
from rollpress.tables.inference.header import HeadedTable
from rollpress.tables.inference.headings import (
    CHANCE_WORDS,
    names_gear,
    names_mass,
    names_outcome,
    names_price,
    names_remarks,
    names_stat,
    names_total,
    names_weight,
)
from rollpress.tables.inference.odd_rows import with_notes_from
from rollpress.tables.inference.rolls import dice_in, is_die, without_die
from rollpress.tables.inference.spans import parse_spans
from rollpress.tables.inference.weights import is_weight, parse_weight

_FOOTNOTE = regex(r"\\?[*†‡][^*]+$|notes?:", re.IGNORECASE)


def without_index(sheet: HeadedTable, report: Report) -> Draft:
    """A weighted table, a list of equal chances, or a table that is not rolled."""
    moved = Report(report.file)
    whole, sheet = sheet, _without_footnotes(sheet, moved) if sheet.header[1:] else sheet
    context, header = sheet.context, sheet.header
    if len(header) == 1 and (is_die(header[0]) or names_weight(header[0])):
        cells = sheet.column(0)
        if runs_on(cells) if is_die(header[0]) else all(map(is_weight, cells)):
            raise Mistake(
                "this table has numbers but no entries",
                "add a column of results",
                code="no-entries",
            )
    weight = weight_column(sheet)
    if weight is not None and _is_load(sheet, weight):
        if not context.among_rules:
            report.note(
                context.line,
                f"the column {quoted(header[weight])} is read as how heavy each thing is",
                "if it is how likely each row is, head it `Chance`",
                code="load-assumed",
            )
        weight = None
    die = next((heading for heading in header[:1] if dice_in(heading)), "")
    settings = context.settings
    said = settings.random or settings.roll or settings.dice or die
    if not said and (reason := _why_not_rolled(sheet, weight)):
        report.note(
            context.line,
            f"this table is printed as it stands, not rolled: {reason}",
            "to roll on it, number the rows under a die such as `d6`, or set `random: true`",
            code="not-rolled",
        )
        return as_it_stands(whole)
    report.problems += moved.problems
    if weight is None:
        if context.in_document and not said and not dice_in(context.heading):
            hint = "set `random: false` to print it as it stands"
            report.note(
                context.line,
                "this list is read as a table of equal chances",
                hint,
                code="table-assumed",
            )
        if not said and (short := _ends_early(sheet)):
            message = "a column ends above this row, but each row is read as one entry"
            hint = "if the columns are separate lists, give each a sheet or a file of its own"
            report.note(short.number, message, hint, code="entry-assumed")
        rows = tuple(DraftRow(line.cells, line.number) for line in sheet.lines)
        columns = (without_die(header[0]), *header[1:]) if header else ()
        return Draft(rows, context, columns, index_heading=die)
    if not header[weight] and not any("%" in cell for cell in sheet.column(weight)):
        report.note(
            context.line,
            "the number beside each entry is read as its weight",
            "if it means something else, add a header row, or set `random: false`",
            code="weights-assumed",
        )
    elif not said and context.in_document:
        report.note(
            context.line,
            f"the column {quoted(header[weight])} is read as how likely each row is",
            "if it means something else, set `random: false`; if not, `random: true` confirms it",
            code="weights-assumed",
        )
    rest = [p for p in range(len(header)) if p != weight]
    weights = sheet.column(weight)
    if re.search("(?i)%|percent", header[weight]) and all(map(str.isdigit, weights)):
        weights = [f"{cell}%" for cell in weights]
    rows = tuple(
        DraftRow(tuple(line.cells[p] for p in rest), line.number, weight=cell)
        for line, cell in zip(sheet.lines, weights, strict=True)
    )
    if len(rows) > 1 and names_total(rows[-1].cells[0]) and _may_be_sum(weights):
        report.note(
            rows[-1].line, "this row is read as a total, and left out", code="total-assumed"
        )
        rows = rows[:-1]
    return Draft(
        rows, context, tuple(header[p] for p in rest), guessed=context.in_document and not said
    )


def _ends_early(sheet: HeadedTable) -> RawRow | None:
    """Returns the row below a column that is full down to there, and then empty."""
    for position, heading in enumerate(sheet.header):
        cells = sheet.column(position)
        count = sum(map(bool, cells))
        if 2 < count < len(cells) and all(cells[:count]) and not names_remarks(heading):
            return sheet.lines[count]
    return None


def _may_be_sum(weights: list[str]) -> bool:
    """Whether the last is the largest, as that of the cover called "Total" need not be."""
    try:
        return parse_weight(weights[-1]) >= max(parse_weight(cell or "1") for cell in weights)
    except Mistake:
        return True


def _without_footnotes(sheet: HeadedTable, report: Report) -> HeadedTable:
    """Last rows such as "* Only at night" are footnotes, and no entries."""
    lines = list(sheet.lines)
    while lines[1:] and _FOOTNOTE.match(lines[-1].cells[0]) and not any(lines[-1].cells[1:]):
        lines.pop()
    return with_notes_from(sheet, len(lines), report)


def weight_column(sheet: HeadedTable) -> int | None:
    if len(sheet.header) < 2:
        return None
    for position, heading in enumerate(sheet.header):
        cells = [cell for cell in sheet.column(position) if cell]
        # "3 lb." under Weight and "rare" under Frequency are not odds.
        if names_weight(heading) and 2 * sum(map(is_weight, cells)) >= len(cells) > 0:
            return position
        if not heading and cells and all(is_weight(cell) and "%" in cell for cell in cells):
            return position
    has_bonuses = any(cell.startswith("+") for line in sheet.lines for cell in line.cells[1:2])
    if sheet.header == ("", "") and not sheet.context.in_document and not has_bonuses:
        # Bare counts beside the entries. Those that rise in the first column may be rolls.
        first, last = (all(map(is_weight, sheet.column(p))) for p in (0, 1))
        numbers = bounds(sheet.column(0))
        rising = all(one < other for one, other in pairwise(numbers))
        if last and not holds_rolls(sheet.column(0)) and not is_index(sheet, 1):
            return 1
        is_scale = counts_down(sheet.column(0)) and numbers[0][0] - numbers[-1][0] < len(numbers)
        if first and not (last or rising or is_scale or _is_shuffled_die(numbers)):
            return 0
    return None


def _is_shuffled_die(numbers: list[tuple[int, int]]) -> bool:
    """Rolls out of order, as after a sort by name; or in order, with a slip or a 0 for the top."""
    lows = [low for low, _ in numbers]
    steps = sum(later == earlier + 1 for earlier, later in pairwise(lows))
    whole = sorted(lows) == list(range(1, len(lows) + 1))
    return len(lows) > 3 and (whole or 2 * steps >= len(lows))


def _why_not_rolled(sheet: HeadedTable, weight: int | None) -> str:
    header, context = sheet.header, sheet.context
    if len(header) < 2:
        words = " ".join((context.heading, *context.prose[:1]))
        said = context.anchor or dice_in(words) or CHANCE_WORDS.search(words)
        return "it has no die, rolls or weights" if context.among_rules and not said else ""
    if weight is not None:
        return "its chances do not make up one roll" if _are_separate_chances(sheet, weight) else ""
    if names_total(sheet.lines[-1].cells[0]) and mostly_figures(sheet.lines[-1].cells[1:]):
        return "its last row is a total"
    for position, heading in enumerate(header):
        if names_price(heading) and mostly_figures(sheet.column(position)):
            return f"its column {quoted(heading)} makes it look like a price list"
    figures = [mostly_figures(sheet.column(position)) for position in range(len(header))]
    if names_stat(header[0]) and (figures[0] or (context.marked_up and any(figures))):
        return f"its column {quoted(header[0])} is looked up"
    if context.in_document:
        named = [] if context.shares_heading else dice_in(context.heading)
        # Obsidian's block id is what a roller calls a table by.
        if not named and (not context.anchor or any(figures)):
            return "it has no die, rolls or weights"
    if holds_rolls(sheet.column(0)) and not _fills_its_die(sheet):
        return "the numbers in its first column are not the rolls of a die"
    if context.in_document:
        return ""
    if all(map(parse_spans, header[1:])) and runs_on(list(header[1:])) and len(header) > 2:
        return "the numbers along its top are not the rolls of a die"
    if all(figures[1:]):
        return "it holds figures that are not headed `Weight` or with a die"
    return "it has only one row" if context.marked_up and len(sheet.lines) == 1 else ""


def _fills_its_die(sheet: HeadedTable) -> bool:
    return any(roll.expression == f"d{len(sheet.lines)}" for roll in dice_in(sheet.context.heading))


def _is_load(sheet: HeadedTable, weight: int) -> bool:
    """Whether a `Weight` column says how heavy things are. Raises Mistake if it is unclear."""
    heading, context, settings = sheet.header[weight], sheet.context, sheet.context.settings
    first, *others = (name for p, name in enumerate(sheet.header) if p != weight)
    if not names_mass(heading) or all(re.search("%|in", cell) for cell in sheet.column(weight)):
        return False
    if names_outcome(first):
        return False
    if settings.roll or any(names_gear(name) or names_price(name) for name in (first, *others)):
        return True
    if settings.random or settings.dice:
        return False
    if not all(map(names_remarks, others)):
        return True
    # Programs' lists have `weight` for odds, but would not list what can never come up.
    is_odds = context.keyed and "0" not in sheet.column(weight)
    if is_odds or re.search(r"(?i)\b(?:random|encounter|weighted)", context.heading):
        return False
    if context.among_rules:
        return True
    raise Mistake(
        f"the column {quoted(heading)} could be how likely each row is, or how heavy",
        "for how likely, head it `Chance` or set `random: true`; "
        f"for how heavy, add its unit, as in `{heading} (kg)`, or set `random: false`",
        code="ambiguous-weight",
    )


def _are_separate_chances(sheet: HeadedTable, weight: int) -> bool:
    """A rulebook's "Forest 2 in 6, Swamp 3 in 6" are the odds of a check in each place."""
    cells = list(filter(is_weight, sheet.column(weight)))
    are_checks = all("in" in cell for cell in cells)
    if not (sheet.context.in_document or are_checks or names_stat(sheet.header[0])):
        return False
    if not all(re.search("%|/|in", cell) for cell in cells) and "%" not in sheet.header[weight]:
        return False
    if names_total(sheet.lines[-1].cells[0]):
        return False
    try:
        total = sum(parse_weight(c) * (100 if re.search("/|in", c) else 1) for c in cells)
    except Mistake:
        return False
    # A total that is nearly whole is a slip, which the audit reports.
    return not 90 <= total <= 110

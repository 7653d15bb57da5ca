"""Whether a column holds the rolls of a die."""

import re
from itertools import pairwise

from rollpress.tables.audit.index_cells import DATE
from rollpress.tables.draft import Draft, DraftRow
from rollpress.tables.inference.evidence import (
    LONG_LIST,
    are_steps,
    bounds,
    counts_down,
    covers_a_die,
    dice_above,
    go_by_a_statistic,
    has_ranges,
    is_percentile,
    mostly_figures,
    named_die_fits,
    names_a_statistic,
    real_die,
    told_to_look_up,
    told_to_roll,
)
from rollpress.tables.inference.header import HeadedTable
from rollpress.tables.inference.headings import (
    may_name_index,
    names_band,
    names_count,
    names_gear,
    names_index,
    names_keyed,
    names_measure,
    names_price,
    names_stat,
    names_weight,
)
from rollpress.tables.inference.rolls import dice_in, is_die, modified_above
from rollpress.tables.inference.spans import bare, follows, is_unrollable, parse_spans
from rollpress.tables.inference.weights import is_weight


def holds_rolls(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell and not is_unrollable(cell)]
    rolls = sum(bool(parse_spans(cell) or DATE.fullmatch(cell)) for cell in filled)
    # +1, +2 and +3 are bonuses.
    return 2 * rolls > len(filled) and not all(cell.startswith("+") for cell in filled)


def runs_on(cells: list[str]) -> bool:
    """Whether rolls mostly take up where others leave off. Audits find the exceptions."""
    found = sorted(bounds(cells))
    joins = [follows(high, low) for (_, high), (low, _) in pairwise(found)]
    if any(low < high for low, high in found):
        # Ranges that rise are an index even with gaps; counts, such as 1-4 and 1-6, overlap.
        joins = [high <= low for (_, high), (low, _) in pairwise(found)]
    return holds_rolls(cells) and bool(found) and 3 * sum(joins) >= 2 * len(joins)


def reach_of(cells: list[str]) -> tuple[int, int] | None:
    return (min(bounds(cells))[0], max(bounds(cells))[1]) if runs_on(cells) else None


def is_index(sheet: HeadedTable, position: int) -> bool:
    heading, cells = sheet.header[position], sheet.column(position)
    if is_die(heading) and position == 0:
        return holds_rolls(cells) or bool(bounds(cells))
    if not holds_rolls(cells):
        return False
    found = bounds(cells)
    dates = any(map(DATE.fullmatch, cells))
    ranged = has_ranges(cells) or dates
    if is_die(heading):
        # In a chart by level, `d6` and `d8` head the figures for each size of die.
        return ranged or not names_stat(sheet.header[0]) or real_die(cells) is not None
    # "1,5" and "1/6" would pass for lists of rolls, so under Weight only a true range counts.
    if names_weight(heading) and not any(parse_spans(c) and not is_weight(c) for c in cells):
        return False
    if position and names_gear(sheet.header[0]) and (names_gear(heading) or names_measure(heading)):
        # A weapon's damage, or its range.
        return _is_stated(sheet) or named_die_fits(sheet.context, cells)
    if names_index(heading):
        # "Range" and "Number" also head a bow's reach and a count of goblins.
        counts = heading.lower() in ("number", "no", "no.", "n", "total")
        if counts and position > 0 and not ranged:
            return False
        plainly = position == 0 and not counts
        if not plainly and not (runs_on(cells) and (position == 0 or min(found)[0] <= 3)):
            return False
        return dates or _has_evidence(sheet, position)
    if not runs_on(cells) and not (position == 0 and _rises_from_one(found)):
        return False
    if position == 0 and (_is_stated(sheet) or dice_in(heading)):
        return True
    if names_stat(heading) or (
        names_price(heading) and not (position == 0 and may_name_index(heading))
    ):
        return False
    if position > 0 and not ranged and (heading or len(sheet.header) > 2 or len(found) < 4):
        return False
    return _has_evidence(sheet, position)


def _is_stated(sheet: HeadedTable) -> bool:
    settings = sheet.context.settings
    return bool(settings.random or settings.roll or settings.reindex)


def _has_evidence(sheet: HeadedTable, position: int) -> bool:
    """Whether numbers that could be rolls are so, by what heads them and what stands above."""
    heading, cells, context = sheet.header[position], sheet.column(position), sheet.context
    if _is_stated(sheet) or named_die_fits(context, cells) or is_percentile(cells):
        return True
    if names_index(heading) and not (names_count(heading) or names_measure(heading)):
        return True
    if _is_scale(sheet, position):
        return False
    if context.marked_up:
        return (position == 0 or covers_a_die(cells)) and _rolled_in_rulebook(sheet, position)
    # A data file is made to be rolled on, unless it is a chart of figures.
    found = bounds(cells)
    reach = min(found)[0], max(found)[1]
    starts = reach[0] <= 1 or reach[0] in (11, 111) or reach in ((2, 12), (3, 18))
    likely = names_count(heading) or may_name_index(heading) or real_die(cells) is not None
    return names_index(heading) or (
        (starts or has_ranges(cells)) and (likely or not _is_chart(sheet, position))
    )


def _is_scale(sheet: HeadedTable, position: int) -> bool:
    """Whether numbers that no die is named for look like a rating, or the bands of a measure."""
    heading, cells, context = sheet.header[position], sheet.column(position), sheet.context
    if position or dice_in(heading) or told_to_roll(context) or modified_above(context):
        return False
    if may_name_index(heading) and not (names_count(heading) or names_measure(heading)):
        return False
    if counts_down(cells) or go_by_a_statistic(context):
        return True
    beside = [p for p in range(1, len(sheet.header)) if not holds_rolls(sheet.column(p))]
    if not has_ranges(cells) or len(beside) < len(sheet.header) - 1:
        return False
    # Many a measure is cut off at 100, so under a heading of its own that shows no d100.
    named = not (names_count(heading) or names_measure(heading) or names_weight(heading))
    named |= not heading and names_a_statistic(context.heading)
    return any(map(names_band, sheet.header[1:2])) or (named and max(bounds(cells))[1] == 100)


def _rolled_in_rulebook(sheet: HeadedTable, position: int) -> bool:
    heading, cells, context = sheet.header[position], sheet.column(position), sheet.context
    ranged, real = has_ranges(cells), real_die(cells) is not None
    told, chart = told_to_roll(context), _is_chart(sheet, position)
    beside = 0 if position else min(1, len(sheet.header) - 1)
    if dice_in(heading):
        return True
    if told_to_look_up(context) and not dice_above(context):
        return False
    if not (names_count(heading) or may_name_index(heading)):
        # Nothing says what the numbers are, so the words around them must.
        alone = ranged and not context.in_document
        return real and not chart and (told or alone or names_weight(heading))
    if names_measure(heading) and chart and context.in_document and not told:
        return False
    if modified_above(context) or (ranged and dice_above(context)) or "roll" in heading.lower():
        return True
    steps = are_steps(sheet.column(beside), context, sheet.header[beside])
    is_key = names_keyed(sheet.header[beside]) and not told
    if names_count(heading) and not ranged and (steps or is_key):
        return False
    # A die that nobody owns, such as a d7, needs something more.
    long = len(cells) >= LONG_LIST and not chart
    bare_of_prose = not context.among_rules and not any(context.prose[:1])
    return real or (min(bounds(cells))[0] == 1 and (told or long or bare_of_prose))


def _is_chart(sheet: HeadedTable, position: int) -> bool:
    """Whether only figures stand beside a column, going by the first rows."""
    columns = zip(*(line.cells for line in sheet.lines[:LONG_LIST]), strict=True)
    others = (column for p, column in enumerate(columns) if p != position)
    return all(mostly_figures(column) or all(map(is_die, column)) for column in others)


def _rises_from_one(found: list[tuple[int, int]]) -> bool:
    """1, 2, 4 is an index that lost a row; 1, 5, 20 is not."""
    lows = [low for low, _ in found]
    return lows[:1] == [1] and lows == sorted(lows) and 1 < lows[-1] <= 2 * len(lows)


def as_it_stands(sheet: HeadedTable) -> Draft:
    rows = tuple(DraftRow(line.cells, line.number) for line in sheet.lines)
    return Draft(rows, sheet.context, sheet.header, random=False)


def indexed(sheet: HeadedTable, position: int, second: int | None = None) -> Draft:
    rest = [p for p in range(len(sheet.header)) if p not in (position, second)]
    rows = tuple(
        DraftRow(
            tuple(
                line.cells[p] + (_mark(line.cells[position]) if p == rest[0] else "") for p in rest
            ),
            line.number,
            index=bare(line.cells[position]),
            second=None if second is None else bare(line.cells[second]),
        )
        for line in sheet.lines
    )
    return Draft(
        rows,
        sheet.context,
        tuple(sheet.header[p] for p in rest),
        index_heading=sheet.header[position],
        second_heading="" if second is None else sheet.header[second],
        guessed=not _names_its_die(sheet, position),
    )


def _mark(rolls: str) -> str:
    """Returns the footnote mark of `20*` or `1†`, which its entry takes over, as Markdown."""
    found = re.fullmatch(r"[^*]*\d ?((?:\\?\*|[†‡¹²³⁴-⁹]|<sup>[^<>]*</sup>)+)", bare(rolls))
    return re.sub(r"\\?\*", r"\\*", found[1]) if found else ""


def _names_its_die(sheet: HeadedTable, position: int) -> bool:
    heading, context = sheet.header[position], sheet.context
    titled = bool(dice_in(context.heading)) and not context.shares_heading
    return bool(dice_in(heading)) or (titled and (not heading or names_index(heading)))

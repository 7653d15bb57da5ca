"""Tables whose rolls run down the page, in one column or several."""

from dataclasses import replace
from itertools import pairwise

from rollpress.model.problem import Report, quoted
from rollpress.tables.draft import Draft, RawRow
from rollpress.tables.inference.columns import holds_rolls, indexed, is_index, runs_on
from rollpress.tables.inference.evidence import (
    bounds,
    dice_above,
    has_ranges,
    mostly_figures,
    real_die,
)
from rollpress.tables.inference.header import HeadedTable
from rollpress.tables.inference.headings import may_name_index, names_count, names_index, names_stat
from rollpress.tables.inference.numbered import MOST_COUNTS, are_counts, numbered_lines
from rollpress.tables.inference.rolls import dice_in, is_die
from rollpress.tables.inference.side_by_side import by_column, halves, roll_columns
from rollpress.tables.inference.spans import bare, parse_spans
from rollpress.tables.inference.unnumbered import weight_column, without_index


def rolls_down(sheet: HeadedTable, report: Report) -> list[Draft]:
    if len(sheet.header) < 2 or _is_chart_by_die(sheet):
        return []
    if len(sheet.header) > 2 and _is_two_dice(sheet):
        return [indexed(sheet, 0, 1)]
    return _by_label(sheet, 0, report) or _by_label(sheet, 1, report) or _by_index(sheet, report)


def _is_chart_by_die(sheet: HeadedTable) -> bool:
    """Whether dice head columns of figures, such as averages: single numbers that leave gaps."""
    columns = [sheet.column(p) for p, name in enumerate(sheet.header) if p and is_die(name)]
    figures = [own for own in columns if not has_ranges(own) and not runs_on(own)]
    is_named = is_die(sheet.header[0]) or sheet.context.settings.random
    return len(figures) > 1 and not is_named and all(map(mostly_figures, figures))


def _by_index(sheet: HeadedTable, report: Report) -> list[Draft]:
    width = len(sheet.header)
    several = roll_columns(sheet)
    # Columns of rolls that touch share their results, so are not halves.
    touching = any(later == earlier + 1 for earlier, later in pairwise(several))
    if not touching and (parts := halves(sheet)):
        return parts
    if several:
        report.note(
            sheet.context.line,
            "each column of rolls is read as a table of its own",
            code="several-tables",
        )
        return by_column(sheet, several)
    found = [p for p in range(width) if is_index(sheet, p)]
    dice = [p for p in found if dice_in(sheet.header[p])]
    named = dice or [p for p in found if names_index(sheet.header[p])]
    weight = weight_column(sheet)
    unheaded = weight is not None and not sheet.header[weight]
    if width == 2 and weight is not None and (unheaded or weight not in found) and not dice:
        # Beside weights and nothing else, even numbers are the entries.
        return []
    if not found or len(found) == width:
        return [indexed(sheet, (named or found)[0])] if found else []
    position = (named or found)[0]
    heading = sheet.header[position]
    if weight not in (None, position):
        if not dice and all(low == high for low, high in bounds(sheet.column(position))):
            report.note(
                sheet.context.line,
                "the rows' numbers are left out, and the odds come from the weights",
                "to roll on the numbers, head them with their die, such as `d20`",
                code="ranges-and-weights",
            )
            return [without_index(sheet.only([p for p in range(width) if p != position]), report)]
        report.note(
            sheet.context.line,
            "the odds come from the rolls; the weights are only printed",
            code="ranges-and-weights",
        )
    if (heading or position) and not named:
        report.note(
            sheet.context.line,
            f"column {quoted(heading) if heading else position + 1} is read as the rolls",
            "head it with its die, such as `d20`, or set `random: false` if nothing is rolled",
            code="rolls-assumed",
        )
    elif not position and not dice and names_count(heading) and _may_be_counts(sheet):
        hint = "if they are counts, head them `Count`, or move them into the entries"
        message = "the numbers in the first column are read as rolls"
        report.note(sheet.context.line, message, hint, code="rolls-assumed")
    return [indexed(sheet, position)]


def _may_be_counts(sheet: HeadedTable) -> bool:
    lines = dict(enumerate(" ".join(line.cells[:2]) for line in sheet.lines[: MOST_COUNTS + 1]))
    return not dice_above(sheet.context) and are_counts(numbered_lines(lines))


def _is_two_dice(sheet: HeadedTable) -> bool:
    """The first column repeats or is left blank while the second counts up, again and again."""
    first, second = sheet.column(0), sheet.column(1)
    if not holds_rolls(first) or not holds_rolls(second) or names_stat(sheet.header[0]):
        return False
    groups = list(set(filter(None, first)))
    counts = bounds(second)
    restarts = sum(low == counts[0][0] for low, _ in counts)
    if not (1 < len(groups) <= len(first) * 2 // 3 and 1 < restarts <= len(groups)):
        return False
    heading, context = sheet.header[0], sheet.context
    said = not heading or may_name_index(heading) or dice_in(heading) or context.settings.random
    # "Circle" beside "d6" is chosen, and only the second is rolled.
    likely = (
        not names_index(sheet.header[1])
        and not names_stat(sheet.header[1])
        and real_die(groups)
        and not mostly_figures(sheet.column(2))
    )
    return runs_on(groups) and bool(
        said or likely or not context.marked_up or dice_above(context)[1:]
    )


def _by_label(sheet: HeadedTable, position: int, report: Report) -> list[Draft]:
    """A table for each level or place in one column, beside which the rolls begin again."""
    if len(sheet.header) < 3 or dice_in(sheet.header[position]):
        return []
    groups: list[tuple[str, list[RawRow]]] = []
    for line in sheet.lines:
        label = bare(line.cells[position])
        if not groups or label not in ("", groups[-1][0]):
            groups.append((label, []))
        groups[-1][1].append(line)
    starts = [bounds([line.cells[1 - position] for line in lines]) for _, lines in groups]
    firsts = {min(found)[0] if found else None for found in starts}
    if (
        not 1 < len(groups) < len(sheet.lines)
        or len(firsts) > 1
        or None in firsts
        or not groups[0][0]
    ):
        return []
    rest = [p for p in range(len(sheet.header)) if p != position]
    drafts: list[Draft] = []
    found = Report(report.file)
    for label, lines in groups:
        part = HeadedTable(sheet.header, tuple(lines), replace(sheet.context, line=lines[0].number))
        name = f"{sheet.header[position]} {label}".strip() if parse_spans(label) else label
        part = part.only(rest).named(name)
        if not is_index(part, 0):
            return []
        drafts += _by_index(part, found)
    report.note(
        sheet.context.line,
        f"this grid is read as {len(drafts)} tables, as its rolls begin again",
        code="several-tables",
    )
    report.problems += found.problems
    return drafts

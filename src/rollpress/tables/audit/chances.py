"""Each row's chance, from its weight or from the rolls that give it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from rollpress.immutable import immutable
from rollpress.model.problem import Mistake, MistakeOnLine, Report, has_errors, quoted
from rollpress.model.table import RollRange, TableSettings
from rollpress.tables.audit.index_cells import read_index
from rollpress.tables.audit.ranges import audit, report_impossible, row_chances
from rollpress.tables.draft import Context, Draft, DraftRow
from rollpress.tables.inference.rolls import (
    Index,
    Roll,
    choose_roll,
    dice_in,
    modifier_is_told,
    needs_modifier,
    stated_roll,
    zero_as_top,
)
from rollpress.tables.inference.spans import ends, is_unrollable
from rollpress.tables.inference.weights import read_weights

OUT_OF_REACH = Fraction(1, 1000)


@immutable
class RowChances:
    chances: Sequence[Fraction | None]
    # Both are None where the table needs a scheme.
    roll: Roll | None = None
    index: Index | None = None


def find_chances(draft: Draft, report: Report) -> RowChances:
    """Raises Mistake where there are no odds to be had."""
    rows, context = draft.rows, draft.context
    if any(row.second is not None for row in rows):
        return _two_dice(draft, report)
    if any(row.index is not None for row in rows):
        for row in rows:
            if row.weight:
                report.error(
                    row.line,
                    "a table with ranges takes no weights",
                    "widen the range",
                    code="ranges-and-weights",
                )
        index = read_index([(row.index or "", row.line) for row in rows], report)
        return _from_index(index, [row.line for row in rows], draft.index_heading, context, report)
    if any(row.weight for row in rows):
        if context.settings.roll:
            raise MistakeOnLine(
                context.setting_lines.get("roll"),
                "`roll` needs a range for each entry, not a weight",
                "give ranges, or remove `roll` to have dice picked for the weights",
                code="ranges-and-weights",
            )
        return _in_proportion(read_weights(rows, context.line, report))
    if roll := _roll_of_list(draft, report):
        index = [(RollRange(number, number),) for number in roll.chances]
        return _from_index(index, [row.line for row in rows], roll.expression, context, report)
    return RowChances([Fraction(1, len(rows))] * len(rows))


def _in_proportion(weights: Sequence[Fraction]) -> RowChances:
    total = sum(weights)
    if not total:
        raise Mistake(
            "no entry of this table can be rolled",
            "give one a weight or a range",
            code="nothing-to-roll",
        )
    return RowChances([weight / total for weight in weights])


def _roll_of_list(draft: Draft, report: Report) -> Roll | None:
    """The die named over a list without numbers, if it has one result for each entry."""
    context, count = draft.context, len(draft.rows)
    if context.settings.roll:
        roll = stated_roll(context.settings.roll)
        if roll.modified or len(_chances_of(roll, context)) != count:
            raise MistakeOnLine(
                context.setting_lines.get("roll"),
                f"the {count} entries have no ranges, and do not match the results of "
                f"{context.settings.roll} one for one",
                "give each entry its range, as in `- 2-4: Wolves`, or remove `roll`",
                code="count-differs",
            )
        return roll
    named = dice_in(draft.index_heading) or (
        [] if context.shares_heading else dice_in(context.heading)
    )
    if not named or context.settings.dice:
        return None
    if not named[0].modified and len(named[0].chances) == count:
        return named[0]
    report.warning(
        context.line,
        f"the heading says {named[0].expression}, but there are {count} entries without numbers",
        "each gets an equal chance on other dice; number them, or take the die out of the heading",
        code="count-differs",
    )
    return None


def _chances_of(roll: Roll, context: Context) -> dict[int, Fraction]:
    try:
        return roll.chances
    except Mistake as mistake:
        raise MistakeOnLine(
            context.setting_lines.get("roll"),
            f"cannot roll {quoted(roll.expression)}: {mistake.message}",
            mistake.hint,
            code=mistake.code,
        ) from mistake


def _from_index(
    index: Index, lines: list[int | None], heading: str, context: Context, report: Report
) -> RowChances:
    if has_errors(report.problems):
        # An audit would only report the rows that could not be read a second time, as gaps.
        return RowChances([None] * len(index))
    if not any(index):
        return _in_proportion([])
    roll, grounds = choose_roll(heading, context, index)
    numbers = ends(span for spans in index for span in spans)
    counted = index == [(RollRange(n, n),) for n in range(1, len(index) + 1)]
    flat = grounds == "its numbers" or roll.expression == f"d{max(numbers)}"
    if flat and min(numbers) <= 1 and re.match(r"d66+\b", roll.expression):
        # Rows from 1 to 66 are not a d66, and no other name is left for their die.
        audit(index, lines, Roll("table", modified=True), context.line, report)
        return _in_proportion(_widths(index))
    if grounds and (context.in_document or not counted):
        report.note(
            context.line,
            f"this table is read as rolled on {roll.expression}, going by {grounds}",
            "if that is wrong, name the die above the numbers, or set `roll` or `random: false`",
            code="dice-assumed",
        )
    rolls = _chances_of(roll, context)
    if re.search("!(?!=)", roll.expression):
        index = _with_open_top(index, rolls)
        numbers = ends(span for spans in index for span in spans)
    lowest, highest = min(rolls), max(rolls)
    beyond = any(
        not lowest <= n <= highest for spans in zero_as_top(index, roll) for n in ends(spans)
    )
    if (
        beyond
        and not (roll.modified or context.settings.roll or context.settings.reindex)
        and modifier_is_told(context)
    ):
        roll = replace(roll, modified=True)
        report.note(
            context.line,
            f"this table is read as {roll.expression} with a modifier, going by the text above it",
            "if it takes none, correct the numbers that the die cannot give",
            code="modifier-assumed",
        )
    if not roll.modified and not context.settings.roll and needs_modifier(roll, index):
        roll = replace(roll, modified=True)
        report.warning(
            context.line,
            f"the {roll.expression} cannot give the rolls at an open end of this table, "
            "so it is read as taking a modifier",
            f"if it does, write `{roll.expression}+` above the numbers or set it as `roll`",
            code="open-end",
        )
    index = zero_as_top(index, roll)
    if not context.settings.reindex:
        audit(index, lines, roll, context.line, report)
        return RowChances(
            [None] * len(index) if roll.modified else row_chances(index, roll), roll, index
        )
    if roll.modified:
        raise Mistake(
            "a roll with a modifier has no fixed odds to keep",
            "remove `reindex`",
            code="bad-modifier",
        )
    closed = len(numbers) == 2 * sum(map(len, index))
    if closed and len(set(rolls.values())) == 1 and max(rolls) - min(rolls) < len(rolls):
        # On a flat die a row's width is its weight, even past the die's last face.
        return _in_proportion(_widths(index))
    report_impossible(index, lines, roll, report)
    return _in_proportion(row_chances(index, roll))


def _with_open_top(index: Index, rolls: dict[int, Fraction]) -> Index:
    """Exploding dice have no highest roll, so a last range such as 3-99 stands for "3 or more"."""
    spans = [span for spans in index for span in spans]
    top = max(ends(spans))
    beyond = sum(chance for roll, chance in rolls.items() if roll > top)
    if beyond > OUT_OF_REACH or any(span.high is None for span in spans):
        return index
    return [
        tuple(
            RollRange(span.low, None) if span.high == top and span.low else span for span in spans
        )
        for spans in index
    ]


def _widths(index: Index) -> list[Fraction]:
    return [
        Fraction(sum(ends([span])[-1] - ends([span])[0] + 1 for span in spans)) for spans in index
    ]


def _two_dice(draft: Draft, report: Report) -> RowChances:
    """One die picks a group of rows, and a second die picks a row of that group."""
    groups: list[list[DraftRow]] = []
    for row in draft.rows:
        if groups and row.index in ("", groups[-1][0].index):
            groups[-1].append(row)
        else:
            groups.append([row])
    # The heading and the prose cannot say which of the two dice they mean.
    context = Context(
        draft.context.line, settings=TableSettings(reindex=draft.context.settings.reindex)
    )

    def level(cells: list[tuple[str, int | None]], heading: str) -> Sequence[Fraction | None]:
        found = Report(report.file)
        lines = [line for _, line in cells]
        here = replace(context, line=lines[0])
        chances = _from_index(read_index(cells, found), lines, heading, here, found).chances
        report.problems += [problem for problem in found.problems if problem not in report.problems]
        if None in chances and not has_errors(found.problems):
            raise Mistake(
                "a table on two dice cannot take a modifier",
                "split it into two tables",
                code="bad-modifier",
            )
        return chances

    weights: list[Fraction] = []
    outer = level([(group[0].index or "", group[0].line) for group in groups], draft.index_heading)
    for group, chance in zip(groups, outer, strict=True):
        cells = [(row.second or "", row.line) for row in group]
        alone = len(group) == 1 and (not cells[0][0] or is_unrollable(cells[0][0]))
        inner = [Fraction(1)] if alone else level(cells, draft.second_heading)
        weights += [(chance or Fraction(0)) * (share or 0) for share in inner]
    if has_errors(report.problems):
        return RowChances([None] * len(weights))
    report.note(
        draft.context.line,
        "this table is read as two rolls in turn; it gets one index with the same odds",
        "set `random: false` to print it as it stands",
        code="two-rolls-assumed",
    )
    return _in_proportion(weights)

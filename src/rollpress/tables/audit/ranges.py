"""A table's ranges against its die: gaps, overlaps, impossible numbers, and each row's chance."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from rollpress.model.problem import Report
from rollpress.model.table import RollRange
from rollpress.tables.inference.rolls import Index, Roll
from rollpress.tables.inference.spans import ends, name_rolls


def audit(
    index: Index, lines: Sequence[int | None], roll: Roll, line: int | None, report: Report
) -> None:
    """Report every roll that has no row or several, and every number that cannot come up."""
    rolls: Sequence[int]
    if roll.modified:
        # Any total can come up, so the rows only have to join.
        numbers = ends(span for spans in index for span in spans)
        rolls = range(min(numbers), max(numbers) + 1)
    else:
        rolls = list(roll.chances)
        report_impossible(index, lines, roll, report)
    places = sorted(
        (*_places(span, rolls), row) for row, spans in enumerate(index) for span in spans
    )
    gaps = []
    reached, owner = 0, 0
    for start, stop, row in places:
        if start >= stop:
            continue
        if start > reached:
            gaps.append(RollRange(rolls[reached], rolls[start - 1]))
        elif start < reached:
            shared = RollRange(rolls[start], rolls[min(stop, reached) - 1])
            earlier, later = sorted((owner, row))
            report.error(
                lines[later],
                f"overlap at {name_rolls([shared])}, which line {lines[earlier]} has too",
                "give each roll to one row, or set `reindex: true` to keep the rows' widths",
                code="overlapping-rolls",
            )
        if stop > reached:
            reached, owner = stop, row
    if reached < len(rolls):
        gaps.append(RollRange(rolls[reached], rolls[-1]))
    if gaps:
        report.error(
            line,
            f"no entry for {name_rolls(gaps)} of the {roll.expression}",
            "add those rows, or set `reindex: true` to keep the present odds on new dice",
            code="missing-rolls",
        )


def report_impossible(
    index: Index, lines: Sequence[int | None], roll: Roll, report: Report
) -> None:
    chances = roll.chances
    lowest, highest = min(chances), max(chances)
    for spans, line in zip(index, lines, strict=True):
        beyond = []
        for span in spans:
            numbers = ends([span])
            low, high = numbers[0], numbers[-1]
            if (span.low is None and high >= lowest) or (span.high is None and low <= highest):
                continue
            if high < lowest or low > highest:
                beyond.append(span)
                continue
            if low < lowest:
                beyond.append(RollRange(low, lowest - 1))
            inside = [end for end in dict.fromkeys(numbers) if lowest < end < highest]
            beyond += [RollRange(end, end) for end in inside if end not in chances]
            if high > highest:
                beyond.append(RollRange(highest + 1, high))
        if beyond:
            report.error(
                line,
                f"the {roll.expression} cannot give {name_rolls(beyond)}",
                f"correct the number or the die; to add a modifier, write `{roll.expression}+`",
                code="impossible-roll",
            )


def row_chances(index: Index, roll: Roll) -> list[Fraction]:
    rolls = list(roll.chances)
    below = [Fraction(0), *accumulate(roll.chances.values())]
    places = ([_places(span, rolls) for span in spans] for spans in index)
    return [sum((below[stop] - below[start] for start, stop in row), Fraction(0)) for row in places]


def _places(span: RollRange, rolls: Sequence[int]) -> tuple[int, int]:
    """The slice of the rising `rolls` that the span holds."""
    start = 0 if span.low is None else bisect_left(rolls, span.low)
    return start, len(rolls) if span.high is None else bisect_right(rolls, span.high)

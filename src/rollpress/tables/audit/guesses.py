"""A guess never stops a build: a table whose guessed roll fails its audit prints as it stands."""

import re
from dataclasses import replace

from rollpress.model.problem import Mistake, Report, has_errors, quoted
from rollpress.tables.audit.chances import RowChances, find_chances
from rollpress.tables.draft import Draft, DraftRow
from rollpress.tables.inference.evidence import (
    dice_thrown,
    told_to_read_a_pool,
    told_to_total,
    told_to_total_one_for_each,
)
from rollpress.tables.inference.rolls import Roll, UnknownDie, dice_in, picked_from
from rollpress.tables.inference.spans import parse_spans

# More would only say again that it is not a table of rolls.
MOST_FAULTS = 3
_STANDS = "this table is printed as it stands, not rolled"


def tried_chances(draft: Draft, report: Report) -> RowChances | None:
    """Returns None if the table is not to be rolled after all, and `report` says why.

    Raises Mistake.
    """
    context, settings = draft.context, draft.context.settings
    stated = settings.random or settings.roll or settings.reindex or settings.dice
    choice = len(set(dice_in(draft.index_heading))) > 1 and not draft.second_heading
    trial = Report(report.file)
    try:
        odds = find_chances(draft, trial)
    except Mistake as mistake:
        unknown = isinstance(mistake, UnknownDie)
        if unknown and context.in_document and not settings.random and _is_open_ended(draft):
            # The outcomes of a check, such as "6-, 7-9, 10+", whose dice the rules give elsewhere.
            report.note(
                context.line,
                f"{_STANDS}: its ends are open, and it has no die",
                "to roll on it, set `roll`, such as `2d6`, or `2d6+` if it takes a modifier",
                code="not-rolled",
            )
            return None
        if stated or not draft.guessed:
            report.problems += trial.problems
            raise
        trial.add(mistake, context.line)
    else:
        above = (draft.index_heading, context.heading, *context.prose[:1])
        if odds.roll and not settings.roll and (words := picked_from(odds.roll, above)):
            message = f"{_STANDS}: {quoted(words)} does not say which dice are thrown and kept"
            hint = "to roll on it, head it with a roll such as `3d6kh2`, the highest two of 3d6"
            report.warning(context.line, message, hint, code="ambiguous-dice")
            return None
        if not stated and odds.roll and _is_for_other_dice(draft, odds.roll):
            message = f"{_STANDS}: the text above it has other dice thrown than its numbers suggest"
            hint = "to roll on it, name its dice above the numbers, such as `3d8`"
            report.note(context.line, message, hint, code="not-rolled")
            return None
        if stated or not (draft.guessed or choice) or not has_errors(trial.problems):
            report.problems += trial.problems
            return odds
    if choice and _is_whole(draft):
        hint = "to roll on it, set `roll` to dice that give every row"
        report.note(context.line, f"{_STANDS}: it offers a choice of dice", hint, code="not-rolled")
        return None
    for fault in [fault for fault in trial.problems if fault.severity == "error"][:MOST_FAULTS]:
        hint = "to roll on it, correct that; if it is a lookup, set `random: false`"
        report.warning(fault.line, f"{_STANDS}: {fault.message}", hint, code=fault.code)
    return None


def _is_for_other_dice(draft: Draft, roll: Roll) -> bool:
    """Whether the dice that were guessed are not those that the author has thrown."""
    context = draft.context
    guess = re.fullmatch(r"(\d*)d(\d+)(-1)?", roll.expression)
    if not guess or dice_in(f"{draft.index_heading} {context.heading}"):
        return False
    is_named = roll.modified or roll in dice_in(context.said_above)
    thrown = [] if is_named else dice_thrown(context)
    count, sides = int(guess[1] or 1), int(guess[2])
    if count > 1 or guess[3]:
        # One die may be thrown again and again, and a bare "dice" may have any sides.
        return len(thrown) not in (0, 1, count) or bool(set(thrown) - {sides, None})
    if told_to_total_one_for_each(context):
        return True
    # "Roll 2d6" over rows from 1 to 12 has a row too many, and does not ask for a d12.
    is_their_top = len(thrown) > 1 and sum(each or 6 for each in thrown) == sides
    return not is_named and (is_their_top or told_to_total(context) or told_to_read_a_pool(context))


def _is_open_ended(draft: Draft) -> bool:
    spans = (span for row in draft.rows for span in parse_spans(row.index or "") or ())
    return any(span.low is None or span.high is None for span in spans)


def _is_whole(draft: Draft) -> bool:
    """Whether its rows join, whichever die is thrown."""
    trial = Report("")
    try:
        find_chances(replace(draft, index_heading="d6+"), trial)
    except Mistake:
        return False
    return not has_errors(trial.problems)


def unrolled(draft: Draft) -> Draft:
    """The draft as a lookup, whose numbers are a column like any other."""
    if draft.as_written:
        # Its rows still hold those that were taken for footnotes.
        context = replace(draft.context, footnotes=draft.as_written.context.footnotes)
        return replace(draft.as_written, context=context)
    if not any(row.index for row in draft.rows):
        return replace(draft, random=False)
    rows = tuple(
        DraftRow((", ".join(filter(None, (row.index, row.second))), *row.cells), row.line)
        for row in draft.rows
    )
    heading = draft.index_heading or draft.context.settings.roll or ""
    columns = draft.columns and (heading, *draft.columns)
    return replace(draft, rows=rows, columns=columns, random=False)

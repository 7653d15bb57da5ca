"""A table in print whose entries no longer fit the die that its author named for it.

Any other table would be faulted for that. This one gives up its typed numbers, and so grows as one
that rollpress numbered does.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from itertools import pairwise

from rollpress.model.problem import Mistake, Report
from rollpress.tables.draft import Draft
from rollpress.tables.inference.evidence import dice_above
from rollpress.tables.inference.rolls import (
    COMMON_SIDES,
    Roll,
    dice_in,
    modifier_is_told,
    without_die,
)
from rollpress.tables.inference.spans import parse_spans
from rollpress.text.gist import written

# Gives the title of a printed table that has most of these entries, and these faces or this title.
FindPrinted = Callable[[int | str, Sequence[str]], str | None]
_find: ContextVar[FindPrinted | None] = ContextVar("find", default=None)


@contextmanager
def knowing_printed(find: FindPrinted | None) -> Iterator[None]:
    """Says how to find the tables that are in print, while a project's are read."""
    token = _find.set(find)
    try:
        yield
    finally:
        _find.reset(token)


def is_printed_title(line: str, entries: Sequence[str]) -> bool:
    """Whether a line such as "d6 Trees" was the title of these entries when they were six."""
    find, dice = _find.get(), dice_in(line)
    title = find(_faces(dice[0]), entries) if find and dice else None
    return title is not None and without_die(line).casefold() in ("", title.casefold())


def outgrown(draft: Draft, report: Report) -> Draft | None:
    """Returns it with no die, and with weights for its numbers; or None if it is no such table."""
    find, context, said = _find.get(), draft.context, draft.context.settings
    if not find or not draft.random or said.roll or said.reindex or said.dice:
        return None
    if modifier_is_told(context) or not (widths := _widths(draft)):
        return None
    above = dice_above(context)
    named = dice_in(draft.index_heading) or above
    if any(_faces(each) == sum(widths) for each in named):
        return None
    texts = [written(row.cells) for row in draft.rows]
    pairs = zip(draft.rows, widths, strict=True)
    rows = tuple(replace(row, index=None, weight=str(width)) for row, width in pairs)
    freed = replace(draft, rows=rows, index_heading="")
    if not (die := next((each for each in named if find(_faces(each), texts) is not None), None)):
        # The author has taken the die away, as the warning below asks.
        has_own_die = named or (draft.rows[0].index and sum(widths) in COMMON_SIDES)
        is_known = not has_own_die and find(context.heading, texts) is not None
        return freed if is_known and context.marked_up else None
    message = f"this table no longer fits its {die.expression}, and keeps its printed rolls"
    if context.among_rules and die in above:
        hint = f"it now says what to throw, so take “{die.expression}” out of the words above it"
        report.warning(context.line, message, hint, code="die-outgrown")
    else:
        report.note(context.line, message, code="die-outgrown")
    return freed


def _faces(roll: Roll) -> int:
    """Returns 0 unless it is one plain die."""
    try:
        is_plain = re.fullmatch(r"d\d+", roll.expression) and not roll.modified
        return len(roll.chances) if is_plain else 0
    except Mistake:
        return 0


def _widths(draft: Draft) -> list[int]:
    """Returns how many rolls each row has; nothing where a gap or an overlap may be a slip."""
    if any(row.weight or row.second is not None for row in draft.rows):
        return []
    if all(row.index is None for row in draft.rows):
        return [1] * len(draft.rows)
    ranges = []
    for row in draft.rows:
        spans = parse_spans(row.index or "") or ()
        if len(spans) != 1 or spans[0].low is None or spans[0].high is None:
            return []
        ranges.append((spans[0].low, spans[0].high))
    widths = [high - low + 1 for low, high in ranges]
    are_joined = all(low == top + 1 for (_, top), (low, _) in pairwise([(0, 0), *ranges]))
    return widths if set(widths) == {1} or (are_joined and min(widths) > 0) else []

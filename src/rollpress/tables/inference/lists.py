"""Whether a list in a document is rolled on. Rules have numbered steps and bulleted points too."""

import re
from enum import Enum, auto

from rollpress.model.problem import Mistake
from rollpress.regex import regex
from rollpress.tables.draft import Draft
from rollpress.tables.inference.evidence import (
    LONG_LIST,
    are_steps,
    bounds,
    counts_down,
    dice_above,
    go_by_a_statistic,
    has_ranges,
    real_die,
    told_to_roll,
)
from rollpress.tables.inference.headings import CHANCE_WORDS
from rollpress.tables.inference.rolls import COMMON_SIDES, Roll, dice_in, fits
from rollpress.tables.inference.spans import parse_spans

_AMOUNT = regex(r"\W*\d*d\d+(?: ?[-+] ?\d+)?\W*(?:(?:\w+ )?damage\W*)?", re.IGNORECASE)
# The dice of "Roll a d6 for Luck, and then:" are not for the list.
_LEADS_TO_STEPS = regex(r"(?i)\b(?:then|steps|in (?:this )?order)\W*$")
_LEVEL = regex(
    r"\W*(?:at |from )?(?:(?:level|lvl|rank|tier)s?\W{1,2}\d[-–+\d]*\W*[:,–—-]"
    r"|\d+(?:st|nd|rd|th)\W+level"
    r"|\d*d\d+[\w +-]{0,30} (?:at|from) (?:level \d|\d+\w\w level))",
    re.IGNORECASE,
)


class Doubt(Enum):
    """Why a list may be mere prose."""

    BULLETS = auto()
    NUMBERED = auto()
    # It looks like a table, but its items are steps, or rules about a few of a die's rolls.
    RULES = auto()


def doubt_about(draft: Draft) -> Doubt | None:
    context, count = draft.context, len(draft.rows)
    cells = [row.index or "" for row in draft.rows]
    index = [parse_spans(cell) or () for cell in cells]
    titled, led = dice_in(context.heading)[:4], dice_in(context.prose[0])[-4:]
    if not any(index):
        if _are_levels(draft):
            return Doubt.RULES
        # Words such as "roll 1d4 times" may lead any four bullets, but not with a colon.
        dice = dice_above(context) if context.prose[0].rstrip("*_").endswith(":") else titled
        return None if any(_faces(roll) == count for roll in dice) else Doubt.BULLETS
    if context.settings.random or context.settings.roll:
        return None
    if not (titled or has_ranges(cells)) and _LEADS_TO_STEPS.search(context.prose[0]):
        return Doubt.RULES
    told = told_to_roll(context) or any(fits(roll, index) for roll in dice_above(context))
    if not told and (go_by_a_statistic(context) or counts_down(cells) or _are_amounts(draft)):
        return Doubt.RULES
    if has_ranges(cells):
        found = bounds(cells)
        covered = sum(abs(high - low) + 1 for low, high in found)
        sparse = 4 * covered < max(found)[1] - min(found)[0] and count < 6
        return Doubt.RULES if sparse and not titled else None
    if any(fits(roll, index) for roll in dice_above(context)):
        return None
    # A list that nearly fills its die has lost a row, which the audit should name.
    if any(_faces(roll) < 2 * count for roll in titled) or count >= LONG_LIST:
        return None
    said = CHANCE_WORDS.search(f"{context.heading} {context.prose[0]}")
    if (said and count in COMMON_SIDES[3:]) or any(fits(roll, index) for roll in led):
        return Doubt.RULES if _is_procedure(draft) or not said else None
    return Doubt.NUMBERED


def may_be_rolled(draft: Draft, alone: bool) -> bool:
    """Of a numbered list that names no die. `alone` says that its file holds little else."""
    if draft.context.settings.random:
        return True
    if _is_procedure(draft):
        return False
    covers = real_die([row.index or "" for row in draft.rows]) is not None
    return covers or alone or told_to_roll(draft.context)


def _are_amounts(draft: Draft) -> bool:
    """Whether each item is such as "2d10" or "3d6 fire damage"."""
    return all(_AMOUNT.fullmatch(row.cells[0]) for row in draft.rows)


def _are_levels(draft: Draft) -> bool:
    """Whether each item is such as "Level 5: 2d10"."""
    return not draft.context.settings.random and all(_LEVEL.match(r.cells[0]) for r in draft.rows)


def _is_procedure(draft: Draft) -> bool:
    return are_steps([row.cells[0] for row in draft.rows], draft.context)


def _faces(roll: Roll) -> int:
    try:
        return len(roll.chances)
    except Mistake:
        return 0

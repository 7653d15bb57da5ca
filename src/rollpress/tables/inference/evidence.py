"""What shows that numbers are the rolls of a die, and not levels, sizes or steps."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from rollpress.dice.spelling import NUMBER_WORDS
from rollpress.regex import regex
from rollpress.tables.draft import Context
from rollpress.tables.inference.rolls import COMMON_SIDES, Roll, dice_in, fits, roll_of_ranges
from rollpress.tables.inference.spans import bare, ends, follows, is_unrollable, parse_spans

# Nobody numbers as many steps as this.
LONG_LIST = 20

# "Roll on this table", but not "makes a skill roll".
_TOLD_TO_ROLL = regex(
    r"\brandom|\broll(?:s|ed|ing)? (?:on|once|twice|for|to (?:determine|see|find)|or "
    r"(?:choose|pick)|an? die|the dice|percentile|below|and consult)\b|\bor roll\b|\broll:|\bwürf",
    re.IGNORECASE,
)
# In "takes 1d6 fire damage" the die is an amount, and says nothing of the table below.
_AMOUNT = regex(
    r"\b\d*d\d+(?: ?[-+] ?\d+)?\** (?:\w+ )?"
    r"(?:damage|hit points?|hp|points|rounds|turns|minutes|hours|days|feet|gp)\b",
    re.IGNORECASE,
)
# "Look up the damage taken", where no die is named, gives the numbers another source.
_TOLD_TO_LOOK_UP = regex(
    r"\b(?:look(?:s|ing)? up|consult|find|refer to|see)\b[^.!?]{0,120}"
    r"\b(?:based on|according to|matching|corresponding to|equal to)\b"
    r"|\blook(?:s|ing)? up (?:the|your|their) (?:amount|total|damage|score|level)\b",
    re.IGNORECASE,
)
_TOLD_TO_TOTAL = regex(
    r"(?:\bdice\b|\b\d*d\d+s?\b)[^.!?]{0,80}?\b(?:total|sum|add(?:ing)? (?:them|up|together))\b"
    r"|\b(?:total|sum|add(?: up| together)?)\b(?: \w+){0,3} (?:dice|\d*d\d+s)\b"
    r"|\b(?:die|d\d+)s? (?:per|for (?:each|every))\b",
    re.IGNORECASE,
)
_ONE_FOR_EACH = regex(
    r"\b(?:die|\d*d\d+)s? (?:per|for (?:each|every))\b[^.!?]{0,80}?"
    r"\b(?:total|sum|add(?:ing)? (?:them|up|together))\b",
    re.IGNORECASE,
)
_READS_A_POOL = regex(
    r"\b(?:dice|pool|[2-9]d\d+|d\d+s)\b[^.!?]{0,60}?\b(?:count(?:ing)?|(?:us|keep|tak|pick|choos"
    r"|read)\w* (?:only )?(?:the|your) (?:single )?(?:(?:high|low)e(?:r|st)|best|worst))\b",
    re.IGNORECASE,
)
_NUMBERS = {"a": 1, "an": 1, "a pair of": 2} | NUMBER_WORDS
_NUMBERS |= {"six": 6, "eight": 8, "ten": 10, "twelve": 12, "twenty": 20}
_NUMBER = rf"\d{{1,2}}|{'|'.join(_NUMBERS)}"
# "2d6", "two d6s", "two six-sided dice" or "3 dice", after "roll" or after other dice.
_THROWN = regex(
    rf"(?:\b(?:roll|throw)|(?<=\d) (?:and|plus)) \**(?:({_NUMBER}) ?)?\**"
    rf"(?:d(\d{{1,3}})s?|({_NUMBER})[- ]sided di(?:e|ce)|dice)\b(?!\** times)"
)
_STATISTIC = r"\b(?:level|size|rank|tier|score|age|weight|height|length|population|distance)s?\b"
_BY_STATISTIC = regex(
    rf"\b(?:by|per|at|with|depend\w* on|based on|according to)(?: [\w'’]+){{0,3}} {_STATISTIC}",
    re.IGNORECASE,
)
_PROCEDURE = regex(
    r"\b(?:steps|procedure|sequence|checklist|guidelines|instructions|phases|in (?:this )?order"
    r"|order of|how to|contents|(?:do|take|follow) (?:the following|these))\b"
    r"|^(?:step|phase)$|^to \w+ [^.]*:$",
    re.IGNORECASE,
)
_RULES_VERB = regex(
    r"\W*(?:add|apply|assign|calculate|check|choose|compare|decide|declare|determine|divide"
    r"|multiply|note|pick|record|repeat|resolve|roll|select|shuffle|subtract|write"
    r"|first,|then|next,|finally)(?!\w)",
    re.IGNORECASE,
)
_REAL_DIE = regex(
    rf"[2-4]?d(?:{'|'.join(map(str, COMMON_SIDES[2:]))})|d(?:30|666?|1000)|d[468]\*10\+d[468]"
)


def bounds(cells: Sequence[str]) -> list[tuple[int, int]]:
    """The first and last number of each cell that holds rolls."""
    return list(filter(None, map(_bounds_of, cells)))


@lru_cache(maxsize=32768)
def _bounds_of(cell: str) -> tuple[int, int] | None:
    numbers = ends(parse_spans(cell) or ())
    return (numbers[0], numbers[-1]) if numbers else None


def has_ranges(cells: Sequence[str]) -> bool:
    return any(low != high for low, high in bounds(cells))


def real_die(cells: Sequence[str]) -> Roll | None:
    """The dice that players own, from the d4 up, whose first and last rolls are those of these."""
    roll = roll_of_ranges([parse_spans(cell) or () for cell in cells])
    return roll if roll and _REAL_DIE.fullmatch(roll.expression) else None


def covers_a_die(cells: Sequence[str]) -> bool:
    """Whether every roll of a real die has one cell, and only one."""
    joins = (follows(high, low) for (_, high), (low, _) in pairwise(sorted(bounds(cells))))
    return real_die(cells) is not None and all(joins)


def is_percentile(cells: Sequence[str]) -> bool:
    """Only rolls are written `01–05`."""
    roll = real_die(cells)
    padded = any(re.match(r"0\d\b", bare(cell)) and "%" not in cell for cell in cells)
    return padded and roll is not None and roll.expression == "d100"


def dice_above(context: Context) -> list[Roll]:
    """Those that the heading and the lead-in name."""
    lead = _AMOUNT.sub("", " ".join(context.prose[:1]))
    return dice_in(context.heading)[:4] + dice_in(lead)[-4:]


def named_die_fits(context: Context, cells: Sequence[str]) -> bool:
    index = [parse_spans(cell) or () for cell in cells]
    return any(fits(roll, index) for roll in dice_above(context))


def dice_thrown(context: Context) -> list[int | None]:
    """Returns the sides of each die in the lead-in's last order to roll; None if it gives none."""
    sentences = re.split(r"[.!?;]", _AMOUNT.sub("", " ".join(context.prose[:1])).lower())
    orders = [_THROWN.findall(each) for each in sentences if re.search("roll|throw", each)]
    return [
        _number(figures or words) if figures or words else None
        for count, figures, words in next(filter(None, reversed(orders)), [])
        for _ in range(_number(count or "1"))
    ]


def _number(word: str) -> int:
    return _NUMBERS.get(word) or int(word)


def told_to_roll(context: Context) -> bool:
    return any(map(_TOLD_TO_ROLL.search, (context.heading, *context.prose[:1])))


def told_to_look_up(context: Context) -> bool:
    lead = " ".join(context.prose[:1])
    return bool(_TOLD_TO_LOOK_UP.search(lead)) and not re.search(r"(?i)\broll|\bdie\b|\bdice", lead)


def told_to_total(context: Context) -> bool:
    """Whether the words above have several dice thrown, and their total looked up."""
    return bool(_TOLD_TO_TOTAL.search(_AMOUNT.sub("", context.said_above)))


def told_to_total_one_for_each(context: Context) -> bool:
    """Whether the lead-in is such as "roll a d6 for each level, and add them up"."""
    return bool(_ONE_FOR_EACH.search(" ".join(context.prose[:1])))


def told_to_read_a_pool(context: Context) -> bool:
    """Whether the lead-in has several dice thrown, and one of them picked or some counted."""
    return bool(_READS_A_POOL.search(_AMOUNT.sub("", " ".join(context.prose[:1]))))


def go_by_a_statistic(context: Context) -> bool:
    """Whether the words above are such as "Damage by level", and say nothing of a roll."""
    above = " ".join((context.heading, *context.prose[:1]))
    return bool(_BY_STATISTIC.search(above)) and not told_to_roll(context)


def names_a_statistic(heading: str) -> bool:
    return bool(re.search(rf"(?i){_STATISTIC}(?: (?:bands?|categories|classes))?$", heading))


def counts_down(cells: Sequence[str]) -> bool:
    """As a scale does, from best to worst."""
    found = bounds(cells)
    return len(found) > 2 and all(one > other for one, other in pairwise(found))


def are_steps(texts: Sequence[str], context: Context, heading: str = "") -> bool:
    """Whether numbered items are things to do in turn. `heading` is that of their column."""
    if len(texts) >= LONG_LIST:
        return False
    above = (context.heading, *context.prose[:1], heading)
    orders = sum(bool(_RULES_VERB.match(text)) for text in texts)
    return any(map(_PROCEDURE.search, above)) or 2 * orders > len(texts)


def mostly_figures(cells: Sequence[str]) -> bool:
    filled = [bare(cell) for cell in cells if cell and not is_unrollable(cell)]
    figures = [
        cell.lstrip("+-−$€£")[:1].isdigit() and len(cell) < 10 and not dice_in(cell)
        for cell in filled
    ]
    return 2 * sum(figures) > len(figures)

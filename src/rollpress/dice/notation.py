"""Dice as people type them: the one pattern for a pool, and the search for dice in running text."""

import re
from collections.abc import Iterator

from rollpress.dice.parser import parse
from rollpress.dice.spelling import SUFFIX
from rollpress.immutable import immutable
from rollpress.model.problem import Mistake
from rollpress.regex import regex

# With no number before it, "W7" is far more often a room on a map than a German die.
_DIE = r"(?:\d{0,3}d(?:\d{1,5}|%|(?-i:F))|\d{1,3}w(?:\d{1,5}|%)|w(?:100|66|[12]0|12|[23468%]))"
# "Take 1d6!" exclaims; "1d6! coins" explodes.
_EXPLODES = r"!(?=k[hl\d]|d[hl]|cs|[+−-]\d|(?-i: [a-z+×*]))"
_POOL = rf"{_DIE}(?:{_EXPLODES}|(?!!){SUFFIX}){{0,4}}"
_AMOUNT = r"\d{1,3}(?:,\d{3})+|\d{1,3}(?:\.000)+|\d{1,9}"
# "d4-d6" is a range of dice, and "2d6 - 3 of them asleep" has a dash.
_SIGN = rf"(?: ?[+−] ?|-(?!{_DIE})| - (?=\d+\b(?! [a-z])))"
_SUM = rf"{_POOL}(?:/[23](?!\d))?(?:{_SIGN}(?:{_POOL}|\d{{1,9}}(?![\d,]*[dw]\d))){{0,4}}"
_TIMES = r" ?(?:[x×]|\\?\*) ?"
# A sum stands alone, in brackets before a factor, or as in "ceil(1d6/2)" and "ceil((1d6+1)/2)".
_TOTAL = (
    rf"(?P<rounded>(?:ceil|floor|round)\()?(?P<bracket>\()?{_SUM}(?(bracket)\))"
    rf"(?(rounded) ?/ ?\d{{1,4}}\)|(?(bracket)(?={_TIMES}\d)))"
)
_UNIT = r"(?-i:[cesgp]?p|ft|m|km|lbs?|kg|hp|HP)?\b"
# Typesetters keep "3d6 × 10" on one line with these.
_SPACES = str.maketrans("\u00a0\u2009\u202f", "   ")
_IN_TEXT = (
    rf"(?i)(?<![\w.])(?P<total>{_TOTAL})"
    rf"(?:{_TIMES}(?P<factor>{_AMOUNT}))?(?:(?<=[%)!])|(?={_UNIT}))"
)
# Most texts have no dice, and this is far quicker to compile and to search for.
_MAY_BE_DICE = regex(r"[dDwW][\d%F]")


@immutable
class TypedDice:
    start: int
    end: int
    # As it stands in the text ("W4 x 10"), and as `parse` reads it anywhere ("(d4)*10").
    typed: str
    expression: str


def find_dice(text: str) -> Iterator[TypedDice]:
    """Each roll in a piece of text or inline Markdown, such as an entry or a column's heading."""
    if not _MAY_BE_DICE.search(text):
        return
    for found in re.finditer(_IN_TEXT, text.translate(_SPACES)):
        expression = as_expression(found["total"])
        if found["factor"]:
            # "1d4+1 x 10" multiplies the whole, as it is read aloud.
            expression = f"({expression})*{int(re.sub('[,.]', '', found['factor']))}"
        try:
            parse(expression)
        except Mistake:
            continue
        yield TypedDice(found.start(), found.end(), text[found.start() : found.end()], expression)


def as_expression(typed: str) -> str:
    """Returns a roll that has no names in it, in lower case and with `d` for its dice."""
    text = re.sub(r" ?([+-]) ?", r"\1", typed.strip().lower().replace("−", "-"))
    text = re.sub(r"(?<![^\W\d])w(?=[\d%])", "d", text)
    return re.sub(r"(?<![^\W\d])df", "dF", text)

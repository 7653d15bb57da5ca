"""Text -> the tree of an expression."""

import re
from collections.abc import Container

from rollpress.dice.division import divided
from rollpress.dice.limits import MAX_LENGTH
from rollpress.dice.pools import read_throw
from rollpress.dice.spelling import ADVANTAGE, FIRST_SPELLING, POOL
from rollpress.dice.syntax import Expression, substitute
from rollpress.model.problem import Mistake

# What word processors and rulebooks set in place of the plain signs.
TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "×": "*", "≤": "<=", "≥": ">=", "≠": "!="})
_DIE_OR_NAME = re.compile(rf"(?<![\w)!])(?<!\) )(?!{FIRST_SPELLING})(?={POOL})[dw]\w*", re.I)
_PLAIN = re.compile("[0-9]{0,4}d[0-9]{1,5}")
_LATE_ADVANTAGE = re.compile(rf"\b(\d?[dw]20)( ?[+-] ?\d+) ({ADVANTAGE})", re.I)
_COMMAS = re.compile(
    r"(?:min|max|clamp)\s*\(|[()]|(?:(?<![\w,])|(?<=\d[xX]))\d{1,3}(?:,\d{3})+(?![\w,])"
)


def parse(text: str, names: Container[str] | None = None) -> Expression:
    """`W6` and `d6r1` are dice unless they are among `names`; if those are unknown, they may be."""
    if _PLAIN.fullmatch(text):
        return read_throw(text)
    from rollpress.dice import grammar  # lark is slow to load, and most tables never need it.

    if len(text) > MAX_LENGTH:
        raise Mistake(
            "the expression is too long",
            f"the limit is {MAX_LENGTH:,} characters",
            code="over-limit",
        )
    text = _LATE_ADVANTAGE.sub(r"\1 \3\2", text.translate(TYPOGRAPHY).strip())
    if names is not None:
        text = _DIE_OR_NAME.sub(lambda word: word[0] if word[0] in names else "1" + word[0], text)
    # Writing out no names still checks the depth, on which every later recursion relies.
    return divided(substitute(grammar.read(_without_thousands(text)), {}))


def _without_thousands(text: str) -> str:
    """`1,000` is one number, except between the brackets of `min(1,000)` and its like."""
    brackets: list[str] = []

    def read(found: re.Match[str]) -> str:
        if found[0].endswith("("):
            brackets.append(found[0])
        elif found[0] == ")":
            del brackets[-1:]
        elif brackets[-1:] in ([], ["("]):
            return found[0].replace(",", "")
        return found[0]

    return _COMMAS.sub(read, text)

"""Text -> the tree of an expression."""

import re
from functools import lru_cache

from rollpress.dice.division import divided
from rollpress.dice.limits import MAX_LENGTH
from rollpress.dice.pools import read_throw
from rollpress.dice.spelling import ADVANTAGE
from rollpress.dice.syntax import Expression, substitute
from rollpress.model.problem import Mistake
from rollpress.regex import regex

# What word processors and rulebooks set in place of the plain signs.
TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "×": "*", "≤": "<=", "≥": ">=", "≠": "!="})
# Not as a part of a longer sum, on either side.
_TIGHT_TARGET = regex(
    r"(?:^|(?P<counted>count ?)?\(|[,=]|\b(?:and|or|not|if|else)\b)\s*"
    r"(?P<dice>(?P<number>\d+)[dw](?P<sides>\d+)(?:!!?|r[or]?\d+)?)"
    r"(?P<sign>[<>]=?|==) ?(?P<target>\d+)\b(?!\s*[-+*/%x])",
    re.I,
)
_PLAIN = regex("[0-9]{0,4}d[0-9]{1,5}")
_LATE_ADVANTAGE = regex(rf"\b(\d?[dw]20)( ?[+-] ?\d+) ({ADVANTAGE})", re.I)
_COMMAS = regex(
    r"(?:min|max|clamp)\s*\(|[()]|(?:(?<![\w,])|(?<=\d[xX]))\d{1,3}(?:,\d{3})+(?![\w,])"
)


@lru_cache(maxsize=1024)  # A table asks after its roll at each width that it is tried at.
def parse(text: str, in_steps: bool = False) -> Expression:
    """With `in_steps`, it may speak of cards and of kept dice. Raises Mistake."""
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
    _refuse_tight_target(text)
    if in_steps:
        from rollpress.dice.step_grammar import step_parser
    parser = step_parser() if in_steps else grammar.plain_parser()
    # Writing out no names still checks the depth, on which every later recursion relies.
    return divided(substitute(grammar.read(_without_thousands(text), parser), {}))


def _refuse_tight_target(text: str) -> None:
    """Most dice rollers count the dice in `6d10>=8`, and a reader may take it either way."""
    for found in _TIGHT_TARGET.finditer(text):
        dice, sign, target = found["dice"], found["sign"], found["target"]
        if not found["counted"] and int(found["number"]) > 2 and int(target) <= int(found["sides"]):
            raise Mistake(
                f"`{dice}{sign}{target}` could count the dice that succeed, or test their total",
                f"to count them, write `{dice}cs{sign}{target}`; "
                f"for the total, put spaces in: `{dice} {sign} {target}`",
                code="ambiguous-dice",
            )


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

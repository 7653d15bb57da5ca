"""What the steps of a game or a mechanic add to the grammar. No further word is reserved."""

import re
from functools import cache, partial, reduce

from lark import Lark, Token, v_args

from rollpress.dice.division import divided
from rollpress.dice.grammar import FUNCTIONS, GRAMMAR, TreeBuilder
from rollpress.dice.phrases import (
    Drawn,
    Field,
    HasTag,
    Left,
    OfDice,
    Several,
    SizedDice,
    throws_dice,
)
from rollpress.dice.pools import read_throw
from rollpress.dice.syntax import COMPARISONS, ONE, ZERO, Binary, Expression, Name, Number, Pool
from rollpress.model.problem import Mistake, did_you_mean

_NO_KEYWORD = r"(?!(?:and|or|if|else)\b)"
_TAG = r"""("[^"]+"|'[^']+'|[-+]?\w+(?:-[^\W\d]\w*)*)"""
_IS = rf"\s+is\s+(not\s+)?(?:an?\s+{_NO_KEYWORD})?{_NO_KEYWORD}{_TAG}"
_LEFT = rf"left\(\s*(\w+)\s*(?:(?:,|\sis\s)\s*{_TAG}\s*)?\)"

STEP_GRAMMAR = rf"""{GRAMMAR}
%extend atom: atom FIELD -> field
    | atom IS -> has_tag
    | LEFT -> left
    | size NAME -> several
    | NAME DICE -> named_size
    | [size] SIZED start ")" [SUFFIX] -> sized_dice
?size: NUMBER -> number | NAME -> name | "(" start ")"

FIELD: /\.[^\W\d]\w*/
IS.3: /(?<=[\w)]){_IS}/
LEFT.3: /{_LEFT}/
SIZED.3: /[dD]\(/
SUFFIX.3: /(?<=\))(?:!!?(?!=[^=])|k[hl][0-9]*\b|ro?[0-9]+)+/
"""

STEP_FUNCTIONS = {
    "roll": "`roll` takes dice, as in `pool = roll(3d6)`",
    "reroll": "`reroll` takes dice that were kept, and a test: `pool = reroll(pool < 6)`",
    "total": "`total` takes one pool of dice, as in `total(pool)`",
    "matches": "`matches` takes one pool of dice, as in `matches(pool)`",
    "draw": "`draw` takes the name of a deck, as in `draw(cards)`",
    "left": "`left` takes the name of a deck, and perhaps a tag, as in `left(cards, king)`",
} | {name: FUNCTIONS[name] for name in ("highest", "lowest", "count")}


@cache
def step_parser() -> Lark:
    return Lark(STEP_GRAMMAR, parser="lalr", lexer="basic", transformer=_StepBuilder())


@v_args(inline=True)
class _StepBuilder(TreeBuilder):
    def field(self, subject: Expression, word: Token) -> Expression:
        return Field(subject, word.removeprefix("."))

    def has_tag(self, subject: Expression, words: Token) -> Expression:
        ((denied, tag),) = re.findall(_IS, words)
        test = HasTag(subject, tag.strip("\"'"))
        return Binary("==", test, ZERO) if denied else test

    def left(self, words: Token) -> Expression:
        ((deck, tag),) = re.findall(_LEFT, words)
        return Left(deck, tag.strip("\"'"))

    def several(self, size: Expression, word: Token) -> Expression:
        return Several(size, Name(str(word)))

    def named_size(self, size: Token, word: Token) -> Expression:
        return read_throw(word, Name(str(size)))

    def sized_dice(
        self, size: Expression | None, _: Token, sides: Expression, suffix: Token | None
    ) -> Expression:
        return SizedDice(size or ONE, sides, str(suffix or ""))

    def call(self, word: Token, *values: Expression) -> Expression:
        function = str(word)
        match function, values:
            case "draw", [Name(deck)]:
                return Drawn(deck)
            case "highest" | "lowest", [Pool()]:
                pass
            case "highest" | "lowest", [dice, keep] if not throws_dice(keep):
                return OfDice(function, divided(dice), divided(keep))
            case "sum", _:
                hint = "write `total(pool)`"
                raise Mistake("unknown function `sum`", hint, code="unknown-function")
            case "count", [Binary(sign, Pool())] if sign in COMPARISONS:
                pass
            case "roll", _:
                return OfDice(function, divided(reduce(partial(Binary, "+"), values)))
            case "reroll" | "total" | "matches" | "highest" | "lowest" | "count", [value] if (
                not isinstance(value, Number)
            ):
                return OfDice(function, divided(value))
            case _ if function in STEP_FUNCTIONS:
                hint = STEP_FUNCTIONS[function]
                raise Mistake(f"`{function}` cannot be used like this", hint, code="bad-expression")
            case _ if function not in FUNCTIONS:
                hint = did_you_mean(function, FUNCTIONS | STEP_FUNCTIONS)
                raise Mistake(f"unknown function `{function}`", hint, code="unknown-function")
        return super().call(word, *values)

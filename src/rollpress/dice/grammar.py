"""The grammar of expressions, and what to say of text that breaks it."""

from functools import cache, partial, reduce

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from rollpress.dice import pools
from rollpress.dice.division import ROUNDINGS, divided, rounded
from rollpress.dice.fresh import like_dice, refuse_two_throws
from rollpress.dice.limits import check_value
from rollpress.dice.spelling import POOL
from rollpress.dice.syntax import (
    COMPARISONS,
    ONE,
    ZERO,
    Absolute,
    Binary,
    Choice,
    Count,
    Expression,
    Extreme,
    Name,
    Number,
    Pool,
    as_truth,
    substitute,
)
from rollpress.model.problem import Mistake, did_you_mean

GRAMMAR = rf"""
?start: either | either "if" either "else" start -> choice
?either: both | either "or" both
?both: denial | both "and" denial
?denial: comparison | "not" denial -> deny
?comparison: sum (COMPARISON sum)*
?sum: product | sum (PLUS | MINUS) product -> binary
?product: signed | product TIMES signed -> binary | product BY signed -> multiply
?signed: atom | (PLUS | MINUS) signed -> sign
?atom: NUMBER -> number
    | NAME -> name
    | "coin" -> coin
    | DICE -> pool
    | "(" start ")" DICE -> sized_pool
    | "(" start ")"
    | NAME "(" start ("," start)* ")" -> call

DICE.2: /(?i:{POOL})/
BY.2: /(?:(?<=[0-9)!])|(?<=[0-9)!] )|(?<=[dD]%)|(?<=[dD]% ))[xX](?![^\W\d])/
NUMBER: /[0-9]+/
NAME: /[^\W\d]\w*/
COMPARISON: /[=!]=|[<>]=?/
PLUS: "+"
MINUS: "-"
TIMES: /\*|\/\/?|%/
%ignore /\s+/
"""

FUNCTIONS = {
    "highest": "`highest` takes one pool of dice, as in `highest(2d6)`; `max` takes any values",
    "lowest": "`lowest` takes one pool of dice, as in `lowest(2d6)`; `min` takes any values",
    "count": "`count` takes a pool of dice and a comparison, as in `count(5d6 >= 5)`",
    "min": "`min` takes two or more values, as in `min(d6, 4)`; for a pool, use `lowest(2d6)`",
    "max": "`max` takes two or more values, as in `max(d6, 3)`; for a pool, use `highest(2d6)`",
    "abs": "`abs` takes one value, as in `abs(d6 - d6)`",
    "clamp": "`clamp` takes a value, then its lowest and its highest, as in `clamp(2d6, 3, 10)`",
} | {name: f"`{name}` takes one value, as in `{name}(2d6 / 3)`" for name in ROUNDINGS}

EXAMPLES = "expressions look like `2d6 + 1`, `4d6kh3` or `highest(2d6) >= 5`"
HINTS = {
    "=": "to compare, write `==`, `>=` or `<=`",
    ".": "values are whole numbers; for half, write `// 2`",
    "&": "write `and`",
    "|": "write `or`",
    "!": "write `not` or `!=`; an exploding die is `d6!` or `4d6!kh3`",
    "x": "to multiply, write `*` or `×`",
}


def read(text: str, parser: Lark) -> Expression:
    """Raises Mistake."""
    if not text:
        raise Mistake("the expression is empty", EXAMPLES, code="bad-expression")
    try:
        tree: Expression = parser.parse(text)  # type: ignore[assignment]
    except UnexpectedInput as error:
        raise _explain(text, error) from None
    return tree


@cache
def plain_parser() -> Lark:
    # The basic lexer keeps `if` and `or` reserved even where only a name could stand.
    return Lark(GRAMMAR, parser="lalr", lexer="basic", transformer=TreeBuilder())


def _explain(text: str, error: UnexpectedInput) -> Mistake:
    start = error.pos_in_stream or 0
    found = error.token if isinstance(error, UnexpectedToken) else text[start]
    if not found:
        hint = EXAMPLES
        if text.count("(") > text.count(")"):
            hint = "a `(` has no `)` to close it"
        elif text.split().count("if") > text.split().count("else"):
            hint = "every `if` needs an `else`, as in `2d6 if coin else 0`"
        return Mistake(f"`{text}` stops too soon", hint, code="bad-expression")
    place = f"after `{text[:start].strip()}`" if start else "at the start"
    hint = HINTS.get(found.rstrip("0123456789"), EXAMPLES)
    return Mistake(
        f"cannot read `{text}`: did not expect `{found}` {place}", hint, code="bad-expression"
    )


@v_args(inline=True)
class TreeBuilder(Transformer[Token, Expression]):
    """One method for each rule of the grammar."""

    def choice(self, then: Expression, condition: Expression, otherwise: Expression) -> Expression:
        return Choice(condition, then, otherwise)

    def either(self, left: Expression, right: Expression) -> Expression:
        return Choice(left, ONE, as_truth(right))

    def both(self, left: Expression, right: Expression) -> Expression:
        joined = Choice(left, as_truth(right), ZERO)
        refuse_two_throws(joined, like_dice)
        return joined

    def deny(self, operand: Expression) -> Expression:
        return Binary("==", operand, ZERO)

    def comparison(self, left: Expression, sign: Token, *rest: Expression) -> Expression:
        if len(rest) > 1:
            raise Mistake(
                "comparisons cannot be chained",
                "write `3 <= roll and roll <= 5`; each mention of a die is a fresh roll, "
                "so give the roll a name first",
                code="bad-expression",
            )
        return self.binary(left, sign, rest[0])

    def binary(self, left: Expression, sign: Token, right: Expression) -> Expression:
        return Binary(str(sign), left, right)

    def multiply(self, left: Expression, _: Token, right: Expression) -> Expression:
        return Binary("*", left, right)

    def sign(self, sign: Token, operand: Expression) -> Expression:
        if sign == "+":
            return operand
        return Number(-operand.value) if isinstance(operand, Number) else Binary("-", ZERO, operand)

    def number(self, digits: Token) -> Expression:
        return Number(check_value(int(digits)))

    def name(self, word: Token) -> Expression:
        return Name(str(word))

    def coin(self) -> Expression:
        return pools.COIN

    def pool(self, word: Token) -> Expression:
        return pools.read_throw(word)

    def sized_pool(self, size: Expression, word: Token) -> Expression:
        return pools.read_throw(word, size)

    def call(self, word: Token, *values: Expression) -> Expression:
        function = str(word)
        values = tuple(substitute(value, {}) for value in values)
        if function in ROUNDINGS and len(values) == 1:
            return rounded(function, values[0])
        values = tuple(map(divided, values))
        match function, values:
            case "highest" | "lowest", [Pool() as pool]:
                return Extreme(pool, function == "highest")
            case "count", [Binary(sign, Pool() as pool, target)] if sign in COMPARISONS:
                return Count(pool, sign, target)
            case "min" | "max", [_, _, *_]:
                return reduce(partial(Binary, function), values)
            case "abs", [value]:
                return Absolute(value)
            case "clamp", [_, Number(least), Number(most)] if least > most:
                raise Mistake(
                    f"nothing lies from {least} up to {most}",
                    FUNCTIONS[function],
                    code="bad-expression",
                )
            case "clamp", [value, low, high]:
                return Binary("min", Binary("max", value, low), high)
        if function in FUNCTIONS:
            raise Mistake(
                f"`{function}` cannot be used like this", FUNCTIONS[function], code="bad-expression"
            )
        raise Mistake(
            f"unknown function `{function}`",
            did_you_mean(function, FUNCTIONS),
            code="unknown-function",
        )

"""`/`, which never leaves a fraction: `d6/2` rounds up, and `floor(2d6/3)` says how it rounds."""

from dataclasses import replace
from math import lcm
from typing import Any

from rollpress.dice.limits import check_value
from rollpress.dice.syntax import ONE, ZERO, Binary, Die, Expression, Number, Pool, parts
from rollpress.model.problem import Mistake

ROUNDINGS = ("ceil", "floor", "round")


def divided(expression: Expression) -> Expression:
    """Returns it with every `/` worked out.

    Of `2d6/2` nobody can tell if each die or the total is meant.
    """
    inner: dict[str, Any] = {key: divided(part) for key, part in parts(expression).items()}
    match expression := replace(expression, **inner):
        case Binary("/", Pool(Number(1), Die(explodes=False, once=False) as die), Number(by)) if (
            by > 0
        ):
            return Pool(ONE, replace(die, faces=tuple(-(-face // by) for face in die.faces)))
        case Binary("/"):
            raise Mistake(
                "`/` only divides a single die by a positive number, as in `d6/2`",
                "say how to round: `ceil(2d6 / 2)` goes up; `floor(2d6 / 2)` or `2d6 // 2`, down",
                code="bad-division",
            )
    return expression


def rounded(rounding: str, value: Expression) -> Expression:
    match value:
        case Binary("/", Pool(Number(1), Die(explodes=False, once=False)), Number(by)) if (
            by > 0 and rounding == "ceil"
        ):
            return divided(value)
        case Binary("/", left, right) if not isinstance(right, Number) and rounding != "round":
            top, under = _fraction(left)
            divisor, over = _fraction(right)
            top, bottom = _times(top, over), _times(divisor, under)
        case _:
            top, under = _fraction(value)
            if under == 1:
                return top
            # Halves go up.
            spare = {"floor": 0, "round": under // 2, "ceil": under - 1}[rounding]
            return Binary("//", Binary("+", top, Number(spare)) if spare else top, Number(under))
    if rounding == "floor":
        return Binary("//", top, bottom)
    return Binary("-", ZERO, Binary("//", Binary("-", ZERO, top), bottom))


def _fraction(value: Expression) -> tuple[Expression, int]:
    """A whole-numbered expression over a positive number, with each die still thrown once."""
    match value:
        case Binary("/", left, Number(by)) if by > 0:
            top, under = _fraction(left)
            return top, check_value(under * by)
        case Binary("/"):
            raise Mistake(
                "cannot round this division", "divide by a positive number", code="bad-division"
            )
        case Binary("+" | "-" | "*" as sign, left, right):
            (first, under_first), (second, under_second) = _fraction(left), _fraction(right)
            if sign == "*":
                return Binary(sign, first, second), check_value(under_first * under_second)
            under = check_value(lcm(under_first, under_second))
            scaled = _times(first, under // under_first), _times(second, under // under_second)
            return Binary(sign, *scaled), under
    return divided(value), 1


def _times(value: Expression, factor: int) -> Expression:
    return value if factor == 1 else Binary("*", value, Number(factor))

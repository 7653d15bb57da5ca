"""What the language refuses, worded once so that exact odds and sampling refuse alike."""

import re
from collections.abc import Mapping
from typing import TypeVar

from rollpress.dice.spelling import POOL
from rollpress.model.problem import Mistake, did_you_mean

MAX_LENGTH = 2_000  # characters in an expression
MAX_DEPTH = 100  # operations inside one another
MAX_PARTS = 10_000  # numbers, dice and operations, once names are written out
MAX_DICE = 1_000  # in one pool
MAX_SIDES = 10_000
MAX_SIDES_REROLLED_ONCE = 100  # such a die has a face for every pair of throws
MAX_VALUE = 2**63 - 1  # either side of zero: what a simulation's integers hold
# An exploding die is followed until a longer run has at most one chance in this many.
EXPLOSION_RARITY = 10**9

Value = TypeVar("Value")


class TooGreat(Mistake):
    """A number has grown past what can be held."""


def check_value(value: int) -> int:
    if abs(value) > MAX_VALUE:
        raise TooGreat(
            f"a number is too large: the limit is {MAX_VALUE:,} either side of zero",
            "keep it in range with `min` or `clamp`",
            code="over-limit",
        )
    return value


def check_pool_size(size: int) -> int:
    if size < 0:
        raise Mistake(
            f"cannot throw {size} dice", "set a floor, as in `(max(skill, 0))d6`", code="bad-dice"
        )
    if size > MAX_DICE:
        raise Mistake(
            f"a pool of {size:,} dice is too large",
            f"the limit is {MAX_DICE:,} dice",
            code="over-limit",
        )
    return size


def value_of(name: str, names: Mapping[str, Value]) -> Value:
    if name not in names:
        hint = did_you_mean(name, names) or "dice are written like `2d6`, `d%` or `4d6kh3`"
        if re.fullmatch(POOL, name, re.IGNORECASE):
            hint = f"for dice, write their number too: `1{name}`"
        raise Mistake(f"unknown name `{name}`", hint, code="unknown-name")
    return names[name]


def division_by_zero() -> Mistake:
    return Mistake(
        "division by zero", "guard it, as in `a // b if b != 0 else 0`", code="division-by-zero"
    )


def empty_pool() -> Mistake:
    return Mistake(
        "a pool of no dice has no highest or lowest",
        "say what happens then, as in `highest((skill)d6) if skill > 0 else 0`",
        code="empty-pool",
    )

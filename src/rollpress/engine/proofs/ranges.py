"""Interval arithmetic: a range that an expression cannot leave, given ranges for its names."""

from collections.abc import Iterable, Mapping
from math import inf
from typing import NamedTuple

from rollpress.dice.syntax import (
    COMPARISONS,
    ZERO,
    Absolute,
    Binary,
    Choice,
    Count,
    Expression,
    Extreme,
    Name,
    Number,
    Phrase,
    Pool,
)

OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
MIRRORED = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


class Range(NamedTuple):
    """Each end is a whole number or infinite."""

    low: float
    high: float

    @property
    def size(self) -> float:
        return max(-self.low, self.high)


ANY = Range(-inf, inf)
Ranges = Mapping[str, Range]


def hull(ranges: Iterable[Range]) -> Range:
    lows, highs = zip(*ranges, strict=True)
    return Range(min(lows), max(highs))


def either(*cases: Ranges | None) -> Ranges | None:
    """None stands for a case that no game meets."""
    met = [case for case in cases if case is not None]
    if len(met) < 2:
        return met[0] if met else None
    return {
        name: hull(case[name] for case in met) for name in met[0] if all(name in c for c in met)
    }


def range_of(expression: Expression, names: Ranges, cut_short: bool = False) -> Range:
    """With `cut_short`, exploding dice stop where the engines stop them."""

    def inner(part: Expression, given: Ranges = names) -> Range:
        return range_of(part, given, cut_short)

    def faces(pool: Pool) -> Range:
        low, high = pool.die.faces[0], pool.die.faces[-1]
        if not pool.die.explodes:
            return Range(low, high)
        return Range(low if low >= 0 else -inf, high * pool.die.most_throws if cut_short else inf)

    match expression:
        case Number(value):
            return Range(value, value)
        case Name(name):
            return names.get(name, ANY)
        case Pool(size):
            fewest, most = (max(end, 0) for end in inner(size))
            kept = (
                end if end > 2**62 else len(expression.kept(int(end))) for end in (fewest, most)
            )
            return _combined("*", Range(*kept), faces(expression))
        case Extreme(pool):
            return faces(pool)
        case Count(pool, sign, target):
            most = max(inner(pool.size).high, 0)
            if most and pool.die.counts_each_throw(sign, inner(target).low):
                most *= pool.die.most_throws if cut_short else inf
            return Range(0, most)
        case Absolute(operand):
            return Range(0, inner(operand).size)
        case Binary(sign, left, right):
            return _combined(sign, inner(left), inner(right))
        case Choice(test, then, otherwise):
            cases = (then, given(test, True, names)), (otherwise, given(test, False, names))
            # A phrase that is left stops the game.
            met = [(p, case) for p, case in cases if case is not None and not isinstance(p, Phrase)]
            return hull([inner(part, case) for part, case in met] or [ANY])
    return ANY


def _combined(sign: str, left: Range, right: Range) -> Range:
    match sign:
        case "+":
            return Range(left.low + right.low, left.high + right.high)
        case "-":
            return Range(left.low - right.high, left.high - right.low)
        case "*":
            ends = [a * b if a and b else 0 for a in left for b in right]
        case "min" | "max":
            return Range(*map(min if sign == "min" else max, left, right))
        case "//" if right.low > 0 and right.high < inf:
            ends = [a if abs(a) == inf else a // b for a in left for b in right]
        case "//":
            ends = [-left.size, left.size]
        case "%":
            ends = [min(right.low + 1, 0), max(right.high - 1, 0)]
        case _:
            return Range(0, 1) if sign in COMPARISONS else ANY
    return Range(min(ends), max(ends))


def given(test: Expression, holds: bool, names: Ranges | None) -> Ranges | None:
    """The ranges, narrowed by knowing whether the test holds. None if it cannot be so."""
    if names is None:
        return None
    match test:
        case Number(value):
            return names if bool(value) == holds else None
        case Choice(first, then, otherwise):
            return either(
                given(then, holds, given(first, True, names)),
                given(otherwise, holds, given(first, False, names)),
            )
        case Binary("==" | "!=" as sign, Choice() | Binary() as left, right) if right == ZERO:
            return given(left, holds == (sign == "!="), names)
        case Binary(sign, left, right) if sign in COMPARISONS:
            sign = sign if holds else OPPOSITES[sign]
            narrowed = dict(names)
            for side, relation, other in ((left, sign, right), (right, MIRRORED[sign], left)):
                found = _narrowed(range_of(side, narrowed), relation, range_of(other, narrowed))
                if found.low > found.high:
                    return None
                if isinstance(side, Name):
                    narrowed[side.name] = found
            return narrowed
        case Name():
            return given(Binary("!=", test, ZERO), holds, names)
    return names


def _narrowed(own: Range, sign: str, other: Range) -> Range:
    low, high = own
    if sign == "!=":
        only = other.low == other.high
        return Range(low + (only and low == other.low), high - (only and high == other.low))
    if sign[0] in "<=":
        high = min(high, other.high - (sign == "<"))
    if sign[0] in ">=":
        low = max(low, other.low + (sign == ">"))
    return Range(low, high)

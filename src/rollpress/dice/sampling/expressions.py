"""An expression compiled, once, into a function that rolls it in many games at a time."""

from collections.abc import Callable, Mapping
from functools import partial
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from rollpress.dice import limits
from rollpress.dice.sampling import throws
from rollpress.dice.sampling.throws import Column
from rollpress.dice.syntax import (
    ARITHMETIC,
    COMPARISONS,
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
    names_used,
    walk,
)

Names = Mapping[str, Column | int]
# (generator, rows, names) -> a column of integers or of truths, or one value for every row.
Roll = Callable[[Generator, int, Names], Any]

NO_NAMES: Names = MappingProxyType({})
# Asked for by expressions with no dice, which never draw from it.
NO_DICE = np.random.default_rng(0)


class Sampler:
    """Each name is an integer, or a column with a value for each of the `rows` games."""

    def __init__(self, expression: Expression) -> None:
        self._roll = _compile(expression)
        self._bare_name = isinstance(expression, Name)

    def roll(self, generator: Generator, rows: int, names: Names) -> Column | int:
        """One integer if no row can differ; else a column, which may be one of `names`."""
        value: Column | int = _integers(self._roll(generator, rows, names))
        return value

    def truth(self, generator: Generator, rows: int, names: Names) -> Any:
        """As `roll`, but a column of truths is not made into integers."""
        value = self._roll(generator, rows, names)
        return value if isinstance(value, np.ndarray) else _integers(value)

    def values(self, generator: Generator, rows: int, names: Names = NO_NAMES) -> Column:
        """A new column, which the caller may change."""
        return self._column(generator, rows, names, np.int64)

    def holds(self, generator: Generator, rows: int, names: Names = NO_NAMES) -> NDArray[np.bool]:
        """Where the value is not zero."""
        return self._column(generator, rows, names, np.bool)

    def _column(self, generator: Generator, rows: int, names: Names, kind: type) -> NDArray[Any]:
        value = self._roll(generator, rows, names) if rows else 0
        if isinstance(value, np.ndarray):
            return value.astype(kind, copy=self._bare_name)
        return np.full(rows, value, dtype=kind)


def _compile(expression: Expression) -> Roll:
    match expression:
        case Number(value):
            return lambda *_: value
        case Name(name):
            return lambda _generator, _rows, names: _integers(limits.value_of(name, names))
        case Absolute(operand):
            return _absolute(operand)
        case Binary():
            return _binary(expression)
        case Choice():
            return _choice(expression)
        case Pool():
            return _pool(expression, throws.total)
        case Extreme(pool, highest):
            return _pool(pool, partial(throws.extreme, highest))
        case Count(pool, comparison, target):
            return _pool(pool, partial(throws.hits, pool.die, comparison), target)
        case Phrase():
            return partial(_refuse, expression)


def _refuse(phrase: Phrase, *_: Any) -> None:
    raise phrase.refusal()


def _integers(value: Any) -> Any:
    """Truths as 0 and 1, since numpy adds truths by `or`; single values as Python's integers."""
    if isinstance(value, np.ndarray):
        return value.astype(np.int64, copy=False)
    return limits.check_value(int(value))


def _pool(pool: Pool, read: throws.Reading, target: Expression | None = None) -> Roll:
    size, aim = _compile(pool.size), _compile(target or Number(0))
    throw = throws.thrower(
        pool, read, isinstance(target, Number | None), is_count=target is not None
    )
    return lambda generator, rows, names: throw(
        generator,
        rows,
        _integers(size(generator, rows, names)),
        _integers(aim(generator, rows, names)),
    )


def _absolute(operand: Expression) -> Roll:
    roll = _compile(operand)

    def absolute(*games: Any) -> Any:
        value = _integers(roll(*games))
        limits.check_value(_magnitude(value))
        return abs(value)

    return absolute


def _binary(expression: Binary) -> Roll:
    sign, left, right = expression.operator, _compile(expression.left), _compile(expression.right)
    if sign not in ARITHMETIC:
        safe = (COMPARISONS | {"min": np.minimum, "max": np.maximum})[sign]
        return lambda *games: safe(left(*games), right(*games))
    operation = ARITHMETIC[sign]
    left_reach, right_reach = _reach(expression.left), _reach(expression.right)

    def calculate(*games: Any) -> Any:
        first, second = _integers(left(*games)), _integers(right(*games))
        if sign in ("//", "%") and not np.all(second):
            raise limits.division_by_zero()
        reach = _bound(sign, left_reach or _magnitude(first), right_reach or _magnitude(second))
        if reach > limits.MAX_VALUE:
            # numpy wraps round in silence, so where that could happen, Python's integers decide.
            exact = operation(np.asarray(first, dtype=object), np.asarray(second, dtype=object))
            limits.check_value(_magnitude(exact))
        return operation(first, second)

    return calculate


def _bound(sign: str, left: int, right: int) -> int:
    """How far from zero a result can be, given the same of its operands."""
    return {"*": left * right, "//": left, "%": right}.get(sign, left + right)


def _magnitude(value: Any) -> int:
    if isinstance(value, np.ndarray):
        return max(int(value.max()), -int(value.min()))
    return abs(int(value))


def _reach(expression: Expression) -> int | None:
    """A bound on the value's distance from zero, where one is plain without a look at the rolls."""
    match expression:
        case Number(value):
            return abs(value)
        case Pool(die=die) | Extreme(Pool(die=die)) | Count(Pool(die=die)):
            return limits.MAX_DICE * max(die.faces[-1], -die.faces[0]) * die.most_throws or None
        case Binary(sign) if sign in COMPARISONS:
            return 1
    return None


def _choice(expression: Choice) -> Roll:
    condition = _compile(expression.condition)
    branches = (expression.then, expression.otherwise)
    then, otherwise = map(_compile, branches)
    if not any(map(_can_fail, branches)):
        # Rolling both branches in every row costs less than picking the rows out.
        return lambda *games: _where(condition(*games), then(*games), otherwise(*games))
    used = names_used(expression.then), names_used(expression.otherwise)

    def choose(generator: Generator, rows: int, names: Names) -> Column:
        holds = np.broadcast_to(condition(generator, rows, names), rows) != 0
        column = np.empty(rows, dtype=np.int64)
        for roll, needs, taken in zip((then, otherwise), used, (holds, ~holds), strict=True):
            if len(chosen := np.flatnonzero(taken)):
                theirs = {
                    name: throws.select(limits.value_of(name, names), chosen) for name in needs
                }
                column[chosen] = roll(generator, len(chosen), theirs)
        return column

    return choose


def _where(condition: Any, then: Any, otherwise: Any) -> Any:
    # Indexing by () turns an array of no dimensions into a single value, and leaves a column be.
    return np.where(condition, then, otherwise)[()]


def _can_fail(expression: Expression) -> bool:
    for part in walk(expression):
        match part:
            case Pool(Number(size)) if size > 0:
                pass
            case Pool() | Absolute() | Phrase():
                return True
            case Binary(sign) if sign in ARITHMETIC:
                return True
    return False

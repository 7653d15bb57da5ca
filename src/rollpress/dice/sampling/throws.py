"""A pool thrown in many games at once."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from rollpress.dice import limits
from rollpress.dice.sampling.successes import SLOTS, successes
from rollpress.dice.syntax import Die, Pool

MOST_AT_ONCE = 2**21  # dice in memory, however large the pool and however many the rows
MOST_TABULATED = 2**13  # ways for a pool to fall; small enough to stay in the processor's cache

Column = NDArray[np.int64]
# Reads a column off a throw, which has a line for each die and a column for each game. It is
# also given the places of the kept dice, and each game's target if dice are being counted.
Reading = Callable[[NDArray[Any], range, Any], Column]
# (generator, rows, the pool's size, the target): the last two are integers or columns.
Thrower = Callable[[Generator, int, Any, Any], Column]


def total(throw: NDArray[Any], kept: range, _: object) -> Column:
    if len(kept) == 1:
        return _at_place(throw, kept[0])
    return np.asarray(_kept_dice(throw, kept).sum(axis=0, dtype=np.int64))


def extreme(highest: bool, throw: NDArray[Any], kept: range, _: object) -> Column:
    if not kept:
        raise limits.empty_pool()
    return _at_place(throw, kept[-1 if highest else 0])


def hits(die: Die, comparison: str, throw: NDArray[Any], kept: range, target: object) -> Column:
    scores = die.successes(comparison, _kept_dice(throw, kept), target)
    return np.asarray(scores.sum(axis=0, dtype=np.int16), dtype=np.int64)


def _at_place(throw: NDArray[Any], place: int) -> Column:
    if place in (0, len(throw) - 1):
        return np.asarray(throw.max(axis=0) if place else throw.min(axis=0), dtype=np.int64)
    return np.asarray(np.sort(throw, axis=0)[place], dtype=np.int64)


def _kept_dice(throw: NDArray[Any], kept: range) -> NDArray[Any]:
    return throw if len(kept) == len(throw) else np.sort(throw, axis=0)[kept.start : kept.stop]


def thrower(pool: Pool, read: Reading, fixed_target: bool, is_count: bool = False) -> Thrower:
    die = pool.die
    faces = np.array(die.faces, dtype=np.int32)

    is_binomial = is_count and fixed_target and pool.keep is None and not die.explodes

    @cache
    def table(size: int, target: int) -> Column:
        """The answer for every way in which a small pool can fall: one draw then throws it all."""
        falls = np.indices((len(faces),) * size).reshape(size, -1)
        return read(faces[falls], pool.kept(size), target)

    def throw_alike(generator: Generator, rows: int, size: int, target: Any) -> Column:
        limits.check_pool_size(size)
        if fixed_target and not die.explodes and size and 1 < len(faces) ** size <= MOST_TABULATED:
            answers = table(size, target)
            return answers.take(generator.integers(len(answers), size=rows, dtype=np.uint16))
        column = np.empty(rows, dtype=np.int64)
        step = MOST_AT_ONCE // max(size, 1)
        for start in range(0, rows, step):
            batch = slice(start, min(start + step, rows))
            throw = _throw(generator, die, faces, size * (batch.stop - start))
            shaped = throw.reshape(size, batch.stop - start)
            column[batch] = read(shaped, pool.kept(size), select(target, batch))
        return column

    def throw_pool(generator: Generator, rows: int, sizes: Any, target: Any) -> Column:
        if not isinstance(sizes, np.ndarray):
            return throw_alike(generator, rows, int(sizes), target)
        column = np.empty(rows, dtype=np.int64)
        limits.check_pool_size(int(sizes.min()))
        limits.check_pool_size(largest := int(sizes.max()))
        if is_binomial and largest < SLOTS:
            return successes(generator, sizes, float(table(1, target).mean()))
        for size in np.flatnonzero(np.bincount(sizes)).tolist():
            alike = np.flatnonzero(sizes == size)
            column[alike] = throw_alike(generator, len(alike), size, select(target, alike))
        return column

    return throw_pool


def select(value: Any, rows: slice | NDArray[np.intp]) -> Any:
    """Some rows of a column; an integer stands for the same value in every row."""
    if not isinstance(value, np.ndarray):
        return value
    return value[rows] if isinstance(rows, slice) else value.take(rows)


def _throw(generator: Generator, die: Die, faces: NDArray[np.int32], dice: int) -> NDArray[Any]:
    def draw(number: int) -> NDArray[np.int32]:
        return faces.take(generator.integers(len(faces), size=number, dtype=np.uint16))

    values = draw(dice)
    if die.explodes:
        going = np.flatnonzero(values == faces[-1])
        for _ in range(die.most_throws - 1):
            more = draw(len(going))
            values[going] += more
            going = going[more == faces[-1]]
    return values

"""One word of dice notation, such as `4d6kh3`, read as a pool."""

import re
from dataclasses import replace
from itertools import product

from rollpress.dice.limits import MAX_SIDES, check_pool_size
from rollpress.dice.syntax import Die, Expression, Number, Pool
from rollpress.model.problem import Mistake

# The word must end there, which leaves `d6_bonus` a name; and `d6!=3` is a comparison.
PATTERN = r"(?i:([0-9]*)d([0-9]+|%|f)(r)?(!(?!=[^=]))?(?:k([hl])([0-9]*))?(?!\w))"

COIN = Pool(Number(1), Die(range(2), (2,)))
FUDGE = Die(range(-1, 2), (6,))


def read_pool(word: str, size: Expression | None = None) -> Pool:
    """`size` is the bracketed expression before the word, in `(skill)d6`."""
    match = re.fullmatch(PATTERN, word.lower())
    assert match, "the grammar finds dice by the same pattern"
    number, sides, rerolled, explodes, end, keep = match.groups()
    if size and number:
        raise Mistake(f"`{word}` has its number of dice already", "to multiply, write `*`")
    die = _die(word, sides, bool(rerolled), bool(explodes))
    pool = Pool(size or Number(int(number or 1)), die)
    if end:
        pool = replace(pool, keep=int(keep or 1), keep_lowest=end == "l")
    if pool.keep == 0:
        raise Mistake(f"`{word}` keeps no dice", "keep at least one, as in `2d20kh1`")
    if isinstance(pool.size, Number) and check_pool_size(pool.size.value) < (pool.keep or 0):
        raise Mistake(f"`{word}` keeps more dice than it throws", "`4d6kh3` throws 4 and keeps 3")
    return pool


def _die(word: str, sides: str, rerolled: bool, explodes: bool) -> Die:
    if sides == "f" or sides in ("66", "666", "6666"):
        if rerolled or explodes:
            raise Mistake(
                f"`{word}` has no single top face to throw again",
                "`r` and `!` go on an ordinary die, as in `d12r` or `d6!`",
            )
        if sides == "f":
            return FUDGE
        digits = product("123456", repeat=len(sides))
        return Die(tuple(int("".join(face)) for face in digits), (6,) * len(sides))
    number = 100 if sides in ("%", "00") else int(sides)
    if number > MAX_SIDES:
        raise Mistake(f"`{word}` has too many sides", f"the limit is {MAX_SIDES:,}")
    top = number - rerolled
    if top < 1:
        raise Mistake(f"`{word}` has no face to land on", "give it more sides, as in `d6`")
    if explodes and top == 1:
        raise Mistake(f"`{word}` would explode for ever", "give it more sides, as in `d6!`")
    return Die(range(1, top + 1), (number,), explodes)


def divide(pool: Expression, divisor: Expression) -> Pool:
    """`d6/2`. Of `2d6/2` nobody can tell whether each die or the total is meant."""
    match pool, divisor:
        case Pool(Number(1), Die(explodes=False) as die), Number(by) if by > 0:
            faces = tuple(-(-face // by) for face in die.faces)
            return Pool(Number(1), replace(die, faces=faces))
    raise Mistake(
        "`/` only divides a single die by a positive number, as in `d6/2`",
        "use `//`, which rounds down: `2d6 // 2`, or `(2d6 + 1) // 2` to round up",
    )

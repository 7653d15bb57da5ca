"""Dice written out for another tool, or not at all where that tool would roll them otherwise."""

from rollpress.dice.parser import parse
from rollpress.dice.pools import FUDGE
from rollpress.dice.syntax import Binary, Count, Expression, Number, Pool
from rollpress.immutable import immutable


@immutable
class Dialect:
    """What follows a die for each of these; empty if the tool has no sure way to say it."""

    explode: str = ""
    reroll: str = ""
    reroll_once: str = ""
    count: str = ""
    # It has `floor()` and `ceil()`.
    rounds: bool = False


class _Foreign(Exception):
    pass


def formula(expression: str, dialect: Dialect) -> str | None:
    try:
        return _written(parse(expression), dialect)
    except _Foreign:
        return None


def _written(tree: Expression, dialect: Dialect) -> str:
    def inner(part: Expression) -> str:
        text = _written(part, dialect)
        return f"({text})" if isinstance(part, Binary) or text.startswith("-") else text

    match tree:
        case Number(value):
            return str(value)
        case Pool(Number(size)):
            return _pool(tree, size, dialect)
        case Count(pool, sign, Number(target)) if dialect.count:
            if pool.die.explodes and not pool.die.counts_each_throw(sign, target):
                raise _Foreign
            return f"{inner(pool)}{dialect.count}{sign.replace('==', '=')}{target}"
        case Binary("+" | "-" as sign, left, right):
            return _written(left, dialect) + sign + inner(right)
        case Binary("*", left, right):
            return f"{inner(left)}*{inner(right)}"
        case Binary("//", left, right) if dialect.rounds:
            return f"floor({inner(left)}/{inner(right)})"
    raise _Foreign


def _pool(pool: Pool, size: int, dialect: Dialect) -> str:
    die, sides = pool.die, pool.die.thrown[0]
    keep = f"k{'l' if pool.keep_lowest else 'h'}{pool.keep}" if pool.keep else ""
    if die == FUDGE:
        return f"{size}dF{keep}"
    # Other tools keep an exploding die's throws apart, and have a d66 of 66 sides.
    if len(die.thrown) > 1 or die.faces[0] < 1 or (die.explodes and (keep or die.rerolled)):
        raise _Foreign
    again = dialect.reroll_once if die.once else dialect.reroll
    if (die.explodes and not dialect.explode) or (die.rerolled and not again):
        raise _Foreign
    text = f"{size}d{sides}{dialect.explode * die.explodes}"
    shown = [face for face in range(1, sides + 1) if die.once or face not in die.rerolled]
    # Two rerolls in a row are not one reroll of either face.
    if len(die.rerolled) > 1:
        raise _Foreign
    text += "".join(f"{again}{face}" for face in die.rerolled) + keep
    if sorted(set(die.faces)) == shown:
        return text
    for by in range(2, sides + 1):
        if dialect.rounds and die.faces == tuple(-(-face // by) for face in shown):
            return f"ceil({text}/{by})"
    raise _Foreign

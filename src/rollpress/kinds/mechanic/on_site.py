"""A mechanic's steps as data for scripts/mechanic.js, which throws real dice by them.

An expression is a tree for dice.js. A throw, or a reading of a pool, stands in it as a name,
and `readings` says what that name means.
"""

from collections.abc import Callable, Iterable, Mapping

from rollpress.dice.phrases import SizedDice
from rollpress.dice.syntax import (
    COMPARISONS,
    ONE,
    Binary,
    Choice,
    Count,
    Expression,
    Extreme,
    Name,
    Pool,
    rewritten,
    walk,
)
from rollpress.engine.actions import Action, Change, Fork, Loop
from rollpress.engine.compiler import Compiler
from rollpress.engine.pools.readings import FACE, SYMBOL, sized
from rollpress.engine.pools.resolving import PoolValue, Rerolled, is_of_each
from rollpress.engine.rules import compiled, with_pools_resolved
from rollpress.engine.steps import End
from rollpress.kinds.mechanic.model import Mechanic


def steps_for_scripts(
    mechanic: Mechanic, case: Mapping[str, str], tree: Callable[[Expression], object]
) -> dict[str, object]:
    compiler = Compiler(mechanic)
    turn = with_pools_resolved(compiler, *compiled(compiler, None, case))[2]
    readings: dict[str, object] = {}

    def value(expression: Expression) -> object:
        return tree(rewritten(expression, stand_in))

    def stand_in(part: Expression) -> Expression | None:
        if isinstance(part, Pool | Extreme | Count) and not _has_readings(part):
            readings[name := f"reading {len(readings)}"] = {"fresh": tree(part)}
            return Name(name)
        if not isinstance(part, PoolValue):
            return None
        reading = {"pool": pool(part.pool), "fold": part.fold, **of_each(part.score)}
        reading |= {"keep": value(part.keep)} if part.keep else {}
        readings[name := f"reading {len(readings)}"] = reading
        return Name(name)

    def of_each(asked: Expression) -> dict[str, object]:
        """`once` has the parts that are the same for every die, and so are worked out once."""
        once: dict[str, object] = {}

        def named(part: Expression) -> Expression | None:
            if is_of_each(part):
                return None
            once[name := f"part {len(once)}"] = value(part)
            return Name(name)

        match asked := rewritten(asked, named):
            case Binary(sign, left, target) if left == FACE and sign in COMPARISONS:
                return {"once": once, "each": tree(asked), "counted": [sign, tree(target)]}
        return {"once": once, "each": tree(asked)}

    def pool(dice: Expression) -> object:
        match dice:
            case Name(name):
                return ["held", name]
            case Pool(size, die):
                symbols = [{SYMBOL + name: count for name, count in face} for face in die.symbols]
                return ["dice", value(size), _kept(dice), tree(Pool(ONE, die)), symbols]
            case SizedDice(size, sides, suffix):
                # Of the die, only how it explodes and what it rerolls are taken from this one.
                like = sized(size, 100, suffix)
                habits = {
                    key: vars(like.die)[key]
                    for key in ("explodes", "compounds", "rerolled", "once")
                }
                return ["sized", value(size), _kept(like), value(sides), habits]
            case Binary(_, one, other):
                return ["+", pool(one), pool(other)]
            case Choice(test, then, otherwise):
                return ["if", value(test), pool(then), pool(otherwise)]
        assert isinstance(dice, Rerolled)
        return ["reroll", pool(dice.pool), of_each(dice.test)]

    def step(action: Action) -> object:
        match action:
            case Change(name, dice) if name in compiler.holders.pools:
                return ["keep", name, pool(dice)]
            case Change(name, expression):
                return ["set", name, value(expression)]
            case Fork(test, then, otherwise):
                return ["if", value(test), steps(then), steps(otherwise)]
            case Loop(count, _, body):
                return ["repeat", value(count), steps(body)]
        assert isinstance(action, End)
        return ["end", mechanic.outcomes.index(action.ending)]

    def steps(actions: Iterable[Action]) -> list[object]:
        return list(map(step, actions))

    return {"steps": steps(turn), "readings": readings}


def _has_readings(expression: Expression) -> bool:
    return any(isinstance(part, PoolValue) for part in walk(expression))


def _kept(pool: Pool) -> int:
    """Returns how many dice are kept: the lowest if it is negative, and all if it is 0."""
    return (pool.keep or 0) * (-1 if pool.keep_lowest else 1)

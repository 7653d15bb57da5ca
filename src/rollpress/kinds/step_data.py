"""A mechanic's or a gamebook's steps as data. scripts/rolling/pools.js throws their dice."""

from collections.abc import Callable, Collection, Container, Iterable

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
from rollpress.engine.actions import Action, Change, Decision, Fork, Loop
from rollpress.engine.pools.readings import FACE, SYMBOL, sized
from rollpress.engine.pools.resolving import PoolValue, Rerolled, is_of_each
from rollpress.engine.steps import End


class StepData:
    """An expression is a tree for dice.js. A throw, or a reading of a pool, stands in it as a name,
    and `readings` says what that name means."""

    def __init__(
        self,
        tree: Callable[[Expression], object],
        pools: Container[str],
        ending: Callable[[str], object],
        option: Callable[[str], object] = str,
        hidden: Collection[str] = (),
    ) -> None:
        """`pools` names the kept dice. `ending` gives an ending's step, and `option` its label."""
        self.tree, self.pools, self.hidden = tree, pools, hidden
        self.ending, self.option = ending, option
        self.readings: dict[str, object] = {}

    def steps(self, actions: Iterable[Action]) -> list[object]:
        return list(map(self._step, actions))

    def _step(self, action: Action) -> object:
        match action:
            case Change(name, pool) if name in self.pools:
                return ["keep", name, self.pool(pool), name in self.hidden]
            case Change(name, expression):
                return ["set", name, self.value(expression), name in self.hidden]
            case Fork(test, then, otherwise):
                return ["if", self.value(test), self.steps(then), self.steps(otherwise)]
            case Loop(count, _, body):
                return ["repeat", self.value(count), self.steps(body)]
            case Decision(branches):
                options = (
                    [self.option(each.name), self.value(each.expression), self.steps(each.body)]
                    for each in branches
                )
                return ["choose", list(options)]
        assert isinstance(action, End)
        return self.ending(action.ending)

    def value(self, expression: Expression) -> object:
        return self.tree(rewritten(expression, self._stand_in))

    def _stand_in(self, part: Expression) -> Expression | None:
        if isinstance(part, Pool | Extreme | Count) and not _has_readings(part):
            self.readings[name := f"reading {len(self.readings)}"] = {"fresh": self.tree(part)}
            return Name(name)
        if not isinstance(part, PoolValue):
            return None
        reading = {"pool": self.pool(part.pool), "fold": part.fold, **self._of_each(part.score)}
        reading |= {"keep": self.value(part.keep)} if part.keep else {}
        self.readings[name := f"reading {len(self.readings)}"] = reading
        return Name(name)

    def _of_each(self, asked: Expression) -> dict[str, object]:
        """`once` has the parts that are the same for every die, and so are worked out once."""
        once: dict[str, object] = {}

        def named(part: Expression) -> Expression | None:
            if is_of_each(part):
                return None
            once[name := f"part {len(once)}"] = self.value(part)
            return Name(name)

        match asked := rewritten(asked, named):
            case Binary(sign, left, target) if left == FACE and sign in COMPARISONS:
                return {
                    "once": once,
                    "each": self.tree(asked),
                    "counted": [sign, self.tree(target)],
                }
        return {"once": once, "each": self.tree(asked)}

    def pool(self, dice: Expression) -> object:
        match dice:
            case Name(name):
                return ["held", name]
            case Pool(size, die):
                symbols = [{SYMBOL + name: count for name, count in face} for face in die.symbols]
                return ["dice", self.value(size), _kept(dice), self.tree(Pool(ONE, die)), symbols]
            case SizedDice(size, sides, suffix):
                # Of the die, only how it explodes and what it rerolls are taken from this one.
                like = sized(size, 100, suffix)
                habits = {
                    key: vars(like.die)[key]
                    for key in ("explodes", "compounds", "rerolled", "once")
                }
                return ["sized", self.value(size), _kept(like), self.value(sides), habits]
            case Binary(_, one, other):
                return ["+", self.pool(one), self.pool(other)]
            case Choice(test, then, otherwise):
                return ["if", self.value(test), self.pool(then), self.pool(otherwise)]
        assert isinstance(dice, Rerolled)
        return ["reroll", self.pool(dice.pool), self._of_each(dice.test)]


def _has_readings(expression: Expression) -> bool:
    return any(isinstance(part, PoolValue) for part in walk(expression))


def _kept(pool: Pool) -> int:
    """Returns how many dice are kept: the lowest if it is negative, and all if it is 0."""
    return (pool.keep or 0) * (-1 if pool.keep_lowest else 1)

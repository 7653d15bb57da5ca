"""What the sampler can tell from the steps alone, and that saves it work."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rollpress.dice.syntax import COMPARISONS, Binary, Expression, Name, Number, walk
from rollpress.engine.actions import (
    Action,
    Change,
    Draw,
    Fork,
    Loop,
    Names,
    everything,
    names_read,
    names_set,
)
from rollpress.engine.proofs.ranges import range_of
from rollpress.engine.steps import End


class Side(NamedTuple):
    holds: bool
    actions: tuple[Action, ...]
    used: Names
    changed: Names
    # If the branch is nothing but another `if`, and that is safe to ask of every row.
    inner: Fork | None


class InPlace(NamedTuple):
    sides: list[Side]
    changed: Names


def forks_in_place(loop: Loop, peaks: Mapping[str, str]) -> dict[Fork, InPlace]:
    """Those from which every row comes out again, and in its order."""

    def side(holds: bool, actions: tuple[Action, ...]) -> Side:
        changed = names_set(actions)
        changed |= {column for name, column in peaks.items() if name in changed}
        first = actions[0]
        inner = (
            first if len(actions) == 1 and isinstance(first, Fork) and _is_plain(first) else None
        )
        return Side(holds, actions, changed | names_read(actions), changed, inner)

    return {
        fork: InPlace(
            [side(*each) for each in ((True, fork.then), (False, fork.otherwise)) if each[1]],
            names_set([fork]),
        )
        for fork in everything(loop.body)
        if isinstance(fork, Fork)
        and all(isinstance(each, Change | Fork | Draw) for each in everything([fork]))
    }


def exits(loop: Loop) -> list[Fork]:
    """Those that do nothing but end some of the games."""
    forks = (each for each in everything(loop.body) if isinstance(each, Fork))
    return [f for f in forks if not f.otherwise and any(isinstance(step, End) for step in f.then)]


def _is_plain(fork: Fork) -> bool:
    return all(
        isinstance(part, Name | Number)
        or (isinstance(part, Binary) and part.operator in COMPARISONS)
        for part in walk(fork.expression)
    )


def only_moves(actions: Iterable[Action], name: str, sign: str) -> bool:
    """Whether every change to the variable adds to it, for `+`, or takes from it, for `-`."""

    def moves_so(value: Expression) -> bool:
        match value:
            case Binary(operator, Name(own), amount):
                return (operator, own) == (sign, name) and range_of(amount, {}).low >= 0
        return False

    changes = (each for each in everything(actions) if isinstance(each, Change))
    return all(moves_so(each.expression) for each in changes if each.name == name)

"""Steps made ready to play. Each compares by identity, so that an engine can cheaply keep what it
has compiled for it.

`spent` holds the turn's own names that nothing reads afterwards. Forgetting them lets equal states
merge.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce
from operator import and_
from typing import Any

from rollpress.dice.phrases import SizedDice
from rollpress.dice.syntax import ZERO, Binary, Expression, Name, Pool, names_used
from rollpress.engine.cards.piles import Piles
from rollpress.engine.pools.readings import PoolReading, is_of_die
from rollpress.engine.steps import End

Names = frozenset[str]
# Holds the place of the option that a named player takes; no name in the rules has a space.
PICK = "the pick"


@dataclass(frozen=True, eq=False)
class Change:
    name: str
    expression: Expression
    line: int | None
    spent: Names = frozenset()


@dataclass(frozen=True, eq=False)
class Fork:
    # Always 0 or 1.
    expression: Expression
    then: "tuple[Action, ...]"
    otherwise: "tuple[Action, ...]"
    line: int | None
    # On entering each branch.
    spent: tuple[Names, Names] = frozenset(), frozenset()


@dataclass(frozen=True, eq=False)
class Loop:
    expression: Expression
    # The column that holds the rounds still to go, the present one included.
    counter: str
    body: "tuple[Action, ...]"
    line: int | None
    # On starting a round, and on leaving.
    spent: tuple[Names, Names] = frozenset(), frozenset()


@dataclass(frozen=True, eq=False)
class Branch:
    """An option of a choice. Its expression, which rolls no dice, says whether it is open."""

    name: str
    expression: Expression
    body: "tuple[Action, ...]"
    line: int | None
    spent: Names = frozenset()


@dataclass(frozen=True, eq=False)
class Decision:
    branches: tuple[Branch, ...]
    line: int | None
    # A named player has left its answer in PICK.
    is_picked: bool = False
    # In a game with hidden variables, the columns that the player can see here.
    sees: Names | None = None


@dataclass(frozen=True, eq=False)
class Draw:
    piles: Piles
    # The columns that are set to what the rules can tell of the card, with a value for each pile.
    shows: dict[str, tuple[int, ...]]
    line: int | None
    spent: Names = frozenset()


@dataclass(frozen=True, eq=False)
class PoolThrow:
    """Dice thrown together. Their numbers and sizes have no dice in them."""

    groups: tuple[Pool | SizedDice, ...]
    # The columns that are set to what the rules read off them.
    shows: dict[str, PoolReading]
    line: int | None
    spent: Names = frozenset()

    @cached_property
    def asked(self) -> Names:
        """The variables that the readings compare the dice with."""
        texts = (text for each in self.shows.values() for text in (each.score, *each.tests))
        return frozenset(n for text in texts for n in names_used(text) if not is_of_die(n))

    @cached_property
    def expression(self) -> Expression:
        """Has every die and every name that it depends on. It is never worked out."""
        terms: list[Expression] = [ZERO, *self.groups, *map(Name, sorted(self.asked))]
        return reduce(partial(Binary, "+"), terms)


Action = Change | Fork | Loop | Decision | Draw | PoolThrow | End
# Whatever works out an expression.
Rolling = Change | Fork | Loop | Branch | PoolThrow


def everything(actions: Iterable[Action | Branch]) -> Iterator[Action | Branch]:
    for action in actions:
        yield action
        match action:
            case Fork():
                yield from everything(action.then + action.otherwise)
            case Loop() | Branch():
                yield from everything(action.body)
            case Decision():
                yield from everything(action.branches)


def every_action(actions: Iterable[Action]) -> Iterator[Rolling]:
    return (action for action in everything(actions) if isinstance(action, Rolling))


def with_expressions(
    actions: tuple[Action, ...], change: Callable[[str, Expression, int | None], Expression]
) -> tuple[Action, ...]:
    """`change` is given the name that a step sets, if any, its expression and its line."""

    def changed(action: Any) -> Any:
        inner = {
            key: tuple(map(changed, vars(action)[key]))
            for key in ("then", "otherwise", "body", "branches")
            if key in vars(action)
        }
        if isinstance(action, Change | Fork | Loop | Branch):
            name = action.name if isinstance(action, Change) else ""
            action = replace(action, expression=change(name, action.expression, action.line))
        return replace(action, **inner)

    return tuple(map(changed, actions))


def names_read(actions: Iterable[Action]) -> Names:
    return frozenset().union(*(names_used(action.expression) for action in every_action(actions)))


def names_set(actions: Iterable[Action]) -> Names:
    names: set[str] = set()
    for action in everything(actions):
        match action:
            case Change(name) | Loop(_, name):
                names.add(name)
            case Draw(piles, shows):
                names.update(piles.full, shows)
            case PoolThrow(_, readings):
                names.update(readings)
    return frozenset(names)


def surely_set(actions: Iterable[Action], before: Names = frozenset()) -> Names:
    """Returns the names that are set in every game that comes out at the far end."""
    names = before
    for action in actions:
        match action:
            case Fork(_, then, otherwise):
                names = _in_all([then, otherwise], names)
            case Decision(branches):
                names = _in_all([branch.body for branch in branches], names)
            case Change() | Draw() | PoolThrow():
                names |= names_set([action])
    return names


def _in_all(bodies: list[tuple[Action, ...]], before: Names) -> Names:
    going_on = [body for body in bodies if not any(isinstance(step, End) for step in body)]
    return reduce(and_, (surely_set(body, before) for body in going_on or [()]))


def mark_spent(
    actions: tuple[Action, ...], passing: Names, wanted: Names = frozenset()
) -> tuple[tuple[Action, ...], Names]:
    """Works backwards from the names `wanted` after the actions, to those wanted before them."""
    marked: list[Action] = []
    for action in reversed(actions):
        match action:
            case End():
                wanted = frozenset()
            case Change():
                action = replace(action, spent=passing - wanted)
                wanted = wanted - {action.name} | names_used(action.expression)
            case Draw():
                action = replace(action, spent=passing - wanted)
                wanted = wanted.difference(action.shows)
            case PoolThrow():
                action = replace(action, spent=passing - wanted)
                wanted = wanted.difference(action.shows) | names_used(action.expression)
            case Fork():
                then, if_so = mark_spent(action.then, passing, wanted)
                otherwise, if_not = mark_spent(action.otherwise, passing, wanted)
                spent = passing - if_so, passing - if_not
                action = replace(action, then=then, otherwise=otherwise, spent=spent)
                wanted = if_so | if_not | names_used(action.expression)
            case Loop():
                # A round is followed by another, or by what follows the loop.
                between = wanted | mark_spent(action.body, passing)[1] | {action.counter}
                body, first = mark_spent(action.body, passing, between)
                action = replace(action, body=body, spent=(passing - first, passing - wanted))
                wanted = between - {action.counter} | names_used(action.expression)
            case Decision():
                branches, before = [], frozenset([PICK] if action.is_picked else action.sees or ())
                for branch in action.branches:
                    body, first = mark_spent(branch.body, passing, wanted)
                    branches.append(replace(branch, body=body, spent=passing - first))
                    before |= first | names_used(branch.expression)
                action, wanted = replace(action, branches=tuple(branches)), before
        marked.append(action)
    return tuple(reversed(marked)), wanted

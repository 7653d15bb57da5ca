"""A game laid out flat, so that play can be taken up again from any step."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rollpress.dice.syntax import ONE, ZERO, Binary, Expression, Name, Number, has_dice, names_used
from rollpress.engine.actions import (
    Action,
    Change,
    Decision,
    Draw,
    Fork,
    Loop,
    Names,
    PoolThrow,
    every_action,
)
from rollpress.engine.rules import Rules
from rollpress.engine.steps import TURN, UNFINISHED, Aim, End


@dataclass(eq=False)
class Stop:
    """One step. Of a Fork, a Loop or a Decision, only the question is asked here."""

    action: Action
    # Where play goes on: after each branch or option, if it has them.
    after: "list[Stop]"
    # Play goes only to later places, except at the end of a round or a turn.
    place: int = 0
    # What bears on the aim from here on. States that agree in these are one state.
    live: Names = frozenset()

    @cached_property
    def is_random(self) -> bool:
        action = self.action
        if isinstance(action, Change | Fork | Loop):
            return has_dice(action.expression)
        return isinstance(action, Draw | PoolThrow)


class Program:
    """Unless `timed`, `max_turns` is left out. With `replacing`, drawn cards go straight back."""

    def __init__(self, rules: Rules, aim: Aim, timed: bool, replacing: bool = False) -> None:
        self.aim, self.timed, self.replacing = aim, timed, replacing
        self.stops: list[Stop] = []
        tick = again = self._add(Change(TURN, Binary("+", Name(TURN), ONE), None), [])
        if timed:
            cut_off = self._add(End(UNFINISHED, None), [])
            is_last = Binary(">=", Name(TURN), Number(rules.max_turns))
            again = self._add(Fork(is_last, (), (), None), [cut_off, tick])
        tick.after = [self._lay(rules.turn, again)]
        self._lay((*rules.start, Change(TURN, ONE, None)), tick.after[0])
        self.stops.reverse()
        for place, stop in enumerate(self.stops):
            stop.place = place
        # A score that is only added to, and that nothing else reads, is no part of the state: each
        # move earns what it adds. So a count of tries does not make the states endless.
        changes = (a for a in every_action(rules.turn) if isinstance(a, Change))
        is_sum = all(_adds_to(aim.of, a.expression) for a in changes if a.name == aim.of)
        self.score = aim.of if aim.measure == "final" and is_sum else None
        self._find_live()
        if self.score and any(self.score in stop.live for stop in self.stops):
            self.score = None
            self._find_live()

    @property
    def decisions(self) -> dict[Decision, Stop]:
        return {stop.action: stop for stop in self.stops if isinstance(stop.action, Decision)}

    def _add(self, action: Action, after: list[Stop]) -> Stop:
        self.stops.append(Stop(action, after))
        return self.stops[-1]

    def _lay(self, actions: Sequence[Action], then: Stop) -> Stop:
        """From last to first. Gives the stop at which they begin."""
        for action in reversed(actions):
            match action:
                case End():
                    after = []
                case Fork():
                    after = [self._lay(action.then, then), self._lay(action.otherwise, then)]
                case Decision():
                    after = [self._lay(branch.body, then) for branch in action.branches]
                case Loop(_, counter, body, line):
                    tail = self._add(Change(counter, Binary("-", Name(counter), ONE), line), [])
                    goes_on = Fork(Binary(">", Name(counter), ZERO), (), (), line)
                    after = tail.after = [self._add(goes_on, [self._lay(body, tail), then])]
                case _:
                    after = [then]
            then = self._add(action, after)
        return then

    def _find_live(self) -> None:
        is_changed = True
        while is_changed:
            is_changed = False
            for stop in reversed(self.stops):
                live = self._live_at(stop)
                is_changed |= live != stop.live
                stop.live = live

    def _live_at(self, stop: Stop) -> Names:
        later: Names = frozenset().union(*(each.live for each in stop.after))
        match stop.action:
            case Change(name, expression) if name == self.score:
                return later | names_used(expression) - {name}
            case Change(name, expression) | Loop(expression, name):
                return later - {name} | names_used(expression) if name in later else later
            case Fork(expression):
                return later | names_used(expression)
            case Decision(branches, sees=sees):
                return later.union(
                    sees or (), *(names_used(branch.expression) for branch in branches)
                )
            case PoolThrow(_, readings) as throw:
                return later.difference(readings) | names_used(throw.expression)
            case Draw(piles, shows):
                return later.difference(shows).union(() if self.replacing else piles.full)
        return frozenset([self.aim.of] if self.aim.measure == "final" and not self.score else [])


def _adds_to(name: str, expression: Expression) -> bool:
    match expression:
        case Binary("+" | "-", left, right) if name not in names_used(right):
            return _adds_to(name, left)
    return expression == Name(name)

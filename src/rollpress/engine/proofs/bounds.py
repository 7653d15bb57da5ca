"""What the rules prove about games that were not followed: how far each variable can go."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from math import inf

from rollpress.dice.joint import EMPTY
from rollpress.dice.limits import MAX_VALUE
from rollpress.dice.syntax import Extreme, Number, Pool, walk
from rollpress.engine import limits
from rollpress.engine.actions import (
    Action,
    Change,
    Decision,
    Draw,
    Fork,
    Loop,
    PoolThrow,
    every_action,
)
from rollpress.engine.pools.readings import FACE, SYMBOL
from rollpress.engine.proofs.ranges import Range, Ranges, either, given, hull, range_of
from rollpress.engine.rules import Rules
from rollpress.engine.steps import TURN

# After this many turns of growing, a range is taken to have no end.
MOST_WIDENINGS = 24
# The rounds of a turn's loops that are followed one by one. Later ones are taken all together.
ROUNDS_FOLLOWED = 100
# The sizes of variable at which a turn's growth is measured.
SCALES = (10, 10**3, 10**6, 10**9)


class Bounds:
    """Plays the rules on ranges in place of numbers, taking both sides of every open question."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        actions = every_action(rules.start + rules.turn)
        parts = (part for action in actions for part in walk(action.expression))
        numbers = {part.value for part in parts if isinstance(part, Number)}
        near = {sign * n + step for n in numbers for sign in (1, -1) for step in (-1, 0, 1)}
        self.stops = [-inf, *sorted(near), inf]
        self.rounds = 0
        # All that each name is ever set to.
        self.held: dict[str, Range] = {}
        self.start = self._run(rules.start, {TURN: Range(0, 0)}, self.held) or {}
        self.between_turns = self._settle(self.start, lambda names: self._turn(names, {}))
        self._turn(self.between_turns, self.held)

    def ceiling(self, name: str) -> int | None:
        """A value that no game passes, however long it lasts."""
        high = self.held[name].high
        return int(high) if high < MAX_VALUE else None

    def furthest(self) -> dict[str, float]:
        """How far from 0 each variable can get by `max_turns`, at the most that a turn adds."""
        turns = self.rules.max_turns
        growth = dict.fromkeys(self.rules.variables, 0.0)
        start = self._run(self.rules.start, {}, {}, cut_short=True) or {}
        for scale in SCALES:
            box = {
                name: Range(
                    min(-scale, high) if low == -inf else low,
                    max(scale, low) if high == inf else high,
                )
                for name, (low, high) in self.between_turns.items()
            }
            after = dict(box)
            self._turn(box | {TURN: Range(0, turns - 1)}, after, cut_short=True)
            for name in growth:
                growth[name] = max(growth[name], after[name].size - box[name].size)
        # Growth that keeps up with the largest scale feeds on itself, and has no such limit.
        growth = {name: inf if most * turns > SCALES[-1] else most for name, most in growth.items()}
        return {
            name: min(self.held[name].size, start[name].size + SCALES[0] + most * turns, MAX_VALUE)
            for name, most in growth.items()
        }

    def _settle(
        self,
        start: Ranges,
        again: Callable[[Ranges], Ranges | None],
        patience: int = MOST_WIDENINGS,
    ) -> Ranges:
        """Ranges that any number of turns or rounds keep to. One that grows jumps to the next
        number in the rules."""
        stops = self.stops
        now, widenings = start, 0
        while (after := either(now, again(now)) or now) != now:
            widenings += 1
            stops = stops if widenings < patience else [-inf, inf]
            now = {
                name: Range(
                    low if low == now[name].low else stops[bisect_right(stops, low) - 1],
                    high if high == now[name].high else stops[bisect_left(stops, high)],
                )
                for name, (low, high) in after.items()
            }
        # A jump may have gone too far. Every game is at its start, or one turn on from here.
        return either(start, again(now)) or now

    def _turn(
        self, names: Ranges, held: dict[str, Range], cut_short: bool = False
    ) -> Ranges | None:
        self.rounds = 0
        held[TURN] = Range(names[TURN].low + 1, names[TURN].high + 1)
        return self._run(self.rules.turn, {**names, TURN: held[TURN]}, held, cut_short)

    def _run(
        self,
        actions: Iterable[Action],
        names: Ranges | None,
        held: dict[str, Range],
        cut_short: bool = False,
    ) -> Ranges | None:
        for action in actions:
            if names is None:
                break
            if isinstance(action, Change):
                low, high = range_of(action.expression, names, cut_short)
                # Beyond the engines' numbers an end is open, which also stops them from growing.
                found = Range(
                    min(low, MAX_VALUE) if low > -MAX_VALUE else -inf,
                    max(high, -MAX_VALUE) if high < MAX_VALUE else inf,
                )
                names = {**names, action.name: found}
                held[action.name] = hull([found, held.get(action.name, found)])
            elif isinstance(action, Fork):
                yes, no = (given(action.expression, holds, names) for holds in (True, False))
                names = either(
                    self._run(action.then, yes, held, cut_short),
                    self._run(action.otherwise, no, held, cut_short),
                )
            elif isinstance(action, Draw):
                names = {**names, **_drawn(action, names)}
            elif isinstance(action, PoolThrow):
                names = {**names, **_thrown(action, names)}
            elif isinstance(action, Loop):
                names = self._loop(action, names, held, cut_short)
            elif isinstance(action, Decision):
                # Whoever the player is, it takes an option that is open.
                names = either(
                    *[
                        self._run(each.body, given(each.expression, True, names), held, cut_short)
                        for each in action.branches
                    ]
                )
            else:
                return None
        return names

    def _loop(
        self, loop: Loop, names: Ranges, held: dict[str, Range], cut_short: bool
    ) -> Ranges | None:
        fewest, most = range_of(loop.expression, names, cut_short)
        after = names if fewest <= 0 else None
        for done in range(1, int(max(0, min(most, limits.MAX_ROUNDS))) + 1):
            self.rounds += 1
            if self.rounds > ROUNDS_FOLLOWED:
                names = self._settle(names, lambda now: self._run(loop.body, now, {}, cut_short), 2)
                return either(after, self._run(loop.body, names, held, cut_short))
            if (later := self._run(loop.body, names, held, cut_short)) is None or later == names:
                return either(after, later)
            names = later
            after = either(after, names) if done >= fewest else None
        return after


def _thrown(throw: PoolThrow, names: Ranges) -> Ranges:
    fewest, most = (
        sum(max(range_of(g.size, names)[end], 0) for g in throw.groups) for end in (0, 1)
    )
    pools = [group for group in throw.groups if isinstance(group, Pool)]
    faces = [range_of(Extreme(pool, True), names) for pool in pools]
    faces += [Range(1, inf)] * (len(throw.groups) - len(pools))
    of_die = {**names, FACE.name: hull(faces)}
    for symbol, count in (pair for pool in pools for face in pool.die.symbols for pair in face):
        of_die[SYMBOL + symbol] = hull(
            [Range(0, 0), Range(count, count), of_die.get(SYMBOL + symbol, Range(0, 0))]
        )
    found = {}
    for name, reading in throw.shows.items():
        scores = [reading.score, *(reading.score_on(pool.die) for pool in pools)]
        score = hull(range_of(each, of_die) for each in scores)
        if reading.fold in ("sum", "matches"):
            is_bounded = len(pools) == len(throw.groups)
            ends = (
                [end * most if end and most else 0 for end in score] if is_bounded else [-inf, inf]
            )
            found[name] = Range(min(0, *ends), max(0, *ends))
        else:
            is_sure = fewest and not (reading.tests or reading.die or reading.shown)
            found[name] = score if is_sure else hull([score, Range(*[EMPTY[reading.fold]] * 2)])
    return found


def _drawn(draw: Draw, names: Ranges) -> Ranges:
    found = {name: Range(min(shown), max(shown)) for name, shown in draw.shows.items()}
    for name, takes in draw.piles.takes.items():
        low, high = names[name]
        is_count = name in draw.piles.counts
        found[name] = Range(
            max(low - 1, 0) if is_count else 0, max(high - is_count * min(takes), 0)
        )
    return found

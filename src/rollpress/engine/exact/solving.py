"""The engine that carries the chance of every state forward, turn by turn.

An endless game is followed until less than 10⁻¹² of all games are left; or 10⁻²³, where a
variable grows so fast that those could move its mean. Past 2,000 states at once the least likely
are dropped, under 10⁻⁷ of all games in total. A variable that both rises and falls needs a
solution of its own for its peak. The results' notes state each of these.
"""

from collections import deque
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

import numpy as np

from rollpress.engine import limits
from rollpress.engine.batch import Batch, Value, span
from rollpress.engine.exact.spreading import TooLarge, WorkLimit
from rollpress.engine.exact.stepping import ExactRunner
from rollpress.engine.proofs.bounds import Bounds
from rollpress.engine.proofs.claims import Remainder, of_solution, unsettled
from rollpress.engine.results import Distribution, Results
from rollpress.engine.rules import Rules
from rollpress.engine.runner import peak_of
from rollpress.engine.sampled import FIRST_BATCH, sample
from rollpress.engine.states import merge
from rollpress.engine.steps import TURN, UNFINISHED
from rollpress.engine.tally import Tally, weight
from rollpress.model.problem import Mistake, Stopped
from rollpress.text.numbers import number
from rollpress.text.words import say

# A game such as a duel can go on for any number of turns. It is followed until this little is left.
NEGLIGIBLE = 1e-12
# Where states are many, the rarest are dropped: up to MOST_DROPPED in all. Such a game is
# followed only until LAST_DROPPED is left. Together these make one chance in ten million.
MANY_STATES = 2_000
RAREST_KEPT = 1e-13
MOST_DROPPED, LAST_DROPPED = 9.9e-8, 1e-9
# Where a variable can grow fast, as a doubling stake does, rarer games still count towards its
# mean. So few as this cannot, even with the largest value that there is.
WEIGHTLESS = 1e-23
# A chance this small may vanish from a float in the next turn.
VANISHING = 1e-250
# A game that goes round in a longer cycle than this is not seen to repeat itself.
TURNS_REMEMBERED = 12


def solve(
    rules: Rules, peaks: Collection[str], effort: float = 1, budget: WorkLimit | None = None
) -> Results:
    """Raises TooLarge. Peaks that would cost too much are left out of the results."""
    solver = _GameSolver(rules, budget or WorkLimit(limits.EXACT_WORK * effort))
    tally = Tally(rules.variables)
    try:
        left, notes = solver.follow(tally)
        results = tally.results(rules)
    except Mistake:
        raise TooLarge(
            say("The game is sampled because a variable ends on too many different values.")
        ) from None
    peak = {}
    solver.budget.limit = solver.budget.spent + limits.PEAK_WORK * effort
    # A narrow range multiplies the states least, so those get the budget first.
    for name in sorted(peaks, key=solver.room_to_rise):
        with suppress(TooLarge, Mistake):
            peak[name] = solver.peak(name, results.final[name])
    results = of_solution(replace(results, peak=peak), rules, solver.bounds, left, solver.top)
    if rough := [name for name, values in results.final.items() if values.rough]:
        names = ", ".join(rough)
        notes += (say("Those games could move the average of: {names}.", names=names),)
    return replace(results, notes=notes)


class _GameSolver(ExactRunner):
    """Solves the game once with no peaks, and then once more for each peak that is not plain."""

    def __init__(self, rules: Rules, budget: WorkLimit) -> None:
        super().__init__(rules.file, budget)
        self.rules, self.chooser = rules, rules.chooser
        self.bounds = Bounds(rules)
        # What the first solution shows about each variable, which often settles its peak.
        self.start: dict[str, Distribution] = {}
        self.top: dict[str, int] = {}
        self.rises: set[str] = set()
        self.falls: set[str] = set()
        # The work that it spent on each turn.
        self.turn_work: list[float] = []

    def assign(self, batch: Batch, name: str, value: Value) -> None:
        if not self.peaks and name in self.top:
            before = batch.values[name]
            if name not in self.falls and np.count_nonzero(value < before):
                self.falls.add(name)
            if name in self.rises or np.count_nonzero(value > before):
                self.rises.add(name)
                top = value if isinstance(value, int) else int(value.max())
                self.top[name] = max(self.top[name], top)
        super().assign(batch, name, value)

    def follow(self, tally: Tally) -> tuple[Remainder, tuple[str, ...]]:
        """Play every game into the tally. Gives what was left out, and a note if anything was."""
        batch = merge(self.run(self.rules.start, Batch(1, {}, np.ones(1)), tally.add))
        if not self.peaks:
            self.note_start(batch)
        dropped, is_whole = 0.0, True
        latest: deque[Batch] = deque(maxlen=TURNS_REMEMBERED)
        for turn in range(1, self.rules.max_turns + 1):
            before = self.budget.spent
            batch = self.take_turn(turn, batch, tally)
            if batch.rows > MANY_STATES:
                batch, dropped = _without_rarest(batch, dropped)
                latest.clear()
            if not batch.rows:
                break
            is_whole = is_whole and not dropped and np.min(np.asarray(batch.chances)) > VANISHING
            latest.append(replace(batch, values=dict(batch.values)))
            if weight(batch) < (LAST_DROPPED if dropped else NEGLIGIBLE):
                break
            self.look_ahead(turn, self.budget.spent - before)
        else:
            tally.add(UNFINISHED, batch)
            left = Remainder(dropped, False, list(latest) if is_whole else [])
            return left, _notes(dropped, None)
        going = weight(batch) if batch.rows else 0.0
        if going and not dropped and unsettled(self.rules, self.bounds, going):
            turn, going = self.follow_tail(turn, batch, tally)
        is_whole = is_whole and not dropped
        left = Remainder(
            dropped + going, bool(is_whole and not going), list(latest) if is_whole else []
        )
        return left, _notes(dropped, turn if going else None)

    def take_turn(self, turn: int, batch: Batch, tally: Tally) -> Batch:
        batch.values[TURN] = turn
        batch = self.run(self.rules.turn, batch, tally.add)
        return self.retire(merge(batch), tally) if batch.rows else batch

    def follow_tail(self, turn: int, batch: Batch, tally: Tally) -> tuple[int, float]:
        """Go on while it matters and can be done. Gives the last turn, and the share left."""
        going = weight(batch)
        with suppress(TooLarge, Stopped):
            while going > WEIGHTLESS and turn < self.rules.max_turns:
                batch = self.take_turn(turn + 1, batch, tally)
                turn, going = turn + 1, weight(batch) if batch.rows else 0.0
        return turn, going

    def note_start(self, batch: Batch) -> None:
        tally = Tally(self.rules.variables)
        tally.add("", batch)
        for name in self.rules.variables:
            self.start[name] = tally.distribution(name)
            self.top[name] = span(batch.values[name])[1]

    def look_ahead(self, turn: int, work: float) -> None:
        """Give up now if the turns to come, at this turn's cost, would break the budget."""
        if not self.peaks:
            self.turn_work.append(work)
            if self.budget.spent > limits.TRIAL_WORK:
                self.budget.foresee(work * (self.long_game - turn))
        elif later := self.turn_work[turn:]:
            self.budget.foresee(sum(later) * work / self.turn_work[turn - 1])

    @cached_property
    def long_game(self) -> int:
        """The longest of a few sampled games. The solution has to go at least as far."""
        return max(sample(self.rules, FIRST_BATCH, 0, ()).turns.chances)

    def room_to_rise(self, name: str) -> int:
        return self.top[name] - min(self.start[name].chances)

    def peak(self, name: str, final: Distribution) -> Distribution:
        if name not in self.falls:
            return final
        if name not in self.rises or not self.room_to_rise(name):
            return self.start[name]
        # Peaks carried together would multiply one another's states, so each has its own solution.
        self.peaks = {name: peak_of(name)}
        tally = Tally(self.peaks.values())
        self.follow(tally)
        return tally.distribution(peak_of(name))

    def retire(self, batch: Batch, tally: Tally) -> Batch:
        """A game whose peak is the highest there can be has nothing more to tell about it."""
        for name, column in self.peaks.items():
            is_done = np.broadcast_to(batch.values[column] >= self.top[name], batch.rows)
            if is_done.any():
                tally.add("", batch.take(is_done.nonzero()[0]))
                batch = batch.take((~is_done).nonzero()[0])
        return batch


def _without_rarest(batch: Batch, dropped: float) -> tuple[Batch, float]:
    chances = np.asarray(batch.chances)
    is_rare = chances < RAREST_KEPT
    more = float(chances.sum(where=is_rare))
    if not more or dropped + more > MOST_DROPPED:
        return batch, dropped
    return batch.take((~is_rare).nonzero()[0]), dropped + more


def _notes(dropped: float, last_turn: int | None) -> tuple[str, ...]:
    if dropped:
        return (
            say(
                "The very rarest games are left out: together they have less than one chance in "
                "ten million."
            ),
        )
    if last_turn is None:
        return ()
    return (
        say(
            "Games longer than {turns} turns are left out: together they have less than one "
            "chance in a trillion.",
            turns=number(last_turn, 0),
        ),
    )

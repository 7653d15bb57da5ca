"""The engine that carries the chance of every state forward, turn by turn."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

import numpy as np

from rollpress.dice.syntax import walk
from rollpress.dice.ways import TooManyCombinations
from rollpress.games import limits
from rollpress.games.batch import Batch, Value, span
from rollpress.games.rules import Change, Fork, Rules
from rollpress.games.runner import Runner, peak_of
from rollpress.games.sampled import FIRST_BATCH, sample
from rollpress.games.spreading import Budget, Spread, TooLarge, has_dice, spreader
from rollpress.games.states import merge
from rollpress.games.tally import Tally, weight
from rollpress.model.game import TURN, UNFINISHED
from rollpress.model.problem import Mistake
from rollpress.model.results import Distribution, Results

# A game such as a duel can go on for any number of turns. It is followed until this little is left.
NEGLIGIBLE = 1e-12
# Merging fewer rows than this, in the middle of a turn, costs more than it saves.
WORTH_MERGING = 500


def solve(rules: Rules, peaks: Collection[str], effort: float = 1) -> Results:
    """Raises TooLarge. Peaks that would cost too much are left out of the results."""
    solver = _Solver(rules, Budget(limits.EXACT_WORK * effort))
    tally = Tally(rules.variables)
    try:
        cut_after = solver.follow(tally)
        results = tally.results(rules)
    except Mistake as mistake:
        raise TooLarge(mistake.message) from None
    peak = {}
    solver.budget.limit = solver.budget.spent + limits.PEAK_WORK * effort
    # A narrow range multiplies the states least, so those get the budget first.
    for name in sorted(peaks, key=lambda name: solver.top[name] - min(solver.start[name].chances)):
        with suppress(TooLarge, Mistake):
            peak[name] = solver.peak(name, results.final[name])
    if cut_after:
        note = f"Games longer than {cut_after:,} turns are left out: together they have less than "
        results = replace(results, notes=(f"{note}one chance in a trillion.",))
    return replace(results, peak=peak)


class _Solver(Runner):
    """Each row is a state, with its chance."""

    def __init__(self, rules: Rules, budget: Budget) -> None:
        super().__init__(rules.file)
        self.rules = rules
        self.budget = budget
        self.compiled: dict[Change | Fork, tuple[Spread, bool, float]] = {}
        # What the first solution shows about each variable, which often settles its peak.
        self.start: dict[str, Distribution] = {}
        self.top: dict[str, int] = {}
        self.rises: set[str] = set()
        self.falls: set[str] = set()
        # The work that it spent on each turn.
        self.turn_work: list[float] = []

    def roll(self, action: Change | Fork, batch: Batch) -> tuple[Batch, Value]:
        if action not in self.compiled:
            expression = action.expression
            cost = max(1, len(list(walk(expression))) / 5)
            self.compiled[action] = spreader(expression, self.budget), has_dice(expression), cost
        spread, is_random, cost = self.compiled[action]
        self.budget.spend(cost * (batch.rows + limits.STEP_OVERHEAD * 3))
        if is_random and batch.spread and batch.rows > WORTH_MERGING:
            batch = merge(batch)
        try:
            return spread(batch)
        except TooManyCombinations:
            raise TooLarge(f"the dice on line {action.line} fall in too many ways") from None

    def assign(self, batch: Batch, name: str, value: Value) -> None:
        if not self.peaks and name in self.top:
            before = batch.values[name]
            if name not in self.falls and np.less(value, before).any():
                self.falls.add(name)
            if name in self.rises or np.greater(value, before).any():
                self.rises.add(name)
                self.top[name] = max(self.top[name], int(np.max(value)))
        super().assign(batch, name, value)

    def follow(self, tally: Tally) -> int | None:
        """Play every game into the tally. Gives the last turn, if a negligible rest was cut off."""
        batch = merge(self.run(self.rules.start, Batch(1, {}, np.ones(1)), tally.add))
        if not self.peaks:
            self.note_start(batch)
        for turn in range(1, self.rules.max_turns + 1):
            batch.values[TURN] = turn
            before = self.budget.spent
            batch = self.run(self.rules.turn, batch, tally.add)
            if batch.rows:
                batch = self.retire(merge(batch), tally)
            if not batch.rows or weight(batch) < NEGLIGIBLE:
                break
            self.look_ahead(turn, self.budget.spent - before)
        else:
            tally.add(UNFINISHED, batch)
            return None
        if not self.peaks:
            self.turn_work.append(self.budget.spent - before)
        return turn if batch.rows else None

    def note_start(self, batch: Batch) -> None:
        tally = Tally(self.rules.variables)
        tally.add("", batch)
        for name in self.rules.variables:
            self.start[name] = tally.distribution(name)
            self.top[name] = span(batch.values[name])[1]

    def look_ahead(self, turn: int, work: float) -> None:
        """Give up now if the turns to come, at this turn's cost, would break the budget."""
        if self.peaks:
            growth = work / self.turn_work[min(turn, len(self.turn_work)) - 1]
            self.budget.foresee(growth * sum(self.turn_work[turn:]))
            return
        self.turn_work.append(max(work, 1))
        if self.budget.spent > limits.TRIAL_WORK:
            self.budget.foresee(work * (self.long_game - turn))

    @cached_property
    def long_game(self) -> int:
        """The longest of a few sampled games. The solution has to go at least as far."""
        return max(sample(self.rules, FIRST_BATCH, 0, ()).turns.chances)

    def peak(self, name: str, final: Distribution) -> Distribution:
        if name not in self.falls:
            return final
        if name not in self.rises or self.top[name] == min(self.start[name].chances):
            return self.start[name]
        # Peaks carried together would multiply one another's states, so each has its own solution.
        self.peaks = {name: peak_of(name)}
        tally = Tally(self.peaks.values())
        self.follow(tally)
        return tally.distribution(peak_of(name))

    def retire(self, batch: Batch, tally: Tally) -> Batch:
        """A game whose peak is the highest there can be has nothing more to tell about it."""
        for name, column in self.peaks.items():
            is_done = np.broadcast_to(batch.values[column] == self.top[name], batch.rows)
            if is_done.any():
                tally.add("", batch.take(is_done.nonzero()[0]))
                batch = batch.take((~is_done).nonzero()[0])
        return batch

"""Steps taken with chances as fractions: a printed lookup cannot make do with floats."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from rollpress.dice.exact import odds
from rollpress.dice.joint import JointOdds
from rollpress.dice.sampling.expressions import NO_DICE, Sampler
from rollpress.dice.sampling.throws import Column
from rollpress.dice.syntax import has_dice, names_used
from rollpress.dice.ways import Budget, TooManyCombinations
from rollpress.engine.actions import Action, Fork, PoolThrow, Rolling
from rollpress.engine.batch import Batch, Value
from rollpress.engine.pools.throwing import Thrower
from rollpress.engine.results import Fractions
from rollpress.engine.runner import Runner
from rollpress.engine.states import cases_of, group
from rollpress.model.problem import Mistake, Stopped

# Names with their values, in the order of the names.
State = tuple[tuple[str, int], ...]
# In the steps of a dice budget: carrying one state through one outcome, and asking for odds.
OUTCOME_STEPS, ODDS_STEPS = 12, 40


class FractionRunner(Runner):
    """Raises TooManyCombinations, and Stopped for a step that cannot be taken."""

    def __init__(self, file: str) -> None:
        super().__init__(file)
        self.budget = Budget()
        self._odds: dict[tuple[Rolling, State], dict[Any, Fraction]] = {}
        self._throwers: dict[PoolThrow, Thrower] = {}
        self._joint: dict[object, JointOdds] = {}

    def follow(self, actions: Iterable[Action], given: Mapping[str, int]) -> dict[State, Fraction]:
        start = Batch(1, dict(given), np.array([Fraction(1)]))
        return _states(self.run(actions, start, lambda *_: None))

    def endings(
        self, actions: Iterable[Action], given: Mapping[str, int]
    ) -> tuple[dict[str, Fraction], Batch]:
        """Returns each ending's chance, and the states that met none. It has a new budget."""
        self.budget, found = Budget(), dict[str, Fraction]()

        def finish(ending: str, batch: Batch) -> None:
            found[ending] = found.get(ending, 0) + total_of(batch)

        return found, self.run(actions, Batch(1, dict(given), np.array([Fraction(1)])), finish)

    def chances(self, actions: Iterable[Action], given: Mapping[str, int], name: str) -> Fractions:
        found: Fractions = defaultdict(Fraction)
        for state, chance in self.follow(actions, given).items():
            found[dict(state)[name]] += chance
        return dict(sorted(found.items()))

    def roll(self, action: Rolling, batch: Batch) -> tuple[Batch, Value]:
        if not isinstance(action, PoolThrow) and not has_dice(action.expression):
            self.budget.spend(batch.rows + ODDS_STEPS)
            # A fault is found again below, with the values that led to it.
            with suppress(Mistake):
                return batch, Sampler(action.expression).roll(NO_DICE, batch.rows, batch.values)
        batch, names = _merged(batch), sorted(names_used(action.expression))
        cases, groups = cases_of(batch, names)
        found = [self._outcomes(action, tuple(zip(names, case, strict=True))) for case in cases]
        copies = np.array([len(each) for each in found])[groups]
        work = int(copies.sum()) * (OUTCOME_STEPS + len(batch.values))
        bits = max(chance.denominator for chance in np.asarray(batch.chances)).bit_length()
        self.budget.spend(work * (1 + isinstance(action, Fork)), bits)
        spread = batch.take(np.arange(batch.rows).repeat(copies))
        shares = np.array([share for own in groups.tolist() for share in found[own].values()])
        spread.chances = shares * np.asarray(spread.chances)
        return spread, np.array([roll for own in groups.tolist() for roll in found[own]], np.int64)

    def read_dice(self, throw: PoolThrow, batch: Batch) -> tuple[Batch, Column]:
        batch, readings = self.roll(throw, batch)
        return batch, np.asarray(readings)

    def failure(self, mistake: Mistake, line: int | None, batch: Batch) -> Exception:
        too_many = isinstance(mistake, TooManyCombinations)
        return mistake if too_many else Stopped(mistake.at(self.file, line))

    def _outcomes(self, action: Rolling, case: State) -> dict[Any, Fraction]:
        if (action, case) not in self._odds:
            try:
                self._odds[action, case] = self._work_out(action, dict(case))
            except Mistake as mistake:
                named = [pair for pair in case if " " not in pair[0]]
                if not named or isinstance(mistake, TooManyCombinations):
                    raise
                when = " and ".join(f"`{name}` is {value}" for name, value in named)
                raise Mistake(
                    f"when {when}: {mistake.message}", mistake.hint, code=mistake.code
                ) from None
        return self._odds[action, case]

    def _work_out(self, action: Rolling, names: dict[str, int]) -> dict[Any, Fraction]:
        if not isinstance(action, PoolThrow):
            found = odds(action.expression, names)
            self.budget.spend(ODDS_STEPS + found.steps)
            return found.chances
        if action not in self._throwers:
            self._throwers[action] = Thrower(action, self._joint)
        thrower = self._throwers[action]
        total = sum((ways := thrower.ways(names, self.budget)).values())
        return {readings: Fraction(count, total) for readings, count in ways.items()}


def total_of(batch: Batch) -> Fraction:
    """Returns the sum of its chances. Those over one denominator are added as integers."""
    numerators: Counter[int] = Counter()
    for chance in np.asarray(batch.chances).tolist():
        numerators[chance.denominator] += chance.numerator
    return sum((Fraction(top, bottom) for bottom, top in numerators.items()), Fraction(0))


def _merged(batch: Batch) -> Batch:
    """Returns each different row once, in order of appearance."""
    rows, groups = group(batch, batch.values)
    if len(rows) == batch.rows:
        return batch
    firsts = np.sort(np.unique(groups, return_index=True)[1])
    chances = np.zeros(len(rows), object)
    np.add.at(chances, groups, np.asarray(batch.chances))
    return replace(batch.take(firsts), chances=chances[groups[firsts]])


def _states(batch: Batch) -> dict[State, Fraction]:
    batch, names = _merged(batch), sorted(batch.values)
    columns = (np.full(batch.rows, batch.values[name]).tolist() for name in names)
    rows = zip(np.asarray(batch.chances), *columns, strict=True)
    return {tuple(zip(names, values, strict=True)): chance for chance, *values in rows}

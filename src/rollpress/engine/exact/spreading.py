"""Rolls in the exact engine: each state is spread into a row for every outcome."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rollpress.dice.exact import odds
from rollpress.dice.sampling.expressions import NO_DICE, Sampler
from rollpress.dice.sampling.throws import Column
from rollpress.dice.syntax import COMPARISONS, Binary, Expression, Name, has_dice, names_used
from rollpress.dice.ways import Budget
from rollpress.engine import limits
from rollpress.engine.actions import PoolThrow
from rollpress.engine.batch import Batch, Chances, Value
from rollpress.engine.pools.throwing import Thrower
from rollpress.engine.states import cases_of
from rollpress.text.words import say

Spread = Callable[[Batch], tuple[Batch, Value]]

# In units of work: a row that a roll adds, looking up a group's odds, and working them out.
ROW_WORK, GROUP_WORK, ODDS_WORK, ODDS_STEP_WORK = 3, 100, 5_000, 50
ROLLED = "the roll"


class TooLarge(Exception):
    """The game is sound, but must be sampled. The argument is a sentence that says why."""


class WorkLimit:
    def __init__(self, limit: float) -> None:
        self.limit = limit
        self.spent = 0.0

    def spend(self, work: float) -> None:
        self.spent += work
        self.foresee(0)

    def foresee(self, work: float) -> None:
        if self.spent + work > self.limit:
            raise TooLarge(
                say(
                    "The game is sampled because it has too many states to follow through every "
                    "turn."
                )
            )

    def add_rows(self, rows: int, batch: Batch) -> None:
        # Two more columns hold the chance and the roll.
        if rows * (len(batch.values) + 2) > limits.MAX_HELD:
            raise TooLarge(
                say("The game is sampled because it has too many states to hold at once.")
            )
        self.spend(rows * ROW_WORK)


class Outcomes(NamedTuple):
    # Of a throw, a line of readings for each outcome.
    values: Column
    chances: Chances


def spreader(expression: Expression, budget: WorkLimit) -> Spread:
    if not has_dice(expression):
        sampler = Sampler(expression)
        return lambda batch: (batch, sampler.roll(NO_DICE, batch.rows, batch.values))
    # In `gold + d6` only the die needs odds; the sum is worked out for all the rows at once.
    match expression:
        case Binary(sign, left, right) if sign not in COMPARISONS and not has_dice(left):
            return _roll_first(right, Binary(sign, left, Name(ROLLED)), budget)
        case Binary(sign, left, right) if sign not in COMPARISONS and not has_dice(right):
            return _roll_first(left, Binary(sign, Name(ROLLED), right), budget)
    return _Roll(expression, budget)


def _roll_first(dice: Expression, rest: Expression, budget: WorkLimit) -> Spread:
    roll, sampler = spreader(dice, budget), Sampler(rest)

    def spread(batch: Batch) -> tuple[Batch, Value]:
        batch, rolled = roll(batch)
        return batch, sampler.roll(NO_DICE, batch.rows, batch.values | {ROLLED: rolled})

    return spread


class _Roll:
    """Its odds are worked out once for each set of values of the names that it reads."""

    def __init__(self, expression: Expression, budget: WorkLimit) -> None:
        self.expression = expression
        self.budget = budget
        self.names = sorted(names_used(expression))
        self.known: dict[tuple[int, ...], Outcomes] = {}

    def __call__(self, batch: Batch) -> tuple[Batch, Value]:
        values = [batch.values[name] for name in self.names]
        if all(isinstance(value, int) for value in values):
            return self.spread_alike(batch, self.outcomes(tuple(map(int, values))))
        cases, groups = cases_of(batch, self.names)
        self.budget.spend(len(cases) * GROUP_WORK)
        self.budget.foresee((len(cases) - len(self.known)) * ODDS_WORK)
        if new := [case for case in cases if case not in self.known]:
            # One case shows what the rest will cost.
            before = self.budget.spent
            self.outcomes(new[0])
            self.budget.foresee((self.budget.spent - before) * (len(new) - 1))
        found = [self.outcomes(case) for case in cases]
        sizes = np.array([len(each.values) for each in found])
        copies = sizes[groups]
        self.budget.add_rows(int(copies.sum()), batch)
        spread = batch.take(np.arange(batch.rows).repeat(copies))
        # A row's copies take its group's outcomes in order, from all the groups' laid end to end.
        places = np.arange(spread.rows) + (sizes.cumsum()[groups] - copies.cumsum()).repeat(copies)
        spread.chances = np.concatenate([each.chances for each in found])[places] * spread.chances
        spread.spread = True
        return spread, np.concatenate([each.values for each in found])[places]

    def spread_alike(self, batch: Batch, outcomes: Outcomes) -> tuple[Batch, Value]:
        copies = len(outcomes.values)
        if copies == 1 and outcomes.values.ndim == 1:
            return batch, int(outcomes.values[0])
        self.budget.add_rows(batch.rows * copies, batch)
        values = {
            name: value if isinstance(value, int) else value[None].repeat(copies, axis=0).ravel()
            for name, value in batch.values.items()
        }
        chances = np.outer(outcomes.chances, np.asarray(batch.chances)).ravel()
        return Batch(len(chances), values, chances, True), outcomes.values.repeat(
            batch.rows, axis=0
        )

    def outcomes(self, case: tuple[int, ...]) -> Outcomes:
        if case not in self.known:
            self.known[case] = self.work_out(dict(zip(self.names, case, strict=True)))
        return self.known[case]

    def work_out(self, names: dict[str, int]) -> Outcomes:
        found = odds(self.expression, names)
        self.budget.spend(ODDS_WORK + found.steps * ODDS_STEP_WORK)
        chances = np.array([float(chance) for chance in found.chances.values()])
        return Outcomes(np.array(list(found.chances), dtype=np.int64), chances)


class ThrowSpreader(_Roll):
    def __init__(self, throw: PoolThrow, budget: WorkLimit) -> None:
        super().__init__(throw.expression, budget)
        self.thrower = Thrower(throw)

    def work_out(self, names: dict[str, int]) -> Outcomes:
        ways = self.thrower.ways(names, spent := Budget())
        self.budget.spend(ODDS_WORK + spent.steps * ODDS_STEP_WORK)
        total = sum(ways.values())
        return Outcomes(
            np.array(list(ways), np.int64), np.array([n / total for n in ways.values()])
        )

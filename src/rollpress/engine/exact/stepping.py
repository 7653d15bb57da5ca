"""Steps taken by the exact engine, where each row is a state with its chance."""

from typing import NamedTuple

import numpy as np

from rollpress.dice.sampling.throws import Column, select
from rollpress.dice.syntax import has_dice, names_used
from rollpress.dice.ways import TooManyCombinations
from rollpress.engine import limits
from rollpress.engine.actions import Change, Draw, Fork, PoolThrow, Rolling
from rollpress.engine.batch import Batch, Value
from rollpress.engine.exact.spreading import Spread, ThrowSpreader, TooLarge, WorkLimit, spreader
from rollpress.engine.runner import Runner, action_cost
from rollpress.engine.states import group, merge
from rollpress.engine.steps import TURN
from rollpress.text.words import say

# Merging fewer rows than this, in the middle of a turn, costs more than it saves.
WORTH_MERGING = 500
BYSTANDERS = "the bystanders"


class _Compiled(NamedTuple):
    spread: Spread
    is_random: bool
    reads: frozenset[str]
    cost: float


class ExactRunner(Runner):
    def __init__(self, file: str, budget: WorkLimit) -> None:
        super().__init__(file)
        self.budget = budget
        self._compiled: dict[Rolling, _Compiled] = {}

    def roll(self, action: Rolling, batch: Batch) -> tuple[Batch, Value]:
        compiled = self._compile(action)
        cost = compiled.cost
        if isinstance(action, Fork):
            # Parting the rows and joining them again copies every column.
            cost += len(batch.values) / 2
        self.budget.spend(cost * batch.rows + compiled.cost * limits.STEP_OVERHEAD * 4)
        if compiled.is_random and batch.spread and batch.rows > WORTH_MERGING:
            batch = merge(batch)
        try:
            return compiled.spread(batch)
        except TooManyCombinations:
            raise TooLarge(
                say(
                    "The game is sampled because the dice on line {line} fall in too many ways.",
                    line=action.line,
                )
            ) from None

    def read_dice(self, throw: PoolThrow, batch: Batch) -> tuple[Batch, Column]:
        batch, readings = self.roll(throw, batch)
        return batch, np.asarray(readings)

    def pick(self, weights: list[Value], batch: Batch) -> tuple[Batch, Value]:
        self.budget.spend(len(weights) * (batch.rows + limits.STEP_OVERHEAD * 4))
        if len(weights) == 1:
            return batch, 0
        columns = [np.broadcast_to(weight, batch.rows) for weight in weights]
        self.budget.add_rows(sum(int(np.count_nonzero(each)) for each in columns), batch)
        rows = [column.nonzero()[0] for column in columns]
        sources = np.concatenate(rows)
        spread = batch.take(sources)
        shares = np.concatenate([each[own] for each, own in zip(columns, rows, strict=True)])
        spread.chances = (np.asarray(batch.chances) / sum(weights))[sources] * shares
        spread.spread = True
        return spread, np.arange(len(weights)).repeat([len(own) for own in rows])

    def settle(self, batch: Batch) -> Batch:
        self.budget.spend(batch.rows + limits.STEP_OVERHEAD * 4)
        return merge(batch) if batch.spread and batch.rows > WORTH_MERGING else batch

    def draw(self, draw: Draw, batch: Batch) -> Batch:
        return super().draw(draw, self.settle(batch))

    def change(self, action: Change, batch: Batch) -> Batch:
        """A roll multiplies the rows, and merging soon undoes most of that. So the columns that
        take no part sit it out, and one column that numbers their combinations stands for them."""
        compiled = self._compile(action)
        is_new = action.name not in batch.values
        if not compiled.is_random or is_new or batch.rows <= WORTH_MERGING:
            return super().change(action, batch)
        involved = {*compiled.reads, action.name, self.peaks.get(action.name), TURN}
        bystanders = [name for name in batch.values if name not in involved]
        bystanders = [name for name in bystanders if name not in action.spent]
        rows, groups = group(batch, bystanders)
        values = {name: value for name, value in batch.values.items() if name in involved}
        narrow = Batch(batch.rows, {BYSTANDERS: groups} | values, batch.chances, batch.spread)
        changed = merge(super().change(action, narrow))
        sources = rows[np.broadcast_to(changed.values.pop(BYSTANDERS), changed.rows)]
        self.budget.add_rows(changed.rows, batch)
        changed.values |= {name: select(batch.values[name], sources) for name in bystanders}
        return changed

    def _compile(self, action: Rolling) -> _Compiled:
        if action not in self._compiled:
            expression = action.expression
            self._compiled[action] = _Compiled(
                ThrowSpreader(action, self.budget)
                if isinstance(action, PoolThrow)
                else spreader(expression, self.budget),
                has_dice(expression) or isinstance(action, PoolThrow),
                names_used(expression),
                action_cost(action),
            )
        return self._compiled[action]

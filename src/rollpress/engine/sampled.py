"""The engine that plays games with seeded random dice, a batch at a time."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import accumulate
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rollpress.dice.sampling.expressions import Sampler
from rollpress.dice.sampling.throws import Column
from rollpress.dice.syntax import Name, names_used
from rollpress.engine import limits
from rollpress.engine.actions import (
    Change,
    Fork,
    Loop,
    PoolThrow,
    Rolling,
    everything,
)
from rollpress.engine.batch import Batch, Chances, Value
from rollpress.engine.cards.piles import Piles
from rollpress.engine.pools.throwing import Thrower
from rollpress.engine.results import Results
from rollpress.engine.rules import Rules
from rollpress.engine.runner import Finish, Runner, action_cost, peak_of
from rollpress.engine.shortcuts import InPlace, exits, forks_in_place, only_moves
from rollpress.engine.states import Rows, cases_of
from rollpress.engine.steps import TURN, UNFINISHED
from rollpress.engine.tally import Tally
from rollpress.model.problem import Mistake

# The first batch shows what a game costs. The rest keep their columns in the processor's cache.
FIRST_BATCH = 1_000
BATCH = 2**15
MOST_TABULATED = 2**15
# Of throwing dice that are kept, in steps.
THROW_WORK = 40


class Dice(np.random.Generator):
    """Counts its draws, since the size of a pool may be known only in play."""

    drawn = throws = 0

    def integers(self, *bounds: Any, **options: Any) -> Any:
        self.throws += 1
        self.drawn += options["size"]
        return super().integers(*bounds, **options)


class SampledRunner(Runner):
    """Each row is one game, and a roll gives it one value."""

    remedy = "check that it can end; otherwise lower `max_turns` or a `repeat`, or throw fewer dice"
    always_held = frozenset({TURN})

    def __init__(self, file: str, seed: int, peaks: Iterable[str] = ()) -> None:
        super().__init__(file, peaks)
        self.dice = Dice(np.random.PCG64(seed))
        self.work_limit = inf
        self._row_work = self._steps = 0.0
        self._samplers: dict[Rolling, tuple[Sampler, float]] = {}
        self._throwers: dict[PoolThrow, Thrower] = {}
        self._cuts: dict[Piles, Chances] = {}
        self._in_place: dict[Fork, InPlace] = {}
        self._exits: set[Fork] = set()
        self._loops: set[Loop] = set()

    @property
    def work(self) -> float:
        """The part that grows with the number of games."""
        return self._row_work + self.dice.drawn / 2

    @property
    def spent(self) -> float:
        return self.work + (self._steps + 8 * self.dice.throws) * limits.STEP_OVERHEAD

    def begin(self, rows: int) -> Batch:
        return Batch(rows, {})

    def roll(self, action: Rolling, batch: Batch) -> tuple[Batch, Value]:
        if action not in self._samplers:
            self._samplers[action] = Sampler(action.expression), action_cost(action)
        sampler, cost = self._samplers[action]
        self._spend(cost, batch.rows)
        roll = sampler.truth if isinstance(action, Fork) else sampler.roll
        return batch, roll(self.dice, batch.rows, batch.values)

    def read_dice(self, throw: PoolThrow, batch: Batch) -> tuple[Batch, Column]:
        thrower = self._throwers.get(throw) or self._throwers.setdefault(throw, Thrower(throw))
        names = sorted(names_used(throw.expression))
        cases, groups = cases_of(batch, names)
        readings = np.empty((batch.rows, len(throw.shows)), np.int64)
        for place, case in enumerate(cases):
            rows = (groups == place).nonzero()[0]
            self._spend(THROW_WORK, len(rows))
            named = dict(zip(names, case, strict=True))
            readings[rows] = thrower.sample(named, len(rows), self.dice)
        return batch, readings

    def fork(self, fork: Fork, batch: Batch, truth: Value, finish: Finish) -> Batch:
        """In a loop, copying every column at each `if` would be most of the work. So there a branch
        takes only the columns that it names, and its rows are written back where they stood."""
        if isinstance(truth, int) or not (fork in self._in_place or fork in self._exits):
            return super().fork(fork, batch, truth, finish)
        holds = np.asarray(truth, np.bool)
        if fork in self._exits:
            if len(rows := holds.nonzero()[0]):
                self.run(fork.then, batch.take(rows, fork.spent[0]), finish)
            return _without(batch.forget(fork.spent[1]), rows, holds)
        self._in_rows(fork, batch, holds, True, finish)
        return batch.forget((fork.spent[0] & fork.spent[1]) - self._in_place[fork].changed)

    def _in_rows(self, fork: Fork, batch: Batch, holds: Any, asked: Any, finish: Finish) -> None:
        for side in self._in_place[fork].sides:
            is_taken = holds if side.holds else ~holds
            is_taken = is_taken if asked is True else is_taken & asked
            if side.inner:
                truth = self.roll(side.inner, batch)[1]
                self._in_rows(side.inner, batch, np.asarray(truth, np.bool), is_taken, finish)
            elif len(rows := is_taken.nonzero()[0]):
                part = batch.take(rows, batch.values.keys() - side.used - self.always_held)
                part = self.run(side.actions, part, finish)
                for name in side.changed.intersection(part.values):
                    column = np.full(batch.rows, batch.values.get(name, 0), np.int64)
                    column[rows] = part.values[name]
                    batch.values[name] = column

    def rounds(self, loop: Loop, batch: Batch) -> tuple[Batch, Value]:
        if loop not in self._loops:
            self._loops.add(loop)
            self._exits.update(exits(loop))
            self._in_place |= forks_in_place(loop, self.peaks)
        return super().rounds(loop, batch)

    def pick(self, weights: list[Value], batch: Batch) -> tuple[Batch, Value]:
        self._spend(1 + len(weights), batch.rows)
        if len(weights) == 1:
            return batch, 0
        *totals, total = accumulate(weights)
        roll = (self.dice.random(batch.rows) * total).astype(np.int64)
        place = np.zeros(batch.rows, np.int16)
        for below in totals:
            place += roll >= below
        return batch, place.astype(np.int64)

    def pick_pile(self, piles: Piles, batch: Batch) -> tuple[Batch, Value]:
        """A deck that can be left in few ways has the odds of each in a table."""
        column = piles.columns[0]
        if len(piles.sizes) == 1 or len(piles.columns) > 1 or piles.full[column] > MOST_TABULATED:
            return super().pick_pile(piles, batch)
        if piles not in self._cuts:
            totals = np.cumsum(piles.left({column: np.arange(piles.full[column] + 1)}), axis=0)
            self._cuts[piles] = totals[:-1] / np.maximum(totals[-1], 1)
        self._spend(1 + len(piles.sizes), batch.rows)
        roll, place = self.dice.random(batch.rows), np.zeros(batch.rows, np.int8)
        for cuts in self._cuts[piles]:
            place += roll >= cuts.take(batch.values[column])
        return batch, place.astype(np.int64)

    def settle(self, batch: Batch) -> Batch:
        self._spend(1, batch.rows)
        return batch

    def _spend(self, cost: float, rows: int) -> None:
        self._row_work += cost * rows
        self._steps += cost
        if self.spent > self.work_limit:
            raise Mistake("the game takes too long to play", self.remedy, code="too-slow")


def _without(batch: Batch, rows: Rows, is_gone: NDArray[np.bool]) -> Batch:
    """The last rows move into the gaps, as copying a column is quicker than picking from it."""
    if not len(rows):
        return batch
    left = batch.rows - len(rows)
    gaps, movers = rows[rows < left], left + (~is_gone[left:]).nonzero()[0]
    values = dict(batch.values)
    for name, column in values.items():
        if isinstance(column, np.ndarray):
            values[name] = kept = column[:left].copy()
            kept[gaps] = column.take(movers)
    return Batch(left, values)


def sample(
    rules: Rules, games: int, seed: int, peaks: Collection[str], budget: float | None = None
) -> Results:
    """Play so many games; or, given a budget of work, as many of them as it pays for."""
    # The peak of what only rises is its final value, and needs no column.
    rising = [name for name in peaks if only_moves(rules.turn, name, "+")]
    peaks = [name for name in peaks if name not in rising]
    runner = SampledRunner(
        rules.file, seed, (n for n in peaks if not only_moves(rules.turn, n, "-"))
    )
    falling = (
        Change(peak_of(name), Name(name), None) for name in peaks if name not in runner.peaks
    )
    # The peak of what only falls is its start.
    rules = replace(rules, start=(*rules.start, *falling))
    tally = Tally([*rules.variables, *map(peak_of, peaks)])
    played = min(games, FIRST_BATCH)
    runner.work_limit = limits.FIRST_BATCH_WORK
    play_batch(rules, runner, tally, played)
    runner.work_limit = inf
    cost = max(runner.work / played, 1)
    affordable = int((budget or limits.MAX_SAMPLED_WORK) / cost) // FIRST_BATCH * FIRST_BATCH
    if games > max(affordable, played) and not budget:
        raise Mistake(
            f"{games:,} games of this length would take too long",
            f"play at most {affordable:,}, or lower `max_turns`",
            code="too-slow",
        )
    # A loop's later rounds have few rows, and a step costs much to start.
    size = BATCH * (1 + any(isinstance(each, Loop) for each in everything(rules.turn)))
    while (rows := min(size, min(games, affordable) - played)) > 0:
        play_batch(rules, runner, tally, rows)
        played += rows
    results = tally.results(rules, played)
    found = results.peak | {name: results.final[name] for name in rising}
    return replace(results, peak={name: found[name] for name in rules.variables if name in found})


def play_batch(rules: Rules, runner: SampledRunner, tally: Tally, rows: int) -> None:
    runner.chooser = rules.chooser
    batch = runner.run(rules.start, runner.begin(rows), tally.add)
    for turn in range(1, rules.max_turns + 1):
        batch.values[TURN] = turn
        batch = runner.run(rules.turn, batch, tally.add)
        if not batch.rows:
            return
    tally.add(UNFINISHED, batch)

"""What each state is worth under best play, found by working backwards from the endings.

A state is settled as soon as all that can follow it are. States that can come round again, and
those that lead to them, are left over. Their values are improved together until they stop moving.
"""

from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rollpress.engine.batch import Chances
from rollpress.engine.exact.spreading import TooLarge, WorkLimit
from rollpress.engine.states import Rows
from rollpress.immutable import immutable

Truths = NDArray[np.bool]
# As shares of a value: a change that ends the improving, and a gap that is a tie.
STILL, TIED = 1e-14, 1e-11
# What an ending is worth for each move that it is put off, when ties are broken.
IMPATIENCE = 0.99
PASS_WORK = 10_000


class Unsettled(TooLarge):
    """The values were still moving when the budget ran out. They may have no limit."""


@immutable
class Graph:
    """The game starts in state 0. Each state has `width` slots in a row, one for each option."""

    width: int
    # For each slot: whether it can be taken, and what it earns on the way to the next state.
    is_open: Truths
    gains: Chances
    # For each move: the slot that it leaves, the state that it reaches, and its chance.
    slots: NDArray[Any]
    targets: NDArray[Any]
    chances: Chances
    # The first slot of each state that has not been explored.
    frontier: Rows

    @property
    def states(self) -> int:
        return len(self.gains) // self.width


class ValueIteration:
    """Puts a graph in order once, and can then weigh it for any gains and any open options."""

    def __init__(self, graph: Graph, budget: WorkLimit) -> None:
        self.graph, self.budget = graph, budget
        budget.spend(len(graph.slots) * 30)
        # Sorting each target with its place packed below it is much quicker than `argsort`.
        order = np.sort(graph.targets.astype(np.int64) << 32 | np.arange(len(graph.targets)))
        order &= 2**32 - 1
        slots, chances = graph.slots.take(order).astype(np.intp), graph.chances.take(order)
        sources = slots // graph.width
        arriving = np.bincount(graph.targets, minlength=graph.states)
        ends = arriving.cumsum()
        unsettled = np.bincount(sources, minlength=graph.states)
        # Each has the states that it settles, and the moves that lead to each of them.
        self.levels: list[tuple[Rows, Rows, Rows, Chances]] = []
        states = (unsettled == 0).nonzero()[0]
        while len(states):
            budget.spend(PASS_WORK)
            counts = arriving.take(states)
            moves = (ends.take(states) - counts.cumsum()).repeat(counts)
            moves += np.arange(len(moves))
            self.levels.append((states, counts, slots.take(moves), chances.take(moves)))
            np.subtract.at(unsettled, own := sources.take(moves), 1)
            states = _different(own[unsettled.take(own) == 0])
        self.circling = unsettled.nonzero()[0]
        # The moves among those, with states and slots numbered afresh.
        inner = (unsettled > 0).take(graph.targets).nonzero()[0]
        numbers = (unsettled > 0).cumsum() - 1
        sources, options = np.divmod(graph.slots[inner], graph.width)
        self._inner = (
            numbers[sources] * graph.width + options,
            numbers[graph.targets[inner]],
            graph.chances[inner],
        )

    def weigh(
        self, gains: Chances, is_open: Truths, discount: float = 1, enough: float = inf
    ) -> Chances:
        """What each slot is worth, as a row for each state; minus infinity where it is closed.

        May stop once the start is worth more than `enough`. Raises TooLarge.
        """
        self.budget.spend(len(self.graph.slots) * 2 + len(self.levels) * PASS_WORK / 2)
        flat = np.where(is_open, gains, -inf)
        worth = flat.reshape(-1, self.graph.width)
        for states, counts, slots, chances in self.levels:
            values = _most(worth.take(states, axis=0)) * discount
            np.add.at(flat, slots, values.repeat(counts) * chances)
        if len(self.circling):
            worth[self.circling] = self._improved(worth[self.circling], discount, enough)
        return worth

    def _improved(self, settled: Chances, discount: float, enough: float) -> Chances:
        slots, targets, chances = self._inner
        values, chances = np.zeros(len(settled)), chances * discount
        cost = len(slots) / 2 + PASS_WORK
        while self.budget.spent + cost < self.budget.limit:
            self.budget.spend(cost)
            later = np.bincount(slots, values.take(targets) * chances, settled.size)
            worth: Chances = settled + later.reshape(settled.shape)
            before, values = values, _most(worth)
            if values[0] > enough or abs(values - before).max() <= STILL * abs(values).max():
                return worth
        raise Unsettled

    def best_options(self, worth: Chances | None = None) -> tuple[NDArray[np.int8], float]:
        """For each state, and what they make the start worth. A tie goes to the first option."""
        graph = self.graph
        if worth is None:
            worth = self.weigh(graph.gains, graph.is_open)
        value, tied = float(worth[0].max()), _tied(worth)
        if len(self.circling) and tied[self.circling].sum() > len(self.circling):
            # Waiting can be worth as much as winning, and yet never win. So end soonest instead.
            ending = 1 - np.bincount(graph.slots, graph.chances, len(graph.gains))
            soonest = self.weigh(np.where(ending > TIED, ending, 0), tied.ravel(), IMPATIENCE)
            tied[self.circling] = _tied(soonest)[self.circling]
        return tied.argmax(axis=1).astype(np.int8), value


def _most(worth: Chances) -> Chances:
    # numpy is slow to reduce along short rows.
    most = worth[:, 0]
    for option in range(1, worth.shape[1]):
        most = np.maximum(most, worth[:, option])
    return most


def _tied(worth: Chances) -> Truths:
    most = _most(worth)[:, None]
    return np.asarray(worth >= most - TIED * abs(most))


def _different(states: Rows) -> Rows:
    states.sort()
    is_first = np.ones(len(states), np.bool)
    is_first[1:] = states[1:] != states[:-1]
    return states[is_first]

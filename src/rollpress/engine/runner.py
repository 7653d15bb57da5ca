"""Steps taken in a whole batch at once. What a roll does to the batch is up to the engine."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_

import numpy as np

from rollpress.dice.sampling.throws import Column
from rollpress.dice.syntax import names_used, walk
from rollpress.engine import limits
from rollpress.engine.actions import (
    PICK,
    Action,
    Change,
    Decision,
    Draw,
    Fork,
    Loop,
    PoolThrow,
    Rolling,
)
from rollpress.engine.batch import Batch, Value, join, looked_up, span
from rollpress.engine.cards.piles import Piles
from rollpress.engine.rules import Chooser
from rollpress.engine.steps import TURN, End
from rollpress.model.problem import Mistake, Stopped

# Is given each ending, with the games that have just met it.
Finish = Callable[[str, Batch], None]


def peak_of(name: str) -> str:
    """The column that holds a variable's peak; no name in the rules has a space."""
    return f"peak {name}"


def action_cost(action: Rolling) -> float:
    """The work of taking a step in one row, dice apart. A usual step has about five parts."""
    return max(1, len(list(walk(action.expression))) / 5)


class Runner(ABC):
    chooser: Chooser | None = None
    # When an error is said to happen, if no turn is being counted.
    outside_turns = "at the start"

    def __init__(self, file: str, peaks: Iterable[str] = ()) -> None:
        self.file = file
        self.peaks = {name: peak_of(name) for name in peaks}

    @abstractmethod
    def roll(self, action: Rolling, batch: Batch) -> tuple[Batch, Value]:
        """The value of the action's expression, and the batch whose rows it lines up with."""

    def pick(self, weights: list[Value], batch: Batch) -> tuple[Batch, Value]:
        """The place of one of the weights, each as likely as it is large. No row's are all 0."""
        raise NotImplementedError("only the engines that play games draw and choose")

    @abstractmethod
    def read_dice(self, throw: PoolThrow, batch: Batch) -> tuple[Batch, Column]:
        """The readings of a throw, as a line for each row of the batch that comes with them."""

    def pick_pile(self, piles: Piles, batch: Batch) -> tuple[Batch, Value]:
        return self.pick(piles.left(batch.values), batch)

    def settle(self, batch: Batch) -> Batch:
        """Called before each round of a loop."""
        return batch

    def run(self, actions: Iterable[Action], batch: Batch, finish: Finish) -> Batch:
        """The games that are still going, in no set order. The batch given is used up."""
        for action in actions:
            if not batch.rows:
                break
            if isinstance(action, End):
                finish(action.ending, batch)
                return Batch(0, {})
            try:
                if isinstance(action, Change):
                    batch = self.change(action, batch)
                elif isinstance(action, Fork):
                    batch = self.fork(action, *self.roll(action, batch), finish)
                elif isinstance(action, Draw):
                    batch = self.draw(action, batch)
                elif isinstance(action, PoolThrow):
                    batch = self.throw(action, batch)
                elif isinstance(action, Loop):
                    batch = self._loop(action, *self.rounds(action, batch), finish)
                else:
                    batch = self._decide(action, batch, finish)
            except Mistake as mistake:
                raise self.failure(mistake, action.line, batch) from None
        return batch

    def change(self, action: Change, batch: Batch) -> Batch:
        batch, value = self.roll(action, batch)
        self.assign(batch, action.name, value)
        return batch.forget(action.spent)

    def assign(self, batch: Batch, name: str, value: Value) -> None:
        batch.values[name] = value
        if column := self.peaks.get(name):
            peak = np.maximum(batch.values.get(column, value), value)
            batch.values[column] = peak if isinstance(peak, np.ndarray) else int(peak)

    def fork(self, fork: Fork, batch: Batch, truth: Value, finish: Finish) -> Batch:
        holding = batch.rows * truth if isinstance(truth, int) else np.count_nonzero(truth)
        if holding == batch.rows:
            return self.run(fork.then, batch.forget(fork.spent[0]), finish)
        if holding == 0:
            return self.run(fork.otherwise, batch.forget(fork.spent[1]), finish)
        holds = np.not_equal(truth, 0)
        then = self.run(fork.then, batch.take(holds.nonzero()[0], fork.spent[0]), finish)
        rest = batch.take((~holds).nonzero()[0], fork.spent[1])
        return join([then, self.run(fork.otherwise, rest, finish)])

    def draw(self, draw: Draw, batch: Batch) -> Batch:
        piles, values = draw.piles, batch.values
        if not np.all(reduce(or_, (values[column] for column in piles.columns))):
            raise Mistake(
                f"`{piles.deck}` has no card left to draw",
                f"before the draw, add `if: left({piles.deck}) == 0`, "
                f"with `then: shuffle {piles.deck}` or an `end`",
                code="empty-deck",
            )
        batch, pile = self.pick_pile(piles, batch)
        for name, takes in piles.takes.items():
            batch.values[name] = batch.values[name] - looked_up(takes, pile)
        for name, shown in draw.shows.items():
            if name not in draw.spent:
                batch.values[name] = looked_up(shown, pile)
        return batch.forget(draw.spent)

    def throw(self, throw: PoolThrow, batch: Batch) -> Batch:
        batch, readings = self.read_dice(throw, batch)
        batch.values |= dict(zip(throw.shows, np.ascontiguousarray(readings.T), strict=True))
        return batch.forget(throw.spent)

    def rounds(self, loop: Loop, batch: Batch) -> tuple[Batch, Value]:
        batch, counts = self.roll(loop, batch)
        if (most := span(counts)[1]) > limits.MAX_ROUNDS:
            raise limits.too_many_rounds(most)
        return batch, counts

    def _loop(self, loop: Loop, waiting: Batch, counts: Value, finish: Finish) -> Batch:
        """The rounds count down, and each row joins at its own count. So all leave together, and
        rows that have as many rounds to go can merge, whatever they first rolled."""
        fewest, most = span(counts)
        going, each = Batch(0, {}), np.broadcast_to(counts, waiting.rows)
        for left in range(most, 0, -1):
            if left >= fewest:
                going = join([going, waiting.take((each == left).nonzero()[0], loop.spent[0])])
            if going.rows:
                going.values[loop.counter] = left
                going = self.run(loop.body, self.settle(going.forget(loop.spent[0])), finish)
        return join([going, waiting.take((each <= 0).nonzero()[0])]).forget(loop.spent[1])

    def open_options(self, decision: Decision, batch: Batch) -> list[Value]:
        is_open = []
        for branch in decision.branches:
            try:
                is_open.append(self.roll(branch, batch)[1])
            except Mistake as mistake:
                raise self.failure(mistake, branch.line, batch) from None
        if not np.all(any_open := reduce(or_, is_open)):
            row = int(np.argmin(any_open))
            read = {name for branch in decision.branches for name in names_used(branch.expression)}
            state = [
                f"`{name}` is {np.broadcast_to(batch.values[name], batch.rows)[row]}"
                for name in sorted(read)
                if " " not in name
            ]
            raise Mistake(
                "no option of this choice is open"
                + (f", when {' and '.join(state)}" if state else ""),
                "add an option with no `if`, or end the game before the choice",
                code="no-open-option",
            )
        return is_open

    def _decide(self, decision: Decision, batch: Batch, finish: Finish) -> Batch:
        is_open = self.open_options(decision, batch)
        if decision.is_picked:
            picks = batch.values[PICK]
        elif self.chooser:
            picks = self.chooser.pick(decision, batch, is_open)
        else:
            batch, picks = self.pick(is_open, batch)
        each = np.broadcast_to(picks, batch.rows)
        return join(
            [
                self.run(
                    branch.body, batch.take((each == place).nonzero()[0], branch.spent), finish
                )
                for place, branch in enumerate(decision.branches)
            ]
        )

    def failure(self, mistake: Mistake, line: int | None, batch: Batch) -> Exception:
        turn = batch.values.get(TURN)
        when = f"on turn {turn}" if isinstance(turn, int) else self.outside_turns
        return Stopped(
            Mistake(f"{when}: {mistake.message}", mistake.hint, code=mistake.code).at(
                self.file, line
            )
        )

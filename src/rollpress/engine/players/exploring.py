"""Every state that some way of playing can reach, and the moves between them.

A state is taken at each choice, and wherever else a move would otherwise hold a second roll. It
holds how many cards are in each pile, and never their order, which no player can see.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rollpress.dice.limits import TooGreat
from rollpress.engine import limits
from rollpress.engine.actions import Change, Decision, Draw, Fork, Loop, PoolThrow
from rollpress.engine.batch import Batch, Chances, Value, join, looked_up
from rollpress.engine.exact.spreading import TooLarge, WorkLimit
from rollpress.engine.exact.stepping import ExactRunner
from rollpress.engine.players.numbering import StateNumbers, fingerprints
from rollpress.engine.players.program import Program, Stop
from rollpress.engine.players.value_iteration import Graph
from rollpress.engine.states import Rows
from rollpress.engine.steps import End
from rollpress.model.problem import Mistake, Stopped

# The column that says from which state, and by which option, a row has come.
SLOT = "the slot"
AT_ONCE = 2**15
# In units of work: looking a row up, and a batch of them.
ROW_WORK, BATCH_WORK = 30, 40_000


class Explorer(ExactRunner):
    def __init__(self, file: str, program: Program, budget: WorkLimit) -> None:
        super().__init__(file, budget)
        self.program = program
        self.width = max((len(decision.branches) for decision in program.decisions), default=1)
        self.numberings: dict[Stop, StateNumbers] = defaultdict(StateNumbers)
        # The states of each choice. Their SLOT is that of their first option.
        self.choices: dict[Decision, list[Batch]] = defaultdict(list)
        self.states, self.move_count = 1, 0
        self.waiting: dict[Stop, Batch] = {program.stops[0]: Batch(1, {SLOT: 0}, np.ones(1))}
        self._moves: list[tuple[NDArray[Any], NDArray[Any], Chances]] = [
            (np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0))
        ]
        self._gains: list[tuple[Rows, Chances]] = []
        self._opened: list[Rows] = []
        self._arrivals: dict[Stop, list[Batch]] = defaultdict(list)

    def sweep(self, stops: Sequence[Stop] = ()) -> None:
        """Once through the steps, or these of them. Raises TooLarge or Stopped."""
        arrivals = self._arrivals
        for stop in stops or self.program.stops:
            passing = arrivals.pop(stop, [])
            if isinstance(stop.action, Decision):
                self._halt(stop, passing)
                passing = []
            elif passing and stop.is_random:
                self._halt(stop, [batch for batch in passing if batch.spread])
                passing = [batch for batch in passing if not batch.spread]
            if not (batch := join([*passing, self._set_out(stop)])).rows:
                continue
            try:
                for after, going in zip(stop.after, list(self._take(stop, batch)), strict=True):
                    if after.place <= stop.place:
                        self._halt(after, [going])
                    elif going.rows:
                        arrivals[after].append(going)
            except Mistake as mistake:
                raise self.failure(mistake, stop.action.line, batch) from None

    def failure(self, mistake: Mistake, line: int | None, batch: Batch) -> Exception:
        if isinstance(mistake, TooGreat):
            return TooLarge()
        message = f"in some ways of playing: {mistake.message}"
        return Stopped(Mistake(message, mistake.hint, code=mistake.code).at(self.file, line))

    def graph(self) -> Graph:
        """The states that are still waiting are its frontier."""
        size = self.states * self.width
        gains = np.zeros(size)
        for slots, amounts in self._gains:
            np.add.at(gains, slots, amounts)
        is_open = np.zeros(size, np.bool)
        is_open[:: self.width] = True
        for batches in self.choices.values():
            for batch in batches:
                is_open[batch.values[SLOT]] = False
        for slots in self._opened:
            is_open[slots] = True
        slots, targets, chances = map(np.concatenate, zip(*self._moves, strict=True))
        self._moves = [(slots, targets, chances)]
        frontier = [_slots(batch) for batch in self.waiting.values()]
        return Graph(
            self.width,
            is_open,
            gains,
            slots,
            targets,
            chances,
            np.concatenate([slots[:0], *frontier]),
        )

    def _set_out(self, stop: Stop) -> Batch:
        batch = self.waiting.pop(stop, Batch(0, {}))
        if batch.rows > AT_ONCE:
            self.waiting[stop] = batch.take(np.arange(AT_ONCE, batch.rows))
            batch = batch.take(np.arange(AT_ONCE))
        if self.program.score:
            batch.values[self.program.score] = 0
        return batch

    def _halt(self, stop: Stop, batches: list[Batch]) -> None:
        """Each row ends a move here. The states that are new wait for their own moves."""
        if (batch := join(batches)).rows:
            numbering, names = self.numberings[stop], sorted(stop.live)
            self.budget.spend(batch.rows * ROW_WORK + BATCH_WORK + len(numbering))
            prints = fingerprints((batch.values[name] for name in names), batch.rows)
            targets, new = numbering.add(prints, self.states)
            self._moves.append(
                (
                    _slots(batch).astype(np.int32),
                    targets.astype(np.int32),
                    np.asarray(batch.chances),
                )
            )
            if self.program.score:
                self._earn(batch, batch.values[self.program.score])
            self.states, self.move_count = self.states + len(new), self.move_count + batch.rows
            if (
                self.states > limits.MAX_STATES
                or self.move_count > limits.MAX_MOVES
                or self.states * self.width > limits.MAX_HELD
            ):
                raise TooLarge()
            if len(new):
                fresh = Batch(batch.rows, {name: batch.values[name] for name in names}).take(new)
                fresh.values[SLOT], fresh.chances = targets[new] * self.width, np.ones(len(new))
                self.waiting[stop] = join([self.waiting.get(stop, Batch(0, {})), fresh])

    def _earn(self, batch: Batch, amount: Value) -> None:
        if np.any(amount):
            gain = np.asarray(batch.chances) * amount * self.program.aim.sign
            self._gains.append((_slots(batch), gain))

    def _take(self, stop: Stop, batch: Batch) -> Iterator[Batch]:
        """A batch for each way on from here."""
        aim = self.program.aim
        match action := stop.action:
            case End(ending):
                is_chance = aim.measure == "chance"
                self._earn(batch, int(ending == aim.of) if is_chance else batch.values[aim.of])
            case Change(name):
                if name in stop.after[0].live or name == self.program.score:
                    batch, value = self.roll(action, batch)
                    batch.values[name] = value
                yield batch
            case Loop(_, counter):
                batch, counts = self.rounds(action, batch)
                batch.values[counter] = counts
                yield batch
            case Draw():
                yield (
                    self._peek(action, batch)
                    if self.program.replacing
                    else self.draw(action, batch)
                )
            case PoolThrow():
                yield self.throw(action, batch)
            case Fork():
                batch, truth = self.roll(action, batch)
                holds = np.broadcast_to(truth, batch.rows) != 0
                for side, after in zip((holds, ~holds), stop.after, strict=True):
                    unwanted = batch.values.keys() - after.live - {SLOT, self.program.score}
                    yield batch if side.all() else batch.take(side.nonzero()[0], unwanted)
            case Decision():
                self.choices[action].append(batch)
                for place, is_open in enumerate(self.open_options(action, batch)):
                    part = batch.take(np.broadcast_to(is_open, batch.rows).nonzero()[0])
                    part.values[SLOT] = part.values[SLOT] + place
                    self._opened.append(_slots(part))
                    yield part

    def _peek(self, draw: Draw, batch: Batch) -> Batch:
        batch, pile = self.pick(list(draw.piles.sizes), batch)
        for name in draw.piles.counts.keys() & batch.values.keys():
            takes = draw.piles.counts[name]
            batch.values[name] = np.maximum(
                np.broadcast_to(batch.values[name] - looked_up(takes, pile), batch.rows), 0
            )
        batch.values |= {name: looked_up(shown, pile) for name, shown in draw.shows.items()}
        return batch


def _slots(batch: Batch) -> Rows:
    return np.broadcast_to(batch.values[SLOT], batch.rows)

"""What each playthrough may be offered, and the draw among those storylets."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from rollpress.dice.sampling.expressions import NO_DICE, Sampler
from rollpress.dice.syntax import Expression, names_used
from rollpress.engine.batch import Batch
from rollpress.engine.states import Rows
from rollpress.engine.steps import TURN
from rollpress.kinds.storylets.deck import Clause, StoryletDeck
from rollpress.model.problem import Mistake, Stopped

# A line for each storylet or move, and a column for each playthrough.
Truths = NDArray[np.bool]


def stopped(mistake: Mistake, file: str, line: int | None, batch: Batch) -> Stopped:
    message = f"on turn {batch.values[TURN]}: {mistake.message}"
    return Stopped(Mistake(message, mistake.hint, code=mistake.code).at(file, line))


class Requirements:
    """Storylets share many conditions, so each is worked out once a turn."""

    def __init__(self, deck: StoryletDeck) -> None:
        self._file = deck.rules.file
        numbers: dict[Expression, int] = {}

        def numbered(needs: tuple[Clause, ...]) -> list[tuple[int, Clause]]:
            return [(numbers.setdefault(need.expression, len(numbers)), need) for need in needs]

        self._cards = [
            (card.once, numbered(card.needs), [numbered(move.needs) for move in card.moves])
            for card in deck.cards
        ]
        self._samplers = [Sampler(expression) for expression in numbers]
        self._moves = sum(len(card.moves) for card in deck.cards)

    def met(self, batch: Batch, unplayed: Callable[[int], Truths]) -> tuple[Truths, Truths]:
        """Which storylets can be offered, and which moves are open."""
        known: dict[int, Truths | None] = {}

        def narrow(standing: Truths, needs: list[tuple[int, Clause]]) -> None:
            for number, need in needs:
                if number not in known:
                    known[number] = self._everywhere(number, batch)
                if (holds := known[number]) is not None:
                    standing &= holds
                else:
                    rows = standing.nonzero()[0]
                    standing[rows] = self._where_asked(number, need, batch, rows)

        eligible = np.ones((len(self._cards), batch.rows), np.bool)
        is_open = np.empty((self._moves, batch.rows), np.bool)
        first = 0
        for place, (once, needs, moves) in enumerate(self._cards):
            if once:
                eligible[place] = unplayed(place)
            narrow(eligible[place], needs)
            own = is_open[first : first + len(moves)]
            own[:] = eligible[place]
            for standing, move in zip(own, moves, strict=True):
                narrow(standing, move)
            if all(moves):
                own.any(axis=0, out=eligible[place])
            first += len(moves)
        return eligible, is_open

    def _everywhere(self, number: int, batch: Batch) -> Truths | None:
        """Returns None if it fails in some row, which an earlier condition may guard."""
        try:
            return self._samplers[number].holds(NO_DICE, batch.rows, batch.values)
        except Mistake:
            return None

    def _where_asked(self, number: int, need: Clause, batch: Batch, rows: Rows) -> Truths:
        asked = batch.take(rows, batch.values.keys() - names_used(need.expression))
        try:
            return self._samplers[number].holds(NO_DICE, asked.rows, asked.values)
        except Mistake as mistake:
            raise stopped(mistake, self._file, need.line, batch) from None


def draw(eligible: Truths, slots: NDArray[np.int16], offer: int, dice: Generator) -> Rows:
    """A line for each offer: a storylet's number, or `len(slots)` where none is left.

    Rolling again until the dice give an eligible storylet that is not yet offered is the same
    as one fair roll among the slots of those storylets, which is what is done here.
    """
    # A table has at most 10,000 slots, so its running totals fit in 16 bits.
    totals = eligible * slots[:, None]
    for above, line in pairwise(totals):
        line += above
    offers = np.empty((offer, eligible.shape[1]), np.intp)
    for place in range(offer):
        roll = dice.integers(np.maximum(totals[-1], 1)).astype(np.int16)
        from_here = totals > roll
        offers[place] = len(slots) - from_here.sum(axis=0, dtype=np.int16)
        if place + 1 < offer:
            totals -= from_here * slots.take(offers[place], mode="clip")
    return offers


def on_offer(offers: Rows, storylets: int) -> Truths:
    offered = np.zeros((storylets + 1, offers.shape[1]), np.bool)
    np.put_along_axis(offered, offers, True, axis=0)
    return offered

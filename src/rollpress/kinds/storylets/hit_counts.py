"""What the playthroughs met, added up."""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from rollpress.dice.limits import MAX_VALUE
from rollpress.dice.sampling.expressions import NO_DICE, Sampler
from rollpress.dice.sampling.throws import Column
from rollpress.dice.syntax import Binary, Name
from rollpress.engine.states import Rows
from rollpress.engine.tally import Z_95, share_margin
from rollpress.kinds.storylets.deck import StoryletDeck
from rollpress.kinds.storylets.model import Estimate, StatFigures, StoryletFigures, Storylets

# An expression, so that a change too large to hold is an error, as any such number is.
CHANGE = Sampler(Binary("-", Name("new"), Name("old")))


class _Ranges:
    """The least and the most of a value, for each storylet and for "none"."""

    def __init__(self, cards: int) -> None:
        self._least = np.full(cards + 1, MAX_VALUE, np.int64)
        self._most = -self._least

    def add(self, cards: Rows, values: Column) -> None:
        np.minimum.at(self._least, cards, values)
        np.maximum.at(self._most, cards, values)

    def of(self, card: int) -> tuple[int, int]:
        return int(self._least[card]), int(self._most[card])


class HitCounts:
    def __init__(self, deck: StoryletDeck) -> None:
        cards, stats = len(deck.cards), deck.rules.variables
        self._offers = np.zeros(cards + 1, np.int64)
        self._taken = np.zeros(sum(len(card.moves) for card in deck.cards), np.int64)
        self._squared_hits = np.zeros(cards, np.int64)
        self._offered_at = {stat: _Ranges(cards) for stat in stats}
        self._changes = {stat: _Ranges(cards) for stat in stats}
        self._sums = {stat: np.zeros((2, cards)) for stat in stats}

    def offered(self, offers: Rows, stats: dict[str, Column]) -> None:
        self._offers += np.bincount(offers.ravel(), minlength=len(self._offers))
        for stat, column in stats.items():
            for cards in offers:
                self._offered_at[stat].add(cards, column)

    def took(
        self, cards: Rows, moves: Rows, before: dict[str, Column], after: dict[str, Column]
    ) -> None:
        self._taken += np.bincount(moves, minlength=len(self._taken))
        for stat, sums in self._sums.items():
            change = CHANGE.values(NO_DICE, len(cards), {"new": after[stat], "old": before[stat]})
            self._changes[stat].add(cards, change)
            amounts = change.astype(np.float64)
            np.add.at(sums[0], cards, amounts)
            np.add.at(sums[1], cards, amounts * amounts)

    def close(self, hits: NDArray[np.int16]) -> None:
        """`hits` has a line for each storylet, and a column for each finished playthrough."""
        self._squared_hits += np.square(hits, dtype=np.int64).sum(axis=1)

    def figures(self, game: Storylets, playthroughs: int) -> tuple[StoryletFigures, ...]:
        counts, found = iter(self._taken.tolist()), []
        for card, storylet in enumerate(game.storylets):
            taken = tuple(next(counts) for _ in storylet.options)
            hits = _estimate(sum(taken), int(self._squared_hits[card]), playthroughs)
            if not hits.margin:
                # A sample that never varies still leaves room for a rare exception.
                hits = Estimate(hits.mean, share_margin(0, playthroughs))
            target = storylet.target
            found.append(
                StoryletFigures(
                    storylet.title,
                    hits,
                    int(self._offers[card]) / playthroughs,
                    target,
                    target.verdict(hits.mean, hits.margin) if target else None,
                    taken,
                    {stat: self._stat(stat, card, sum(taken)) for stat in self._sums},
                )
            )
        return tuple(found)

    def _stat(self, stat: str, card: int, times: int) -> StatFigures:
        offered_at = self._offered_at[stat].of(card) if self._offers[card] else None
        if not times:
            return StatFigures(offered_at, None, None)
        total, squares = self._sums[stat][:, card].tolist()
        return StatFigures(
            offered_at, self._changes[stat].of(card), _estimate(total, squares, times)
        )


def _estimate(total: float, squares: float, count: int) -> Estimate:
    variance = max(squares * count - total * total, 0) / (count * max(count - 1, 1))
    return Estimate(total / count, Z_95 * sqrt(variance / count))

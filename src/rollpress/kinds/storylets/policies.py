"""Which offer the player takes, and which of its choices. Every tie is broken at random."""

from typing import Any, Protocol

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from rollpress.dice.sampling.expressions import NO_DICE, Sampler
from rollpress.engine.actions import Change
from rollpress.engine.batch import Batch, Chances
from rollpress.engine.exact.spreading import TooLarge, WorkLimit
from rollpress.engine.exact.stepping import ExactRunner
from rollpress.engine.states import Rows, group
from rollpress.engine.steps import TURN
from rollpress.kinds.storylets import limits
from rollpress.kinds.storylets.deck import Clause, StoryletDeck, Wishes
from rollpress.kinds.storylets.effects import ROW, names_in
from rollpress.kinds.storylets.model import RAREST
from rollpress.kinds.storylets.offers import Truths, on_offer, stopped
from rollpress.model.problem import Mistake, Stopped
from rollpress.text.numbers import TIE

AIM = "the aim"


class Guide(Protocol):
    def scores(self, offers: Rows, is_open: Truths, batch: Batch) -> Chances:
        """A line for each move. The highest on offer is taken; a closed one has minus infinity."""


class Player:
    def __init__(self, deck: StoryletDeck, dice: Generator, guide: Guide | None = None) -> None:
        self._dice = dice
        self._policy = deck.policy
        self._slots = np.array([card.slots for card in deck.cards])
        self._counts = np.array([len(card.moves) for card in deck.cards])
        self._first = self._counts.cumsum() - self._counts
        self._places = np.arange(self._counts.max())[:, None]
        self._outlook = guide
        if isinstance(deck.policy, Clause):
            self._outlook = _Outlook(deck, deck.policy)
        elif isinstance(deck.policy, Wishes):
            self._outlook = _Named(deck.rules.file, deck.policy)

    def choose(self, offers: Rows, is_open: Truths, batch: Batch) -> tuple[Rows, Rows]:
        """The storylet and the move that each playthrough takes. Each must have an offer."""
        rows = np.arange(batch.rows)
        liked = offers < len(self._slots)
        if self._outlook:
            scores = self._outlook.scores(offers, is_open, batch)
            of_offers = [self._own(scores, cards, rows, -np.inf).max(axis=0) for cards in offers]
            liked = _best(np.where(liked, of_offers, -np.inf))
        elif self._policy == RAREST:
            liked = _best(np.where(liked, -self._slots.take(offers, mode="clip"), -np.inf))
        cards = offers.take(self._one_of(liked) * batch.rows + rows)
        if self._outlook:
            liked = _best(self._own(scores, cards, rows, -np.inf))
        else:
            liked = self._own(is_open, cards, rows, False)
        return cards, self._first.take(cards) + self._one_of(liked)

    def _own(self, by_move: NDArray[Any], cards: Rows, rows: Rows, absent: float) -> NDArray[Any]:
        """A line for each move of the storylet that each playthrough has."""
        moves = self._first.take(cards, mode="clip") + self._places
        found = by_move.take(moves * len(rows) + rows, mode="clip")
        return np.where(self._places < self._counts.take(cards, mode="clip"), found, absent)

    def _one_of(self, liked: Truths) -> Rows:
        """The line of one truth in each column, each as likely as the next."""
        left = self._dice.integers(liked.sum(axis=0, dtype=np.int8)).astype(np.int8)
        place = np.zeros(len(left), np.int8)
        for line in liked[:-1]:
            left -= line
            place += left >= 0
        return place.astype(np.intp)


def _best(scores: Chances) -> Truths:
    top = scores.max(axis=0)
    return np.asarray(scores >= top - TIE * np.maximum(abs(top), 1))


class _Named:
    """The first move whose condition holds, else the first that has none, else the first."""

    def __init__(self, file: str, wishes: Wishes) -> None:
        self._file = file
        self._tests = {n: (Sampler(wish.expression), wish.line) for n, wish in wishes.moves.items()}

    def scores(self, offers: Rows, is_open: Truths, batch: Batch) -> Chances:
        ranks = np.ones(is_open.shape)
        for number, (test, line) in self._tests.items():
            asked = batch.take(rows := is_open[number].nonzero()[0])
            try:
                ranks[number, rows] = 2 * test.holds(NO_DICE, asked.rows, asked.values)
            except Mistake as mistake:
                raise stopped(mistake, self._file, line, batch) from None
        return np.where(is_open, ranks * len(ranks) - np.arange(len(ranks))[:, None], -np.inf)


class _Outlook:
    """The exact mean of the player's aim after each move. They know the odds, but not the roll."""

    def __init__(self, deck: StoryletDeck, aim: Clause) -> None:
        self._file, self._line = deck.rules.file, aim.line
        self._allowance = limits.POLICY_WORK / deck.rules.max_turns
        self._runner = ExactRunner(self._file, WorkLimit(self._allowance))
        self._measure = Change(AIM, aim.expression, aim.line)
        self._cards = len(deck.cards)
        self._moves = [
            (place, move.effects, names_in((*move.effects, self._measure), deck.rules.variables))
            for place, card in enumerate(deck.cards)
            for move in card.moves
        ]

    def scores(self, offers: Rows, is_open: Truths, batch: Batch) -> Chances:
        """A line for each move, with minus infinity where it is not on offer."""
        self._runner.budget.limit += self._allowance
        offered = on_offer(offers, self._cards)
        scores = np.full(is_open.shape, -np.inf)
        for number, (card, _, names) in enumerate(self._moves):
            if len(rows := (offered[card] & is_open[number]).nonzero()[0]):
                theirs = batch.take(rows, batch.values.keys() - {TURN, *names})
                examples, groups = group(theirs, [TURN, *names])
                scores[number, rows] = self._means(number, theirs.take(examples))[groups]
        return scores

    def _means(self, move: int, states: Batch) -> Chances:
        means = np.zeros(states.rows)

        def weigh(_ending: str, outcomes: Batch) -> None:
            if outcomes.rows:
                found = self._runner.run([self._measure], outcomes, weigh)
                rows = np.broadcast_to(found.values[ROW], found.rows)
                np.add.at(means, rows, np.asarray(found.chances) * found.values[AIM])

        start = Batch(states.rows, states.values | {ROW: np.arange(states.rows)}, means + 1)
        try:
            self._runner.budget.spend(limits.WEIGHING_OVERHEAD)
            weigh("", self._runner.run(self._moves[move][1], start, weigh))
        except TooLarge:
            hint = "use `random` or `rarest`, or have fewer turns, choices or dice"
            mistake = Mistake("this policy has too many outcomes to weigh", hint, code="over-limit")
            raise Stopped(mistake.at(self._file, self._line)) from None
        return means

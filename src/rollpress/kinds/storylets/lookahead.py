"""What each offer is worth to the aim: all that the engine's players need of storylets."""

from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from rollpress.dice.syntax import names_used
from rollpress.engine.actions import Change, Fork, every_action
from rollpress.engine.batch import Batch, Chances, Value, join
from rollpress.engine.exact.spreading import WorkLimit
from rollpress.engine.exact.stepping import ExactRunner
from rollpress.engine.players.by_turns import Worth
from rollpress.engine.states import Rows
from rollpress.engine.steps import TURN, Aim
from rollpress.kinds.storylets.deck import StoryletDeck
from rollpress.kinds.storylets.effects import ROW
from rollpress.kinds.storylets.model import DEAD_END, FINISHED
from rollpress.kinds.storylets.offers import Requirements, Truths, on_offer

# Moves × states that are followed side by side.
AT_ONCE = 2**17
# In units of work: finding what the state after a move is worth.
ROW_WORK = 20


class OfferLookahead:
    """A state is the stats, and a bit for each `once` storylet that is used up.

    Its methods raise TooLarge, or Stopped if a move meets an error.
    """

    def __init__(self, deck: StoryletDeck, aim: Aim, budget: WorkLimit) -> None:
        self.deck, self.aim, self.turns, self.budget = deck, aim, deck.rules.max_turns, budget
        self.runner, self._requirements = ExactRunner(deck.rules.file, budget), Requirements(deck)
        self.marks = deck.marks
        self._moves = [(n, move) for n, card in enumerate(deck.cards) for move in card.moves]
        self._firsts = np.cumsum([0, *(len(card.moves) for card in deck.cards[:-1])])
        self._slots = np.array([card.slots for card in deck.cards])
        self.stats = _stats_that_matter(deck, aim)
        self.names = [*self.stats, *dict.fromkeys(column for column, _ in self.marks.values())]
        # By turn.
        self.worth: dict[int, Worth] = {}

    def start(self) -> Batch:
        rules = self.deck.rules
        batch = self.runner.run(rules.start, Batch(1, {}, np.ones(1)), lambda *_: None)
        batch.values |= {column: 0 for column, _ in self.marks.values()} | {TURN: 1}
        return batch

    def successors(self, states: Batch) -> Iterator[Batch]:
        for part in self._parts(states):
            after = self._after(self._open(part)[1], part, lambda *_: None)
            yield Batch(after.rows, after.values).forget(frozenset([ROW]))

    def values(self, states: Batch) -> Chances:
        """What the states are worth, if the best offer is taken."""
        return np.concatenate([self._values(part) for part in self._parts(states)])

    def scores(self, offers: Rows, is_open: Truths, batch: Batch) -> Chances:
        """A line for each move, with minus infinity where it is not on offer."""
        cards = [card for card, _ in self._moves]
        wanted = is_open & on_offer(offers, len(self._slots))[cards]
        step = AT_ONCE // min(len(cards), 4 * self.deck.offer)
        parts = np.array_split(np.arange(batch.rows), -(-batch.rows // step))
        return np.hstack([self._scores(wanted[:, rows], batch.take(rows)) for rows in parts])

    def if_it_ended(self, states: Batch) -> Chances:
        return np.zeros(states.rows) + self._payoff(FINISHED, states)

    def features(self, states: Batch) -> Chances:
        columns = [states.values[name] for name in self.stats]
        columns += [states.values[column] & bit != 0 for column, bit in self.marks.values()]
        return np.array([np.broadcast_to(each, states.rows) for each in (*columns, 0)], float).T

    def _parts(self, states: Batch) -> Iterator[Batch]:
        count = -(-states.rows * len(self._moves) // AT_ONCE)
        return map(states.take, np.array_split(np.arange(states.rows), min(count, states.rows)))

    def _open(self, states: Batch) -> tuple[Truths, Truths]:
        def unplayed(card: int) -> Truths:
            column, bit = self.marks[card]
            return np.asarray(states.values[column] & bit == 0)

        self.budget.spend(states.rows * len(self._moves))
        return self._requirements.met(states, unplayed)

    def _payoff(self, ending: str, batch: Batch) -> Value:
        aim = self.aim
        return aim.sign * (
            int(ending == aim.of) if aim.measure == "chance" else batch.values[aim.of]
        )

    def _after(self, wanted: Truths, states: Batch, finish: Callable[[str, Batch], None]) -> Batch:
        """The states of the next turn. ROW is the place in `wanted` that each came from."""
        rules, moved, turn = self.deck.rules, [], states.values[TURN]
        for number, (card, move) in enumerate(self._moves):
            if len(rows := wanted[number].nonzero()[0]):
                batch = states.take(rows)
                batch.values[ROW], batch.chances = number * states.rows + rows, np.ones(len(rows))
                if card in self.marks:
                    column, bit = self.marks[card]
                    batch.values[column] = batch.values[column] | bit
                moved.append(self.runner.run(move.effects, batch, finish))
        going = self.runner.run(rules.turn, join(moved), finish)
        self.budget.spend(going.rows * ROW_WORK)
        if turn == rules.max_turns:
            if (going := self.runner.run(self.deck.at_end, going, finish)).rows:
                finish(FINISHED, going)
            return Batch(0, {})
        going.values[TURN] = turn + 1
        return going.forget(frozenset(going.values.keys() - states.values.keys() - {ROW}))

    def _scores(self, wanted: Truths, states: Batch) -> Chances:
        scores = np.ascontiguousarray(np.where(wanted, 0.0, -np.inf))

        def add(batch: Batch, worth: Value | Chances) -> None:
            places = np.broadcast_to(batch.values[ROW], batch.rows)
            np.add.at(scores.reshape(-1), places, np.asarray(batch.chances) * worth)

        going = self._after(wanted, states, lambda end, batch: add(batch, self._payoff(end, batch)))
        if going.rows:
            add(going, self.worth[int(going.values[TURN])](going))
        return scores

    def _values(self, states: Batch) -> Chances:
        eligible, is_open = self._open(states)
        scores = np.maximum.reduceat(self._scores(is_open, states), self._firsts)
        order = np.argsort(-scores, axis=0, kind="stable")
        slots = np.take_along_axis(eligible * self._slots[:, None], order, axis=0)
        scores = np.take_along_axis(np.where(eligible, scores, 0), order, axis=0)
        missed = self._all_among_the_rest(slots)
        values = (-np.diff(missed, axis=0, append=0) * scores).sum(axis=0)
        return np.where(eligible.any(axis=0), values, self._payoff(DEAD_END, states))

    def _all_among_the_rest(self, slots: NDArray[np.int64]) -> Chances:
        """For each line: the chance that no offer is of a storylet above it."""
        sizes = sorted(set(self._slots.tolist()))
        rest = {size: (slots == size)[::-1].cumsum(axis=0)[::-1] for size in sizes}
        total = slots.sum(axis=0)
        # Storylets of one frequency are alike here, so it is enough to know how many were drawn.
        chances: dict[tuple[int, ...], Chances] = {(): np.ones(slots.shape)}
        for _ in range(self.deck.offer):
            self.budget.add_rows(len(chances) * len(sizes) * slots.size // 8, Batch(0, {}))
            after: dict[tuple[int, ...], Chances] = defaultdict(lambda: np.zeros(slots.shape))
            for drawn, chance in chances.items():
                each = chance / np.maximum(total - sum(drawn), 1)
                for size in sizes:
                    left = np.maximum(rest[size] - drawn.count(size), 0)
                    after[tuple(sorted((*drawn, size)))] += each * left * size
            chances = after
        missed = sum(chances.values(), np.zeros(slots.shape))
        missed[0] = 1
        return missed


def _stats_that_matter(deck: StoryletDeck, aim: Aim) -> list[str]:
    moves = [move for card in deck.cards for move in card.moves]
    effects = [action for move in moves for action in move.effects]
    actions = list(every_action([*effects, *deck.rules.turn, *deck.at_end]))
    needs = [need for each in deck.cards for need in each.needs]
    needs += [need for move in moves for need in move.needs]
    tests = [need.expression for need in needs] + [
        a.expression for a in actions if isinstance(a, Fork)
    ]
    names, before = {aim.of}.union(*map(names_used, tests)), 0
    while len(names) > before:
        before = len(names)
        changes = [each for each in actions if isinstance(each, Change) and each.name in names]
        names.update(*(names_used(change.expression) for change in changes))
    return [name for name in deck.rules.variables if name in names]

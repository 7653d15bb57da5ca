"""Best play where some variables are hidden.

What a player has seen so far leaves a chance for each state that the game may be in: a belief.
Beliefs are themselves the states of a game with nothing hidden, and that game is solved.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np

from rollpress.dice.sampling.throws import Column
from rollpress.engine.actions import Decision, Names
from rollpress.engine.batch import Batch, Value
from rollpress.engine.hidden import MEMORY
from rollpress.engine.players.best import Plan, first_open
from rollpress.engine.players.exploring import SLOT
from rollpress.engine.players.numbering import UNKNOWN, StateNumbers, fingerprints
from rollpress.engine.players.program import Program
from rollpress.engine.players.value_iteration import Graph, ValueIteration

# The chance of each state.
Belief = dict[int, float]
# Beliefs that agree to so many places are one belief, so that endless clues give a finite game.
PLACES = 11
# A chance this small, of coming round again with no choice between, is dropped.
VANISHED = 1e-17
# In units of work: following one move, and setting out from one belief by one option.
MOVE_WORK, OPTION_WORK = 150, 3_000


class RememberingPlan(Plan):
    """It keeps the number of its belief in the column MEMORY."""

    def __init__(self, file: str, program: Program, effort: float = 1) -> None:
        super().__init__(file, program, effort)
        graph = self.iteration.graph
        # What the player sees in each state that is a choice.
        self._views: dict[int, int] = {}
        for decision, states in self.states_at_choices().items():
            slots = np.broadcast_to(states.values[SLOT], states.rows)
            places = range(len(decision.branches))
            views = self._view(decision, states, [graph.is_open[slots + n] for n in places])
            self._views.update(zip((slots // graph.width).tolist(), views.tolist(), strict=True))
        beliefs, views = self._belief_graph()
        self.options, self.value = ValueIteration(beliefs, self.iteration.budget).best_options()
        sources, options = np.divmod(beliefs.slots, graph.width)
        taken = options == self.options[sources]
        self._clues = StateNumbers()
        numbers = self._clues.add(fingerprints([sources[taken], views[taken]], taken.sum()), 0)[0]
        self._next = np.full(len(numbers) + 1, UNKNOWN)
        self._next[numbers] = beliefs.targets[taken]

    @property
    def reads(self) -> Names:
        return frozenset([MEMORY]).union(*(each.sees or () for each in self.program.decisions))

    def pick(self, decision: Decision, batch: Batch, is_open: list[Value]) -> Value:
        clues = fingerprints(
            [batch.values[MEMORY], self._view(decision, batch, is_open)], batch.rows
        )
        beliefs = batch.values[MEMORY] = self._next[self._clues.find(clues)]
        wanted = np.where(beliefs == UNKNOWN, 0, self.options[beliefs])
        return first_open([(n, wanted == n) for n in range(1, len(is_open))], is_open, batch.rows)

    def _view(self, decision: Decision, batch: Batch, is_open: list[Value]) -> Column:
        seen = [batch.values[name] for name in sorted(decision.sees or ())]
        return fingerprints([self._stops[decision].place, *seen, *is_open], batch.rows).view(
            np.int64
        )

    def _belief_graph(self) -> tuple[Graph, Column]:
        """Also returns what is seen at the end of each of its moves. Raises TooLarge."""
        graph, budget = self.iteration.graph, self.iteration.budget
        order = graph.slots.argsort(kind="stable")
        firsts = graph.slots[order].searchsorted(np.arange(len(graph.gains) + 1))

        @cache
        def moves_from(slot: int) -> list[tuple[int, float]]:
            own = order[firsts[slot] : firsts[slot + 1]]
            budget.spend(OPTION_WORK)
            return list(zip(graph.targets[own].tolist(), graph.chances[own].tolist(), strict=True))

        def follow(going: Belief, option: int) -> tuple[float, Iterator[tuple[int, Belief]]]:
            """Returns what is earned up to the next choice, and the states there by their view."""
            gain, arrived = 0.0, defaultdict[int, Belief](lambda: defaultdict(float))
            while going:
                later: Belief = defaultdict(float)
                for state, chance in going.items():
                    gain += chance * graph.gains[slot := state * graph.width + option]
                    budget.spend(MOVE_WORK * (1 + len(moves_from(slot))))
                    for target, share in moves_from(slot):
                        view = self._views.get(target)
                        (later if view is None else arrived[view])[target] += chance * share
                going, option = {state: p for state, p in later.items() if p > VANISHED}, 0
            return gain, iter(arrived.items())

        beliefs: list[Belief] = [{0: 1.0}]
        numbers: dict[object, int] = {}
        gains: list[float] = []
        is_open, moves, chances = [], [], []
        for belief in beliefs:
            for option in range(graph.width):
                budget.spend(OPTION_WORK)
                is_open.append(graph.is_open[next(iter(belief)) * graph.width + option])
                gain, arrivals = follow(belief if is_open[-1] else {}, option)
                for view, states in arrivals:
                    chances.append(total := sum(states.values()))
                    after = {state: states[state] / total for state in sorted(states)}
                    key = tuple((state, round(p, PLACES)) for state, p in after.items())
                    if numbers.setdefault(key, len(beliefs)) == len(beliefs):
                        beliefs.append(after)
                    moves.append((len(gains), numbers[key], view))
                gains.append(gain)
        slots, targets, views = np.array(moves, np.int64).reshape(-1, 3).T
        found = np.array(is_open), np.array(gains), slots, targets, np.array(chances), slots[:0]
        return Graph(graph.width, *found), views

"""Best play in a gamebook: its states are explored stage by stage, and weighed from the last."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from rollpress.dice.syntax import Number
from rollpress.engine.actions import Action, Change
from rollpress.engine.batch import Batch, Chances
from rollpress.engine.exact.spreading import WorkLimit
from rollpress.engine.passages.links import target_of
from rollpress.engine.passages.rules import PassageRules
from rollpress.engine.players.best import Plan
from rollpress.engine.players.exploring import SLOT, Explorer
from rollpress.engine.players.program import Program, Stop
from rollpress.engine.players.value_iteration import Graph, ValueIteration
from rollpress.engine.steps import Aim, End

# A stage that still meets new states after so many sweeps has a score with no limit. It is left
# there, which matters only if some way of playing has more than this chance to go further.
MOST_SWEEPS, NEGLIGIBLE = 200, 1e-12
# Nothing reads it: it names the step at which a passage begins.
ENTERED = "the passage"


class PassageProgram(Program):
    """Each `go` leads straight to its passage, so a state holds only what is still to be read."""

    def __init__(self, rules: PassageRules) -> None:
        self.aim, self.timed, self.replacing = rules.aim or Aim("chance", "", 1), False, False
        self.stops, self.score = [], None
        self.entries = [
            Stop(Change(ENTERED, Number(place), None), []) for place in range(len(rules.passages))
        ]
        for passage in reversed([passage for stage in rules.stages for passage in stage]):
            entry = self.entries[passage]
            entry.after = [self._lay(rules.passages[passage], entry)]
            self.stops.append(entry)
        self._lay(rules.start, self.entries[0])
        self.stops.reverse()
        for place, stop in enumerate(self.stops):
            stop.place = place
        edges = [0, *(self.entries[stage[0]].place for stage in rules.stages), len(self.stops)]
        self.stages = [self.stops[first:last] for first, last in pairwise(edges)]
        self._find_live()

    def _lay(self, actions: Sequence[Action], then: Stop) -> Stop:
        for place, action in enumerate(actions):
            if isinstance(action, End) and (target := target_of(action.ending)) is not None:
                return super()._lay(actions[:place], self.entries[target])
        return super()._lay(actions, then)


class _PassageExplorer(Explorer):
    """The first states are the heroes. Those of one stage are numbered together."""

    def __init__(self, rules: PassageRules, program: PassageProgram, budget: WorkLimit) -> None:
        super().__init__(rules.file, program, budget)
        self.states = count = len(rules.heroes)
        values = {name: np.array([each[name] for each in rules.heroes]) for name in rules.heroes[0]}
        heroes = Batch(count, {**values, SLOT: np.arange(count) * self.width}, np.ones(count))
        self.waiting = {program.stops[0]: heroes}
        self.met: set[Stop] = set()
        # The first state of each stage, and then the number of them all.
        self.edges = [0, count]
        unexplored: dict[Stop, Batch] = {}
        for stops in filter(None, program.stages):
            for _ in range(MOST_SWEEPS):
                self.sweep(stops)
                if not self.waiting:
                    break
            unexplored |= self.waiting
            self.waiting = {}
            self.edges.append(self.states)
        self.waiting = unexplored

    def _take(self, stop: Stop, batch: Batch) -> Iterator[Batch]:
        self.met.add(stop)
        return super()._take(stop, batch)


class PassagePlan(Plan):
    """Raises TooLarge, or Stopped if some way of playing meets an error."""

    def __init__(self, rules: PassageRules, program: PassageProgram, budget: WorkLimit) -> None:
        explorer = _PassageExplorer(rules, program, budget)
        self.program, self._stops = program, program.decisions
        self._choices, self._numberings = explorer.choices, explorer.numberings
        # The passages that some way of playing enters.
        self.entered = {n for n, entry in enumerate(program.entries) if entry in explorer.met}
        graph, heroes, sign = _by_slot(explorer.graph()), len(rules.heroes), program.aim.sign
        best, self.options = _weighed(graph, explorer.edges, budget)
        at_random, _ = _weighed(_at_random(graph), explorer.edges, budget)
        beyond = np.zeros(len(graph.gains))
        beyond[graph.frontier] = 1
        if len(graph.frontier):
            beyond = _weighed(replace(graph, gains=beyond), explorer.edges, budget)[0][:heroes]
        # If not, it is a strong player all the same, but the figures below do not hold.
        self.is_best = bool(beyond.max() <= NEGLIGIBLE)
        # For each hero, the figure that is aimed at.
        self.best: list[float] = (best[:heroes] * sign + 0.0).tolist()
        self.at_random: list[float] = (at_random[:heroes] * sign + 0.0).tolist()


def _by_slot(graph: Graph) -> Graph:
    order = graph.slots.argsort(kind="stable")
    slots, targets, chances = (a.take(order) for a in (graph.slots, graph.targets, graph.chances))
    return replace(graph, slots=slots, targets=targets, chances=chances)


def _at_random(graph: Graph) -> Graph:
    """Returns the graph in which every choice is left to chance."""
    is_open = graph.is_open.reshape(-1, graph.width)
    counts, sources = is_open.sum(axis=1), graph.slots // graph.width
    gains = graph.gains.reshape(-1, graph.width).sum(axis=1) / counts
    chances = graph.chances / counts.take(sources)
    return Graph(1, counts > 0, gains, sources, graph.targets, chances, graph.frontier)


def _weighed(
    graph: Graph, edges: Sequence[int], budget: WorkLimit
) -> tuple[Chances, NDArray[np.int8]]:
    """Returns each state's worth and its best option. A fight holds up no stage but its own."""
    values, options = np.zeros(graph.states), np.zeros(graph.states, np.int8)
    for first, last in reversed(list(pairwise(sorted(set(edges))))):
        own = slice(first * graph.width, last * graph.width)
        moves = slice(*graph.slots.searchsorted([own.start, own.stop]))
        slots, targets = graph.slots[moves] - own.start, graph.targets[moves]
        chances, stays = graph.chances[moves], targets < last
        later = np.bincount(slots, chances * values.take(targets), own.stop - own.start)
        inner = slots[stays], targets[stays] - first, chances[stays]
        stage = Graph(
            graph.width, graph.is_open[own], graph.gains[own] + later, *inner, graph.frontier
        )
        iteration = ValueIteration(stage, budget)
        worth = iteration.weigh(stage.gains, stage.is_open)
        values[first:last] = worth.max(axis=1)
        if graph.width > 1:
            options[first:last] = iteration.best_options(worth)[0]
    return values, options

"""Best play: the option to take in every state."""

import numpy as np

from rollpress.engine import limits
from rollpress.engine.actions import Decision, Names
from rollpress.engine.batch import Batch, Value, join
from rollpress.engine.exact.solving import NEGLIGIBLE
from rollpress.engine.exact.spreading import WorkLimit
from rollpress.engine.players.exploring import Explorer
from rollpress.engine.players.numbering import UNKNOWN, fingerprints
from rollpress.engine.players.program import Program
from rollpress.engine.players.value_iteration import ValueIteration

# After so many sweeps, and then after half as many again, ask whether the rest can matter.
FIRST_CHECK = 64


class Plan:
    """Raises TooLarge, or Stopped if some way of playing meets an error."""

    def __init__(self, file: str, program: Program, effort: float = 1) -> None:
        explorer = Explorer(file, program, WorkLimit(limits.BEST_WORK * effort))
        self.iteration = _explored(explorer)
        # The value is of the aim times its sign.
        self.options, self.value = self.iteration.best_options()
        self.program = program
        self._choices, self._numberings = explorer.choices, explorer.numberings
        self._stops = program.decisions

    @property
    def reads(self) -> Names:
        return frozenset().union(*(stop.live for stop in self._stops.values()))

    def is_brief(self, max_turns: int) -> bool:
        """Whether the plan knows of `max_turns`, or no game can last so long."""
        is_short = not len(self.iteration.circling) and len(self.iteration.levels) <= max_turns
        return is_short or self.program.timed

    def states_at_choices(self) -> dict[Decision, Batch]:
        return {decision: join(batches) for decision, batches in self._choices.items()}

    def pick(self, decision: Decision, batch: Batch, is_open: list[Value]) -> Value:
        stop = self._stops[decision]
        prints = fingerprints((batch.values[name] for name in sorted(stop.live)), batch.rows)
        states = self._numberings[stop].find(prints)
        # Beyond the frontier, which next to no game reaches, the first open option will do.
        wanted = np.where(states == UNKNOWN, 0, self.options[states])
        return first_open(
            [(place, wanted == place) for place in range(1, len(is_open))], is_open, batch.rows
        )


def first_open(wishes: list[tuple[int, object]], is_open: list[Value], rows: int) -> Value:
    """In each row: the first option wished for that is open, or else the first that is open."""
    picks = np.zeros(rows, np.int64)
    for place, holds in reversed([*wishes, *((place, True) for place in range(len(is_open)))]):
        np.copyto(picks, place, where=np.logical_and(np.asarray(holds), is_open[place]))
    return picks


def _explored(explorer: Explorer) -> ValueIteration:
    """A stake with no limit has endless states. They are followed until no way of playing has
    more than a negligible chance to go further."""
    sweeps, check = 0, FIRST_CHECK
    while explorer.waiting:
        explorer.sweep()
        if (sweeps := sweeps + 1) == check and explorer.waiting:
            check += check // 2
            iteration = ValueIteration(graph := explorer.graph(), explorer.budget)
            beyond = np.zeros(len(graph.gains))
            beyond[graph.frontier] = 1
            if iteration.weigh(beyond, graph.is_open, enough=NEGLIGIBLE)[0].max() <= NEGLIGIBLE:
                return iteration
    return ValueIteration(explorer.graph(), explorer.budget)

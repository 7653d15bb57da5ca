"""Best play in a game of few turns, whose choices are too many to be laid out as a graph.

Every state that can be reached is found, and then valued from the last turn back.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol

import numpy as np

from rollpress.engine import limits
from rollpress.engine.batch import Batch, Chances, join
from rollpress.engine.exact.spreading import TooLarge, WorkLimit
from rollpress.engine.players.numbering import Prints, StateNumbers, fingerprints
from rollpress.engine.states import group
from rollpress.engine.steps import Aim

# Returns what states are worth at the start of their turn. Larger is better.
Worth = Callable[[Batch], Chances]


class Lookahead(Protocol):
    """Sees one turn ahead. Its methods raise TooLarge, or Stopped if a move meets an error."""

    aim: Aim
    turns: int
    budget: WorkLimit
    # The columns that tell states apart, and those of them that are amounts.
    names: list[str]
    stats: list[str]
    # By turn. A player is made by filling this in.
    worth: dict[int, Worth]

    def start(self) -> Batch: ...

    def successors(self, states: Batch) -> Iterator[Batch]:
        """Returns the states of the next turn that any move can lead to."""

    def values(self, states: Batch) -> Chances:
        """Returns what the states are worth with the best move, by `worth` of the next turn."""

    def if_it_ended(self, states: Batch) -> Chances: ...

    def features(self, states: Batch) -> Chances:
        """Returns a row of numbers for each state: its `stats` first, then any others."""


def solve_by_turns(ahead: Lookahead) -> float:
    """Fills in the exact `worth` of each turn, and returns the figure that best play achieves.

    Raises TooLarge or Stopped.
    """
    budget = ahead.budget

    def different(batch: Batch) -> Batch:
        return batch.take(group(batch, ahead.names)[0]) if batch.rows else batch

    def prints(batch: Batch) -> Prints:
        return fingerprints((batch.values[name] for name in ahead.names), batch.rows)

    def looked_up(numbering: StateNumbers, values: Chances, batch: Batch) -> Chances:
        return values.take(numbering.find(prints(batch)))

    start = ahead.start()
    turns = [different(Batch(start.rows, start.values))]
    while turns[-1].rows and len(turns) < ahead.turns:
        before = budget.spent
        turns.append(different(join([*map(different, ahead.successors(turns[-1]))])))
        # States seldom grow fewer.
        budget.foresee((budget.spent - before) * (ahead.turns - len(turns)) * bool(turns[-1].rows))
        if sum(states.rows for states in turns) > limits.MAX_TURN_STATES:
            raise TooLarge
    budget.limit = budget.spent + 3 * limits.TURN_STATES_WORK
    for turn, states in reversed(list(enumerate(turns, 1))):
        if states.rows:
            numbering, values = StateNumbers(), np.empty(states.rows)
            values[numbering.add(prints(states), 0)[0]] = ahead.values(states)
            ahead.worth[turn] = partial(looked_up, numbering, values)
    return ahead.aim.sign * float(ahead.worth[1](start) @ np.asarray(start.chances))

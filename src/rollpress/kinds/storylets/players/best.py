"""Best play: every state that can be reached is found, and then valued from the last turn back."""

from functools import partial

import numpy as np

from rollpress.engine.batch import Batch, Chances, join
from rollpress.engine.exact.spreading import TooLarge, WorkLimit
from rollpress.engine.players.numbering import Numbering, fingerprints
from rollpress.engine.states import group
from rollpress.engine.steps import Aim
from rollpress.kinds.storylets import limits
from rollpress.kinds.storylets.deck import StoryletDeck
from rollpress.kinds.storylets.effects import ROW
from rollpress.kinds.storylets.players.foresight import Foresight


def best_play(deck: StoryletDeck, aim: Aim) -> tuple[Foresight, float]:
    """Also the exact figure that it achieves. Raises TooLarge or Stopped."""
    budget = WorkLimit(limits.BEST_WORK)
    sight = Foresight(deck, aim, budget)

    def different(batch: Batch) -> Batch:
        plain = Batch(batch.rows, batch.values).forget(frozenset([ROW]))
        return plain.take(group(plain, sight.names)[0]) if batch.rows else batch

    def looked_up(numbering: Numbering, values: Chances, batch: Batch) -> Chances:
        columns = (batch.values[name] for name in sight.names)
        return values.take(numbering.find(fingerprints(columns, batch.rows)))

    start = sight.start()
    turns = [different(start)]
    while turns[-1].rows and len(turns) < deck.rules.max_turns:
        before = budget.spent
        turns.append(different(join([*map(different, sight.successors(turns[-1]))])))
        # States seldom grow fewer.
        budget.foresee(
            (budget.spent - before) * (deck.rules.max_turns - len(turns)) * bool(turns[-1].rows)
        )
        if sum(states.rows for states in turns) > limits.MAX_STATES:
            raise TooLarge
    budget.limit = budget.spent + 3 * limits.BEST_WORK
    for turn, states in reversed(list(enumerate(turns, 1))):
        if states.rows:
            numbering, values = Numbering(), np.empty(states.rows)
            prints = fingerprints((states.values[name] for name in sight.names), states.rows)
            values[numbering.add(prints, 0)[0]] = sight.values(states)
            sight.worth[turn] = partial(looked_up, numbering, values)
    return sight, aim.sign * float(sight.worth[1](start) @ np.asarray(start.chances))

"""Strong play where the states are too many for the best.

It also works from the last turn back, but only on the states of sampled playthroughs. A smooth
function is fitted to their values, and stands for the values of all the others.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping

import numpy as np

from rollpress.engine.batch import Batch, Chances, join
from rollpress.engine.players.by_turns import Lookahead
from rollpress.engine.states import group

# Each round samples the states that the last round's player meets.
ROUNDS, PLAYTHROUGHS = 2, 1_000
# The function is a sum of hinges: so many along each stat, and so many across several.
ALONG, ACROSS = 8, 48
STIFFNESS = 0.03
# These dice are not those of any figure that is printed.
SEED = 2**30

# Plays so many games from a seed, and returns by turn all the states that it has met so far.
Explore = Callable[[int, int, np.random.Generator], Mapping[int, list[Batch]]]


def fit_by_turns(ahead: Lookahead, explore: Explore) -> None:
    """Fills in an estimate of the `worth` of each turn. Raises TooLarge or Stopped."""
    dice = np.random.default_rng(SEED)

    def some(states: Batch, most: int) -> Batch:
        if not states.rows:
            return states
        return states.take(dice.permutation(group(states, ahead.names)[0])[:most])

    for number in range(ROUNDS):
        seen = explore(PLAYTHROUGHS, SEED + number, dice)
        # Sampled games may all have ended before a turn that some choice leads to.
        ahead.worth = defaultdict(lambda: ahead.if_it_ended)
        for turn in range(min(max(seen, default=0) + 1, ahead.turns), 1, -1):
            before = ahead.budget.spent
            # Those that were met, and some that other choices led to, dead ends among them.
            earlier = some(join(seen[turn - 1]), PLAYTHROUGHS // 4)
            others = some(join([*ahead.successors(earlier)]), PLAYTHROUGHS)
            if (states := some(join([*seen.get(turn, ()), others]), 3 * PLAYTHROUGHS)).rows:
                ahead.worth[turn] = _Fit(ahead, states, ahead.values(states))
                ahead.budget.foresee((ahead.budget.spent - before) * turn / 2)


class _Fit:
    def __init__(self, ahead: Lookahead, states: Batch, values: Chances) -> None:
        self.ahead, dice = ahead, np.random.default_rng(SEED)
        known, stats = self.ahead.features(states), len(ahead.stats)
        spread = np.maximum(known.std(axis=0), 0.5)
        along = np.eye(known.shape[1])[:, :stats].repeat(min(ALONG, 200 // max(stats, 1)), axis=1)
        across = (
            dice.normal(size=(known.shape[1], ACROSS)) * (np.arange(len(spread)) < stats)[:, None]
        )
        self.slopes = np.hstack([along, across / np.sqrt(max(stats, 1))]) / spread[:, None]
        # Each hinge bends at a state that was met.
        met = known[dice.integers(len(known), size=self.slopes.shape[1])]
        self.bends = (met * self.slopes.T).sum(axis=1)
        terms = self._terms(known)
        self.centre, self.mean = terms.mean(axis=0), values.mean()
        terms -= self.centre
        square = terms.T @ terms + STIFFNESS * np.eye(terms.shape[1])
        self.weights = np.linalg.solve(square, terms.T @ (values - self.mean))

    def __call__(self, batch: Batch) -> Chances:
        rows, groups = group(batch, self.ahead.names)
        self.ahead.budget.spend(len(rows) * len(self.weights) / 4)
        terms = self._terms(self.ahead.features(batch.take(rows)))
        values = terms @ self.weights + (self.mean - self.centre @ self.weights)
        if (aim := self.ahead.aim).measure == "chance":
            # Never quite as good or as bad as a sure ending, and still in order beyond the range.
            inside = aim.sign * np.clip(aim.sign * values, 1e-3, 1 - 1e-3)
            values = inside + 1e-4 * np.tanh(values - inside)
        return np.asarray(values[groups])

    def _terms(self, columns: Chances) -> Chances:
        return np.hstack([columns, np.maximum(columns @ self.slopes - self.bends, 0)])

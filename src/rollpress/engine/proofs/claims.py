"""What may be claimed of a game's results, given the games that were not followed to their end.

"Never" needs one of three proofs: every game was followed to its end; the games left out are in
states that were played before; or the steps, played on ranges of numbers, cannot go that far.
"""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rollpress.dice.limits import EXPLOSION_RARITY, MAX_VALUE
from rollpress.dice.syntax import names_used
from rollpress.engine.actions import PICK, Change, Draw, every_action, everything
from rollpress.engine.batch import Batch, join
from rollpress.engine.proofs.bounds import Bounds
from rollpress.engine.results import Distribution, Results
from rollpress.engine.rules import Rules, exploding_dice
from rollpress.engine.states import group
from rollpress.engine.steps import TURN
from rollpress.text.numbers import TIE

# Means print to two places. One is rough if the games left out could move it by this much.
VISIBLE = 0.005


@dataclass
class Remainder:
    """The games that the exact engine left out."""

    # Their share of all games. Unfinished games are counted as they stand, and are not in it.
    missing: float = 0.0
    # Whether every game was followed to its end.
    is_empty: bool = True
    # The states of the last few turns, ending with those of the games still going. Empty if any
    # state was dropped on the way.
    latest: list[Batch] = field(default_factory=list)

    def holds_nothing_new(self, rules: Rules, names: Collection[str] = ()) -> bool:
        """Whether the games still going can only do again, to these names, what others did.

        So it is if each is in a state that an earlier turn was played from.
        """
        if self.is_empty or exploding_dice(rules):
            return not exploding_dice(rules)
        *earlier, last = self._chances(rules, names) or [np.ones(1)]
        return bool(earlier) and bool(np.all(np.sum(earlier, axis=0)[last > 0] > 0))

    def dies_away(self, rules: Rules) -> bool:
        """Whether every game ends at last: each state is less likely than it was some turns ago."""
        if self.is_empty:
            return True
        *earlier, last = self._chances(rules, ()) or [np.ones(1)]
        return any(np.all(last <= before * (1 - TIE)) for before in earlier)

    def _chances(self, rules: Rules, names: Collection[str]) -> list[NDArray[Any]]:
        """For each of the latest turns, the chance of each state, told apart only by what bears
        on the names or on the path through the steps."""
        bearing = _bearing_on(rules, names)
        if not self.latest or TURN in bearing:
            return []
        rows, groups = group(
            join(self.latest), [n for n in (*rules.variables, *rules.cards) if n in bearing]
        )
        turns = np.split(groups, np.cumsum([batch.rows for batch in self.latest[:-1]], dtype=int))
        return [
            np.bincount(states, batch.chances, len(rows))
            for states, batch in zip(turns, self.latest, strict=True)
        ]


def _bearing_on(rules: Rules, names: Collection[str]) -> set[str]:
    actions = list(every_action(rules.turn))
    bearing = {*names, PICK, *(rules.chooser.reads if rules.chooser else ())}
    for draw in everything(rules.turn):
        if isinstance(draw, Draw):
            bearing.update(draw.piles.full)
    while True:
        before = len(bearing)
        for action in actions:
            if not isinstance(action, Change) or action.name in bearing:
                bearing |= names_used(action.expression)
        if len(bearing) == before:
            return bearing


def unsettled(rules: Rules, bounds: Bounds, share: float) -> list[str]:
    """The variables whose means could be moved by this share of all games."""
    if not share:
        return []
    return [name for name, far in bounds.furthest().items() if share * far > VISIBLE]


def of_solution(
    results: Results, rules: Rules, bounds: Bounds, left: Remainder, tops: dict[str, int]
) -> Results:
    """`tops` has the highest value that each variable took in the games that were followed."""
    doubt = max(left.missing, 1e-12, bool(exploding_dice(rules)) / EXPLOSION_RARITY)
    rough = unsettled(rules, bounds, left.missing)

    def marked(name: str, values: Distribution) -> Distribution:
        whole = left.holds_nothing_new(rules, [name])
        return replace(
            values,
            doubt=0 if whole else doubt,
            ceiling=tops.get(name, max(values.chances)) if whole else bounds.ceiling(name),
            rough=name in rough,
        )

    is_known = left.holds_nothing_new(rules) and (results.unfinished or left.dies_away(rules))
    return replace(
        results,
        doubt=0 if is_known else doubt,
        turns=marked(TURN, results.turns),
        final={name: marked(name, values) for name, values in results.final.items()},
        peak={name: marked(name, values) for name, values in results.peak.items()},
    )


def of_sample(results: Results, rules: Rules) -> Results:
    bounds = Bounds(rules)
    # Where growth feeds on itself, games too rare to sample may outweigh the rest.
    rough = [name for name, far in bounds.furthest().items() if far >= MAX_VALUE]

    def marked(name: str, values: Distribution) -> Distribution:
        return replace(values, ceiling=bounds.ceiling(name), rough=name in rough)

    return replace(
        results,
        turns=marked(TURN, results.turns),
        final={name: marked(name, values) for name, values in results.final.items()},
        peak={name: marked(name, values) for name, values in results.peak.items()},
    )

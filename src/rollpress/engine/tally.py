"""Finished games, added up into results. Sampled games are counted; states bring their chances.

A margin is a 95% confidence interval: normal for a mean, and Wilson's for a chance.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from math import fsum, sqrt
from statistics import NormalDist

import numpy as np

from rollpress.engine.batch import Batch, Value, join, span
from rollpress.engine.limits import MAX_VALUES
from rollpress.engine.results import Distribution, Results
from rollpress.engine.rules import Rules
from rollpress.engine.runner import peak_of
from rollpress.engine.steps import TURN
from rollpress.model.problem import Mistake
from rollpress.text.numbers import uncertain

Z_95 = NormalDist().inv_cdf(0.975)
# Finished games wait until there are this many rows, since counting a few costs nearly as much.
COUNTED_AT_ONCE = 2**15

Weights = dict[int, float]


class Tally:
    def __init__(self, columns: Iterable[str]) -> None:
        self._ended_on: dict[str, Weights] = defaultdict(lambda: defaultdict(float))
        self._weights: dict[str, Weights] = {name: defaultdict(float) for name in columns}
        self._waiting: list[Batch] = []
        self._waiting_rows = 0

    def add(self, ending: str, batch: Batch) -> None:
        self._ended_on[ending][int(batch.values.get(TURN, 0))] += weight(batch)
        values = {name: batch.values[name] for name in self._weights}
        self._waiting.append(Batch(batch.rows, values, batch.chances))
        self._waiting_rows += batch.rows
        if self._waiting_rows >= COUNTED_AT_ONCE:
            self._count()

    def distribution(self, column: str, games: int | None = None) -> Distribution:
        self._count()
        return _distribution(self._weights[column], games)

    def results(self, rules: Rules, games: int | None = None) -> Results:
        """`games` is how many were sampled, or None if the weights are chances."""
        ended_on = {ending: self._ended_on[ending] for ending in (*rules.endings, *self._ended_on)}
        turns: Weights = defaultdict(float)
        for weights in ended_on.values():
            for turn, each in weights.items():
                turns[turn] += each
        total = fsum(turns.values())
        met = {ending: fsum(each.values()) for ending, each in ended_on.items()}
        several = sum(map(bool, met.values())) > 1
        endings = {
            ending: uncertain(each / total) if each and several else float(each > 0)
            for ending, each in met.items()
        }
        return Results(
            method="sampled" if games else "exact",
            games=games,
            turns=_distribution(turns, games),
            endings=endings,
            ending_margins={name: share_margin(share, games) for name, share in endings.items()},
            ended_on={ending: _shares(each, total) for ending, each in ended_on.items()},
            final={name: self.distribution(name, games) for name in rules.variables},
            peak={
                name: self.distribution(peak_of(name), games)
                for name in rules.variables
                if peak_of(name) in self._weights
            },
            doubt=share_margin(0, games),
        )

    def _count(self) -> None:
        batch = join(self._waiting)
        self._waiting, self._waiting_rows = [], 0
        for name, column in batch.values.items():
            weights = self._weights[name]
            for value, each in _weigh(column, batch):
                weights[value] += each
            if len(weights) > MAX_VALUES:
                raise Mistake(
                    f"`{name}` ends on more than {MAX_VALUES:,} different values",
                    "count it in larger units, or play fewer games",
                    code="over-limit",
                )


def weight(batch: Batch) -> float:
    return batch.rows if batch.chances is None else float(batch.chances.sum())


def _weigh(column: Value, batch: Batch) -> Iterable[tuple[int, float]]:
    if isinstance(column, int):
        return [(column, weight(batch))]
    low, high = span(column)
    if high - low <= batch.rows:
        weights = np.bincount(column - low, batch.chances)
        values = np.arange(len(weights)) + low
    else:
        values, places = np.unique(column, return_inverse=True)
        weights = np.bincount(places, batch.chances)
    met = weights.nonzero()
    return zip(values[met].tolist(), weights[met].tolist(), strict=True)


def _shares(weights: Mapping[int, float], total: float) -> Weights:
    return {value: weights[value] / total for value in sorted(weights) if weights[value]}


def _distribution(weights: Weights, games: int | None) -> Distribution:
    chances = _shares(weights, fsum(weights.values()))
    mean = fsum(value * chance for value, chance in chances.items())
    if not games:
        return Distribution(chances, mean)
    variance = fsum((value - mean) ** 2 * chance for value, chance in chances.items())
    margin = Z_95 * sqrt(variance / max(games - 1, 1))
    return Distribution(chances, mean, margin, "sampled", share_margin(0, games))


def share_margin(share: float, games: int | None) -> float:
    """To the far end of Wilson's interval, which stays wide for an ending that was never seen."""
    if not games:
        return 0.0
    pull = Z_95**2 / games
    half_width = sqrt(pull * share * (1 - share) + pull**2 / 4)
    return (abs(0.5 - share) * pull + half_width) / (1 + pull)

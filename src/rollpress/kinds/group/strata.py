"""Picking a few rows that stand for many."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rollpress.dice.sampling.throws import Column
from rollpress.kinds.group.measures import Spread

# Each measure is matched at this many of its quantiles.
MARKS = 200
MOST_PASSES = 8
MOST_CANDIDATES = 400  # for one row

Rows = NDArray[np.intp]


def pick(measured: Sequence[Column], truths: Sequence[Spread], count: int) -> Rows:
    """`measured` has a column for each measure, with a value for every candidate.

    Row i comes from the i-th of `count` equally likely slices, by the first measure. Within its
    slice, each row in turn becomes the candidate that brings all the measures closest to the truth,
    by its errors in the chance of "at most x". Their fourth powers are summed, to press on the
    largest.
    """
    strata = _strata(measured, truths[0].quantiles(count))
    marks = [truth.quantiles(MARKS) for truth in truths]
    # A candidate is at or below every mark from this one up.
    firsts = np.array([at.searchsorted(v) for at, v in zip(marks, measured, strict=True)])
    wanted = [truth.at_most(at) * count for truth, at in zip(truths, marks, strict=True)]
    # In thousandths of a row: whole numbers break ties alike on every machine.
    excess = -np.rint(np.array(wanted) * 1000).astype(np.int64)
    steps, measures = np.arange(MARKS), np.arange(len(truths))[:, None]

    def below(candidate: int) -> NDArray[np.int64]:
        return np.where(steps >= firsts[:, candidate, None], 1000, 0)

    chosen = np.array([stratum[len(stratum) // 2] for stratum in strata])
    for candidate in chosen:
        excess += below(candidate)
    costs = np.zeros((len(truths), MARKS + 1))
    for _ in range(MOST_PASSES):
        before = chosen.copy()
        for row, stratum in enumerate(strata):
            excess -= below(chosen[row])
            # What one more row at or below each mark adds to the sum.
            added = np.square(np.square(excess + 1000.0)) - np.square(np.square(excess + 0.0))
            costs[:, :-1] = added[:, ::-1].cumsum(axis=1)[:, ::-1]
            chosen[row] = stratum[costs[measures, firsts[:, stratum]].sum(axis=0).argmin()]
            excess += below(chosen[row])
        if (before == chosen).all():
            break
    return chosen


def _strata(measured: Sequence[Column], sizes: Column) -> list[Rows]:
    """The candidates for each row: those of its size, shared out among the rows of that size."""
    strata: list[Rows] = []
    for size, rows in zip(*np.unique(sizes, return_counts=True), strict=True):
        misses = np.abs(measured[0] - size)
        alike = np.flatnonzero(misses == misses.min())
        alike = alike[np.lexsort([column[alike] for column in reversed(measured)])]
        for part in np.array_split(np.resize(alike, max(len(alike), rows)), rows):
            strata.append(part[:: -(-len(part) // MOST_CANDIDATES)])
    return strata

"""Finding the rows of a batch that are equal, by packing each row into one integer."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from rollpress.dice.limits import MAX_VALUE
from rollpress.games.batch import Batch, span

# Counting into a slot for every possible key beats sorting, up to this many slots for each row.
SLOTS_PER_ROW = 16


def group(batch: Batch, names: Iterable[str]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Groups of rows that agree in these names: one row of each, and the group of every row."""
    keys, slots = _pack(batch, names)
    if slots > SLOTS_PER_ROW * batch.rows + 1000:
        _, rows, groups = np.unique(keys, return_index=True, return_inverse=True)
        return rows, groups
    is_used = np.zeros(slots, dtype=np.bool)
    is_used[keys] = True
    used = is_used.nonzero()[0]
    numbers = np.empty(slots, dtype=np.intp)
    numbers[used] = np.arange(len(used))
    groups = numbers.take(keys)
    rows = np.empty(len(used), dtype=np.intp)
    rows[groups] = np.arange(batch.rows)
    return rows, groups


def merge(batch: Batch) -> Batch:
    """Each different state once, with the sum of its chances."""
    rows, groups = group(batch, batch.values)
    values = Batch(batch.rows, batch.values).take(rows).values
    return Batch(len(rows), values, np.asarray(np.bincount(groups, batch.chances), np.float64))


def _pack(batch: Batch, names: Iterable[str]) -> tuple[NDArray[np.int64], int]:
    """A key for each row, with a digit for each column; and a number above every key."""
    keys, slots = np.zeros(batch.rows, dtype=np.int64), 1
    for name in names:
        column = batch.values[name]
        low, high = span(column)
        if low == high:
            continue
        base = high - low + 1
        if slots * base > MAX_VALUE:
            # Ranks keep equal values equal, and there are no more of them than rows.
            keys, column = (np.unique(each, return_inverse=True)[1] for each in (keys, column))
            slots, low, base = batch.rows, 0, batch.rows
        keys *= base
        keys += column - low if low else column
        slots *= base
    return keys, slots

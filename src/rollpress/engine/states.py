"""Finding the rows of a batch that are equal, by packing each row into one integer."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollpress.dice.limits import MAX_VALUE
from rollpress.dice.sampling.throws import select
from rollpress.engine.batch import Batch, Value, span

# Counting into a slot for every possible key beats sorting, up to this many slots for each row.
SLOTS_PER_ROW = 12

Rows = NDArray[np.intp]


class _Packed(NamedTuple):
    keys: NDArray[np.int64]
    # Above every key.
    slots: int
    # Each column is a digit of the key, from its lowest value and in its own base. None if the
    # keys cannot be read back like that.
    digits: dict[str, tuple[int, int]] | None

    @property
    def is_dense(self) -> bool:
        return self.slots <= SLOTS_PER_ROW * len(self.keys) + 1000


def group(batch: Batch, names: Iterable[str]) -> tuple[Rows, Rows]:
    """Groups of rows that agree in these names: one row of each, and the group of every row."""
    return _group(_pack(batch, names))


def cases_of(batch: Batch, names: Sequence[str]) -> tuple[list[tuple[int, ...]], Rows]:
    """Returns each different set of values of these names, and the place of every row's."""
    rows, groups = group(batch, names)
    columns = [np.broadcast_to(select(batch.values[n], rows), len(rows)).tolist() for n in names]
    return list(zip(*columns, strict=True)) or [()], groups


def merge(batch: Batch) -> Batch:
    """Each different state once, with the sum of its chances."""
    packed = _pack(batch, batch.values)
    if not packed.is_dense or packed.digits is None:
        rows, groups = _group(packed)
        merged = Batch(batch.rows, batch.values).take(rows)
        merged.chances = np.asarray(np.bincount(groups, batch.chances), np.float64)
        return merged
    slots = np.asarray(np.bincount(packed.keys, batch.chances), np.float64)
    keys = (slots > 0).nonzero()[0]
    chances = slots[keys]
    values: dict[str, Value] = {}
    for name, (low, base) in reversed(packed.digits.items()):
        if base == 1:
            values[name] = low
        else:
            rest = keys // base
            values[name], keys = keys - rest * base + low, rest
    return Batch(len(chances), {name: values[name] for name in batch.values}, chances)


def _group(packed: _Packed) -> tuple[Rows, Rows]:
    if not packed.is_dense:
        _, rows, groups = np.unique(packed.keys, return_index=True, return_inverse=True)
        return rows, groups
    is_used = np.zeros(packed.slots, dtype=np.bool)
    is_used[packed.keys] = True
    used = is_used.nonzero()[0]
    numbers = np.empty(packed.slots, dtype=np.intp)
    numbers[used] = np.arange(len(used))
    groups = numbers.take(packed.keys)
    rows = np.empty(len(used), dtype=np.intp)
    rows[groups] = np.arange(len(groups))
    return rows, groups


def _pack(batch: Batch, names: Iterable[str]) -> _Packed:
    keys, slots, digits, is_ranked = np.zeros(batch.rows, dtype=np.int64), 1, {}, False
    for name in names:
        column = batch.values[name]
        low, high = span(column)
        _, base = digits[name] = low, high - low + 1
        if base == 1:
            continue
        if slots * base > MAX_VALUE:
            # Ranks keep equal values equal, and there are no more of them than rows.
            keys, column = (np.unique(each, return_inverse=True)[1] for each in (keys, column))
            slots, low, base, is_ranked = batch.rows, 0, batch.rows, True
        if slots > 1:
            keys *= base
        # The sum may wrap round on the way, but it ends within range.
        keys += column
        if low:
            keys -= low
        slots *= base
    return _Packed(keys, slots, None if is_ranked else digits)

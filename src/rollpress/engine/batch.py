"""Many games side by side: a column for each name, and a row for each game or state."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rollpress.dice.sampling.throws import Column, select

# An integer stands for the same value in every row, and costs nothing to carry.
Value = Column | int
Chances = NDArray[np.float64]


@dataclass
class Batch:
    """Columns are replaced, never changed in place, so batches can share them."""

    rows: int
    values: dict[str, Value]
    # The chance of each row, if rows are states; None if each is one sampled game.
    chances: Chances | None = None
    # Whether rolls have multiplied the rows since equal ones were last merged.
    spread: bool = False

    def take(self, rows: NDArray[np.intp], without: Container[str] = ()) -> "Batch":
        values = {
            name: select(value, rows) for name, value in self.values.items() if name not in without
        }
        return Batch(len(rows), values, select(self.chances, rows), self.spread)

    def forget(self, names: frozenset[str]) -> "Batch":
        for name in names:
            self.values.pop(name, None)
        return self


def join(batches: Sequence[Batch]) -> Batch:
    """One batch of them all, with the names that they all have."""
    filled = [batch for batch in batches if batch.rows]
    if len(filled) < 2:
        return filled[0] if filled else Batch(0, {})
    sizes = [batch.rows for batch in filled]
    values = {
        name: _end_to_end([batch.values[name] for batch in filled], sizes)
        for name in filled[0].values
        if all(name in batch.values for batch in filled)
    }
    chances = [batch.chances for batch in filled if batch.chances is not None]
    spread = any(batch.spread for batch in filled)
    return Batch(sum(sizes), values, np.concatenate(chances) if chances else None, spread)


def _end_to_end(values: list[Value], sizes: list[int]) -> Value:
    if all(isinstance(value, int) for value in values) and len(set(values)) == 1:
        return values[0]
    column, start = np.empty(sum(sizes), dtype=np.int64), 0
    for value, size in zip(values, sizes, strict=True):
        column[start : start + size] = value
        start += size
    return column


def span(value: Value) -> tuple[int, int]:
    return (value, value) if isinstance(value, int) else (int(value.min()), int(value.max()))


def looked_up(table: Sequence[int], places: Value) -> Value:
    if isinstance(places, int) or min(table) == max(table):
        return table[places if isinstance(places, int) else 0]
    return np.array(table, np.int64).take(places, mode="clip")

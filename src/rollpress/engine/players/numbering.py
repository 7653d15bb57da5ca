"""A number for each state that has been met, found again by the state's fingerprint.

A fingerprint has 64 bits. The chance that any two of a million states share one is 1 in 37 million.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from rollpress.engine.batch import Value
from rollpress.engine.states import Rows

Prints = NDArray[np.uint64]
# Odd, so that multiplying by it loses nothing, and with well-mixed bits: 2⁶⁴ over the golden ratio.
MIXER = np.uint64(0x9E3779B97F4A7C15)
UNKNOWN = -1


def fingerprints(columns: Iterable[Value], rows: int) -> Prints:
    prints = np.full(rows, MIXER)
    for column in columns:
        prints += np.asarray(column, np.int64).view(np.uint64)
        for _ in range(2):
            prints *= MIXER
            prints ^= prints >> np.uint64(32)
    return prints


class StateNumbers:
    def __init__(self) -> None:
        self._prints: Prints = np.empty(0, np.uint64)
        self._numbers: Rows = np.empty(0, np.intp)

    def find(self, prints: Prints) -> Rows:
        if not len(self._prints):
            return np.full(len(prints), UNKNOWN)
        places = self._prints.searchsorted(prints)
        is_known = self._prints.take(places, mode="clip") == prints
        return np.where(is_known, self._numbers.take(places, mode="clip"), UNKNOWN)

    def add(self, prints: Prints, first: int) -> tuple[Rows, Rows]:
        """Each row's number, and a row of each new state. Those are numbered from `first`."""
        different, examples, groups = _different(prints)
        numbers = self.find(different)
        new = (numbers == UNKNOWN).nonzero()[0]
        numbers[new] = np.arange(first, first + len(new))
        places = self._prints.searchsorted(different[new])
        self._prints = np.insert(self._prints, places, different[new])
        self._numbers = np.insert(self._numbers, places, numbers[new])
        return numbers.take(groups), examples.take(new)

    def __len__(self) -> int:
        return len(self._prints)


def _different(prints: Prints) -> tuple[Prints, Rows, Rows]:
    """As `np.unique`, but quicker: each row's place is sorted along in its print's lowest bits."""
    low = np.uint64(2 ** len(prints).bit_length() - 1)
    order = (np.sort(prints & ~low | np.arange(len(prints), dtype=np.uint64)) & low).view(np.intp)
    ordered = prints.take(order)
    if (ordered[1:] < ordered[:-1]).any():
        return np.unique(prints, return_index=True, return_inverse=True)
    is_first = np.ones(len(prints), np.bool)
    is_first[1:] = ordered[1:] != ordered[:-1]
    firsts, groups = is_first.nonzero()[0], np.empty(len(prints), np.intp)
    groups[order] = is_first.cumsum() - 1
    return ordered.take(firsts), order.take(firsts), groups

"""The successes in pools of many sizes, each found with one draw instead of one for each die.

This is Walker's alias method. A draw picks a slot, and then the slot's own count or its other one.
"""

from functools import lru_cache
from math import comb

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

# Pools are smaller than this, so there is a slot for each count.
SLOTS = 64


def successes(generator: Generator, sizes: NDArray[np.int64], chance: float) -> NDArray[np.int64]:
    cuts, others = _tables(chance)
    draws = generator.random(len(sizes)) * SLOTS
    slots = draws.astype(np.int64)
    places = sizes * SLOTS + slots
    return np.where(draws < cuts.take(places), slots, others.take(places))


@lru_cache(maxsize=64)
def _tables(chance: float) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """For each size and slot: the draw at which its own count gives way, and the other count."""
    cuts, others = [], []
    for size in range(SLOTS):
        shares = [
            SLOTS * comb(size, n) * chance**n * (1 - chance) ** (size - n) for n in range(size + 1)
        ]
        other = [shares.index(max(shares))] * SLOTS
        shares += [0] * (SLOTS - len(shares))
        short = [slot for slot, share in enumerate(shares) if share < 1]
        spare = [slot for slot, share in enumerate(shares) if share >= 1]
        while short and spare:
            slot = short.pop()
            other[slot] = giver = spare[-1]
            shares[giver] -= 1 - shares[slot]
            if shares[giver] < 1:
                short.append(spare.pop())
        cuts += [slot + share for slot, share in enumerate(shares)]
        others += other
    return np.array(cuts), np.array(others)

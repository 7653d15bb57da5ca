"""The number of ways in which a pool gives each outcome, and the budget for counting them."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from rollpress.dice.syntax import Die
from rollpress.model.problem import Mistake

MAX_STEPS = 4_000_000  # a step is about the work of combining one pair of outcomes
MAX_SORTED_FACES = 200  # icepool recurses once for each face of a die in a sorted pool
MAX_OUTCOMES = 200_000
MAX_BITS = 12_000  # in a chance's denominator; Python will not print much longer integers

# Outcome -> its ways, always above zero, out of the sum of them all.
Ways = dict[int, int]


class TooManyCombinations(Mistake):
    """The expression is sound, and can still be sampled."""


class Budget:
    """Work is paid for before it is done, so a refusal is quick and the same on any machine."""

    def __init__(self) -> None:
        self.steps = 0.0

    def spend(self, steps: float, bits: int = 0, outcomes: int = 0) -> None:
        # Long integers are slower to multiply and to reduce, by the square of their length.
        self.steps += steps * (1 + (bits / 1000) ** 2)
        if self.steps > MAX_STEPS or bits > MAX_BITS or outcomes > MAX_OUTCOMES:
            raise TooManyCombinations(
                "there are too many combinations to work out the exact odds",
                "use fewer dice, or dice with fewer sides",
                code="too-many-combinations",
            )


def bits(ways: Ways, dice: int = 1) -> int:
    """At least the length in bits of the number of ways in which so many such dice can fall."""
    return dice * (sum(ways.values()) - 1).bit_length()


def of_die(die: Die, budget: Budget) -> Ways:
    sides, throws = len(die.faces), die.most_throws
    budget.spend(sides * throws)
    if not die.explodes:
        return Counter(die.faces)
    # After `run` top faces comes any other face; the last throw allowed stands whatever it shows.
    ways = {
        run * sides + face: sides ** (throws - run - 1)
        for run in range(throws)
        for face in range(1, sides)
    }
    return ways | {throws * sides: 1}


def total(die: Ways, size: int, kept: range, budget: Budget) -> Ways:
    if len(kept) == size:
        return _total_of_all(die, size, budget)
    if len(kept) == 1:
        return at_place(die, size, kept[0], budget)
    spread = max(die) - min(die) + 1
    budget.spend(len(die) * len(kept) * size * (spread * len(kept) / 3 + 10), bits(die, size))
    return dict(_kept_dice(die, size, kept).sum().items())


def at_place(die: Ways, size: int, place: int, budget: Budget) -> Ways:
    """The die that lies at `place` when the pool is laid out from low to high."""
    if place in (0, size - 1):
        budget.spend(len(die) * 10, bits(die, size))
        single = _icepool_die(die)
        return dict((single.highest(size) if place else single.lowest(size)).items())
    budget.spend(len(die) * (len(die) + size) * size * 3, bits(die, size))
    return dict(_sorted_pool(die, size)[place].items())


def hits(die: Ways, size: int, kept: range, score: Callable[[int], int], budget: Budget) -> Ways:
    budget.spend(len(die))
    if len(kept) == size:
        marked: Ways = Counter()
        for face, ways in die.items():
            marked[score(face)] += ways
        return _total_of_all(marked, size, budget)
    budget.spend(len(die) * len(kept) * size * (len(kept) + 10), bits(die, size))
    return dict(_kept_dice(die, size, kept).sum(score).items())


def _total_of_all(die: Ways, size: int, budget: Budget) -> Ways:
    """The coefficients of (sum of ways · x^face)^size.

    With x a power of 256 too large for any carry, that is one power of one integer, whose digits
    are the answer. Adding die to die, as icepool does, takes too long for 100d100.
    """
    if size == 1:
        return die
    low, spread = min(die), max(die) - min(die)
    budget.spend(0, bits(die, size))
    width = (sum(die.values()) ** size).bit_length() // 8 + 1
    places = size * spread + 1
    # Python multiplies by Karatsuba's method, in time that grows as length^1.585.
    budget.spend(places + (places * width) ** 1.585 / 800, outcomes=places)
    digits = b"".join(die.get(low + i, 0).to_bytes(width, "little") for i in range(spread + 1))
    power = (int.from_bytes(digits, "little") ** size).to_bytes(places * width, "little")
    found = (int.from_bytes(power[i * width : (i + 1) * width], "little") for i in range(places))
    return {outcome: ways for outcome, ways in enumerate(found, size * low) if ways}


def _kept_dice(die: Ways, size: int, kept: range) -> Any:
    return _sorted_pool(die, size)[kept.start : kept.stop]


def _sorted_pool(die: Ways, size: int) -> Any:
    if len(die) > MAX_SORTED_FACES:
        raise TooManyCombinations(
            "there are too many combinations to work out which dice are kept",
            f"to keep several dice, use a die with at most {MAX_SORTED_FACES} results",
            code="too-many-combinations",
        )
    return _icepool_die(die).pool(size)


def _icepool_die(die: Ways) -> Any:
    # Slow to import, and needed only by pools that are sorted.
    import icepool

    return icepool.Die(dict(die))

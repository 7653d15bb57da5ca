"""Weights become slots: an entry twice as likely gets twice as many."""

from collections.abc import Sequence
from fractions import Fraction

from rollpress.model.problem import Mistake
from rollpress.schemes.choice import MOST_ENTRIES


def slots(chances: Sequence[Fraction]) -> tuple[int, ...]:
    """The smallest whole numbers in the same proportions as `chances`."""
    if any(chance < 0 for chance in chances):
        raise Mistake("a weight is below zero", "use 0 for an entry that is never rolled")
    if not any(chances):
        raise Mistake("no entry can be rolled", "give at least one entry a weight above 0")
    # In lowest terms against the least weight, the proportions have no common divisor left.
    least = min(chance for chance in chances if chance)
    ratios = [Fraction(chance) / least for chance in chances]
    scale = 1
    for ratio in ratios:
        scale *= (ratio * scale).denominator
        if scale > MOST_ENTRIES:
            break
    if scale > MOST_ENTRIES or scale * sum(ratios) > MOST_ENTRIES:
        raise Mistake(
            f"the entries and their weights need more than the limit of {MOST_ENTRIES:,} slots",
            "round the weights to smaller whole numbers, or split the table into several",
        )
    return tuple(int(ratio * scale) for ratio in ratios)

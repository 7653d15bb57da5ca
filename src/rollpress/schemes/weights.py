"""Weights become slots: an entry twice as likely gets twice as many."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from rollpress.model.problem import Mistake
from rollpress.model.table import Table
from rollpress.schemes.choice import MOST_ENTRIES


def copies_of(table: Table) -> tuple[int, ...]:
    """Returns how many cards each entry has, in a deck that is made of the table."""
    chances = [entry.chance for entry in table.entries if entry.chance is not None]
    return slots(chances) if len(chances) == len(table.entries) else (1,) * len(table.entries)


def room_of(table: Table, shares: tuple[int, ...]) -> int:
    """Returns the shares that `room` asks to be left free, for entries as rare as the rarest."""
    rolled = [share for share in shares if share]
    return max(0, table.room - len(rolled)) * min(rolled)


def slots(chances: Sequence[Fraction]) -> tuple[int, ...]:
    """The smallest whole numbers in the same proportions as `chances`."""
    # Fractions are slow, and most tables are a few long runs of one weight.
    runs = [(weight, len(list(run))) for weight, run in groupby(chances)]
    weights = [weight for weight, _ in runs]
    if any(weight < 0 for weight in weights):
        raise Mistake(
            "a weight is below zero", "use 0 for an entry that is never rolled", code="bad-weight"
        )
    if not any(weights):
        raise Mistake(
            "no entry can be rolled",
            "give at least one entry a weight above 0",
            code="nothing-to-roll",
        )
    # In lowest terms against the least weight, the proportions have no common divisor left.
    least = min(weight for weight in weights if weight)
    ratios = [Fraction(weight) / least for weight in weights]
    scale = 1
    for ratio in ratios:
        scale *= (ratio * scale).denominator
        if scale > MOST_ENTRIES:
            break
    shares = tuple(
        share
        for ratio, (_, length) in zip(ratios, runs, strict=True)
        for share in [int(ratio * scale)] * length
    )
    if scale > MOST_ENTRIES or sum(shares) > MOST_ENTRIES:
        raise Mistake(
            f"the entries and their weights need more than the limit of {MOST_ENTRIES:,} slots",
            "round the weights to smaller whole numbers, or split the table into several",
            code="over-limit",
        )
    return shares

"""The dice for a table's new part, and for the first throw that picks it."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import count, islice
from typing import NamedTuple

from rollpress.model.numbering import FirstThrow, TablePart
from rollpress.model.scheme import COIN, DECK
from rollpress.schemes.bags import dice_of_bag
from rollpress.schemes.choice import MOST_ENTRIES, TOLERABLE_SPARE, Owned
from rollpress.schemes.grids import Handful, grid_sizes, handfuls, reading_order, size
from rollpress.schemes.readings import DRAWS, FLIP, whole

MOST_FLIPS = 5
PLAIN, SPLIT, LONG, SCATTERED, WASTEFUL = range(5)


class _Option(NamedTuple):
    """`awkwardness` is SPLIT if the new part takes more dice than it needs and than the first
    has, or an entry's rolls run from block to block; LONG if the first throw is a d100 or the like;
    SCATTERED if entries run from block to block of three dice or more.
    """

    awkwardness: int
    rerolls: Fraction
    throw: FirstThrow
    dice: Handful
    cells_each: int


def new_part(
    wanted: Mapping[int, int], unit: Fraction, bag: str, room: int, old_dice: int
) -> TablePart | None:
    """Returns a part that gives each entry `wanted` units of chance, or None if no dice can.

    A `unit` is measured against one try on the earlier parts. Of the plainest ways with tolerably
    few rerolls, it is the one with the fewest. It leaves `room` for so many more units if it can.
    """
    slots = sum(wanted.values())
    if slots > MOST_ENTRIES:
        return None
    owned = dice_of_bag(bag)
    options = list(_options(slots + room, unit, owned, old_dice))
    options = options or list(_options(slots, unit, owned, old_dice))
    if not options:
        return None

    def cost(option: _Option) -> tuple[object, ...]:
        rank = option.awkwardness if option.rerolls <= TOLERABLE_SPARE else WASTEFUL
        return rank, option.rerolls, len(option.dice), size(option.throw.dice), size(option.dice)

    best = min(options, key=cost)
    cells: list[int | None] = [None] * size(best.dice)
    holders = (n for n, units in wanted.items() for _ in range(units * best.cells_each))
    for place, number in zip(reading_order(best.dice), holders, strict=False):
        cells[place] = number
    return TablePart(best.dice, tuple(cells), best.throw)


def _options(slots: int, unit: Fraction, owned: Owned, old_dice: int) -> Iterator[_Option]:
    needed = next(n for n in count() if max(owned) ** n >= slots)
    for dice, awkwardness in _first_throws(owned):
        for last in range(1, size(dice)):
            throw = FirstThrow(dice, last)
            # Exact odds: the share of the new part's cells that one unit must have.
            share = unit * (1 - throw.chance) / throw.chance
            if slots * share <= 1 and (found := _dice_for(share, owned, max(needed, old_dice))):
                own, is_plain = found
                rerolls = throw.chance * (1 - slots * share)
                split = SCATTERED if len(own) > max(2, needed) else SPLIT
                rank = max(awkwardness, PLAIN if is_plain else split)
                yield _Option(rank, rerolls, throw, own, int(share * size(own)))


def _first_throws(owned: Owned) -> Iterator[tuple[Handful, int]]:
    """Yields each throw that is read as one number, card or run, and how awkward it is."""
    if owned == (COIN,):
        yield from (((FLIP,) * n, LONG if n > 3 else PLAIN) for n in range(1, MOST_FLIPS + 1))
    elif owned == (DECK,):
        yield from (((draw,), PLAIN) for draw in DRAWS[:3])
    else:
        yield from (((whole(sides),), PLAIN) for sides in owned)
        yield from (((whole(sides),) * 2, LONG) for sides in (10, 6) if sides in owned)


def _dice_for(share: Fraction, owned: Owned, usual: int) -> tuple[Handful, bool] | None:
    """Returns the fewest dice whose cells can be cut into such shares, and whether they are plain.

    They are if one list can show them, or each share is one cell of no more than `usual` dice.
    """
    if share == 1:
        return (), True
    for thrown in islice(count(1), 18):
        sizes = [cells for cells in grid_sizes(owned, thrown) if cells % share.denominator == 0]
        if not sizes:
            continue
        if thrown == 1 or owned == (COIN,) or (sizes[0] * share == 1 and thrown <= usual):
            return handfuls(sizes[0], owned, thrown, rerolls=False)[0], True
        for sides in (10, 6):
            if sides in owned and sides**thrown in sizes:
                return (whole(sides),) * thrown, thrown <= usual
        return handfuls(sizes[0], owned, thrown, rerolls=False)[0], False
    return None

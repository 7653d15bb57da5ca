"""Handfuls of dice, the grids that they span, and the entries' places in them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from math import prod

from rollpress.model.scheme import Scheme, SchemeDie
from rollpress.schemes.readings import readings

Handful = tuple[SchemeDie, ...]

# Room for three of the largest dice that a bag may hold.
MOST_CELLS = 250_000


def size(dice: Handful) -> int:
    return prod(die.positions for die in dice)


def notation_of(dice: Handful) -> str:
    """The notation of any scheme on these dice, without laying out its cells."""
    return Scheme(0, dice, ()).notation


def reroll_chance(count: int, dice: Handful) -> Fraction:
    """The reroll chance of `laid_out(count, dice)`, without laying it out."""
    cells = size(dice)
    kept = prod(Fraction(die.sides - die.faces.count(None), die.sides) for die in dice)
    return 1 - kept * Fraction(cells - cells % count, cells)


@cache
def grid_sizes(owned: tuple[int, ...], thrown: int) -> tuple[int, ...]:
    """Every size of grid that so many whole or divided dice span, smallest first."""
    if thrown == 0:
        return (1,)
    ranges = _ranges(owned, rerolls=False)
    sizes = {cells * positions for cells in grid_sizes(owned, thrown - 1) for positions in ranges}
    return tuple(sorted(cells for cells in sizes if cells <= MOST_CELLS))


@cache
def _ranges(owned: tuple[int, ...], rerolls: bool) -> tuple[int, ...]:
    return tuple(
        sorted(n for n, die in readings(owned).items() if rerolls or None not in die.faces)
    )


def handfuls(cells: int, owned: tuple[int, ...], thrown: int, rerolls: bool) -> list[Handful]:
    """Every way to span exactly `cells` with so many dice, each in block, column, row order.

    The plainest comes first: fewest divided dice, then fewest columns, then fewest blocks.
    """
    ways = readings(owned)
    found = [
        tuple(ways[positions] for positions in _page_order(ranges))
        for ranges in _factors(cells, thrown, _ranges(owned, rerolls))
    ]
    return sorted(found, key=lambda dice: sum(not d.whole and None not in d.faces for d in dice))


def _factors(cells: int, thrown: int, ranges: Sequence[int]) -> Iterator[tuple[int, ...]]:
    if thrown == 1:
        if cells in ranges:
            yield (cells,)
        return
    for place, first in enumerate(ranges):
        if first**thrown > cells:
            return
        if cells % first == 0:
            for rest in _factors(cells // first, thrown - 1, ranges[place:]):
                yield (first, *rest)


def _page_order(rising: tuple[int, ...]) -> tuple[int, ...]:
    """Pages are tall and narrow: the smallest range picks the column and the largest the row."""
    return (*rising[1:-1], rising[0], rising[-1]) if len(rising) > 2 else rising


@lru_cache(maxsize=32)
def reading_order(dice: Handful) -> list[int]:
    """Returns the places of the cells in the order in which the page lists them."""
    ranks = laid_out(size(dice), dice).cells
    return sorted(range(len(ranks)), key=lambda place: ranks[place] or 0)


def laid_out(count: int, dice: Handful) -> Scheme:
    """Give every entry the same run of cells, as long as will fit; the rest are spare."""
    each, spare = divmod(size(dice), count)
    cells = (*(slot for slot in range(1, count + 1) for _ in range(each)), *[None] * spare)
    scheme = Scheme(count, dice, cells)
    if not scheme.percentile:
        return scheme
    # Face 10 is the digit 0. All zeros comes to index -1: the last cell, as on any d100 list.
    numbers = (int("".join(digits)) for digits in product("1234567890", repeat=len(dice)))
    return Scheme(count, dice, tuple(cells[number - 1] for number in numbers))

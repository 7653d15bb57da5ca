"""Choose the dice for a table. docs/schemes.md states the rules in full."""

from bisect import bisect_left
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from typing import get_args

from rollpress.model.problem import Mistake, did_you_mean
from rollpress.model.scheme import DECK, Preference, Scheme
from rollpress.schemes.bags import dice_of_bag
from rollpress.schemes.grids import Handful, grid_sizes, handfuls, laid_out, reroll_chance

MOST_ENTRIES = 10_000

HANDFUL = 3  # block, column and row
TOLERABLE_SPARE = Fraction(15, 100)
SLIGHT_SPARE = Fraction(2, 100)
# The worst that three standard dice do up to 400 entries: 385 on d20×d20.
FEW_REROLLS = Fraction(15, 400)

Owned = tuple[int, ...]


def choose(count: int, prefer: str = "default", bag: str = "standard") -> Scheme:
    return laid_out(count, choose_dice(count, prefer, bag))


def choose_dice(count: int, prefer: str, bag: str) -> Handful:
    check_count(count)
    if prefer not in get_args(Preference):
        raise Mistake(
            f"`{prefer}` is not a preference",
            did_you_mean(prefer, get_args(Preference)),
            code="bad-preference",
        )
    owned = dice_of_bag(bag)
    if count == 1:
        return ()
    usual = _default(count, owned)
    if prefer == "fewest-rerolls":
        return _fewest_rerolls(count, owned, usual)
    if prefer == "fewest-dice":
        return _fewest_dice(count, owned, usual)
    return usual


def check_count(count: int) -> None:
    if count < 1:
        raise Mistake(
            "a table needs at least one entry", "give a count of 1 or more", code="empty-table"
        )
    if count > MOST_ENTRIES:
        raise Mistake(
            f"{count:,} entries are more than the limit of {MOST_ENTRIES:,}",
            "split the table into several, and add a small table that picks among them",
            code="over-limit",
        )


@cache
def _default(count: int, owned: Owned) -> Handful:
    padded = _padded(count, owned)
    exact = _exact(count, owned, max(HANDFUL, len(padded)))
    if not exact:
        return padded
    snug = _smallest(count, owned, range(1, len(exact) + 1), SLIGHT_SPARE)
    return snug if snug and reroll_chance(count, snug) < reroll_chance(count, exact) else exact


def _padded(count: int, owned: Owned) -> Handful:
    least = _least_dice(count, owned)
    # A second card costs a shuffle, so there a run of cards to an entry is the lesser evil.
    most = least if owned == (DECK,) else max(HANDFUL, least + 1)
    if dice := _smallest(count, owned, range(least, most + 1), TOLERABLE_SPARE):
        return dice
    # Sparse bags have no grid just above some counts. There each entry owns several cells.
    thrown = least
    while sizes := _sizes_from(count, owned, thrown):
        for cells in sizes:
            if Fraction(cells % count, cells) <= TOLERABLE_SPARE:
                return _grid(cells, owned, thrown)
        if _at_cell_limit(owned, thrown):
            break
        thrown += 1
    return _floor(count, owned, thrown)


def _fewest_rerolls(count: int, owned: Owned, usual: Handful) -> Handful:
    most = max(2 if owned == (DECK,) else HANDFUL, len(usual))
    dice = _floor(count, owned, most)
    while reroll_chance(count, dice) > FEW_REROLLS and not _at_cell_limit(owned, most):
        most += 1
        dice = _floor(count, owned, most)
    return dice


def _fewest_dice(count: int, owned: Owned, usual: Handful) -> Handful:
    least = _least_dice(count, owned)
    if len(usual) == least:
        return usual
    tightest = _grid(_sizes_from(count, owned, least)[0], owned, least)
    dice = _surest(count, [_exact(count, owned, least), tightest])
    if reroll_chance(count, dice) <= TOLERABLE_SPARE:
        return dice
    return _surest(count, [dice, _floor(count, owned, least)])


def _exact(count: int, owned: Owned, most: int) -> Handful:
    """The dice with one cell for each entry and none spare, or no dice."""
    ways = (handfuls(count, owned, thrown, rerolls=True) for thrown in range(1, most + 1))
    return _surest(count, (dice for way in ways for dice in way))


def _smallest(count: int, owned: Owned, throws: range, spare: Fraction) -> Handful:
    """The fewest dice, then the smallest grid, with one cell an entry and few spare; or no dice."""
    for thrown in throws:
        for cells in _sizes_from(count, owned, thrown)[:1]:
            if Fraction(cells - count, cells) <= spare:
                return _grid(cells, owned, thrown)
    return ()


def _floor(count: int, owned: Owned, most: int) -> Handful:
    """The least spare share of any grid, then the fewest dice, then the smallest grid.

    Of M equally likely throws, any fair reading must discard at least M mod N, so a die with a
    rerolled face never does better. Floats order these shares exactly: two that differ are at
    least 1/MOST_CELLS² apart, and equal ones round alike.
    """
    _, thrown, cells = min(
        (cells % count / cells, thrown, cells)
        for thrown in range(1, most + 1)
        for cells in _sizes_from(count, owned, thrown)
    )
    return _grid(cells, owned, thrown)


def _surest(count: int, ways: Iterable[Handful]) -> Handful:
    """The first of those with the fewest rerolls."""
    return min(filter(None, ways), key=lambda dice: reroll_chance(count, dice), default=())


def _grid(cells: int, owned: Owned, thrown: int) -> Handful:
    return handfuls(cells, owned, thrown, rerolls=False)[0]


def _sizes_from(count: int, owned: Owned, thrown: int) -> tuple[int, ...]:
    sizes = grid_sizes(owned, thrown)
    return sizes[bisect_left(sizes, count) :]


def _least_dice(count: int, owned: Owned) -> int:
    thrown = 1
    while max(owned) ** thrown < count:
        thrown += 1
    return thrown


def _at_cell_limit(owned: Owned, thrown: int) -> bool:
    """Whether one more die could span nothing larger, every larger grid being past the limit."""
    return max(grid_sizes(owned, thrown + 1), default=0) <= grid_sizes(owned, thrown)[-1]

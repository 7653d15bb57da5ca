"""Every physical throw is followed through the faces and cells, as a reader would follow it."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from rollpress.schemes.bags import BAGS, dice_of_bag
from rollpress.schemes.choice import choose
from rollpress.schemes.pins import pinned
from rollpress.tables.layout.instructions import instruction
from rollpress.tables.layout.naming import die_names

PREFERENCES = ("default", "fewest-rerolls", "fewest-dice")
LARGE = (401, 997, 1000, 2401, 4801, 8193, 10_000)


def tally(scheme):
    """How many physical throws give each entry; None counts those that need a reroll.

    Throws that have reached the same cell so far are carried on together, with their number.
    """
    reached = Counter({0: 1})
    for die in scheme.dice:
        width, faces = die.positions, Counter(die.faces)
        faces.pop(None, None)
        reached = {
            cell * width + position: throws * ways
            for cell, throws in reached.items()
            for position, ways in faces.items()
        }
    results = Counter()
    for cell, throws in reached.items():
        results[scheme.cells[cell]] += throws
    results[None] += prod(die.sides for die in scheme.dice) - results.total()
    return results


def assert_fair(scheme, count):
    results = tally(scheme)
    throws = results.total()
    assert len(scheme.cells) == prod(die.positions for die in scheme.dice)
    assert Fraction(results.pop(None), throws) == scheme.reroll_chance
    assert sorted(results) == list(range(1, count + 1))
    assert len(set(results.values())) == 1


@pytest.mark.parametrize("prefer", PREFERENCES)
@pytest.mark.parametrize("bag", [*BAGS, "d20", "d7,d30"])
def test_every_count_is_fair_sensible_and_pins_back(bag, prefer):
    for count in (*range(1, 401), *LARGE):
        scheme = choose(count, prefer, bag)
        assert_fair(scheme, count)
        assert scheme.reroll_chance < Fraction(1, 2)
        assert {die.sides for die in scheme.dice} <= set(dice_of_bag(bag))
        assert pinned(scheme.notation, count, prefer, bag) == scheme
        assert len(set(die_names(scheme))) == len(scheme.dice)
        assert ("“roll again”" in instruction(scheme)) == (None in scheme.cells)


def test_the_tally_agrees_with_throwing_one_throw_at_a_time():
    for count in range(1, 401):
        scheme, results = choose(count), Counter({None: 0})
        widths = [die.positions for die in scheme.dice]
        cell_at = dict(zip(product(*map(range, widths)), scheme.cells, strict=True))
        results.update(map(cell_at.get, product(*(die.faces for die in scheme.dice))))
        assert results == tally(scheme)


@pytest.mark.parametrize("bag", ["d3", "d13", "d59", "d4,d8", "d60", "d100"])
@pytest.mark.parametrize("prefer", PREFERENCES)
def test_odd_bags(bag, prefer):
    for count in (2, 7, 60, 171, 9521):
        assert_fair(choose(count, prefer, bag), count)


@pytest.mark.parametrize(
    ("pin", "count"), [("d100", 100), ("d%", 97), ("d100", 33), ("d1000", 990)]
)
def test_percentile_dice_read_as_the_printed_number(pin, count):
    scheme = pinned(pin, count)
    size = len(scheme.cells)
    throws = product(range(1, 11), repeat=len(scheme.dice))
    for faces, entry in zip(throws, scheme.cells, strict=True):
        number = int("".join(str(face)[-1] for face in faces)) or size
        place = (number - 1) // (size // count) + 1
        assert entry == (place if place <= count else None)


def test_other_schemes_run_in_order_with_spare_cells_last():
    assert pinned("d20", 6).cells == (*(n for n in range(1, 7) for _ in range(3)), None, None)


@pytest.mark.parametrize(
    ("pin", "count", "positions"),
    [
        ("colour", 2, [0, 0, 1, 1]),
        ("suit", 4, [0, 1, 2, 3]),
        ("rank", 13, [2, 2, 2, 2]),
        ("colour-rank", 26, [2, 2, 15, 15]),
        ("card", 52, [2, 15, 28, 41]),
    ],
)
def test_the_four_threes_of_a_deck(pin, count, positions):
    (draw,) = pinned(pin, count).dice
    assert list(draw.faces[2::13]) == positions

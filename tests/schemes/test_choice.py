"""The rules of choice, stated again by brute force over every handful of standard dice."""

from fractions import Fraction
from itertools import combinations_with_replacement
from math import prod

import pytest

from rollpress.model.problem import Mistake
from rollpress.schemes.bags import can_throw, check_bag
from rollpress.schemes.choice import choose

WHOLE, DIVIDED, REROLLED = (4, 6, 8, 10, 12, 20), (2, 3, 5), (7, 9, 11, 19)
COUNTS = range(2, 401)


def handfuls(ranges):
    return [h for n in (1, 2, 3) for h in combinations_with_replacement(sorted(ranges), n)]


ANY, PLAIN = handfuls(WHOLE + DIVIDED + REROLLED), handfuls(WHOLE + DIVIDED)


def rerolls(ranges, count):
    kept = prod(Fraction(n, n + 1) for n in ranges if n in REROLLED)
    return 1 - kept * Fraction(count, prod(ranges))


def ties(ranges):
    return sum(n in DIVIDED for n in ranges), ranges


def by_the_rule(count):
    def padded(percent):
        fits = [h for h in PLAIN if 0 <= 100 * (prod(h) - count) <= percent * prod(h)]
        return min(fits, key=lambda h: (len(h), prod(h), ties(h)), default=None)

    exacts = [h for h in ANY if prod(h) == count]
    if not exacts:
        return padded(15)
    exact, snug = min(exacts, key=lambda h: (rerolls(h, count), len(h), ties(h))), padded(2)
    beaten = snug and len(snug) <= len(exact) and rerolls(snug, count) < rerolls(exact, count)
    return snug if beaten else exact


def test_the_default_rule():
    for count in COUNTS:
        ranges = by_the_rule(count)
        if len(ranges) == 3:
            ranges = (ranges[1], ranges[0], ranges[2])
        names = [f"d{n + 1}r" if n in REROLLED else f"d{n}" for n in ranges]
        assert choose(count).notation == "×".join(names), count


def test_fewest_rerolls_reaches_the_floor():
    sizes = {prod(h) for h in PLAIN}
    floors = {n: min(Fraction(m % n, m) for m in sizes if m >= n) for n in COUNTS}
    for count, floor in floors.items():
        scheme = choose(count, "fewest-rerolls")
        assert (scheme.reroll_chance, len(scheme.dice) <= 3) == (floor, True), count
    assert max(floors.values()) == floors[385] == Fraction(375, 10_000)


def test_fewest_dice():
    for count in COUNTS:
        assert len(choose(count, "fewest-dice").dice) == (1 if count <= 20 else 2)


@pytest.mark.parametrize(
    ("count", "bag", "notation", "chance"),
    [
        (1, "standard", "no roll", "0"),
        (7, "standard", "d8r", "1/8"),
        (23, "standard", "d4×d6", "1/24"),
        (100, "standard", "d10×d10", "0"),
        (330, "standard", "d10×d3×d12r", "1/12"),
        (343, "standard", "d8r×d8r×d8r", "169/512"),
        (360, "standard", "d6×d6×d10", "0"),
        (399, "standard", "d20×d20", "1/400"),
        (400, "standard", "d20×d20", "0"),
        (10_000, "standard", "d10×d10×d10×d10", "0"),
        (36, "d6", "d6×d6", "0"),
        (216, "d6", "d6×d6×d6", "0"),
        (7, "dcc", "d7", "0"),
        (8, "coins", "coin×coin×coin", "0"),
        (13, "cards", "rank", "0"),
        (10, "cards", "card", "1/26"),
        (10, " D20 ", "d20/2", "0"),
    ],
)
def test_examples(count, bag, notation, chance):
    scheme = choose(count, bag=bag)
    assert (scheme.notation, str(scheme.reroll_chance)) == (notation, chance)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [((0,), "at least one"), ((10_001,), "10,000"), ((5, "fewest-reroll"), "`fewest-rerolls`")],
)
def test_wrong_requests(arguments, said):
    with pytest.raises(Mistake) as caught:
        choose(*arguments)
    assert said in str(caught.value.at("t"))


@pytest.mark.parametrize("bag", ["", "card", "d1", "d0", "d52", "d999", "d6,cards", "d2,d7", "2d6"])
def test_wrong_bags(bag):
    with pytest.raises(Mistake) as caught:
        check_bag(bag)
    assert caught.value.hint


def test_which_dice_can_be_thrown():
    assert all(can_throw(sides, "coins") for sides in (2, 6, 20, 100, 1000))
    assert can_throw(7, "dcc") and can_throw(9, "d9,d6")
    assert not can_throw(7, "standard") and not can_throw(3, "d6")
    assert not can_throw(52, "cards")

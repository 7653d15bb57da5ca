"""Tables are grown by seeded edits, and every fall of the real dice is followed by hand."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest

from rollpress.schemes.choice import choose
from rollpress.schemes.growth import first_numbering, grown
from rollpress.schemes.weights import slots


def falls(dice, cells):
    """What each fall gives. A die that is thrown again by itself has no such fall."""
    found = {}
    for faces in product(*(range(die.sides) for die in dice)):
        place = 0
        for die, face in zip(dice, faces, strict=True):
            if die.faces[face] is None:
                break
            place = place * die.positions + die.faces[face]
        else:
            found[faces] = cells[place]
    return found


def chances(numbering):
    """Each entry's chance, given that "roll again" starts over."""
    tries = Counter()
    for part in numbering.parts:
        share = Fraction(1)
        if part.throw:
            share = Fraction(part.throw.last, prod(die.positions for die in part.throw.dice))
            tries = Counter({number: chance * (1 - share) for number, chance in tries.items()})
        fell = falls(part.dice, part.cells)
        for number, count in Counter(filter(None, fell.values())).items():
            tries[number] += share * Fraction(count, len(fell))
    return {number: chance / tries.total() for number, chance in tries.items()}


def edited(weights, random, weighted):
    """The entries by name, after some are added, removed, reweighted and moved."""
    weights = dict(weights)
    for name in random.sample(list(weights), min(random.choice([0, 0, 1, 3]), len(weights) - 1)):
        del weights[name]
    if weighted and random.random() < 0.4:
        weights[random.choice(list(weights))] = random.randint(1, 4)
    for _ in range(random.choice([1, 2, 3, 3, 7, 20])):
        weights[random.getrandbits(48)] = random.choice([1, 1, 2, 3]) if weighted else 1
    return dict(random.sample(list(weights.items()), len(weights)))


def check_printings(size, bag="standard", printings=3):
    random = Random(size)
    weighted = size % 3 == 0
    weights = {name: random.choice([1, 1, 1, 2]) if weighted else 1 for name in range(size)}
    shares = slots([Fraction(weight) for weight in weights.values()])
    history = [(list(weights), first_numbering(choose(sum(shares), bag=bag), shares))]
    for _ in range(printings):
        weights = edited(weights, random, weighted)
        numbers = {name: number for number, name in enumerate(weights, 1)}
        names, last = history[-1]
        same = {was: numbers[name] for was, name in enumerate(names, 1) if name in numbers}
        now = grown(last, same, slots([Fraction(w) for w in weights.values()]), bag, {})

        total = sum(weights.values())
        wanted = {numbers[name]: Fraction(weight, total) for name, weight in weights.items()}
        assert chances(now) == wanted
        exported = Counter(now.holders)
        assert {n: Fraction(count, exported.total()) for n, count in exported.items()} == wanted
        gives = [falls(part.dice, part.cells) for part in now.parts]
        for names, printed in history:
            kept = {was: numbers[name] for was, name in enumerate(names, 1) if name in numbers}
            for old, part, fell in zip(printed.parts, now.parts, gives, strict=False):
                assert old.throw == part.throw
                before = falls(old.dice, old.cells)
                assert all(fell[faces] == kept[was] for faces, was in before.items() if was in kept)
            assert all(
                now.faces[n] == kept[was] for n, was in enumerate(printed.faces) if was in kept
            )
        history.append((list(weights), now))


@pytest.mark.parametrize("size", [*range(2, 25), 36, 100])
def test_rolls_are_kept_and_odds_exact(size):
    check_printings(size)


@pytest.mark.parametrize("bag", ["d6", "dcc", "coins", "cards", "d20"])
def test_other_bags(bag):
    for size in (4, 8):
        check_printings(size, bag, printings=2)


@pytest.mark.thorough
@pytest.mark.parametrize("start", range(2, 401, 50))
def test_every_size_to_400(start):
    for size in range(start, min(start + 50, 401)):
        check_printings(size)


def added(size, more):
    printed = first_numbering(choose(size), [1] * size)
    return grown(printed, {n: n for n in range(1, size + 1)}, [1] * (size + more), "standard", {})


def test_a_rerolled_face_is_used_before_a_first_throw():
    (part,) = added(11, 1).parts
    assert (part.scheme.notation, part.cells) == ("d12", tuple(range(1, 13)))


@pytest.mark.parametrize(("size", "more"), [(20, 4), (6, 2), (10, 10), (100, 25), (12, 4)])
def test_a_first_throw_has_no_rerolls_where_none_are_needed(size, more):
    assert added(size, more).reroll_chance == 0

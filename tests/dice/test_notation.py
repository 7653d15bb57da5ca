import json
import math
from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from rollpress.dice.exact import odds
from rollpress.dice.notation import find_dice
from rollpress.dice.other_readings import other_readings
from rollpress.dice.parser import parse
from rollpress.dice.sampling.expressions import Sampler
from rollpress.dice.syntax import Name, names_used
from rollpress.model.problem import Mistake

D6, D20 = range(1, 7), range(1, 21)


def once(first, second, low=1):
    return second if first <= low else first


# Spellings, the physical dice, and what a player does with them.
BY_HAND = [
    (
        "4d6dl1;4d6k3;4d6 kh3;4d6d1;4D6DL;4d6 drop lowest;4d6, drop the lowest;4d6 (drop lowest);"
        "4d6 keep highest 3;4d6 keep the three best;4W6k3",
        [D6] * 4,
        lambda *dice: sum(dice) - min(dice),
    ),
    ("4d6dh2;4d6 drop highest two;4d6 keep lowest 2", [D6] * 4, lambda *d: sum(sorted(d)[:2])),
    ("d20 adv;1d20adv;d20 with advantage;2d20 adv;W20 (adv)", [D20] * 2, max),
    ("d20 dis;d20 disadv;d20 at disadvantage", [D20] * 2, min),
    ("d20 adv + 5;d20+5 with advantage", [D20] * 2, lambda *dice: max(dice) + 5),
    ("3d6x10;3d6 x 10;3d6X10;3W6 × 10;(3d6) x10", [D6] * 3, lambda *dice: sum(dice) * 10),
    ("d6 × 1,000;d6x1,000;W6x1000;max(0, (d6 * 1,000))", [D6], lambda die: die * 1000),
    ("4d6cs>=5;4d6cs>4;4d6 cs >= 5", [D6] * 4, lambda *dice: sum(die >= 5 for die in dice)),
    ("3d6cs6;3d6cs=6", [D6] * 3, lambda *dice: dice.count(6)),
    ("2d6r1;2d6rr<2;2d6 reroll 1s;2d6, reroll ones", [range(2, 7)] * 2, lambda a, b: a + b),
    ("d6r1r3;d6 reroll 1s and 3s", [(2, 4, 5, 6)], lambda die: die),
    ("2d6ro1;2d6 reroll 1s once", [D6] * 4, lambda a, b, c, d: once(a, b) + once(c, d)),
    ("2d6ro<3kh1", [D6] * 4, lambda a, b, c, d: max(once(a, b, 2), once(c, d, 2))),
    ("4d6r1dl1", [range(2, 7)] * 4, lambda *dice: sum(dice) - min(dice)),
    ("ceil(1d6/2);d6/2", [D6], lambda die: math.ceil(die / 2)),
    ("floor(d6/2)", [D6], lambda die: die // 2),
    ("ceil((2d6-7)/3)", [D6] * 2, lambda a, b: math.ceil((a + b - 7) / 3)),
    ("round(2d6/4)", [D6] * 2, lambda a, b: math.floor((a + b) / 4 + 0.5)),
    ("floor(d6/2 + d6/3*2)", [D6] * 2, lambda a, b: (3 * a + 4 * b) // 6),
    ("ceil(d20/d6)", [D20, D6], lambda a, b: math.ceil(a / b)),
]


@pytest.mark.parametrize(
    ("spellings", "dice", "read"), BY_HAND, ids=[row[0][:12] for row in BY_HAND]
)
def test_against_every_fall_of_the_dice(spellings, dice, read):
    falls = Counter(read(*fall) for fall in product(*dice))
    expected = {value: Fraction(ways, falls.total()) for value, ways in falls.items()}
    for text in spellings.split(";"):
        tree = parse(text)
        assert odds(tree).chances == expected, text
    sampled = Counter(Sampler(tree).values(np.random.default_rng(1), 40_000).tolist())
    assert all(abs(sampled[value] / 40_000 - p) < 0.01 for value, p in expected.items())


def test_collected_notation_alone_and_in_text(shared):
    for text, mean in json.loads((shared / "cases/dice.json").read_text()).items():
        assert odds(parse(text)).mean == Fraction(mean)
        (found,) = find_dice(f"You find {text} coins.")
        assert (found.typed, odds(parse(found.expression)).mean) == (text, Fraction(mean))


@pytest.mark.parametrize("name", ["wf", "d6_bonus", "adv", "x", "x2", "drop", "floor"])
def test_a_variable_keeps_its_name(name):
    assert parse(name) == Name(name)
    assert names_used(parse(f"max(d20, {name}) % {name} + (2) * {name}")) == {name}


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("6d10 >= 8", "(6d10) >= 8"),
        ("2d6>=5", "(2d6) >= 5"),
        ("3d6>=7", "(3d6) >= 7"),
        ("1 + 3d6>=5", "(1 + 3d6) >= 5"),
        ("count(5d6>=5)", "5d6cs>=5"),
        ("d6r<3", "(d6r) < 3"),
        ("d6!=3", "(d6) != 3"),
        ("clamp(d6,1,100)", "clamp(d6, 1, 100)"),
        ("min(d6*2,100)", "min(d6 * 2, 100)"),
    ],
)
def test_plain_meanings(text, same):
    assert parse(text) == parse(same)


@pytest.mark.parametrize("text", ["{}", "({})", "1 if {} else 0", "coin and {}"])
def test_many_dice_tight_against_a_target_are_refused_with_both_spellings(text):
    with pytest.raises(Mistake) as refused:
        parse(text.format("6d10>=8"))
    assert "`6d10cs>=8`" in refused.value.hint and "`6d10 >= 8`" in refused.value.hint


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        # Each die is thrown 10/9 times.
        ("5d10!cs>=8", 5 * 3 / 9),
        ("count(5d10! >= 8)", 5 * 3 / 9),
        ("3d10!cs=1", 3 / 9),
        ("count(2d4! >= d2 + 2)", 2 * (2 / 3 + 1 / 3) / 2),
        ("2d4!kh1cs>=4", 1 / 3 * 2 - 1 / 15),
        # Throws are added where they compound, and where only their total can pass.
        ("5d10!!cs>=8", 1.5),
        ("3d6!cs>6", 0.5),
    ],
)
def test_each_throw_of_an_exploding_die_is_counted(text, mean):
    assert float(odds(parse(text)).mean) == pytest.approx(mean)
    sampled = Sampler(parse(text)).values(np.random.default_rng(1), 40_000)
    assert sampled.mean() == pytest.approx(mean, abs=0.02)


def test_the_other_reading_is_named():
    assert "`6d10cs>=8`" in other_readings("6d10 >= 8")[0]
    assert "`d6r1`" in other_readings("d6r")[0]
    assert not other_readings("2d6 >= 7 and count(5d6 >= 5) and 2d6r1")


@pytest.mark.parametrize(
    "text",
    ["2d6 adv", "2d6dl2", "4d6dl1dh1", "1d6rr<7", "1d6r1!", "(n)d6dl1", "1d200ro1", "ceil(1, 2)"],
)
def test_what_has_no_one_meaning_is_refused(text):
    with pytest.raises(Mistake):
        parse(text)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("W6 Begegnung", ["d6"]),
        ("Room W7, and the DF", ["dF"]),
        ("Take 1d6! Then 2d6! coins", ["1d6", "2d6!"]),
        ("W6 x 1.000 Taler", ["(d6)*1000"]),
        ("d20 adventurers, 2d6 dishes, d4 rats, d6 keepers", ["d20", "2d6", "d4", "d6"]),
        ("d6r1 days", ["d6r1"]),
        ("(2d6+1) x 10 feet", ["((2d6+1))*10"]),
        ("3d6\u00a0×\u00a010 gp", ["(3d6)*10"]),
        ("d4-d6", ["d4", "d6"]),
    ],
)
def test_dice_in_text(text, found):
    assert [dice.expression for dice in find_dice(text)] == found

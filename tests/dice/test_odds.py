"""Exact odds against published values and against throwing every possible way."""

import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod

import pytest

from rollpress.dice.exact import odds
from rollpress.dice.parser import parse
from rollpress.model.problem import Mistake

D4, D6 = range(1, 5), range(1, 7)


def chances(text, **names):
    return odds(parse(text), names).chances


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("3d6 == 18", "1/216"),
        ("2d6 >= 7", "7/12"),
        ("2d6 >= 10", "1/6"),
        ("count(2d10 == 1) >= 1", "19/100"),
        ("count(2d10 == 1) == 2", "1/100"),
        ("d4 == 1 and d52 == 1 and d51 == 1 and d50 == 1 and d49 == 1", "1/25989600"),
    ],
)
def test_known_chances(text, chance):
    assert chances(text) == {0: 1 - Fraction(chance), 1: Fraction(chance)}


def test_ability_scores():
    assert odds(parse("4d6kh3")).mean == Fraction(15869, 1296)
    assert round(1 / prod(chances("3d6")[n] for n in (16, 13, 11, 13, 13, 6))) == 6_769_391


def coins(*worths):
    return "1" + "".join(f" + {worth}*coin" for worth in worths)


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("1 + coin + 2*coin + coin + coin", [1, 3, 4, 4, 3, 1]),
        (coins(1, 2, 4, 8, 1, 2, 1), [1, 3, 5, 7, *[8] * 12, 7, 5, 3, 1]),
        ("(d16 + d4 + 4) // 5", [10, 20, 20, 14]),
    ],
)
def test_unfair_recipes(text, ways):
    assert chances(text) == {n: Fraction(w, sum(ways)) for n, w in enumerate(ways, 1)}


def test_ten_coins_overshoot_a_d20():
    found = chances(coins(1, 2, 4, 1, 2, 4, 1, 2, 1, 2))
    assert list(found) == list(range(1, 22))
    assert (found[1] * 1024, found[11] * 1024) == (1, 108)


@pytest.mark.parametrize(
    ("text", "dice", "read"),
    [
        ("D6", [D6], sum),
        ("d%", [range(1, 101)], sum),
        ("d66", [D6] * 2, lambda r: 10 * r[0] + r[1]),
        ("d666", [D6] * 3, lambda r: 100 * r[0] + 10 * r[1] + r[2]),
        ("2d66", [D6] * 4, lambda r: 10 * (r[0] + r[2]) + r[1] + r[3]),
        ("4dF", [(-1, 0, 1)] * 4, sum),
        ("2d12r", [range(1, 12)] * 2, sum),
        ("d6/4", [D6], lambda r: 1 if r[0] <= 4 else 2),
        ("0d6", [], sum),
        ("2d6 × 10 − d4", [D6, D6, D4], lambda r: (r[0] + r[1]) * 10 - r[2]),
        ("-d6 // 2 % d4", [D6, D4], lambda r: -r[0] // 2 % r[1]),
        ("d6!=3", [D6], lambda r: r[0] != 3),
        ("4d6kl2", [D6] * 4, lambda r: sum(sorted(r)[:2])),
        ("2d20kl1", [range(1, 21)] * 2, min),
        ("highest(3d6)", [D6] * 3, max),
        ("highest(4d6kl2)", [D6] * 4, lambda r: sorted(r)[1]),
        ("lowest(4d6kh2)", [D6] * 4, lambda r: sorted(r)[2]),
        ("count(4d6 > d4 + 1)", [D4] + [D6] * 4, lambda r: sum(x > r[0] + 1 for x in r[1:])),
        ("count(4d6kh2 != 5)", [D6] * 4, lambda r: sum(x != 5 for x in sorted(r)[2:])),
        ("count(3d6kl2 > 6)", [], sum),
        ("(d4 - 1)d6", [D4] + [D6] * 3, lambda r: sum(r[1 : r[0]])),
        ("(d4)d6kh2", [D4] + [D6] * 4, lambda r: sum(sorted(r[1 : r[0] + 1])[-2:])),
        ("clamp(d6 - d6, -1, 2)", [D6] * 2, lambda r: min(max(r[0] - r[1], -1), 2)),
        ("max(d4, d6, abs(d6 - 6))", [D4, D6, D6], lambda r: max(r[0], r[1], 6 - r[2])),
        ("d4 if d6 > 4 else -d6", [D4, D6, D6], lambda r: r[0] if r[1] > 4 else -r[2]),
        ("not d4 > 1 or d4 > 3 and d6", [D4] * 2, lambda r: r[0] == 1 or r[1] == 4),
    ],
)
def test_against_enumeration(text, dice, read):
    ways = Counter(read(roll) for roll in product(*dice))
    expected = [(n, Fraction(ways[n], ways.total())) for n in sorted(ways)]
    found = odds(parse(text))
    assert list(found.chances.items()) == expected
    assert {type(outcome) for outcome in found.chances} == {int}
    assert found.mean == sum(n * chance for n, chance in expected)
    assert not found.note


def test_exploding_dice_say_where_they_stop():
    found = odds(parse("d6!"))
    assert 6 not in found.chances
    assert [found.chances[n] for n in (5, 7, 13)] == [Fraction(1, 6**n) for n in (1, 2, 3)]
    assert sum(found.chances.values()) == 1
    assert found.mean == pytest.approx(4.2)
    assert "12 throws" in found.note
    assert chances("highest(2d6!) >= 8")[1] == 1 - Fraction(31, 36) ** 2
    assert chances("count(2d6! >= 8)")[2] == Fraction(5, 36) ** 2


def test_large_pools():
    assert odds(parse("100d100")).mean == 5050
    assert chances("count(1000d2 == 1)")[400] == Fraction(comb(1000, 400), 2**1000)


@pytest.mark.parametrize(
    "text",
    [
        "1000d10000",
        "count(5d1000kh3>5)",
        "100d100kh50",
        "d10000 * d10000",
        "(d1000)d100",
        "count(99d99kh50>d99)",
    ],
)
def test_too_much_work_is_refused(text):
    with pytest.raises(Mistake, match="too many combinations"):
        chances(text)


def test_table_rolls_need_no_heavy_library():
    script = (
        "import sys; from rollpress.dice import exact, parser;"
        "exact.odds(parser.parse('d66 + d% + 2d6'));"
        "sys.exit(bool({'icepool', 'numpy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0

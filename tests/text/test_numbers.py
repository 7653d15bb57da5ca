from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollpress.text.numbers import (
    as_float,
    number,
    one_in,
    percent,
    rounded_percent,
    significant,
    with_margin,
)


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (5 / 6, "5 in 6"),
        (2 / 3, "2 in 3"),
        (0.4, "2 in 5"),
        (0.7, "7 in 10"),
        (1 / 216, "1 in 216"),
        (215 / 216, "215 in 216"),
        (0.00133191, "about 1 in 751"),
        (0.488, "about 1 in 2"),
        (0.61, "61 in 100"),
        (0.613, "about 5 in 8"),
        (0.866577, "about 7 in 8"),
        (1.0, "1 in 1"),
        (1 - 1e-13, "more than 999,999 in 1,000,000"),
    ],
)
def test_so_many_in_so_many(chance, words):
    assert one_in(chance) == words


@given(st.floats(1e-8, 1 - 1e-8))
def test_odds_in_words_are_near_the_chance_and_its_opposite(chance):
    some, out_of = (
        int(part.replace(",", "")) for part in one_in(chance).removeprefix("about ").split(" in ")
    )
    assert some / out_of == pytest.approx(chance, rel=0.11)
    assert 1 - some / out_of == pytest.approx(1 - chance, rel=0.11)


def test_a_rounded_chance_is_not_made_certain():
    assert [rounded_percent(chance, 0) for chance in (0, 0.004, 0.996, 1)] == [
        *("0%", "<1%", ">99%", "100%")
    ]


def test_halves_round_away_from_zero_however_the_float_fell():
    for twentieths in range(1, 400, 2):
        wanted = (Decimal(twentieths) / 20).quantize(Decimal("0.1"), ROUND_HALF_UP)
        for value in (twentieths / 20, sum([0.05] * twentieths), Fraction(twentieths, 20)):
            assert (number(value), number(-value)) == (str(wanted), f"−{wanted}")
    assert [significant(value, 2) for value in (0.125, 0.375, 0.0000125)] == [
        *("0.13", "0.38", "0.000013")
    ]


def test_only_what_is_known_is_none_or_all():
    rare = Fraction(1, 6**500)
    assert [percent(as_float(chance)) for chance in (rare, 1 - rare)] == ["<0.01%", ">99.99%"]
    assert [percent(chance, 1e-12) for chance in (0, 1)] == ["<0.01%", ">99.99%"]
    assert [with_margin(chance, 0.00381) for chance in (0, 1)] == ["<0.39%", ">99.61%"]

from fractions import Fraction
from math import gcd

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollpress.model.problem import Mistake
from rollpress.schemes.pins import pinned
from rollpress.schemes.weights import slots


@pytest.mark.parametrize(
    ("pin", "count", "notation"),
    [
        ("d12r x D3 * d10", 330, "d12r×d3×d10"),
        ("d66", 36, "d6×d6"),
        ("d666", 200, "d6×d6×d6"),
        ("d4xd%", 400, "d4×d10×d10"),
        ("1d20", 10, "d20"),
        ("d6/2", 3, "d3"),
        ("d7×d30", 210, "d7×d30"),
        ("d6", 1, "d6"),
    ],
)
def test_pins(pin, count, notation):
    assert pinned(pin, count).notation == notation


def test_a_d3_is_real_only_in_a_bag_that_has_one():
    assert [pinned("d3", 3, bag=bag).dice[0].sides for bag in ("standard", "dcc")] == [6, 3]


@pytest.mark.parametrize(
    ("pin", "count", "said"),
    [
        ("d6×d6", 330, "room for 36"),
        ("d100", 51, "49 of the 100"),
        ("2d6", 11, "`roll:`"),
        ("d9", 9, "d10r"),
        ("d0", 9, "not a die"),
        ("d6×", 6, "missing"),
        ("d6/4", 2, "equal runs"),
        ("d6/0", 2, "equal runs"),
        ("coin×d6", 12, "mix"),
        ("d20×" * 5000 + "d20", 6, "limit"),
        ("no roll", 2, "room for 1"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_wrong_pin_lists_some_that_fit(pin, count, said):
    with pytest.raises(Mistake) as caught:
        pinned(pin, count)
    assert said in str(caught.value.at("t"))
    for fit in caught.value.hint.split("pins that fit: ")[1].split(";")[0].split(", "):
        assert pinned(fit, count).entries == count


@given(st.lists(st.integers(0, 300), min_size=1, max_size=30).filter(any), st.integers(1, 999))
def test_slots_are_the_weights_in_lowest_terms(weights, scale):
    reduced = tuple(weight // gcd(*weights) for weight in weights)
    assert slots([Fraction(weight, scale) for weight in weights]) == reduced


@pytest.mark.parametrize("weights", [[], [0], [1, -1], [1, 10_000], ["1/10007", "1/10009"]])
def test_unusable_weights(weights):
    with pytest.raises(Mistake) as caught:
        slots([Fraction(weight) for weight in weights])
    assert caught.value.hint

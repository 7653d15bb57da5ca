"""Sampling is held to the exact odds, and the two refuse the same things."""

from collections import Counter
from contextlib import suppress
from math import sqrt

import numpy as np
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from rollpress.dice.exact import odds
from rollpress.dice.parser import parse
from rollpress.dice.sampling.expressions import Sampler
from rollpress.model.problem import Mistake

ROWS = 20_000


def sample(text, rows=ROWS, **names):
    return Sampler(parse(text)).values(np.random.default_rng(1), rows, names)


def fill(templates, *parts):
    return st.builds(str.format, st.sampled_from(templates), *parts)


POOLS = st.sampled_from(
    ["d6", "2d6", "7d4", "4d6kh3", "7d4kl3", "3dF", "d66", "d8r", "2d4!", "3d4!kh2", "(d3)d4kl2"]
)
SIGNS = st.sampled_from(["==", "!=", "<", "<=", ">", ">="])
LEAVES = (
    POOLS
    | st.sampled_from(["0", "3", "-2", "coin", "d6/2", "skill", "(skill)d4"])
    | fill(["highest({})", "lowest({})"], POOLS)
    | fill(["count({} {} 3)", "count({} {} d4)", "count({} {} skill)"], POOLS, SIGNS)
)
FORMS = [f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "//", "%", "<", "==", "and", "or")]
FORMS += ["min({}, {})", "max({}, {})", "abs({})", "(not {})", "({} if {} else {})"]
EXPRESSIONS = st.recursive(LEAVES, lambda inner: fill(FORMS, inner, inner, inner), max_leaves=6)


@settings(max_examples=250)
@given(EXPRESSIONS, st.sampled_from([2, np.full(ROWS, 2)]))
@example("(d6 > 3) + (d6 > 3)", 2)
@example("(d6 > 3)d6 + (1 if skill else 0)", 2)
@example("count(300d6 > d4)", 2)
@example("40d1 + 0d6", 2)
def test_sampling_agrees_with_the_exact_odds(text, skill):
    try:
        chances = odds(parse(text), {"skill": 2}).chances
    except Mistake:
        assume(False)
    values = sample(text, skill=skill)
    assert (values.dtype, values.shape) == (np.int64, (ROWS,))
    seen = Counter(values.tolist())
    assert set(seen) <= set(chances)
    # By the Dvoretzky-Kiefer-Wolfowitz bound, a fair sampler strays this far once in 10^7 runs.
    gaps = np.cumsum([seen[outcome] / ROWS - chance for outcome, chance in chances.items()])
    assert abs(gaps).max() < 3 / sqrt(ROWS)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("6 // n if n else -1", [-1, 6, 3]),
        ("n and 6 // n == 3", [0, 0, 1]),
        ("n == 0 or 6 % n", [1, 0, 0]),
        ("highest((n)d1) if n > 0 else 9", [9, 1, 1]),
        ("count((n + 1)d1 >= n)", [1, 2, 0]),
        ("n * 9223372036854775807 if n < 2 else 0", [0, 2**63 - 1, 0]),
        ("n * 4000000000000000000 + (2 - n) * 4000000000000000000", [8 * 10**18] * 3),
    ],
)
def test_each_row_goes_its_own_way(text, expected):
    assert sample(text, 3, n=np.arange(3)).tolist() == expected
    assert [odds(parse(text), {"n": n}).mean for n in range(3)] == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("6 // (d6 - 1)", "division by zero"),
        ("1 if coin else 6 % 0", "division by zero"),
        ("9223372036854775807 + coin", "too large"),
        ("-9223372036854775807 - d6", "too large"),
        ("d6 * 4000000000 * 4000000000", "too large"),
        ("4000000000 * 4000000000", "too large"),
        ("(d6 - 2)d6", "cannot throw -1"),
        ("(1000 + coin)d6", "too large"),
        ("highest((coin)d6)", "no dice"),
        ("luck + 1", "unknown name `luck`"),
    ],
)
def test_both_refuse_what_can_really_happen(text, message):
    with pytest.raises(Mistake, match=message):
        sample(text)
    with pytest.raises(Mistake, match=message):
        odds(parse(text))


def test_results_are_seeded_and_the_callers_own():
    assert (sample("3d6!") == sample("3d6!")).all()
    hour = np.arange(3)
    assert not np.shares_memory(sample("hour", 3, hour=hour), hour)
    assert sample("1 // hour", 0, hour=hour[:0]).tolist() == []
    holds = Sampler(parse("hour * 2")).holds(np.random.default_rng(1), 3, {"hour": hour})
    assert holds.tolist() == [False, True, True]


SCRAPS = "d D 6 66 0 1 20 % F r ! kh kl ( ) , + - * / // = < > x coin count( min( highest( İ K ٣"
WORDS = [*SCRAPS.split(), " ", " if ", " else ", " and ", "not ", "d6", "9" * 18]


@settings(max_examples=600)
@given(st.text(max_size=12) | st.lists(st.sampled_from(WORDS), max_size=8).map("".join))
@example("2d6Kh1")
def test_any_text_gives_a_result_or_a_mistake(text):
    with suppress(Mistake):
        assert sample(text, 5, x=np.arange(5)).shape == (5,)
        assert sum(odds(parse(text), {"x": 0}).chances.values()) == 1

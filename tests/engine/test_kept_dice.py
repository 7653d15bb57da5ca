"""Random steps on kept dice: both engines against a walk that holds the real faces."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from sweeps import swept

from rollpress.dice.parser import parse
from rollpress.engine.play import advise, play
from rollpress.engine.players.casting import seat
from rollpress.kinds.game.skill import sentences
from rollpress.kinds.registry import read_rules_file
from rollpress.model.problem import Mistake
from rollpress.text.plain import plain

D2, D3, ODD = (1, 2), (1, 2, 3), (0, 2, 2)


def thrown(dice, kept=()):
    """Each way for the dice to fall, as pairs of a die and its face."""
    return [(*kept, *zip(dice, faces, strict=True)) for faces in product(*dice)]


def again(pool, test):
    return thrown([die for die, face in pool if test(face)], [p for p in pool if not test(p[1])])


def faces(pool):
    return [face for _, face in pool]


# Each takes the pool and `n`.
CHANGES = {
    "reroll(pool < 3)": lambda pool, n: again(pool, lambda face: face < 3),
    "reroll(pool == 1 or pool == 3)": lambda pool, n: again(pool, lambda face: face in (1, 3)),
    "reroll(pool <= n)": lambda pool, n: again(pool, lambda face: face <= n),
    "reroll(pool == lowest(pool))": lambda pool, n: again(pool, min(faces(pool)).__eq__),
    "reroll(pool) if n > 1 else pool": lambda pool, n: again(pool, lambda _: n > 1),
    "pool + roll(d2)": lambda pool, n: thrown([D2], pool),
    "roll(odd + (n)d2)": lambda pool, n: thrown([ODD] + [D2] * n),
    "roll(3d3kh2)": lambda pool, n: [tuple(sorted(each)[1:]) for each in thrown([D3] * 3)],
}
READINGS = {
    "pool": lambda shown, n: sum(shown),
    "highest(pool) - lowest(pool)": lambda shown, n: max(shown) - min(shown),
    "highest(pool, n) - lowest(pool, 2)": lambda shown, n: (
        sum(sorted(shown)[-n:]) - sum(sorted(shown)[:2])
    ),
    "matches(pool)": lambda shown, n: max(Counter(shown).values()),
    "count(pool >= 2)": lambda shown, n: sum(face >= 2 for face in shown),
    "count(n < pool)": lambda shown, n: sum(n < face for face in shown),
    "count(pool == highest(pool))": lambda shown, n: shown.count(max(shown)),
}


@pytest.mark.parametrize("seed", swept(range(21), len(READINGS)))
def test_both_engines_agree_with_the_real_faces(game, seed):
    random = Random(seed)
    changes, reading = random.sample(sorted(CHANGES), 2), sorted(READINGS)[seed % len(READINGS)]
    steps = [*(f"pool = {each}" for each in changes), f"score += {reading}"]
    rules = game(f"""
        dice: {{odd: [2, 0, 2]}}
        state: {{n: d2, pool: roll(d3 + odd), score: 0}}
        turn: [{", ".join(steps)}, {{if: turn == 2, then: end done}}]
    """)
    start = product((1, 2), thrown([D3, ODD]))
    states = Counter()
    for n, pool in start:
        states[n, tuple(sorted(pool)), 0] += Fraction(1, 18)
    for place, change in enumerate(changes * 2):
        states, before = Counter(), states
        for (n, pool, score), chance in before.items():
            for after in (ways := CHANGES[change](pool, n)):
                more = READINGS[reading](faces(after), n) if place % 2 else 0
                states[n, tuple(sorted(after)), score + more] += chance / len(ways)
    right = Counter()
    for (*_, score), chance in states.items():
        right[score] += float(chance)
    exact, sampled = (play(rules, games=games, peaks=()).final["score"] for games in (None, 8_000))
    assert (exact.method, exact.chances) == ("exact", pytest.approx(dict(right)))
    assert sampled.chances == pytest.approx({n: right[n] for n in sampled.chances}, abs=0.025)
    assert sampled.ceiling is None or sampled.ceiling >= max(right)


@pytest.mark.parametrize("games", [None, 20_000])
def test_a_usage_die_lasts_half_of_each_size(game, games):
    text = """
        state: {size: 8}
        turn: [{if: d(size) <= 2, then: size -= 2}, {if: size < 4, then: end gone}]
    """
    assert play(game(text), games=games).turns.mean == pytest.approx(4 + 3 + 2, rel=0.015)


def test_best_play_pushes_only_when_it_has_no_six(game):
    pushing = game("""
        aim: chance of won
        turn:
          - pool = roll(3d6)
          - choose: [{name: Stand}, {name: Push, do: pool = reroll(pool)}]
          - {if: count(pool == 6) > 0, then: end won}
          - end lost
    """)
    assert play(pushing).endings["lost"] == pytest.approx((5 / 6) ** 6)
    thumb = advise(pushing, seat(pushing, None, None, None))[0]
    assert "If the number of 6s in the pool is 1 or more" in plain(next(sentences(pushing, thumb)))


@pytest.mark.parametrize(
    "text", ["highest(3d6) == 6 and count(3d6 == 6) >= 2", "2d6 >= 7 and d4 > 1 and 2d6 <= 9"]
)
def test_and_does_not_join_two_readings_of_like_dice(text):
    with pytest.raises(Mistake) as refusal:
        parse(text)
    assert "pool = roll(3d6)" in refusal.value.hint and "(A) * (B)" in refusal.value.hint
    assert parse("(" + text.replace(" and ", ") * (") + ")")
    assert parse("d6 == 6 and d6 == 6 and 2d6 > 3")


def test_nor_two_readings_of_one_param(tmp_path):
    text = "params: {p: 3d6}\nturn: [{if: highest(p) == 6 and count(p == 6) > 1, then: end won}]"
    (tmp_path / "it.yaml").write_text(text)
    assert [p.code for p in read_rules_file(tmp_path / "it.yaml", "it.yaml")[1]] == ["two-throws"]


@pytest.mark.parametrize("thrown", ["roll(2d6 + 1)", "roll(2d6 + bonus)", "roll(2d6 - -1)"])
def test_a_roll_with_a_modifier_has_a_total(game, thrown):
    steps = f"[bonus = 1, r = {thrown}, {{if: total(r) >= 8, then: end won}}, end lost]"
    assert play(game(f"state: {{bonus: 0}}\nturn: {steps}")).endings["won"] == pytest.approx(7 / 12)


def test_a_second_pool_is_not_taken_for_how_many_to_keep(tmp_path):
    steps = "a = roll(d8), b = roll(d6), {if: 'highest(a, b) > 3', then: end won}, end lost"
    (tmp_path / "it.yaml").write_text(f"turn: [{steps}]")
    (problem,) = read_rules_file(tmp_path / "it.yaml", "it.yaml")[1]
    assert "highest(a + b)" in problem.hint

"""The figures, against a walk through every play there can be."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from pytest import approx

from rollpress.kinds.adventure.solving import solve, study

D20 = list(range(1, 21))
TWO_D6 = [a + b for a, b in product(range(1, 7), repeat=2)]
STATS = {"wits": 2, "nerve": -1}


def every_play(encounters, pools, totals=D20, cap=3, met=(), won=(), bonus=0, chance=Fraction(1)):
    """(encounters met, checks won, final bonus, chance); None stands for a skipped roll."""
    if len(met) == len(pools):
        yield met, won, bonus, chance
        return
    rest = (encounters, pools, totals, cap)
    left = [n for n in pools[len(met)] if n not in met]
    if not left:
        yield from every_play(*rest, (*met, None), (*won, False), bonus, chance)
    for n in left:
        each = encounters[n]
        share = chance * Fraction(each["weight"], sum(encounters[m]["weight"] for m in left))
        results = Counter(t + STATS[each["stat"]] + bonus >= each["difficulty"] for t in totals)
        for passed, ways in results.items():
            after = min(cap, bonus + each["bonus"] * passed)
            yield from every_play(
                *rest, (*met, n), (*won, passed), after, share * ways / len(totals)
            )


def random_case(seed):
    """Few enough encounters that pools overlap, and often run out."""
    random = Random(seed)
    size = random.randint(2, 5)
    pools = [sorted(random.sample(range(size), random.randint(1, size))) for _ in range(3)]
    encounters = [
        {
            "weight": random.choice([1, 1, 3]),
            "stat": random.choice(list(STATS)),
            "difficulty": random.choice([1, 8, 9, 25]),
            "bonus": random.choice([0, 0, 1, 2]),
            "tags": {"in": [f"p{k}" for k, pool in enumerate(pools) if n in pool]},
        }
        for n in range(size)
    ]
    story = [{"slot": f"S{k}", "where": {"in": f"p{k}"}, "times": 1 + (k == 1)} for k in range(3)]
    return encounters, story, [pools[0], pools[1], pools[1], pools[2]]


def sets_met(encounters, pools):
    sets = Counter()
    for met, *_, chance in every_play(encounters, pools, totals=[0]):
        sets[frozenset(met) - {None}] += chance
    return sets


def met_and_repeated(encounters, pools, group):
    sets = sets_met(encounters, pools).items()
    met = sum(len(one & group) * p for one, p in sets)
    return met, sum(len(one & other & group) * p * q for one, p in sets for other, q in sets)


@pytest.mark.parametrize("seed", range(40))
def test_slots_and_heroes(written, read, seed):
    encounters, story, pools = random_case(seed)
    roll, totals = [("d20", D20), ("2d6", TWO_D6)][seed % 2]
    figures, problems = solve(read(written(encounters, story, roll=roll, max_bonus=seed % 4))[0])
    plays = list(every_play(encounters, pools, totals, seed % 4))
    (hero,) = figures.heroes

    assert figures.exact and hero.exact
    assert figures.met == approx(
        [sum(p for met, *_, p in plays if n in met) for n in range(len(encounters))]
    )
    assert hero.successes == approx(sum(sum(won) * p for _, won, _, p in plays))
    assert hero.bonus == approx(sum(bonus * p for *_, bonus, p in plays))
    too_small = 0
    for slot, success, turns in zip(figures.slots, hero.slots, [[0], [1, 2], [3]], strict=True):
        runs_out = sum(p for met, *_, p in plays if met[turns[-1]] is None)
        taken = max(len(set(met[: turns[0]]) & set(pools[turns[0]])) for met, *_ in plays)
        faced = sum(p for met, *_, p in plays for turn in turns if met[turn] is not None)
        passed = sum(p for _, won, _, p in plays for turn in turns if won[turn])
        assert (slot.runs_out, slot.needs) == (approx(runs_out), taken + len(turns))
        assert success == (approx(passed / faced) if faced else None)
        too_small += runs_out > 0
    assert len(problems) == too_small


@pytest.mark.parametrize("seed", range(12))
def test_repeats_and_doubling(written, read, seed):
    encounters, story, pools = random_case(seed)
    figures, _ = solve(read(written(encounters, story))[0])
    sets = sets_met(encounters, pools).items()
    third = sum(len(c & (a | b)) * p * q * r for (a, p), (b, q), (c, r) in product(sets, repeat=3))
    assert figures.repeats[3] == approx(third)

    size = len(encounters)
    assert {each.group for each in figures.doublings} == {"", *(e["stat"] for e in encounters)}
    for doubling in figures.doublings:
        group = {n for n, each in enumerate(encounters) if doubling.group in ("", each["stat"])}
        heavier = [
            e | {"weight": e["weight"] * (1 + (n in group))} for n, e in enumerate(encounters)
        ]
        wider = [pool + [n + size for n in pool if n in group] for pool in pools]
        for found, case in (
            (doubling.as_written, (encounters, pools, group)),
            (doubling.twice_the_weight, (heavier, pools, group)),
            (
                doubling.twice_the_entries,
                (encounters * 2, wider, group | {n + size for n in group}),
            ),
        ):
            assert (found.met, found.repeated) == approx(met_and_repeated(*case))


@pytest.mark.parametrize("seed", range(8))
def test_sampling_agrees(written, read, seed):
    adventure, _ = read(written(*random_case(seed)[:2]))
    exact, sample = solve(adventure)[0], study(adventure, 20_000, seed)[0]
    assert not sample.exact
    assert sample.met == approx(exact.met, abs=0.015)
    assert [s.runs_out for s in sample.slots] == approx(
        [s.runs_out for s in exact.slots], abs=0.015
    )
    assert sample.heroes[0].successes == approx(exact.heroes[0].successes, abs=0.03)
    assert sample.heroes[0].bonus == approx(exact.heroes[0].bonus, abs=0.04)


@pytest.mark.parametrize("seed", range(10))
def test_a_handout_is_a_possible_play(written, read, seed):
    encounters, story, pools = random_case(seed)
    chances = Counter()
    for met, *_, chance in every_play(encounters, pools, totals=[0]):
        chances[tuple(n for n in met if n is not None)] += chance
    many, few = (solve(read(written(encounters, story, handouts=n))[0])[0] for n in (50, 3))
    dealt = Counter(sum(handout, ()) for handout in many.handouts)
    assert (dealt.total(), len(few.handouts)) == (50, 3)
    assert dealt.keys() <= chances.keys()
    assert {play: dealt[play] / 50 for play in chances} == approx(dict(chances), abs=0.25)
    assert many.handouts[:3] == few.handouts


def test_a_check_is_met_by_equalling_the_difficulty(written, read):
    encounters = [{"difficulty": 12, "bonus": 1}, {"stat": "nerve", "difficulty": 20}]
    figures, _ = solve(read(written(encounters))[0])
    assert figures.heroes[0].checks == ((11 / 20, 14 / 20), (0, 3 / 20))


def test_like_encounters_stay_exact_in_a_long_adventure(written, read):
    figures, _ = solve(read(written([{}] * 200, [{"slot": "Any", "times": 20}]))[0])
    assert figures.exact and figures.heroes[0].exact
    assert figures.repeats[2] == approx(20 * 20 / 200)
    assert figures.doublings[0].twice_the_weight.repeated == approx(2)
    assert figures.doublings[0].twice_the_entries.repeated == approx(1)


def test_too_many_unlike_encounters_are_sampled(written, read):
    encounters = [{"weight": 1 + n % 20} for n in range(40)]
    figures, _ = solve(read(written(encounters, [{"slot": "Any", "times": 8}]))[0])
    assert not figures.exact
    assert sum(figures.met) == approx(8)
    assert figures.heroes[0].successes == approx(8 * 12 / 20)

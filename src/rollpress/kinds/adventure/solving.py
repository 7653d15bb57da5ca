"""The figures of an adventure: exact where the work allows, and otherwise sampled."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import accumulate, pairwise
from operator import neg
from typing import TypeVar

from rollpress.dice.exact import odds
from rollpress.dice.parser import parse
from rollpress.kinds.adventure.draws import (
    SKIPPED,
    Checks,
    Draws,
    Outlook,
    deal,
    exactly,
    most_taken,
    sampled,
)
from rollpress.kinds.adventure.model import (
    Adventure,
    AdventureOdds,
    Doubling,
    Hero,
    HeroOdds,
    SlotOdds,
    Variety,
)
from rollpress.model.problem import Problem, Report
from rollpress.text.numbers import as_float

Value = TypeVar("Value")

# Steps of the exact solver, for one hero or one way of writing the encounters.
EXACT_WORK = 150_000
USUAL_PLAYS = 40_000
# Dealing costs the square of an adventure's length, so longer ones are played a quarter as often.
USUAL_DRAWS = 12
MOST_PLAYS = 200_000
PLAYS_SHOWN = (2, 3, 5, 10)


def solve(adventure: Adventure) -> tuple[AdventureOdds, list[Problem]]:
    return study(adventure, None, adventure.seed)


def study(
    adventure: Adventure, plays: int | None, seed: int
) -> tuple[AdventureOdds, list[Problem]]:
    """A number of `plays` asks for sampling."""
    sample = plays or USUAL_PLAYS // (1 if len(adventure.draws) <= USUAL_DRAWS else 4)
    # The heroes, who are worked out in a row, all play the same deal.
    dealt = lru_cache(maxsize=1)(partial(deal, plays=sample, seed=seed))

    @cache
    def outlook(draws: Draws, checks: Checks | None = None) -> Outlook:
        checks = checks or Checks(((0.0,),) * len(draws.weights), (0,) * len(draws.weights))
        solved = None if plays else exactly(draws, checks, EXACT_WORK)
        return solved or sampled(draws, checks, dealt(draws), seed)

    draws = Draws(adventure.draws, tuple(encounter.weight for encounter in adventure.encounters))
    plain = outlook(draws)
    slots = tuple(
        SlotOdds(
            slot.times + most_taken(slot.pool, draws.pools[: turns[0]]), plain.skipped[turns[-1]]
        )
        for slot, turns in zip(
            adventure.slots, _by_slot(adventure, range(len(draws.pools))), strict=True
        )
    )
    groups = {"": tuple(range(len(draws.weights)))} | adventure.coverage.columns
    heroes = _checks(adventure)
    figures = AdventureOdds(
        exact=plain.exact,
        plays=sample,
        slots=slots,
        met=tuple(plain.met),
        repeats={play: _repeats(plain.met, play) for play in PLAYS_SHOWN},
        heroes=tuple(_hero(adventure, checks, outlook(draws, checks)) for checks in heroes),
        doublings=tuple(
            _doubling(name, group, draws, outlook) for name, group in groups.items() if group
        ),
        handouts=tuple(
            tuple(tuple(n for n in places if n != SKIPPED) for places in _by_slot(adventure, play))
            for play in deal(draws, adventure.handouts, adventure.seed).tolist()
        ),
    )
    return figures, _small_pools(adventure, slots)


def _by_slot(adventure: Adventure, rolls: Sequence[Value]) -> list[Sequence[Value]]:
    ends = accumulate((slot.times for slot in adventure.slots), initial=0)
    return [rolls[start:end] for start, end in pairwise(ends)]


def _checks(adventure: Adventure) -> list[Checks]:
    totals = odds(parse(adventure.roll)).chances
    downwards = list(reversed(totals))
    at_least = list(accumulate((totals[total] for total in downwards), initial=Fraction(0)))

    def chance(needed: int) -> float:
        return as_float(at_least[bisect_right(downwards, -needed, key=neg)])

    def of(hero: Hero) -> Checks:
        needs = (each.difficulty - hero.stats[each.stat] for each in adventure.encounters)
        bonuses = range(adventure.top_bonus + 1)
        return Checks(
            tuple(tuple(chance(needed - bonus) for bonus in bonuses) for needed in needs),
            tuple(encounter.bonus for encounter in adventure.encounters),
        )

    return [of(hero) for hero in adventure.heroes]


def _hero(adventure: Adventure, checks: Checks, outlook: Outlook) -> HeroOdds:
    passed = map(sum, _by_slot(adventure, outlook.passed))
    faced = map(sum, _by_slot(adventure, [round(1 - chance, 12) for chance in outlook.skipped]))
    return HeroOdds(
        checks=tuple((chances[0], chances[-1]) for chances in checks.chances),
        slots=tuple(won / met if met else None for won, met in zip(passed, faced, strict=True)),
        successes=sum(outlook.passed),
        bonus=outlook.bonus,
        exact=outlook.exact,
    )


def _repeats(met: Sequence[float], play: int) -> float:
    """Plays are independent, so this one meets an encounter that not every earlier one missed."""
    return sum(chance * (1 - (1 - chance) ** (play - 1)) for chance in met)


def _doubling(
    name: str, group: Sequence[int], draws: Draws, outlook: Callable[[Draws], Outlook]
) -> Doubling:
    """Two ways to give a group twice the room in its pools. A new entry is the twin of an old."""

    def variety(draws: Draws, places: Sequence[int]) -> Variety:
        found = outlook(draws)
        met = [found.met[place] for place in places]
        return Variety(sum(met), _repeats(met, 2), found.exact)

    twins = {place: twin for twin, place in enumerate(group, len(draws.weights))}
    weights = tuple(weight * (1 + (place in twins)) for place, weight in enumerate(draws.weights))
    longer = Draws(
        tuple((*pool, *(twins[place] for place in pool if place in twins)) for pool in draws.pools),
        (*draws.weights, *(draws.weights[place] for place in group)),
    )
    return Doubling(
        name,
        variety(draws, group),
        variety(Draws(draws.pools, weights), group),
        variety(longer, [*group, *twins.values()]),
    )


def _small_pools(adventure: Adventure, slots: Sequence[SlotOdds]) -> list[Problem]:
    report = Report(adventure.file)
    for slot, found in zip(adventure.slots, slots, strict=True):
        if len(slot.pool) < found.needs:
            taken = found.needs - slot.times
            earlier = f", and earlier slots can take {taken}" if taken else ""
            message = (
                f"the pool of `{slot.title}` is too small: "
                f"it has {len(slot.pool)}, the slot plays {slot.times}{earlier}"
            )
            hint = (
                "write more encounters for it, or widen its `where`; until then it may be skipped"
            )
            report.warning(slot.line, message, hint, code="pool-too-small")
    return report.problems

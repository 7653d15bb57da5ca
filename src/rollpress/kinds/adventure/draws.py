"""The printed procedure: roll on each slot's pool, and roll again for an encounter already met.

That picks among the unmet encounters of the pool by their weights. A roll whose whole pool has
been met is skipped.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rollpress.immutable import immutable

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

SKIPPED = -1


@immutable
class Draws:
    """Encounters are known by their places in `weights`."""

    pools: tuple[tuple[int, ...], ...]
    weights: tuple[int, ...]


@immutable
class Checks:
    """One hero against each encounter."""

    # The chance of success at each bonus, from 0 to the cap.
    chances: tuple[tuple[float, ...], ...]
    # What a success adds to the bonus.
    gains: tuple[int, ...]


@immutable
class Outlook:
    # The chance that a play meets each encounter.
    met: list[float]
    # For each roll, the chance that it is skipped, and that it gives a check which is passed.
    skipped: list[float]
    passed: list[float]
    # The mean bonus at the end.
    bonus: float
    exact: bool


def exactly(draws: Draws, checks: Checks, work: int) -> Outlook | None:
    """Returns None if that takes more than `work` steps.

    Encounters in the same pools, of the same weight, and with the same effect on the bonus are
    interchangeable. So a state holds only the kinds met so far that later pools include, and the
    bonus; and whichever of a kind comes up, it is each of its members equally often.
    """
    pools, top = [set(pool) for pool in draws.pools], len(checks.chances[0]) - 1
    alike = defaultdict[object, list[int]](list)
    for place, (weight, gain) in enumerate(zip(draws.weights, checks.gains, strict=True)):
        effect = (gain, checks.chances[place]) if gain and top else None
        alike[tuple(place in pool for pool in pools), weight, effect].append(place)
    kinds = list(alike.values())
    chances = [
        [
            sum(checks.chances[place][bonus] for place in kind) / len(kind)
            for bonus in range(top + 1)
        ]
        for kind in kinds
    ]
    met, skipped, passed = [0.0] * len(kinds), [0.0] * len(pools), [0.0] * len(pools)
    states: dict[tuple[tuple[int, ...], int], float] = {((), 0): 1.0}
    for turn, pool in enumerate(pools):
        offered = [(k, len(kind), kind[0]) for k, kind in enumerate(kinds) if kind[0] in pool]
        later = {k for k, kind in enumerate(kinds) if any(kind[0] in p for p in pools[turn + 1 :])}
        if (work := work - len(states) * len(offered)) < 0:
            return None
        following = defaultdict[tuple[tuple[int, ...], int], float](float)
        for (seen, bonus), share in states.items():
            kept = tuple(k for k in seen if k in later)
            left = [
                (k, first, (size - seen.count(k)) * draws.weights[first])
                for k, size, first in offered
                if seen.count(k) < size
            ]
            if not (total := sum(weight for *_, weight in left)):
                skipped[turn] += share
                following[kept, bonus] += share
            for k, first, weight in left:
                drawn = share * weight / total
                won = drawn * chances[k][bonus]
                met[k] += drawn
                passed[turn] += won
                after = tuple(sorted((*kept, k))) if k in later else kept
                following[after, min(bonus + checks.gains[first], top)] += won
                following[after, bonus] += drawn - won
        states = {state: share for state, share in following.items() if share}
    each = {place: met[k] / len(kind) for k, kind in enumerate(kinds) for place in kind}
    mean = sum(bonus * share for (_, bonus), share in states.items())
    return Outlook([each[place] for place in sorted(each)], skipped, passed, mean, exact=True)


def deal(draws: Draws, plays: int, seed: int) -> "NDArray[np.int32]":
    """The encounter of each roll (across) in each play (down). More plays only add rows."""
    import numpy as np

    luck = np.random.default_rng(seed).random((plays, len(draws.pools)))
    dealt = np.full(luck.shape, SKIPPED, np.int32)
    for turn, pool in enumerate(draws.pools):
        # Each encounter of the pool holds a run of tickets. The spare place at the end is SKIPPED.
        tickets = np.zeros(len(draws.weights) + 1, np.int32)
        tickets[list(pool)] = [draws.weights[place] for place in pool]
        holders = np.append(np.arange(len(tickets)).repeat(tickets), SKIPPED)
        met = np.ascontiguousarray(np.sort(dealt[:, :turn], axis=1).T, np.intp)
        runs, starts = tickets.take(met), (tickets.cumsum(dtype=np.int32) - tickets).take(met)
        left = tickets.sum() - runs.sum(axis=0)
        # Pick among the tickets that are left, then step over the runs of those already met.
        ticket = (luck[:, turn] * left).astype(np.int32)
        for run, start in zip(runs, starts, strict=True):
            ticket += run * (ticket >= start)
        # With none left, that steps past the last ticket.
        dealt[:, turn] = holders[ticket]
    return dealt


def sampled(draws: Draws, checks: Checks, dealt: "NDArray[np.int32]", seed: int) -> Outlook:
    import numpy as np

    plays, random = len(dealt), np.random.default_rng([seed, 1])
    chances, gains = np.array(checks.chances), np.array(checks.gains)
    bonus, passed = np.zeros(plays, np.int64), []
    for places in dealt.T:
        chance = chances[places, bonus] * (places != SKIPPED)
        passed.append(float(chance.mean()))
        won = random.random(plays) < chance
        bonus = np.minimum(bonus + gains[places] * won, chances.shape[1] - 1)
    met = np.bincount(dealt[dealt != SKIPPED], minlength=len(draws.weights)) / plays
    skipped = (dealt == SKIPPED).mean(axis=0)
    return Outlook(met.tolist(), skipped.tolist(), passed, float(bonus.mean()), exact=False)


def most_taken(pool: Sequence[int], earlier: Sequence[Sequence[int]]) -> int:
    """How much of a pool the earlier rolls can use up: a largest matching of rolls to members."""
    members, holders = set(pool), dict[int, int]()

    def takes(turn: int, tried: set[int]) -> bool:
        for place in earlier[turn]:
            if place in members and place not in tried:
                tried.add(place)
                if place not in holders or takes(holders[place], tried):
                    holders[place] = turn
                    return True
        return False

    return sum(takes(turn, set()) for turn in range(len(earlier)))

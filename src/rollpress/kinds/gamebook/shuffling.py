"""The order of the passages: at random, but with those that are linked far apart.

It depends only on their names and links, so that no change of wording or of paper moves a number.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import exp
from random import Random

from rollpress.kinds.gamebook.model import Gamebook
from rollpress.printings.history import History
from rollpress.printings.record import digest_of
from rollpress.text.names import record_key

# No spread holds more passages than this. In a short book, this share is as far as can be had.
FAR_ENOUGH, SHARE = 80, 0.42
TRIES_EACH, FEWEST_TRIES = 30, 20_000


def numbered(gamebook: Gamebook, history: History) -> Gamebook:
    """Returns it with its `numbers`. Raises Stopped."""
    keys = [record_key(each.name) for each in gamebook.passages]
    names = list(dict.fromkeys([keys[0], *sorted(keys)]))
    places = {name: place for place, name in enumerate(names)}
    pairs = sorted(
        {
            (places[keys[source]], places[keys[target]])
            for source, own in enumerate(gamebook.printed_links)
            for target in own
        }
    )
    source = digest_of(names, pairs, gamebook.seed)
    positions = shuffled(len(names), pairs, source)
    fresh = {key: 1 + positions[places[key]] for key in keys}
    numbers = history.passage_numbers(gamebook.id, source, fresh)
    return replace(gamebook, numbers=tuple(numbers[key] for key in keys))


def shuffled(count: int, pairs: Iterable[tuple[int, int]], seed: str) -> list[int]:
    """Returns the position of each passage. Passage 0 stays first.

    Passages are swapped by simulated annealing. A linked pair costs more the nearer it is.
    """
    # Of a generator's methods, Python promises only that `random` will never change.
    random = Random(seed).random
    near: list[set[int]] = [set() for _ in range(count)]
    for one, other in (pair for pair in pairs if pair[0] != pair[1]):
        near[one].add(other)
        near[other].add(one)
    at = [0, *sorted(range(1, count), key=lambda _: random())]
    reach = min(max(int(count * SHARE), 2), FAR_ENOUGH)
    costs = [max(reach - distance, 0) ** 3 for distance in range(count)]

    def cost(passages: Sequence[int]) -> int:
        return sum(costs[abs(at[one] - at[other])] for one in passages for other in near[one])

    total = cost(range(count)) // 2
    tries = max(TRIES_EACH * count, min(FEWEST_TRIES, count**3)) if count > 2 else 0
    for left in range(tries, 0, -1):
        if not total:
            break
        one, other = pair = [1 + int(random() * (count - 1)) for _ in range(2)]
        before = cost(pair)
        at[one], at[other] = at[other], at[one]
        rise = cost(pair) - before
        if rise <= 0 or random() < exp(-rise / (reach * left / tries) ** 2):
            total += rise
        else:
            at[one], at[other] = at[other], at[one]
    return at

"""What is measured of a group, and the true odds of each measure.

The gap is Kolmogorov's distance. Each measure is taken alone, so none shows how two go together.
"""

from collections import defaultdict
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollpress.dice.sampling.throws import Column
from rollpress.dice.ways import TooManyCombinations
from rollpress.engine.actions import Change, names_read
from rollpress.engine.exact.fractions import FractionRunner, State
from rollpress.immutable import immutable
from rollpress.kinds.derived.steps import CompiledSteps, answer
from rollpress.kinds.group import limits
from rollpress.kinds.group.model import Group, Members
from rollpress.model.problem import Mistake, Stopped
from rollpress.text.words import say


class Spread(NamedTuple):
    """Values in rising order, with their chances."""

    values: Column
    chances: NDArray[np.float64]

    @classmethod
    def of(cls, values: Column) -> "Spread":
        different, counts = np.unique(values, return_counts=True)
        return cls(different, counts / max(len(values), 1))

    @property
    def mean(self) -> float:
        return float(self.values @ self.chances)

    def at_most(self, values: Column) -> NDArray[np.float64]:
        return np.append(0, self.chances.cumsum())[self.values.searchsorted(values, "right")]

    def quantiles(self, count: int) -> Column:
        """The value in the middle of each of so many equally likely slices."""
        middles = (np.arange(count) + 0.5) / count
        # Rounded, so that a tie falls the same way on every machine.
        return self.values[self.chances.cumsum().round(10).searchsorted(middles.round(10))]


@immutable
class GroupMeasure:
    """A sum over a group's members; or, for `each`, one stat of a member picked from all groups."""

    label: str
    what: Literal["number", "word", "total", "each"]
    # The sorts that count towards it, by their places.
    sorts: tuple[int, ...]
    of: str = ""


def measures_of(group: Group) -> list[GroupMeasure]:
    """The size comes first."""
    sorts = dict(enumerate(group.members))
    numbers = [GroupMeasure(s.plural or s.name, "number", (place,)) for place, s in sorts.items()]
    found = [GroupMeasure(say("members in all"), "number", tuple(sorts)), *numbers][
        len(sorts) == 1 :
    ]
    for stat in dict.fromkeys(stat for sort in group.members for stat in sort.each):
        having = tuple(place for place, sort in sorts.items() if stat in sort.each)
        words = stat.replace("_", " ")
        found.append(GroupMeasure(say("{stat} in all", stat=words), "total", having, stat))
        found.append(GroupMeasure(say("{stat} of one member", stat=words), "each", having, stat))
    for word in dict.fromkeys(word for sort in group.members for word in sort.one_of):
        having = tuple(place for place, sort in sorts.items() if word in sort.one_of)
        found.append(GroupMeasure(word, "word", having, word))
    return found


def negative_number(group: Group, sort: Members, number: int) -> Stopped:
    message = f"the `number` of `{sort.name}` can be {number}"
    hint = f"set a floor, as in `max({sort.number.text}, 0)`"
    return Stopped(Mistake(message, hint, code="bad-measure").at(group.file, sort.number.line))


class TrueOdds:
    """Given the group's own rolls, members are independent. So the odds of a sum are a mixture,
    over those rolls, of one member's odds added to themselves. Raises TooManyCombinations."""

    def __init__(self, group: Group, compiled: CompiledSteps) -> None:
        self.group, self.compiled = group, compiled
        self.runner = FractionRunner(group.file)
        self.work = 0
        self._stats: dict[tuple[int, State, str], dict[int, float]] = {}
        reads = [names_read(rolls) for rolls in compiled.each]
        # Each way that the group can fall: its chance, and for each sort its number and all that
        # its members' rolls depend on.
        self.ways: list[tuple[float, list[tuple[int, State]]]] = []
        for state, chance in self.runner.follow(compiled.steps, {}).items():
            values, sorts = dict(state), []
            for place, sort in enumerate(group.members):
                if (number := values[answer(place)]) < 0:
                    raise negative_number(group, sort, number)
                sorts.append((number, tuple(pair for pair in state if pair[0] in reads[place])))
            self.ways.append((float(chance), sorts))

    def spread(self, measure: GroupMeasure) -> Spread:
        mixture: dict[tuple[tuple[int, int, State], ...], float] = defaultdict(float)
        for chance, sorts in self.ways:
            present = [(place, *sorts[place]) for place in measure.sorts if sorts[place][0]]
            mixture[tuple(present)] += chance
        found: dict[int, float] = defaultdict(float)
        sums: dict[tuple[int, int, State], tuple[int, NDArray[np.float64]]] = {}
        for parts, chance in mixture.items():
            if measure.what == "each":
                for place, number, case in parts:
                    one = self._one(measure, place, case)
                    self._spend(len(one) * 100)
                    for value, share in one.items():
                        found[value] += chance * number * share
                continue
            least, total = 0, np.array([chance])
            for part in parts:
                if part not in sums:
                    sums[part] = self._sum(self._one(measure, part[0], part[2]), part[1])
                least, total = least + sums[part][0], self._add(total, sums[part][1])
            self._spend(len(total) * 100)
            for value, share in enumerate(total.tolist(), least):
                found[value] += share
        values = sorted(value for value, chance in found.items() if chance)
        chances = np.array([found[value] for value in values])
        return Spread(np.array(values, dtype=np.int64), chances / (chances.sum() or 1))

    def _one(self, measure: GroupMeasure, place: int, case: State) -> dict[int, float]:
        """What one member adds to the measure."""
        if measure.what == "number":
            return {1: 1.0}
        if measure.what == "word":
            words = self.group.members[place].one_of
            share = words[measure.of] / sum(words.values())
            return {0: 1 - share, 1: share}
        if (key := (place, case, measure.of)) not in self._stats:
            rolls = self.compiled.each[place]
            needed: list[Change] = []
            wanted = {measure.of}
            for roll in reversed(rolls):
                if roll.name in wanted:
                    needed.insert(0, roll)
                    wanted |= names_read([roll])
            chances = self.runner.chances(needed, dict(case), measure.of)
            self._stats[key] = {value: float(chance) for value, chance in chances.items()}
        return self._stats[key]

    def _sum(self, one: dict[int, float], number: int) -> tuple[int, NDArray[np.float64]]:
        """The least sum of so many members, and the chances from there up."""
        low, high = min(one), max(one)
        self._spend((high - low + 1) * number * 100)
        single, total = np.zeros(high - low + 1), np.ones(1)
        single[[value - low for value in one]] = list(one.values())
        for _ in range(number):
            total = self._add(total, single)
        return low * number, total

    def _add(self, first: NDArray[np.float64], second: NDArray[np.float64]) -> NDArray[np.float64]:
        self._spend(len(first) * len(second) // 4 + 2_000)
        return np.convolve(first, second).astype(np.float64, copy=False)

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > limits.MAX_TOTALS_WORK:
            raise TooManyCombinations("a group's totals fall in too many ways", code="over-limit")

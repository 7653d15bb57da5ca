"""The chance that a roll misses each entry, through any number of references.

A roll is a branching process. Its chance of missing an entry is the sum, over the entries that it
can give, of the chance that all their references miss it too. Starting from "always misses" and
putting that sum into itself converges on the answer, for all entries at once.
"""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from math import comb

import numpy as np
from numpy.typing import NDArray

from rollpress.immutable import immutable
from rollpress.model.script import Reference
from rollpress.tables.references.chains import Tables, Throw, references, times_of
from rollpress.text.numbers import uncertain

Vector = NDArray[np.float64]
Throws = Mapping[Throw, Mapping[int, Fraction]]

SETTLED = 1e-13
# In vector cells, for one knot of tables; about two seconds. Each failure halves it for the next.
MOST_WORK = 400_000_000
CALL_WORK = 2_000


class TooTangled(Exception):
    pass


@immutable
class Reach:
    """By table id and entry number; entries that cannot come up are left out."""

    # That it comes up at least once.
    chance: dict[tuple[str, int], float]
    # That a table is rolled on at least once after the first roll.
    visit: dict[str, float]


class ReachSolver:
    def __init__(self, tables: Tables, throws: Throws) -> None:
        self.throws = throws
        self.onward = {
            throw: {number: references(tables[throw.table], number) for number in entries}
            for throw, entries in throws.items()
        }
        # Entry 0 of a table stands for being sent there.
        keys = ((throw.table, n) for throw, entries in throws.items() for n in (0, *entries))
        self.places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
        self.missed: dict[Throw, Vector] = {}
        self.by_reference: dict[Reference, Vector] = {}
        self.work, self.most_work = 0, MOST_WORK
        self.called_for = {
            throw: {ref: None for refs in each.values() for ref in refs if max(times_of(ref)) > 0}
            for throw, each in self.onward.items()
        }
        self.next = {t: set(map(Throw.of, refs)) for t, refs in self.called_for.items()}

    def leads_to(self, throw: Throw) -> set[Throw]:
        found, latest = set(self.next[throw]), self.next[throw]
        while latest := {after for each in latest for after in self.next[each]} - found:
            found |= latest
        return found

    def reach(self, start: Throw, onward: set[Throw]) -> Reach:
        """What can come up is read from the references, so that nothing is lost in rounding."""

        def met(id: str, number: int) -> float:
            missed = float(self.missed[start][self.places[id, number]])
            return uncertain(1 - missed) if missed else 1.0

        later = [throw for throw in self.throws if throw in onward]
        return Reach(
            {(t.table, n): met(t.table, n) for t in (start, *later) for n in self.throws[t]},
            {throw.table: met(throw.table, 0) for throw in later},
        )

    def spend(self, vectors: int) -> None:
        self.work += vectors * (len(self.places) + CALL_WORK)
        if self.work > self.most_work:
            self.most_work = max(self.most_work // 2, MOST_WORK // 20)
            raise TooTangled

    def settle(self, knot: list[Throw]) -> None:
        """All that the knot leads on to is settled already. Raises TooTangled."""
        self.work = 0
        used = {ref: None for throw in knot for ref in self.called_for[throw]}
        inner = [ref for ref in used if Throw.of(ref) in knot]
        for reference in used:
            if reference in inner:
                self.by_reference[reference] = np.ones(len(self.places))
            elif reference not in self.by_reference:
                self.by_reference[reference] = self.all_rolls(reference)
        moved = 1.0
        while moved > SETTLED:
            self.missed |= {throw: self.one_roll(throw) for throw in knot}
            latest = {reference: self.all_rolls(reference) for reference in inner}
            moves = (np.abs(latest[ref] - self.by_reference[ref]).max() for ref in inner)
            moved = max(moves, default=0)
            self.by_reference |= latest

    def after(self, throw: Throw, number: int) -> Vector:
        """The chance of missing each entry, given that this one came up."""
        self.spend(1 + len(self.onward[throw][number]))
        missed = np.ones(len(self.places))
        for reference in self.onward[throw][number]:
            missed *= self.by_reference.get(reference, 1.0)
        missed[self.places[throw.table, number]] = 0
        return missed

    def one_roll(self, throw: Throw) -> Vector:
        self.spend(1 + len(self.throws[throw]) // 4)
        # Nothing is subtracted in floats, so an entry that is sure to come up is missed with 0.
        plain = {n: p for n, p in self.throws[throw].items() if not self.onward[throw][n]}
        total = sum(plain.values())
        missed = np.full(len(self.places), float(total))
        others = {chance: float(total - chance) for chance in set(plain.values())}
        for number, chance in plain.items():
            missed[self.places[throw.table, number]] = others[chance]
        for number, chance in self.throws[throw].items():
            if number not in plain:
                missed += float(chance) * self.after(throw, number)
        return missed.clip(max=1)

    def all_rolls(self, reference: Reference) -> Vector:
        throw, times = Throw.of(reference), times_of(reference)
        self.spend(3 * len(times))
        if reference.no_repeats:
            misses = self.all_different(throw, max(times))
        else:
            misses = {count: self.missed[throw] ** count for count in times}
        missed = sum((float(p) * misses[count] for count, p in times.items()), np.zeros(1))
        missed[self.places[throw.table, 0]] = float(times.get(0, 0))
        return missed

    def all_different(self, throw: Throw, most: int) -> dict[int, Vector]:
        """For each number of draws without repeats.

        Entries of one chance are drawn alike, so it is enough to follow how many of each kind have
        been drawn; given that, every choice within a kind is as likely as any other.
        """
        kinds: dict[Fraction, list[int]] = defaultdict(list)
        for number, chance in self.throws[throw].items():
            kinds[chance].append(number)
        means = []
        for numbers in kinds.values():
            sums = np.zeros((min(most, len(numbers)) + 1, len(self.places)))
            sums[0] = 1
            for number in numbers:
                self.spend(len(sums))
                sums[1:] += sums[:-1] * self.after(throw, number)
            means.append([row / float(comb(len(numbers), k)) for k, row in enumerate(sums)])
        misses = {}
        drawn = {(0,) * len(kinds): 1.0}
        for count in range(most + 1):
            self.spend(len(drawn) * len(kinds) * 4)
            misses[count] = np.zeros(len(self.places))
            following: dict[tuple[int, ...], float] = defaultdict(float)
            for counts, share in drawn.items():
                misses[count] += share * np.prod(
                    [means[i][k] for i, k in enumerate(counts)], axis=0
                )
                left = [float(p) * (len(kinds[p]) - k) for p, k in zip(kinds, counts, strict=True)]
                for i, weight in enumerate(left):
                    if weight:
                        step = (*counts[:i], counts[i] + 1, *counts[i + 1 :])
                        following[step] += share * weight / sum(left)
            drawn = following
        return misses

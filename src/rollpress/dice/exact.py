"""The exact odds of an expression. Every mention of a die is a fresh roll, so the parts of an
expression are independent, and the odds of each follow from those of the parts inside it."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import field
from fractions import Fraction
from functools import partial
from math import lcm
from types import MappingProxyType

from rollpress.dice import limits, ways
from rollpress.dice.syntax import (
    ARITHMETIC,
    COMPARISONS,
    Absolute,
    Binary,
    Choice,
    Count,
    Die,
    Expression,
    Extreme,
    Name,
    Number,
    Phrase,
    Pool,
)
from rollpress.dice.ways import Ways
from rollpress.immutable import immutable
from rollpress.text.words import die_name, grouped, say, say_count

OPERATIONS: dict[str, Callable[[int, int], int]] = (
    ARITHMETIC | COMPARISONS | {"min": min, "max": max}
)


@immutable
class Odds:
    # In rising order of outcome, and none of them zero.
    chances: dict[int, Fraction]
    mean: Fraction
    # Says what was cut short, if anything was.
    note: str = ""
    # What it cost, in the steps of `ways.Budget`.
    steps: float = field(default=0, compare=False)


def odds(expression: Expression, names: Mapping[str, int] = MappingProxyType({})) -> Odds:
    solver = _Solver(names)
    found = solver.solve(expression)
    solver.budget.spend(len(found) * 5, ways.bits(found))
    total = sum(found.values())
    return Odds(
        {int(outcome): Fraction(found[outcome], total) for outcome in sorted(found)},
        Fraction(sum(outcome * number for outcome, number in found.items()), total),
        explosion_note(solver.exploding),
        solver.budget.steps,
    )


def explosion_note(exploding: set[Die]) -> str:
    if not exploding:
        return ""
    cuts = sorted({(len(die.faces), die.most_throws) for die in exploding})
    stops = [
        say_count(
            "a {die} stops after {count} throw",
            "a {die} stops after {count} throws",
            throws,
            die=die_name(sides),
        )
        for sides, throws in cuts
    ]
    return say(
        "Exploding dice are cut short: {stops}. A die would go further at most once in {rolls} "
        "rolls.",
        stops=", ".join(stops),
        rolls=grouped(limits.EXPLOSION_RARITY),
    )


class _Solver:
    def __init__(self, names: Mapping[str, int]) -> None:
        self.names = names
        self.budget = ways.Budget()
        self.exploding: set[Die] = set()

    def solve(self, expression: Expression) -> Ways:
        match expression:
            case Number(value):
                return {value: 1}
            case Name(name):
                return {limits.check_value(int(limits.value_of(name, self.names))): 1}
            case Binary(sign, left, right):
                return self.combine(OPERATIONS[sign], self.solve(left), self.solve(right))
            case Absolute(operand):
                return self.combine(lambda value, _: abs(value), self.solve(operand), {0: 1})
            case Choice(condition, then, otherwise):
                truth = self.combine(OPERATIONS["!="], self.solve(condition), {0: 1})
                return self.mix(truth, lambda holds: self.solve(then if holds else otherwise))
            case Pool() as pool:
                return self.throw(pool, partial(ways.total, budget=self.budget))
            case Extreme(pool, highest):
                return self.throw(pool, lambda *thrown: self.extreme(highest, *thrown))
            case Count(pool, comparison, target):
                return self.mix(self.solve(target), lambda at: self.count(pool, comparison, at))
            case Phrase():
                raise expression.refusal()

    def throw(self, pool: Pool, read: Callable[[Ways, int, range], Ways]) -> Ways:
        if pool.die.explodes:
            self.exploding.add(pool.die)
        die = ways.of_die(pool.die, self.budget)
        sizes = self.solve(pool.size)
        for size in sizes:
            limits.check_pool_size(size)
        return self.mix(sizes, lambda size: read(die, size, pool.kept(size)))

    def extreme(self, highest: bool, die: Ways, size: int, kept: range) -> Ways:
        if not kept:
            raise limits.empty_pool()
        return ways.at_place(die, size, kept[-1 if highest else 0], self.budget)

    def count(self, pool: Pool, comparison: str, target: int) -> Ways:
        def score(value: int) -> int:
            return int(pool.die.successes(comparison, value, target))

        return self.throw(pool, partial(ways.hits, score=score, budget=self.budget))

    def combine(self, operation: Callable[[int, int], int], left: Ways, right: Ways) -> Ways:
        self.budget.spend(len(left) * len(right), ways.bits(left) + ways.bits(right))
        found: Ways = {}
        try:
            for first, first_ways in left.items():
                for second, second_ways in right.items():
                    outcome = operation(first, second)
                    found[outcome] = found.get(outcome, 0) + first_ways * second_ways
                self.budget.spend(1, outcomes=len(found))
        except ZeroDivisionError:
            raise limits.division_by_zero() from None
        limits.check_value(max(map(abs, found)))
        return found

    def mix(self, cases: Ways, solve_case: Callable[[int], Ways]) -> Ways:
        """Roll for a case, then roll what that case calls for. Only real cases are solved."""
        solved = []
        for case in cases:
            solved.append(solve_case(int(case)))
            self.budget.spend(20 + len(solved[-1]))
        if len(solved) == 1:
            return solved[0]
        totals = [sum(each.values()) for each in solved]
        common = lcm(*totals)
        self.budget.spend(sum(map(len, solved)), common.bit_length() + ways.bits(cases))
        found: Ways = Counter()
        for case_ways, each, total in zip(cases.values(), solved, totals, strict=True):
            scale = case_ways * (common // total)
            for outcome, number in each.items():
                found[outcome] += scale * number
        self.budget.spend(0, outcomes=len(found))
        return found

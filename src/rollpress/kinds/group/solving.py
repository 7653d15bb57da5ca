"""A group that takes dozens of dice, as a table of a few that stand for them all.

The odds of the group's size are cut into equally likely slices, and each row gets the size in the
middle of its slice, from a large sample of groups. Rows are then swapped for like groups wherever
that brings the table nearer to the true odds.
"""

from itertools import chain
from math import log, sqrt
from typing import NoReturn

import numpy as np

from rollpress.dice.sampling.throws import Column
from rollpress.dice.ways import TooManyCombinations
from rollpress.engine.actions import Action, names_read
from rollpress.engine.batch import Batch
from rollpress.engine.results import Method
from rollpress.engine.sampled import SampledRunner
from rollpress.immutable import immutable
from rollpress.kinds.derived.steps import CompiledSteps, answer
from rollpress.kinds.group import limits
from rollpress.kinds.group.measures import (
    GroupMeasure,
    Spread,
    TrueOdds,
    measures_of,
    negative_number,
)
from rollpress.kinds.group.model import Distance, Group, GroupFigures, GroupRows, Member
from rollpress.kinds.group.strata import Rows, pick
from rollpress.model.problem import Mistake, Problem, Report, Stopped

GROUPS = limits.GROUPS_SAMPLED
# Smaller samples come first, and show whether the whole can be afforded.
TRIALS = 4, 200
# Dvoretzky, Kiefer and Wolfowitz: 95% of samples have no larger gap from their source.
SAMPLED_MARGIN = sqrt(log(2 / 0.05) / (2 * GROUPS))


@immutable
class _Sort:
    """All the members of one sort in all the sampled groups, group after group."""

    numbers: Column
    owners: Rows
    stats: dict[str, Column]
    words: list[str]
    # Each member's place in `words`.
    picks: Rows

    def members_of(self, group: int) -> Rows:
        return np.arange(*self.owners.searchsorted([group, group + 1]))


class _GroupRunner(SampledRunner):
    def failure(self, mistake: Mistake, line: int | None, batch: Batch) -> Exception:
        """A group has no turns to say when it happened."""
        return Stopped(mistake.at(self.file, line))


def solve_group(group: Group, compiled: CompiledSteps) -> tuple[GroupFigures, list[Problem]]:
    measures = measures_of(group)
    if len(measures) > limits.MAX_MEASURES:
        message = f"the group has more than the limit of {limits.MAX_MEASURES} things to measure"
        hint = "use fewer different words in `one_of`, or names in `each`"
        raise Stopped(
            Mistake(message, hint, code="over-limit").at(group.file, group.lines["members",])
        )
    for trial in TRIALS:
        _sample(group, compiled, trial)
    sorts = _sample(group, compiled, GROUPS)
    sums = {measure: _sum(measure, sorts) for measure in measures if measure.what != "each"}

    def sampled(measure: GroupMeasure) -> Spread:
        if measure in sums:
            return Spread.of(sums[measure])
        return Spread.of(np.concatenate([sorts[n].stats[measure.of] for n in measure.sorts]))

    method: Method = "exact"
    try:
        truth = TrueOdds(group, compiled)
        truths = {measure: truth.spread(measure) for measure in measures}
    except TooManyCombinations:
        method, truths = "sampled", {measure: sampled(measure) for measure in measures}
    if not (rows := group.recorded):
        chosen = pick(list(sums.values()), [truths[measure] for measure in sums], group.rows)
        rows = tuple(tuple(_members(sort, row) for sort in sorts) for row in chosen)
    tables = {measure: _in_rows(measure, group, rows) for measure in measures}
    # A stat that nobody in the table has is reported through its total.
    distances = [_distance(m, truths[m], tables[m]) for m in measures if len(tables[m].values)]
    report, hint = Report(group.file), "make them more common, or give the table more `rows`"
    for place, sort in enumerate(group.members):
        if not any(row[place] for row in rows):
            report.warning(
                sort.number.line,
                f"no row of the table has any `{sort.name}`",
                hint,
                code="unused-word",
            )
    margin = SAMPLED_MARGIN if method == "sampled" else 0.0
    return GroupFigures(rows, tuple(distances), method, GROUPS, margin), report.problems


def _sample(group: Group, compiled: CompiledSteps, count: int) -> list[_Sort]:
    runner = _GroupRunner(group.file, group.seed)

    def refuse(message: str, hint: str, line: int | None) -> NoReturn:
        raise Stopped(Mistake(message, hint, code="over-limit").at(group.file, line))

    def run(actions: tuple[Action, ...], batch: Batch) -> Batch:
        for action in actions:
            batch = runner.run([action], batch, lambda *_: None)
            if count < GROUPS and runner.work / count > limits.MAX_GROUP_WORK:
                hint = f"the limit is about {2 * limits.MAX_GROUP_WORK:,} dice for one group"
                refuse("a group takes too many dice and steps", hint, action.line)
        return batch

    groups = run(compiled.steps, Batch(count, {}))
    sorts, sizes = [], np.zeros(count, dtype=np.int64)
    for place, (sort, rolls) in enumerate(zip(group.members, compiled.each, strict=True)):
        numbers = np.broadcast_to(groups.values[answer(place)], count)
        if numbers.min() < 0:
            raise negative_number(group, sort, int(numbers.min()))
        if (numbers > limits.MAX_MEMBERS - sizes).any():
            message = f"a group can have more than the limit of {limits.MAX_MEMBERS} members"
            refuse(message, "make each member stand for a squad", sort.number.line)
        sizes += numbers
        owners = np.arange(count).repeat(numbers)
        members = run(rolls, groups.take(owners, groups.values.keys() - names_read(rolls)))
        stats = {
            name: np.broadcast_to(members.values.get(name, 0), len(owners)) for name in sort.each
        }
        for name, stat in stats.items():
            if np.abs(stat).max(initial=0) > limits.MAX_STAT:
                hint = f"the limit is {limits.MAX_STAT:,} either side of zero"
                refuse(f"`{name}` can be too large", hint, sort.each[name].line)
        words = sort.one_of or {"": 1}
        shares = [weight / sum(words.values()) for weight in words.values()]
        picks = runner.dice.choice(len(words), len(owners), p=shares)
        sorts.append(_Sort(numbers, owners, stats, list(words), picks))
    return sorts


def _sum(measure: GroupMeasure, sorts: list[_Sort]) -> Column:
    total = np.zeros(GROUPS, dtype=np.int64)
    for sort in (sorts[place] for place in measure.sorts):
        if measure.what == "number":
            total += sort.numbers
        elif measure.what == "total":
            np.add.at(total, sort.owners, sort.stats[measure.of])
        else:
            having = sort.owners[sort.picks == sort.words.index(measure.of)]
            total += np.bincount(having, minlength=GROUPS)
    return total


def _members(sort: _Sort, group: int) -> tuple[Member, ...]:
    """In the author's order of words, and then the strongest first."""
    found = [
        (-int(sort.picks[member]), tuple(int(stat[member]) for stat in sort.stats.values()))
        for member in sort.members_of(group)
    ]
    return tuple(Member(sort.words[-word], stats) for word, stats in sorted(found, reverse=True))


def _in_rows(measure: GroupMeasure, group: Group, rows: GroupRows) -> Spread:
    def amount(place: int, member: Member) -> int:
        if measure.what in ("total", "each"):
            return member.stats[list(group.members[place].each).index(measure.of)]
        return int(measure.what == "number" or member.word == measure.of)

    amounts = [[amount(n, member) for n in measure.sorts for member in row[n]] for row in rows]
    values = chain.from_iterable(amounts) if measure.what == "each" else map(sum, amounts)
    return Spread.of(np.fromiter(values, np.int64))


def _distance(measure: GroupMeasure, truth: Spread, table: Spread) -> Distance:
    values = np.union1d(truth.values, table.values)
    gaps = table.at_most(values) - truth.at_most(values)
    variation = np.abs(np.diff(gaps, prepend=0)).sum() / 2
    figures = truth.mean, table.mean, np.abs(gaps).max(), variation
    # The last digits are the noise of summing floats, and would turn 0% into "<0.01%".
    return Distance(measure.label, *(round(float(figure), 10) for figure in figures))

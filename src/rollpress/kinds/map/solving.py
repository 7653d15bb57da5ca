"""A grid stocked cell by cell, and how many cells of each result to expect."""

from collections import defaultdict
from fractions import Fraction
from math import fsum
from random import Random

import numpy as np

from rollpress.engine.actions import names_read
from rollpress.engine.exact.fractions import FractionRunner
from rollpress.engine.results import Distribution, Fractions
from rollpress.kinds.derived.steps import CompiledSteps, answer, draw, lookup_of
from rollpress.kinds.map.model import COLUMN, ROW, Map, MapFigures
from rollpress.model.problem import Mistake, Problem, Report, Stopped

# The usual range leaves out at most this share of maps at either end.
UNUSUAL = 0.05


def solve_map(chart: Map, compiled: CompiledSteps) -> tuple[MapFigures, list[Problem]]:
    runner = FractionRunner(chart.file)
    by = [name for name in (COLUMN, ROW) if name in names_read(compiled.steps)]
    cases: dict[tuple[int, ...], Fractions] = {}

    def chances_at(column: int, row: int) -> Fractions:
        given = {name: at for name, at in ((COLUMN, column), (ROW, row)) if name in by}
        if (case := tuple(given.values())) not in cases:
            cases[case] = _by_result(chart, runner.chances(compiled.steps, given, answer()))
        return cases[case]

    columns, rows = range(1, chart.columns + 1), range(1, chart.rows + 1)
    # Each cell has dice of its own, so that a map can grow and keep what it had.
    cells = tuple(
        tuple(draw(chances_at(x, y), Random(f"{chart.seed} {x} {y}")) for x in columns)
        for y in rows
    )
    odds = [chances_at(column, row) for row in rows for column in columns]
    counts = [
        _count([float(chances.get(place, 0)) for chances in odds])
        for place in range(len(chart.results))
    ]
    report = Report(chart.file)
    for place, result in enumerate(chart.results):
        if not any(place in chances for chances in cases.values()):
            report.warning(
                result.line, f"the roll never gives `{result.name}`", code="unused-result"
            )
    usual = tuple((count.quantile(UNUSUAL), count.quantile(1 - UNUSUAL)) for count in counts)
    expected = tuple(count.mean for count in counts)
    sets: dict[tuple[float, ...], int] = {}

    def set_at(column: int, row: int) -> int:
        chances = chances_at(column, row)
        each = tuple(float(chances.get(place, 0)) for place in range(len(chart.results)))
        return sets.setdefault(each, len(sets))

    stocked_by = tuple(tuple(set_at(x, y) for x in columns) for y in rows)
    figures = MapFigures(cells, expected, usual, lookup_of(by, cases), tuple(sets), stocked_by)
    return figures, report.problems


def _by_result(chart: Map, chances: Fractions) -> Fractions:
    found: Fractions = defaultdict(Fraction)
    for value, chance in chances.items():
        for place, result in enumerate(chart.results):
            if any(value in span for span in result.spans):
                found[place] += chance
                break
        else:
            hint = f"add a line for it, such as `{value}: Empty`, or widen a range"
            mistake = Mistake(
                f"`results` has nothing for {value}, which the roll can give",
                hint,
                code="missing-rolls",
            )
            raise Stopped(mistake.at(chart.file, chart.lines["results",]))
    return dict(sorted(found.items()))


def _count(chances: list[float]) -> Distribution:
    """How many of these independent chances come off."""
    counts = np.ones(1)
    for chance in filter(None, chances):
        counts = np.convolve(counts, [1 - chance, chance])
    return Distribution({n: p for n, p in enumerate(counts.tolist()) if p}, fsum(chances))

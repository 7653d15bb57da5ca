"""A group in the terminal, and its place in the registry."""

from dataclasses import asdict, replace

from rollpress.kinds.derived.kind import Shown, derived_kind
from rollpress.kinds.derived.steps import CompiledSteps
from rollpress.kinds.group.composing import basis, compose, distances, group_table
from rollpress.kinds.group.model import Group, GroupFigures
from rollpress.kinds.group.reading import GroupFile, read_group
from rollpress.kinds.group.recalling import with_recorded_rows
from rollpress.kinds.printout import TextTable
from rollpress.model.problem import Problem
from rollpress.text.plain import plain


def _solve(group: Group, compiled: CompiledSteps) -> tuple[GroupFigures, list[Problem]]:
    # This brings in numpy, which a build that has its figures already does without.
    from rollpress.kinds.group.solving import solve_group

    return solve_group(group, compiled)


def _shown(group: Group, figures: GroupFigures) -> Shown:
    data: dict[str, object] = {
        "method": figures.method,
        "margin": figures.margin,
        "distances": [asdict(distance) for distance in figures.distances],
        "rows": [
            [
                {
                    "name": sort.name,
                    "one_of": member.word or None,
                    "each": dict(zip(sort.each, member.stats, strict=True)),
                }
                for sort, members in zip(group.members, row, strict=True)
                for member in members
            ]
            for row in figures.rows
        ],
    }
    table = distances(figures)
    rows = [[*map(plain, row)] for row in (table.headings, *table.rows)]
    return data, [f"{group.rows:,} rows. {basis(figures)}", TextTable(rows)]


KIND = replace(
    derived_kind(Group, GroupFile, read_group, GroupFigures, _solve, _shown, compose, group_table),
    as_recorded=with_recorded_rows,
)

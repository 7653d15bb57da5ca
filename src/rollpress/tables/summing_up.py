"""Many problems of one kind, as the first few and a count of the rest."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rollpress.model.problem import Problem

MOST_SHOWN = {"error": 12, "warning": 5, "note": 3}
MOST_NAMED = 8


def summed_up(problems: Iterable[Problem]) -> list[Problem]:
    """In the same order. A sum stands for at least three, and is as severe as they are."""
    unique = list(dict.fromkeys(problems))
    kinds = defaultdict(list)
    for problem in unique:
        kinds[problem.severity, problem.code].append(problem)
    instead: dict[Problem, Problem | None] = {}
    for alike in kinds.values():
        rest = alike[MOST_SHOWN[alike[0].severity] :]
        if len(rest) > 2:
            instead |= dict.fromkeys(rest) | {rest[0]: _sum(rest)}
    return [shown for problem in unique if (shown := instead.get(problem, problem))]


def _sum(alike: list[Problem]) -> Problem:
    first, *others = alike
    files = list(dict.fromkeys(problem.file for problem in others))
    if files == [first.file]:
        lines = list(dict.fromkeys(str(problem.line) for problem in others if problem.line))
        where = f" (line{'s' if len(lines) > 1 else ''} {listed(lines)})" if lines else ""
    else:
        where = f" (in {listed(files)})"
    message = f"{first.message}; and {len(others):,} more like this{where}"
    return replace(first, message=message)


def listed(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + (f" and {more:,} others" if more > 0 else "")

"""A process as its file describes it, and its figures."""

from rollpress.immutable import immutable
from rollpress.kinds.derived.model import CaseOdds, Derived, Meaning


@immutable
class Process(Derived):
    """`given` is its memory: the names of the last results, the latest first."""

    kind = "process"
    results: tuple[Meaning, ...]
    days: int
    week: tuple[str, ...]


@immutable
class ProcessFigures:
    lookup: CaseOdds
    shares: dict[int, float]
    # The memory before the first day, and the result of each day.
    start: tuple[int, ...]
    calendar: tuple[int, ...]
    # Sentences for a process that goes round in a cycle, or can settle in several ways.
    notes: tuple[str, ...] = ()

"""What a build or a check came to."""

from dataclasses import dataclass, field

from rollpress.model.problem import Problem, has_errors


@dataclass(frozen=True)
class Outcome:
    problems: tuple[Problem, ...]
    # "3 tables · 120 entries"
    size: str = ""
    files: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    # The number of pages in each PDF.
    pages: dict[str, int] = field(default_factory=dict)
    # What differs from zine.lock: "Staleness: 50 -> 30 boxes (muffin)".
    report: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return not has_errors(self.problems)

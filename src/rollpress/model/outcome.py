"""What a build or a check came to."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rollpress.model.problem import Problem, has_errors

ZINE = "zine.pdf"
BOOKLET = "zine-booklet.pdf"
FOLDED = "zine-folded.pdf"
FOR_PRINT = "zine-print.pdf"
INTERIOR = "zine-interior.pdf"
COVER = "zine-cover.pdf"
# The end of the name of a set of cards for a shop.
SHOP_CARDS = ".print.pdf"
ACCESSIBLE = "zine-accessible.pdf"
DUPLEX = "Print on both sides at actual size, flipping on the short edge; then fold and staple."
HOW_TO_FOLD = {
    "trifold": "Print on both sides at actual size, flipping on the short edge; fold in three.",
    "pocketmod": "Print on one side at actual size; fold at the dashes, and cut the solid line.",
}


def is_for_shop(name: str) -> bool:
    return name in (FOR_PRINT, INTERIOR, COVER) or name.endswith(SHOP_CARDS)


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
    format: str = "book"
    # What the preflight found to be right in each file for a shop.
    checked: dict[str, list[str]] = field(default_factory=dict)

    @property
    def ok(self) -> bool:
        return not has_errors(self.problems)


def judged(problems: Iterable[Problem], strict: bool) -> tuple[Problem, ...]:
    """Each problem once, with warnings as errors if `strict`."""
    return tuple(
        replace(problem, severity="error") if strict and problem.severity == "warning" else problem
        for problem in dict.fromkeys(problems)
    )

"""A mechanic as its file describes it, and its odds."""

from collections.abc import Iterator
from itertools import product

from rollpress.engine.steps import WrittenRules
from rollpress.immutable import immutable
from rollpress.model.project import RulesFile


@immutable
class Varied:
    """A param that has a row, or a column, for each of its values."""

    name: str
    # Expressions, and the author's word for each; empty where there is none.
    values: tuple[str, ...]
    words: tuple[str, ...]


@immutable(kw_only=True)
class Mechanic(WrittenRules, RulesFile):
    """Its `turn` is its steps, and then for each outcome a step that may end with it."""

    kind = "mechanic"
    uses_tables = False
    has_phrases = True
    # Markdown.
    intro: str
    over: tuple[Varied, ...]
    labels: dict[str, str]
    outcomes: tuple[str, ...]

    def cases(self) -> Iterator[dict[str, str]]:
        """Returns the params of each cell, row by row."""
        names = [each.name for each in self.over]
        for values in product(*(each.values for each in self.over)):
            yield dict(zip(names, values, strict=True))


@immutable
class MechanicOdds:
    # For each case, the chance of each outcome, as a fraction is written.
    chances: tuple[tuple[str, ...], ...]
    # Says where exploding dice were cut short.
    note: str = ""

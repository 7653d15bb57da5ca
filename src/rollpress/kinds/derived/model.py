"""What every group, process and map has."""

from rollpress.engine.steps import Step
from rollpress.immutable import immutable
from rollpress.model.project import RulesFile
from rollpress.model.table import RollRange


@immutable
class Formula:
    text: str
    line: int | None


@immutable
class Meaning:
    """What some values of a roll stand for. `name` and `text` are inline Markdown."""

    spans: tuple[RollRange, ...]
    name: str
    text: str
    line: int | None
    # One of SYMBOLS, or BLANK; empty leaves the choice open.
    symbol: str = ""


@immutable
class Derived(RulesFile):
    intro: str
    params: dict[str, str]
    steps: tuple[Step, ...]
    seed: int
    # The line of each value in the file, by its path of keys and list positions.
    lines: dict[tuple[str | int, ...], int]
    # The names that the steps may read but not set, with their start values.
    given: dict[str, str]
    # What is asked once the steps are taken: the roll, or the number of each sort of member.
    asked: tuple[Formula, ...]
    # For each sort of member, what is then rolled for every one of them.
    each: tuple[dict[str, Formula], ...]


@immutable
class CaseOdds:
    """The odds of a roll in each case, as whole numbers of ways out of the same `throws`."""

    # The names that decide the case.
    by: tuple[str, ...]
    throws: int
    cases: tuple[tuple[tuple[int, ...], dict[int, int]], ...]

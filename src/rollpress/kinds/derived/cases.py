"""A lookup on real dice: one throw serves every case, and each case reads it in its own way."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from rollpress.book.parts import KindPart
from rollpress.immutable import immutable
from rollpress.kinds.derived.model import CaseOdds
from rollpress.model.problem import Mistake
from rollpress.model.scheme import Scheme
from rollpress.model.settings import Settings
from rollpress.printings.history import rolls_of
from rollpress.schemes.choice import choose
from rollpress.tables.layout.fit import label_width
from rollpress.tables.layout.instructions import instruction
from rollpress.tables.layout.lookup import blocks, look_up, settles_early
from rollpress.tables.layout.shapes import Block, Result
from rollpress.tables.layout.widths import width
from rollpress.text.plain import capital, spoken
from rollpress.text.words import say

# Up to here one die with some spare faces reads more easily than two dice with none.
ONE_DIE = 20
WIDEST_CHOICE = 12.0
SHORT = 30  # lines
MOST_CELLS = 400_000  # throws × cases
MOST_LINES = 2_000


@immutable
class Case:
    keys: tuple[str, ...]
    # A line for each fall of the leading dice; with one die, just one.
    lines: tuple[Block, ...]
    # Its first key differs from that of the case above.
    opens: bool


@immutable
class Cases(KindPart):
    """Find your case, throw the dice, and read along the line. Widths are in ems."""

    searched = ("headings",)
    family = "derived"
    shape = "cases"
    headings: tuple[str, ...]
    die: str
    cases: tuple[Case, ...]
    choice_width: float
    # Few enough lines to keep on one page.
    short: bool

    @property
    def rolls(self) -> dict[str, str]:
        """The result of each roll in each case, for the lock."""
        return {
            ", ".join([*case.keys, f"{self.die} {roll}"]): text
            for case in self.cases
            for roll, text in rolls_of(case.lines).items()
        }


def cases_of(
    lookup: CaseOdds,
    names: Mapping[int, str],
    keys: Callable[[str, Sequence[int]], str],
    settings: Settings,
) -> tuple[Cases, str]:
    """Returns the cases, and what to throw.

    `keys` words a name's run of values that lead to the same line.
    """
    too_long = Mistake(
        f"the lookup would be too long to print: the limit is {MOST_LINES:,} lines",
        "use fewer dice in the roll, or let it depend on less",
        code="over-limit",
    )
    scheme = scheme_of(lookup, settings)
    if len(scheme.cells) * len(lookup.cases) > MOST_CELLS:
        raise too_long
    results = {value: Result(value, (name,)) for value, name in names.items()}
    cases: list[Case] = []
    for (leading, ways), run in groupby(lookup.cases, lambda case: (case[0][:-1], case[1])):
        last = [value for case, _ in run for value in case[-1:]]
        labels = tuple(map(keys, lookup.by, [*([value] for value in leading), last]))
        slots = [results[value] for value, count in ways.items() for _ in range(count)]
        opens = bool(leading and cases) and cases[-1].keys[0] != labels[0]
        cases.append(Case(labels, tuple(blocks(look_up(scheme, slots))), opens))
    lines = [line for case in cases for line in case.lines]
    if len(lines) > MOST_LINES:
        raise too_long
    rows = [row for line in lines for row in line.rows]
    again = say("roll again")
    longest = max(width(row.result.cells[0] if row.result.cells else again) for row in rows)
    room = min(label_width(row.label for row in rows) + longest + 0.6, WIDEST_CHOICE)
    roles = [*["line"] * len(scheme.dice), "result"][1:]
    sentence = instruction(scheme, roles, settles_early(scheme, lines))
    headings = tuple(heading(name) for name in lookup.by)
    part = Cases(headings, lines[0].die, tuple(cases), round(room, 1), len(lines) <= SHORT)
    return part, sentence if scheme.dice else say("No dice are needed.")


def scheme_of(lookup: CaseOdds, settings: Settings) -> Scheme:
    prefer = "fewest-dice" if lookup.throws <= ONE_DIE else settings.prefer
    return choose(lookup.throws, prefer, settings.bag)


def heading(name: str) -> str:
    return capital(spoken(name).strip())

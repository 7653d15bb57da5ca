"""The steps that make a character, each after those that it uses."""

from rollpress.dice.syntax import Expression, names_used
from rollpress.immutable import immutable
from rollpress.kinds.sheet.model import Piece
from rollpress.model.script import Reference


@immutable
class Sum:
    """A number. The names in it are those of other steps; one alone may also stand for words."""

    typed: str
    expression: Expression


@immutable
class RolledColumn:
    """One column of the entry that another step rolled."""

    step: str
    place: int
    # The step's label and the column's heading.
    label: str
    heading: str


Part = str | Sum | Reference | RolledColumn
Line = tuple[Part, ...]


@immutable
class RollStep:
    # What other steps call it.
    name: str
    piece: Piece
    lines: tuple[Line, ...]
    # The column of its table that it writes down, if not all of them.
    shown: RolledColumn | None = None

    @property
    def sum(self) -> Sum | None:
        """Its roll, if that is a number and nothing else."""
        match self.lines:
            case [[Sum() as only]] if self.piece.kind != "slots":
                return only
        return None

    @property
    def sums(self) -> list[Sum]:
        return [part for line in self.lines for part in line if isinstance(part, Sum)]

    @property
    def references(self) -> list[Reference]:
        return [part for line in self.lines for part in line if isinstance(part, Reference)]

    @property
    def uses(self) -> list[str]:
        names = {name for each in self.sums for name in names_used(each.expression)}
        return sorted(
            names | {p.step for line in self.lines for p in line if isinstance(p, RolledColumn)}
        )


@immutable
class Generator:
    steps: tuple[RollStep, ...] = ()

    @property
    def tables(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(r.table for step in self.steps for r in step.references))

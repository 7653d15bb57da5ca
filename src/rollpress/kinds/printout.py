"""What `rollpress simulate` asks of a kind, and the plain data that it gets back."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence

from rollpress.book.parts import Part
from rollpress.immutable import immutable
from rollpress.model.problem import Problem
from rollpress.tables.layout.section import TableSection


@immutable
class Call:
    overrides: dict[str, str]
    # None leaves the number, and whether to sample at all, to the kind of file.
    games: int | None
    given_seed: int | None
    variant: str | None
    # Loads the tables of the project that the file is in, by their ids.
    tables: Callable[[], Mapping[str, TableSection]]
    player: str | None = None
    sweeps: bool = True

    @property
    def seed(self) -> int:
        return self.given_seed or 0

    def heading(self, title: str) -> str:
        changes = [f"{name} = {value}" for name, value in self.overrides.items()]
        case = ", ".join(filter(None, [self.variant, *changes]))
        return f"{title} ({case})" if case else title


class WrongCall(Exception):
    """The file is sound, but not with these options. Its arguments are the problems."""


class WrongOption(Exception):
    """Its arguments are an option that the kind cannot take, and why."""


@immutable
class TextTable:
    """Plain text in columns. Figures are set to the right, and the columns `left` not."""

    rows: Sequence[Sequence[str]]
    left: Container[int] = (0,)


@immutable
class Printout:
    json: Mapping[str, object]
    # Plain lines and rows, or parts as the book prints them.
    text: Iterable[str | TextTable | Part]
    problems: Sequence[Problem] = ()
    # Where to wrap prose, if anywhere.
    width: int | None = None

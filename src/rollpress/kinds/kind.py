"""What every kind of rules file does: it is read, solved, composed and simulated."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from rollpress.book.parts import Part
from rollpress.book.quoting.quotes import Quotes
from rollpress.dice.syntax import Expression
from rollpress.immutable import immutable
from rollpress.kinds.printout import Call, Printout
from rollpress.model.problem import Problem, Report
from rollpress.model.project import RulesFile
from rollpress.model.script import in_print
from rollpress.model.section import Section
from rollpress.model.settings import Settings
from rollpress.model.table import Table
from rollpress.printings.history import History
from rollpress.sources.nodes import Node
from rollpress.tables.layout.section import TableSection
from rollpress.tables.references.scripts import Directory, script_of
from rollpress.text.names import file_id, file_title

if TYPE_CHECKING:
    from rollpress.engine.balance.wants import Gauge

Read = TypeVar("Read", bound=RulesFile)
Solved = TypeVar("Solved")
MakeTable = Callable[[Read, Solved, Mapping[str, Table], Report], Table | None]
WithTables = Callable[[Read, Callable[[], Mapping[str, Table]]], tuple[Read | None, list[Problem]]]


@immutable
class BookTables:
    settings: Settings
    # Every table of the book by its id, those that rules files made included.
    tables: Mapping[str, TableSection]
    directory: Directory
    # What each rules file was solved to, by its id.
    figures: Mapping[str, object]
    # False if a file was left out for its errors: a name that is not found may then be one of its.
    complete: bool
    # A roll, as the site's scripts read it.
    for_scripts: Callable[[Expression], object]
    history: History

    def resolve(self, text: str, line: int | None, report: Report) -> str:
        """An author's Markdown, with its references as they print."""
        return in_print(script_of(text, line, self.directory, report))


@immutable
class Composed:
    """The file's id in zine.yaml places its table and then its sections."""

    sections: Sequence[Section] = ()
    # Its article in the appendix, and the word that its title starts with, if not "Odds".
    odds: Sequence[Part] = ()
    odds_title: str = ""
    # What pages can quote of it.
    quotes: Quotes | None = None


@immutable
class Kind(Generic[Read, Solved]):
    """`read` may raise Mistake; `compose` and `simulate` may raise Stopped."""

    read: Callable[[Node, Report], Read | None]
    # The type of what `solve` gives, which is kept between builds.
    figures: type[Solved]
    solve: Callable[[Read], tuple[Solved | None, list[Problem]]]
    simulate: Callable[[Read, Call], Printout]
    compose: Callable[[Read, Solved, BookTables, Report], Composed] = lambda *_: Composed()
    # A new table, which is printed, rolled and referred to like the author's own.
    table: MakeTable[Read, Solved] = lambda *_: None
    has_variants: bool = False
    # The figures, with what earlier builds rolled in place of what `solve` did. The last argument
    # solves a changed copy of the file.
    as_recorded: Callable[[Read, Solved, History, Callable[[Read], Solved]], Solved] = (
        lambda _, figures, *__: figures
    )
    # What needs the author's tables before it can be solved gets them here.
    with_tables: WithTables[Read] = lambda rules, _: (rules, [])
    # The figures that the lock watches, as text, by their names.
    headlines: Callable[[Read, Solved], dict[str, str]] = lambda *_: {}
    # For a kind that has players, and params to tune. May raise what `simulate` may.
    gauge: Callable[[Read, Call], "Gauge"] | None = None


def named(file: str, title: str) -> tuple[str, str, str]:
    """The id, the title and the file of a RulesFile. With no title, it is called after its file."""
    return file_id(file), title or file_title(file), file

"""Everything that was read from a project's folder."""

from dataclasses import field
from pathlib import Path
from typing import ClassVar

from rollpress.immutable import immutable
from rollpress.model.catalogue import ENGLISH, Catalogue
from rollpress.model.document import Flow, Heading, walk
from rollpress.model.records import RecordList
from rollpress.model.settings import Settings, Way
from rollpress.model.table import Table, TableSettings

SETTINGS_FILE = "zine.yaml"


@immutable
class PageTables:
    """The tables that one grid or list of a manuscript gives, and the ids of its blocks."""

    nodes: tuple[str, ...]
    tables: tuple[Table, ...]


@immutable
class UnrolledTable:
    """A grid of a manuscript that prints as it stands, and the id by which it can be rolled."""

    id: str
    title: str
    line: int


@immutable
class Manuscript:
    id: str
    title: str
    file: str
    # As it was read, before any pass.
    flow: Flow = ()
    # The front matter's title, by which another page may name it as its parent.
    label: str = ""
    # The heading that became its title, if one did.
    heading: Heading | None = None
    rolled: tuple[PageTables, ...] = ()
    # The id of the page that it stands under in the contents.
    parent: str = ""
    # How its sections begin, by level of heading. 0 is its own title.
    ways: dict[int, Way] = field(default_factory=dict)
    # If it is a gamebook. Its passages join the flow only once they are numbered.
    gamebook: "RulesFile | None" = None
    unrolled: tuple[UnrolledTable, ...] = ()
    # The block ids that any page's Dice Roller buttons roll on.
    rolls_on: frozenset[str] = frozenset()
    # What its front matter says of a table, by its title or id; or under "", of them all.
    table_settings: dict[str, TableSettings] = field(default_factory=dict)
    # What `tables` in zine.yaml may call it and its tables.
    table_names: frozenset[str] = frozenset()

    @property
    def tables(self) -> tuple[Table, ...]:
        return tuple(table for each in self.rolled for table in each.tables)

    @property
    def has_peers(self) -> bool:
        """Whether its title is one of several top headings, and so the first chapter's."""
        return any(each.heading and each.heading.level == 1 for each in walk(self.flow))

    @property
    def letters(self) -> int:
        return sum(len(text) for element in self.flow for text in element.wording)


@immutable
class TableFile:
    id: str
    title: str
    file: str
    tables: tuple[Table, ...]
    # All that zine.yaml may call it and its tables, even those skipped or left out for errors.
    names: frozenset[str] = frozenset()
    # It could not be read far enough to find its tables.
    unread: bool = False


@immutable
class RulesFile:
    """What every file in rules/ has, whatever its kind."""

    kind: ClassVar[str]
    # A kind that neither makes nor rolls tables needs none, and may share a table's or a page's id.
    uses_tables: ClassVar[bool] = True
    id: str
    title: str
    file: str
    # A digest of all that the file says but its title and intro, whatever its comments and spacing.
    source: str = field(default="", kw_only=True, repr=False)

    @property
    def dealt(self) -> dict[str, tuple[tuple[str, str], ...]]:
        """The ids of the tables that it deals as decks, each with its `Table.dealt_with`."""
        return {}


@immutable
class Project:
    root: Path
    settings: Settings
    table_files: tuple[TableFile, ...] = ()
    pages: tuple[Manuscript, ...] = ()
    # The line in zine.yaml of each value, by its path of keys and list positions.
    settings_lines: dict[tuple[str | int, ...], int] = field(default_factory=dict)
    rules: tuple[RulesFile, ...] = ()
    page_tables: tuple[Table, ...] = ()
    # One Markdown file, whose folder lends it nothing but pictures and fonts.
    single: bool = False
    catalogue: Catalogue = ENGLISH
    # The tables that games deal as decks, as `RulesFile.dealt` gives them.
    dealt: dict[str, tuple[tuple[str, str], ...]] = field(default_factory=dict)

    records: tuple[RecordList, ...] = ()

    @property
    def tables(self) -> tuple[Table, ...]:
        return (*(table for file in self.table_files for table in file.tables), *self.page_tables)

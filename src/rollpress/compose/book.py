"""The book as plain data. A section's `kind` names the templates that print it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar

from rollpress.compose.blocks import Block, Shape
from rollpress.compose.paper import Paper
from rollpress.compose.parts import Part, Prose
from rollpress.compose.wording import counted
from rollpress.model.scheme import Scheme
from rollpress.model.script import Scripts
from rollpress.model.settings import Settings
from rollpress.model.table import Table


@dataclass(frozen=True)
class Section:
    """One page of the site, and one line in the contents of the zine."""

    kind: ClassVar[str]
    folder: ClassVar[str]
    id: str
    title: str
    file: str
    # Printed inside a page, and so not again in its own place in the zine.
    embedded: bool = field(default=False, kw_only=True)
    # A further printing of the same thing, which links do not lead to.
    copy: bool = field(default=False, kw_only=True)

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.id}.html"

    @property
    def anchor(self) -> str:
        return f"{self.kind}-{self.id}"

    @property
    def pdf_path(self) -> str | None:
        """Where it is also published as a fillable PDF of its own."""
        return None

    @property
    def sizes(self) -> dict[str, int]:
        """The boxes of each track, for the lock."""
        return {}


@dataclass(frozen=True)
class PageSection(Section):
    kind: ClassVar[str] = "page"
    folder: ClassVar[str] = "pages"
    parts: tuple[Part, ...]
    # Where its text starts in the file.
    line: int = 1

    @property
    def text(self) -> str:
        return "\n\n".join(part.markdown for part in self.parts if isinstance(part, Prose))


@dataclass(frozen=True)
class ArticleSection(Section):
    """Computed text, figures and charts."""

    kind: ClassVar[str] = "article"
    parts: tuple[Part, ...]
    # Its folder in the site.
    home: str

    @property
    def path(self) -> str:
        return f"{self.home}/{self.id}.html"


@dataclass(frozen=True)
class TableSection(Section):
    kind: ClassVar[str] = "table"
    folder: ClassVar[str] = "tables"
    table: Table
    # None where the table keeps its own roll, or is not rolled.
    scheme: Scheme | None
    # The entry, numbered from 1, that holds each slot of the scheme.
    slots: tuple[int, ...]
    # The scheme's notation or the author's roll; the dice in the hand, in words and by their sides.
    notation: str
    hand: str
    sides: tuple[int, ...]
    reroll_chance: Fraction
    instruction: str
    # The heading of a table's only column, where it says more than the title.
    heading: str
    # Every roll under its labels, whatever shapes they are printed in.
    blocks: tuple[Block, ...]
    scripts: Scripts
    on_paper: tuple[Shape, ...]
    on_screen: tuple[Shape, ...]
    # The screen may suit grids where the paper needs lists, and the sentence names the parts.
    screen_instruction: str

    @property
    def size(self) -> str:
        return counted(len(self.table.entries), "entry", "entries")


@dataclass(frozen=True)
class Chapter:
    # Numbered from 1 among the chapters that have a title; 0 for one that has none.
    number: int
    title: str
    sections: tuple[Section, ...]

    @property
    def printed(self) -> tuple[Section, ...]:
        return tuple(section for section in self.sections if not section.embedded)


@dataclass(frozen=True)
class Book:
    title: str
    subtitle: str
    author: str
    language: str
    paper: Paper
    chapters: tuple[Chapter, ...]
    settings: Settings
    # The figures that prose can quote, by the id of the game.
    games: Mapping[str, Mapping[str, object]]

    @property
    def sections(self) -> tuple[Section, ...]:
        return tuple(section for chapter in self.chapters for section in chapter.sections)

    @property
    def tables(self) -> tuple[TableSection, ...]:
        return tuple(section for section in self.sections if isinstance(section, TableSection))

    @property
    def size(self) -> str:
        entries = sum(len(section.table.entries) for section in self.tables)
        tables = counted(len(self.tables), "table", "tables")
        return f"{tables} · {counted(entries, 'entry', 'entries')}" if entries else ""

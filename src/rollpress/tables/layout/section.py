"""A table with its dice and its shapes, ready to print."""

from collections.abc import Callable, Sequence
from contextvars import copy_context
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

from rollpress.immutable import immutable
from rollpress.model.numbering import Numbering
from rollpress.model.scheme import Scheme
from rollpress.model.script import Scripts
from rollpress.model.section import Section
from rollpress.model.table import Table
from rollpress.tables.layout.shapes import Block, Shape
from rollpress.text.gist import keys_of, written
from rollpress.text.words import die_name, say_count


class TableLayout:
    """A table's shapes in some room, and the sentence that names their parts.

    They are worked out when first wanted, so a build of the site alone lays out no paper.
    """

    def __init__(self, lay_out: Callable[[], tuple[Sequence[Shape], str]]) -> None:
        # The context has the book's language, and the widths of its letters.
        self._lay_out, self._context = lay_out, copy_context()

    @cached_property
    def _found(self) -> tuple[Sequence[Shape], str]:
        return self._context.copy().run(self._lay_out)

    @property
    def shapes(self) -> tuple[Shape, ...]:
        return tuple(self._found[0])

    @property
    def instruction(self) -> str:
        return self._found[1]


@immutable
class TableSection(Section):
    searched = ("table",)
    kind: ClassVar[str] = "table"
    folder: ClassVar[str] = "tables"
    table: Table
    # None where the table keeps its own roll, or is not rolled.
    scheme: Scheme | None
    # The entry, numbered from 1, that holds each slot of the scheme.
    slots: tuple[int, ...]
    # The entry of each throw, in every part; `scheme` is the first part's. None where that is.
    numbering: Numbering | None
    # As printed: the scheme's notation or the author's roll, and the dice in the hand.
    notation: str
    hand: str
    sides: tuple[int, ...]
    reroll_chance: Fraction
    # The heading of a table's only column, where it says more than the title.
    heading: str
    # Every roll under its labels, whatever shapes they are printed in.
    blocks: tuple[Block, ...]
    scripts: Scripts
    # The screen may suit grids where the paper needs lists.
    paper: TableLayout
    screen: TableLayout
    # By entry: the author's numbers, where they print before its words and not as its label.
    bracketed: dict[int, str]

    @property
    def on_paper(self) -> tuple[Shape, ...]:
        return self.paper.shapes

    @property
    def instruction(self) -> str:
        return self.paper.instruction

    @property
    def on_screen(self) -> tuple[Shape, ...]:
        return self.screen.shapes

    @property
    def screen_instruction(self) -> str:
        return self.screen.instruction

    @cached_property
    def entry_keys(self) -> tuple[str, ...]:
        """A name for each entry that outlasts a move; once it is in print, a rewording too."""
        return self.table.keys or tuple(keys_of(written(e.cells) for e in self.table.entries))

    @cached_property
    def is_only_text(self) -> bool:
        """Whether no entry rolls or picks anything."""
        return all(isinstance(p, str) for entry in self.scripts for cell in entry for p in cell)

    @property
    def is_one_die(self) -> bool:
        """One throw of one die, read as it falls: its picture needs no sentence."""
        return [self.notation] == list(map(die_name, self.sides)) and not self.reroll_chance

    @property
    def size(self) -> str:
        return say_count("{count} entry", "{count} entries", len(self.table.entries))

"""A sheet as its author laid it out: pieces, in rows and columns."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rollpress.immutable import immutable
from rollpress.model.project import RulesFile

GROUPS = ("row", "column")
# Pieces whose blanks are numbered, and whose number of blanks the rules can set.
COUNTED = ("slots", "track", "clock", "journal")
TICKED = ("track", "clock", "checks")
# The key that gives each kind its size. `count` will do for any of them.
PINS = {"slots": "count", "track": "boxes", "clock": "segments"}
PINS |= dict.fromkeys(("field", "notes", "journal"), "lines")
TURN_OVER = "turn over"


@immutable
class Blank:
    """One place to write or tick."""

    # What a browser keeps it under. It outlives a resized track or a piece put in above it.
    key: str
    # What a player, a screen reader and a PDF form call it.
    name: str


@immutable
class Piece:
    kind: str
    label: str = ""
    line: int | None = None
    pieces: tuple["Piece", ...] = ()
    # Its share of its row, and of the height that is left over.
    width: float = 1
    height: float | None = None
    # Boxes, segments, slots or lines.
    count: int | None = None
    of: str = ""
    cover: str = "90%"
    per_row: int | None = None
    # The number in a track's first box.
    first: int = 1
    columns: int | None = None
    max: bool = False
    start: str = ""
    roll: tuple[str, ...] = ()
    # The one column to write down, of the table that it rolls on.
    show: str = ""
    # Markdown: a prompt beside its label; a text; the items of a check list or a table.
    hint: str = ""
    text: str = ""
    items: tuple[str, ...] = ()
    # A game's `reminder`, which is titled in the book's language.
    is_reminder: bool = False
    # What is rolled for each item of a table.
    faces: tuple[str, ...] = ()
    # Filled in when it is composed. A stat's second blank is for its greatest value.
    blanks: tuple[Blank, ...] = ()

    @property
    def quoting(self) -> list[str]:
        """The author's words in it that may quote figures."""
        items = self.items if self.kind == "checks" else ()
        asides = [words for words in (self.hint, *items) if "{{" in words]
        return ([self.text] if self.kind == "text" else []) + asides

    def leaves(self) -> Iterator["Piece"]:
        if self.kind not in GROUPS:
            yield self
        for piece in self.pieces:
            yield from piece.leaves()

    def with_leaves(self, change: Callable[["Piece"], "Piece"]) -> "Piece":
        if self.kind not in GROUPS:
            return change(self)
        return replace(self, pieces=tuple(piece.with_leaves(change) for piece in self.pieces))


@immutable
class Layout:
    # A column.
    top: Piece
    intro: str = ""
    sides: int = 1
    per_page: int = 1
    pregens: int = 0
    seed: int = 0


@immutable
class SheetFile(RulesFile):
    kind = "sheet"
    # It makes no table, so a page that introduces it may share its id.
    uses_tables = False
    layout: Layout


def folded(label: str) -> str:
    return " ".join(label.casefold().split())

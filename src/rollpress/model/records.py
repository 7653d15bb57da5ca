"""Things that are written once and printed wherever they are named: monsters, items, people."""

from collections.abc import Iterable

from rollpress.immutable import immutable
from rollpress.model.document import Flow
from rollpress.regex import regex

# A link to a record in a short text: its words, and the record's address.
RECORD_LINK = regex(r"\[((?:\\.|[^\[\]\\])*)\]\((#record-[^)]+)\)")
# `![[Bell Eel|line]]`
AS_LINE = ("line", "short", "brief")


@immutable
class Record:
    name: str
    # Unique among the records of the book.
    id: str
    file: str
    line: int | None
    # Inline Markdown by label, without the empty ones, the name and the picture.
    fields: dict[str, str]
    # A path, as it was written.
    picture: str = ""
    # What a note has below its front matter.
    text: Flow = ()
    aliases: tuple[str, ...] = ()

    @property
    def anchor(self) -> str:
        return f"record-{self.id}"

    @property
    def address(self) -> str:
        """A link to its main place, from any page."""
        return f"#{self.anchor}"


@immutable
class RecordList:
    id: str
    title: str
    file: str
    # What its first column is headed, and then the others.
    heading: str
    labels: tuple[str, ...]
    records: tuple[Record, ...]
    # The id of its file, which may hold several lists.
    group: str
    # The label of the column that names pictures.
    picture_label: str = ""
    # The author's own, with its braces.
    layout: Flow | None = None
    # zine.yaml asks for cards of it, so its Copies and Back columns are settings, not fields.
    has_cards: bool = False
    # In a workbook, the id that its sheet's tab gives, which a title row may differ from.
    tab: str = ""

    @property
    def ids(self) -> tuple[str, ...]:
        """All that an author may call it, the most particular first."""
        return tuple(filter(None, (self.id, self.tab, self.group)))


def lists_called(lists: Iterable[RecordList], id: str) -> list[RecordList]:
    """Returns the list with this id, or all those of the file that has it."""
    return [each for each in lists if id in each.ids]

"""A table as its author wrote it, whatever file it came from."""

from dataclasses import field, replace
from fractions import Fraction

from rollpress.immutable import immutable
from rollpress.model.numbering import Numbering
from rollpress.model.scheme import Preference

# The values of a tag that only say whether an entry has it, in the rules and on the page alike.
TAG_ON, TAG_OFF = ("true", "yes"), ("false", "no", "0", "")


@immutable
class RollRange:
    """The rolls from `low` to `high`, both included. None leaves that end open: "10+"."""

    low: int | None
    high: int | None

    def __contains__(self, roll: int) -> bool:
        return (self.low is None or self.low <= roll) and (self.high is None or roll <= self.high)


@immutable
class Entry:
    # Inline Markdown, one string for each column of the table.
    cells: tuple[str, ...]
    line: int | None
    # 0 for a row that cannot be rolled; None if it depends on a modifier or nothing is rolled.
    chance: Fraction | None
    # The rolls that give this entry, in a table with its own roll.
    spans: tuple[RollRange, ...] = ()
    tags: dict[str, tuple[str, ...]] = field(default_factory=dict)


@immutable
class Table:
    searched = ("intro", "footnotes")
    id: str
    title: str
    file: str
    line: int | None
    entries: tuple[Entry, ...]
    # One heading for each cell of an entry; empty where the author gave none.
    columns: tuple[str, ...] = ()
    # False for a price list or level chart, which prints as it stands.
    random: bool = True
    # The author's own roll, as a dice expression. Without one, the table gets a scheme.
    roll: str | None = None
    # The author named that roll but numbered no entry, so they were counted off in order.
    counted_off: bool = False
    # The player adds a modifier to the roll ("d6+"), so the entries have no fixed chances.
    modified: bool = False
    # The author's word for that modifier, as plain text: "depth" in "d6+depth".
    modifier_name: str = ""
    # A pinned scheme, and the table's own choice of preference and bag.
    dice: str | None = None
    prefer: Preference | None = None
    bag: str | None = None
    # Markdown printed between the title and the entries.
    intro: str = ""
    # Lines of Markdown printed below them.
    footnotes: tuple[str, ...] = ()
    credit: str = ""
    # What links from other files of its kind call it: Obsidian's "Note#^block".
    alias: str = ""
    # Written for another program, so what it refers to may have been left behind there.
    imported: bool = False
    # It stands among the author's prose, which may speak of its die and its numbers.
    in_manuscript: bool = False
    # If a game deals it as a deck: the other cards of that deck, each with its number of copies.
    dealt_with: tuple[tuple[str, str], ...] | None = None
    # As in TableSettings; `renumber` is "true", a printing's name or empty.
    room: int = 0
    renumber: str = ""
    was: dict[str, str] = field(default_factory=dict)
    # Its entries were rolled by the build, so new ones replace the old and are not followed.
    rolled_ahead: bool = False
    # For a table that is in print: the key by which the record knows each entry, and the rolls
    # that it keeps, unless they are the author's own or it is numbered afresh.
    keys: tuple[str, ...] = ()
    numbering: Numbering | None = None
    # For a deck that is in print: whether it was printed on playing cards, or on numbers.
    has_suits: bool | None = None

    def without_roll(self) -> "Table":
        entries = tuple(replace(entry, spans=()) for entry in self.entries)
        return replace(self, roll=None, counted_off=False, entries=entries)

    def with_growth(self, settings: "TableSettings") -> "Table":
        """Returns it with the settings that say how it grows between printings."""
        renumber = (settings.renumber or "").strip()
        renumber = "true" if renumber.lower() in (*TAG_ON, "on") else renumber
        renumber = "" if renumber.lower() in (*TAG_OFF, "off") else renumber
        return replace(self, room=settings.room or 0, renumber=renumber, was=settings.was or {})


@immutable
class TableSettings:
    """What an author can say about one table. None leaves the choice to the file or the reader."""

    title: str | None = None
    intro: str | None = None
    credit: str | None = None
    # The die that the table's ranges were written for.
    roll: str | None = None
    # Keep the odds of the written ranges, but pick fair dice for them.
    reindex: bool | None = None
    dice: str | None = None
    prefer: Preference | None = None
    bag: str | None = None
    random: bool | None = None
    skip: bool | None = None
    imported: bool | None = None
    # The number of entries to which it can grow on its dice.
    room: int | None = None
    # True gives up the rolls that are in print. So does a printing's name, if true has been used.
    renumber: str | None = None
    # For an entry's words, those that it was printed with; or "new".
    was: dict[str, str] | None = None
    # Of a whole file that is not Unicode: "windows-1250".
    encoding: str | None = None

    def over(self, other: "TableSettings") -> "TableSettings":
        """These settings, with those of `other` wherever these say nothing."""
        said = {key: value for key, value in vars(self).items() if value is not None}
        return TableSettings(**(vars(other) | said))

"""The record of a book. zine.lock has that of the last build, and printings/ those in print.

The fields are the keys of the files, in format 2. Users keep these files for good, so a change
here is a new format with a migration.
"""

import json
from dataclasses import field
from hashlib import sha256
from typing import Any

from rollpress.immutable import immutable
from rollpress.model.numbering import Numbering

FORMAT = 2
ROLL_AGAIN = "(roll again)"


@immutable
class PrintedTable:
    dice: str
    # The text that each roll gives, by its printed labels: "3, 1–2, 11".
    rolls: dict[str, str]


@immutable
class RolledAhead:
    """Something that the build rolled for the reader, such as a map's cells or pregens."""

    # A digest of what it was rolled from.
    source: str
    results: Any
    # For each table that it drew on: how many faces the table had, and a digest of them.
    tables: dict[str, tuple[int, str]] = field(default_factory=dict)


@immutable
class BookRecord:
    # The zine's identity, which outlasts its title.
    zine: str
    tables: dict[str, PrintedTable] = field(default_factory=dict)
    # For each rules file, what is printed to be rolled on that is not one of the book's tables.
    lookups: dict[str, dict[str, str]] = field(default_factory=dict)
    # By the file's id and what it is: "weather: calendar".
    rolled: dict[str, RolledAhead] = field(default_factory=dict)
    # For each gamebook, the number of each passage by its name, in the manuscript's order.
    numbers: dict[str, dict[str, int]] = field(default_factory=dict)
    # For each sheet, the boxes of each track by its label.
    tracks: dict[str, dict[str, int]] = field(default_factory=dict)
    # For each game, its headline figures by name.
    figures: dict[str, dict[str, str]] = field(default_factory=dict)

    @property
    def is_blank(self) -> bool:
        """Whether it holds only the identity, as before the first build."""
        return self == BookRecord(self.zine)


@immutable
class FrozenEntry:
    key: str
    # As it was written, and its weight as a whole number.
    text: str
    share: int
    # As it was printed, where that differs.
    printed: str = ""


@immutable
class FrozenTable:
    # The id that it was first printed under, and how often it has been numbered afresh since.
    key: str
    series: int
    title: str
    rolled: bool
    entries: tuple[FrozenEntry, ...]
    # Also for the author's own numbers if they are on one die, in case they are ever taken off.
    numbering: Numbering | None
    # Its settings.
    bag: str
    pin: str = ""
    renumber: str = ""
    was: dict[str, str] = field(default_factory=dict)


@immutable
class FrozenRecord:
    name: str
    # Plain text, by label. A note's own text has the label "".
    fields: dict[str, str]


@immutable(kw_only=True)
class Printing(BookRecord):
    # 1 for the first printing.
    order: int
    frozen: dict[str, FrozenTable] = field(default_factory=dict)
    # By the anchor of each section: its first page, and for a sheet a digest of its words.
    pages: dict[str, int] = field(default_factory=dict)
    sheets: dict[str, str] = field(default_factory=dict)
    # By the anchor of each record that was printed, which `pages` has too.
    records: dict[str, FrozenRecord] = field(default_factory=dict)


def digest_of(*values: object) -> str:
    """Returns 16 hex digits that are the same in every release, for values that JSON can hold."""
    return sha256(json.dumps(values).encode()).hexdigest()[:16]

"""A table as a printing records it."""

import re
from collections.abc import Sequence

from rollpress.dice.exact import odds
from rollpress.dice.parser import parse
from rollpress.model.numbering import Numbering, TablePart
from rollpress.model.script import in_print
from rollpress.model.settings import Settings
from rollpress.model.table import Table
from rollpress.printings.record import FrozenEntry, FrozenTable
from rollpress.schemes.bags import digit_dice
from rollpress.schemes.grids import laid_out
from rollpress.schemes.readings import whole
from rollpress.tables.layout.numbering import shares_of
from rollpress.tables.layout.section import TableSection
from rollpress.text.gist import written


def frozen_table(
    english: TableSection,
    printed: TableSection,
    earlier: Sequence[FrozenTable],
    key: str,
    settings: Settings,
) -> FrozenTable:
    """`printed` is the table in the book's language, and `earlier` has it in other printings."""
    table, entries = english.table, []
    rows = zip(english.entry_keys, table.entries, shares_of(table), printed.scripts, strict=True)
    for entry_key, entry, share, scripts in rows:
        text, words = written(entry.cells), written(list(map(in_print, scripts)))
        entries.append(FrozenEntry(entry_key, text, share, "" if words == text else words))
    return FrozenTable(
        key=key,
        series=series_of(table, earlier),
        title=printed.title,
        rolled=table.random,
        entries=tuple(entries),
        numbering=english.numbering or on_own_die(table),
        bag=table.bag or settings.bag,
        pin=table.dice or "",
        renumber=table.renumber,
        was=table.was,
    )


def series_of(table: Table, earlier: Sequence[FrozenTable]) -> int:
    """Returns a number that it shares with just those printings whose rolls it has kept."""
    return earlier[0].series + (table.numbering is None) if earlier else 0


def on_own_die(table: Table) -> Numbering | None:
    """Returns the author's own numbers as a numbering, if they are on a d20, a d66 or the like."""
    die = re.fullmatch(r"1?(d(\d+|%))", (table.roll or "").lower())
    if not die or not table.random or table.modified:
        return None
    entries = list(enumerate(table.entries, 1))
    faces = tuple(
        next((n for n, entry in entries if any(total in span for span in entry.spans)), None)
        for total in sorted(odds(parse(die[1])).chances)
    )
    dice = tuple(map(whole, digit_dice(die[1]) or [len(faces)]))
    cells = (slot and faces[slot - 1] for slot in laid_out(len(faces), dice).cells)
    return Numbering((TablePart(dice, tuple(cells)),), faces)

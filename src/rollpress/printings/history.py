"""What earlier builds printed, for a new build to keep to; and what the new one has recorded."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from rollpress.model.problem import Report
from rollpress.model.settings import Settings
from rollpress.model.table import Table
from rollpress.printings.first_format import FirstFormatLock
from rollpress.printings.keeping import in_print
from rollpress.printings.recognising import gamebook_in_print, passages_in_print, printed_as
from rollpress.printings.record import (
    ROLL_AGAIN,
    BookRecord,
    FrozenTable,
    Printing,
    RolledAhead,
    digest_of,
)
from rollpress.printings.storage import (
    LOCK_FILE,
    checked,
    damaged,
    printing_file,
    read_json,
    read_printings,
)
from rollpress.sources.records import dump
from rollpress.tables.layout.decks import PIPS
from rollpress.tables.layout.section import TableSection
from rollpress.tables.layout.shapes import Block
from rollpress.tables.references.chains import Tables, references
from rollpress.text.gist import may_quote, written

Results = TypeVar("Results")


@dataclass
class History:
    """A book in another language is composed twice. What is recorded first, in English, stands."""

    lock: BookRecord | FirstFormatLock | None = None
    # By name, the latest first.
    printings: dict[str, Printing] = field(default_factory=dict)
    language: str = "en"
    lookups: dict[str, dict[str, str]] = field(default_factory=dict)
    rolled: dict[str, RolledAhead] = field(default_factory=dict)
    numbers: dict[str, dict[str, int]] = field(default_factory=dict)
    figures: dict[str, dict[str, str]] = field(default_factory=dict)
    _first_rolled: dict[str, object] = field(default_factory=dict)
    # For each table that is in print: its key in the printings, and how the numbering went.
    _keys: dict[str, str] = field(default_factory=dict)
    _numbered: dict[str, tuple[Table, Report]] = field(default_factory=dict)

    @property
    def _records(self) -> dict[str, BookRecord]:
        """By file, the one to keep to first."""
        records: dict[str, BookRecord] = {printing_file(n): p for n, p in self.printings.items()}
        return records | ({LOCK_FILE: self.lock} if isinstance(self.lock, BookRecord) else {})

    @property
    def identity(self) -> str | None:
        return next((record.zine for record in self._records.values()), None)

    def recognise(self, tables: Sequence[Table]) -> None:
        """Find which printed table each of these is: by its entries, or else by its id."""
        latest: dict[str, tuple[str, FrozenTable]] = {}
        for printing in self.printings.values():
            for id, frozen in printing.frozen.items():
                if frozen.key not in self._keys.values():
                    latest.setdefault(frozen.key, (id, frozen))
        unknown = [table for table in tables if table.id not in self._keys]
        if latest and unknown:
            self._keys |= printed_as(unknown, list(latest.values()))

    @property
    def lost(self) -> list[FrozenTable]:
        """The rolled tables of the latest printing that none has been recognised as."""
        latest = next((each.frozen.values() for each in self.printings.values()), ())
        found = set(self._keys.values())
        return [table for table in latest if table.rolled and table.key not in found]

    def printed(self, id: str) -> list[tuple[str, FrozenTable]]:
        """Returns a table as each printing has it, with the printing's name, the latest first."""
        return [
            (name, frozen)
            for name, printing in (self.printings.items() if id in self._keys else ())
            for frozen in printing.frozen.values()
            if frozen.key == self._keys[id]
        ]

    def numbered(self, table: Table, settings: Settings, report: Report) -> Table:
        """Returns a recognised table with the rolls that it has in print. Raises Mistake."""
        if not (printed := self.printed(table.id)):
            return table
        if table.id not in self._numbered:
            own = Report(report.file)
            self._numbered[table.id] = in_print(table, printed, settings, own), own
        first, own = self._numbered[table.id]
        report.problems += own.problems
        table = table.without_roll() if table.roll and not first.roll else table
        if first.numbering and not first.numbering.parts:
            table = replace(table, has_suits=self._had_suits(*printed[0]))
        return replace(table, keys=first.keys, numbering=first.numbering)

    def _had_suits(self, name: str, deck: FrozenTable) -> bool:
        printing = self.printings[name]
        found = (each for id, each in printing.tables.items() if printing.frozen.get(id) is deck)
        return any(pip in label for each in found for label in each.rolls for pip in PIPS)

    def passage_numbers(self, id: str, source: str, fresh: Mapping[str, int]) -> dict[str, int]:
        """Returns the number of each passage of a gamebook, by its name, in the order of `fresh`.

        A passage that is in print keeps its number, and a new one gets the next that never was.
        Before any printing they are `fresh`, or the lock's while the `source` is unchanged.
        """
        found = (gamebook_in_print(id, fresh, each.numbers) for each in self.printings.values())
        if not (printed := list(filter(None, found))):
            numbers = self.kept(
                f"{id}: order of passages",
                source,
                dict[str, int],
                dict(fresh),
                fits=lambda numbers: numbers.keys() == fresh.keys(),
            )
        else:
            numbers = passages_in_print(fresh, printed)
        return self.numbers.setdefault(id, {name: numbers[name] for name in fresh})

    def watch(self, id: str, lookup: Mapping[str, str]) -> None:
        """Record what a rules file prints to be rolled on: the result of each roll."""
        if lookup:
            self.lookups.setdefault(id, dict(lookup))

    def kept(
        self,
        name: str,
        source: str,
        kind: type[Results],
        fresh: Results,
        tables: Sequence[TableSection] = (),
        fits: Callable[[Results], bool] = lambda _: True,
    ) -> Results:
        """Returns what was rolled before from the same `source` and `tables`, or else `fresh`.

        Raises Stopped if the recorded results are not a `kind` that `fits`.
        """
        if self._first_rolled.setdefault(name, fresh) != fresh:
            name += f" ({self.language})"
        for file, record in self._records.items():
            earlier = record.rolled.get(name)
            if earlier and earlier.source == source and self._still_holds(earlier, record, tables):
                results = checked(kind, earlier.results, file)
                if not fits(results):
                    raise damaged(file)
                self.rolled[name] = earlier
                return results
        drawn_on = {each.id: (len(faces := _faces(each)), digest_of(faces)) for each in tables}
        self.rolled[name] = RolledAhead(source, json.loads(dump(kind, fresh)), drawn_on)
        return fresh

    def _still_holds(
        self, earlier: RolledAhead, record: BookRecord, tables: Sequence[TableSection]
    ) -> bool:
        """Whether its tables are as they were; or, if it is in print, have all that it quotes."""
        now = {each.id: each for each in tables}
        if all(id in now and _begins(now[id], *faces) for id, faces in earlier.tables.items()):
            return True
        if not isinstance(record, Printing):
            return False
        texts = {written(entry.cells) for each in tables for entry in each.table.entries}
        drawn_on = (frozen for id, frozen in record.frozen.items() if id in earlier.tables)
        changed = [e.text for frozen in drawn_on for e in frozen.entries if e.text not in texts]
        results = json.dumps(earlier.results, ensure_ascii=False)
        return not any(may_quote(results, text) for text in changed)


def read_history(root: Path, language: str) -> History:
    """Raises Stopped if a record is damaged or of a later format."""
    lock: BookRecord | FirstFormatLock | None = None
    if (root / LOCK_FILE).exists():
        keys = read_json(root, LOCK_FILE)
        if keys["version"] == 1:
            lock = checked(FirstFormatLock, keys, LOCK_FILE)
        else:
            lock = checked(BookRecord, keys, LOCK_FILE)
    return History(lock, read_printings(root), language)


def rolls_of(blocks: Iterable[Block], rows: Sequence[Sequence[str]] = ()) -> dict[str, str]:
    """Returns the text of each roll by its labels. `rows` are the entries as they were written."""
    return {
        ", ".join([*(step.faces for step in block.steps), row.label]): (
            ROLL_AGAIN
            if row.result.number is None
            else written(rows[row.result.number - 1] if rows else row.result.cells)
        )
        for block in blocks
        for row in block.rows
    }


def reached(ids: Iterable[str], tables: Tables) -> list[TableSection]:
    """Returns these tables, and all that their entries lead to."""
    found: dict[str, TableSection] = {}
    waiting = list(ids)
    for id in waiting:
        if id in tables and id not in found:
            section = found[id] = tables[id]
            numbers = range(1, len(section.scripts) + 1)
            waiting += [each.table for number in numbers for each in references(section, number)]
    return list(found.values())


def _faces(section: TableSection) -> list[Any]:
    entries = section.table.entries
    if section.numbering:
        return [number and entries[number - 1].cells for number in section.numbering.faces]
    return [section.table.roll, *([e.cells, [(s.low, s.high) for s in e.spans]] for e in entries)]


def _begins(section: TableSection, count: int, digest: str) -> bool:
    """Whether it has the faces of this digest. One that is in print may have more after them."""
    return digest_of(_faces(section)[: count if section.table.numbering else None]) == digest

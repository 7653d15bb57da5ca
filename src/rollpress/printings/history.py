"""What earlier builds printed, for a new build to keep to; and what the new one has recorded."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from rollpress.printings.first_format import FirstFormatLock
from rollpress.printings.record import ROLL_AGAIN, BookRecord, RolledAhead, digest_of
from rollpress.printings.storage import LOCK_FILE, checked, damaged, read_json
from rollpress.sources.records import dump
from rollpress.tables.layout.section import TableSection
from rollpress.tables.layout.shapes import Block
from rollpress.tables.references.chains import Tables, references
from rollpress.text.gist import written

Results = TypeVar("Results")


@dataclass
class History:
    """A book in another language is composed twice. What is recorded first, in English, stands."""

    lock: BookRecord | FirstFormatLock | None = None
    language: str = "en"
    lookups: dict[str, dict[str, str]] = field(default_factory=dict)
    rolled: dict[str, RolledAhead] = field(default_factory=dict)
    numbers: dict[str, dict[str, int]] = field(default_factory=dict)
    figures: dict[str, dict[str, str]] = field(default_factory=dict)
    _first_rolled: dict[str, object] = field(default_factory=dict)

    @property
    def _records(self) -> dict[str, BookRecord]:
        """By file, the one to keep to first."""
        return {LOCK_FILE: self.lock} if isinstance(self.lock, BookRecord) else {}

    @property
    def identity(self) -> str | None:
        return next((record.zine for record in self._records.values()), None)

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
            if earlier and earlier.source == source and _drew_on(earlier, tables):
                results = checked(kind, earlier.results, file)
                if not fits(results):
                    raise damaged(file)
                self.rolled[name] = earlier
                return results
        drawn_on = {each.id: (len(faces := _faces(each)), digest_of(faces)) for each in tables}
        self.rolled[name] = RolledAhead(source, json.loads(dump(kind, fresh)), drawn_on)
        return fresh


def read_history(root: Path, language: str) -> History:
    """Raises Stopped if a record is damaged or of a later format."""
    lock: BookRecord | FirstFormatLock | None = None
    if (root / LOCK_FILE).exists():
        keys = read_json(root, LOCK_FILE)
        if keys["version"] == 1:
            lock = checked(FirstFormatLock, keys, LOCK_FILE)
        else:
            lock = checked(BookRecord, keys, LOCK_FILE)
    return History(lock, language)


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
    if section.scheme:
        return [entries[number - 1].cells for number in section.slots]
    return [section.table.roll, *([e.cells, [(s.low, s.high) for s in e.spans]] for e in entries)]


def _drew_on(earlier: RolledAhead, tables: Sequence[TableSection]) -> bool:
    """Whether the tables are as they were when it was rolled."""
    now = {each.id: (len(faces := _faces(each)), digest_of(faces)) for each in tables}
    return now == earlier.tables

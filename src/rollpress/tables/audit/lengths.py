"""Entries that lead to more rolls than one result may take, however the dice fall."""

from collections.abc import Mapping, Sequence
from math import inf

from rollpress.model.problem import Report
from rollpress.model.script import Reference
from rollpress.model.table import Table
from rollpress.tables.references.chains import times_of
from rollpress.tables.references.rolling import MOST_DEPTH, MOST_ROLLS
from rollpress.tables.references.scripts import Directory, scripts_of

# The tables that an entry rolls on, each with the fewest times that it does so.
Onward = list[tuple[str, int]]


def check_lengths(tables: Sequence[Table], report: Report) -> None:
    linked = [t for t in tables if t.random and any("[[" in c for e in t.entries for c in e.cells)]
    directory = Directory(tables)
    onward = {table.id: _onward(table, directory) for table in linked}
    # The fewest rolls that finish each table's result, and the fewest references deep. Each pass
    # settles the tables that are one reference further from an end. Circles stay infinite.
    rolls = dict.fromkeys(onward, inf)
    depths = dict.fromkeys(onward, inf)
    for _ in onward:
        before = dict(rolls), dict(depths)
        for id, entries in onward.items():
            rolls[id] = min(_rolls(entry, rolls) for entry in entries.values())
            depths[id] = min(_depth(entry, depths) for entry in entries.values())
        if before == (rolls, depths):
            break
    for table in linked:
        for place, entry in onward[table.id].items():
            count, depth = _rolls(entry, rolls), _depth(entry, depths)
            if MOST_ROLLS < count < inf or MOST_DEPTH < depth < inf:
                limit = f"{MOST_ROLLS:,} rolls" if count > MOST_ROLLS else f"{MOST_DEPTH} tables"
                report.about(table.file).warning(
                    table.entries[place].line,
                    f"this entry can never be rolled to its end: it always goes past {limit}",
                    "make its references roll fewer times, or lead through fewer tables",
                    code="endless-references",
                )


def _onward(table: Table, directory: Directory) -> dict[int, Onward]:
    """By the place of each entry that can come up. Faulty references are reported elsewhere."""
    scripts = scripts_of(table, directory, Report(table.file))
    found = {}
    for place, (entry, cells) in enumerate(zip(table.entries, scripts, strict=True)):
        references = (piece for cell in cells for piece in cell if isinstance(piece, Reference))
        if entry.chance != 0:
            found[place] = [(r.table, n) for r in references if (n := min(times_of(r)))]
    return found


def _rolls(entry: Onward, fewest: Mapping[str, float]) -> float:
    """Counted no further than just past the limit."""
    count = 1 + sum(times * fewest.get(id, 1) for id, times in entry)
    return count if count == inf else min(count, MOST_ROLLS + 1)


def _depth(entry: Onward, fewest: Mapping[str, float]) -> float:
    return max((1 + fewest.get(id, 0) for id, _ in entry), default=0)

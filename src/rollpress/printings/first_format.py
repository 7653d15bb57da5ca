"""The migration of a lock from format 1, which recorded less than format 2 does."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from rollpress.immutable import immutable
from rollpress.printings.record import ROLL_AGAIN, BookRecord, PrintedTable


@immutable
class FirstFormatLock:
    tables: dict[str, PrintedTable]
    tracks: dict[str, dict[str, int]]
    # The first release wrote neither of these. `pages` says that tables in pages are recorded.
    figures: dict[str, dict[str, str]] | None = None
    pages: bool = False

    def migrated(
        self, now: BookRecord, in_pages: Collection[str], on_real_dice: Mapping[str, PrintedTable]
    ) -> BookRecord:
        """Returns it in format 2. What it did not record is taken to be as it is `now`.

        A table that is as `on_real_dice` has it is unchanged, though its author's numbers print.
        """
        tables = {id: _with_printed_flips(table) for id, table in self.tables.items()}
        tables |= {id: now.tables[id] for id, old in on_real_dice.items() if tables.get(id) == old}
        if not self.pages:
            tables |= {id: table for id, table in now.tables.items() if id in in_pages}
        figures = now.figures if self.figures is None else self.figures
        return replace(now, tables=tables, tracks=self.tracks, figures=figures)

    def rows_of_group(self, id: str) -> list[str]:
        """Returns a group's rows if the first release rolled them: its seeds gave other rows."""
        if self.pages or id not in self.tables:
            return []
        return [text for text in self.tables[id].rolls.values() if text != ROLL_AGAIN]


def _with_printed_flips(table: PrintedTable) -> PrintedTable:
    """Format 1 padded each run of flips with a ? for each flip that was not needed."""
    if "coin" not in table.dice:
        return table

    def printed(label: str) -> str:
        runs = sorted((run.rstrip("?") for run in label.split(", ")), key=lambda r: (len(r), r))
        return ", ".join(runs) or "any"

    return replace(table, rolls={printed(label): text for label, text in table.rolls.items()})

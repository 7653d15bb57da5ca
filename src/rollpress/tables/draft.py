"""What a format hands to the shared steps: a grid of cells, or a draft whose parts are known."""

from dataclasses import field, replace

from rollpress.immutable import immutable
from rollpress.model.table import TableSettings


@immutable
class Context:
    """What the file says around a table."""

    line: int | None = None
    # The table's own name, or the heading that it stands under. Either may name a die.
    heading: str = ""
    # The heading stands over other tables too, so a column's name makes a better title.
    shares_heading: bool = False
    # The heading above that one, which tells tables of one title apart.
    parent: str = ""
    # Prose and outer headings, nearest first. A die named here counts only if it fits.
    prose: tuple[str, ...] = ()
    # All the prose and bullets since the last heading or table.
    said_above: str = ""
    # Lines below the last entry that are notes on it.
    footnotes: tuple[str, ...] = ()
    # In a rulebook a table is random only if something says so; in a file of its own it is.
    in_document: bool = False
    # The document is mostly prose, so even a single column may be a mere list.
    among_rules: bool = False
    settings: TableSettings = field(default_factory=TableSettings)
    setting_lines: dict[str, int] = field(default_factory=dict)
    # What links in the file's own format call this table.
    anchor: str = ""
    # In a workbook, the sheet whose rows the line numbers count.
    sheet: str = ""
    # From Markdown or HTML, which hold tables of every sort; a data file is made to be rolled on.
    marked_up: bool = False
    # Its headings are keys in YAML or JSON, where `weight` is the usual word for odds.
    keyed: bool = False

    def under(self, settings: TableSettings) -> "Context":
        """Returns it with settings from elsewhere, which beat its own."""
        lines = {key: n for key, n in self.setting_lines.items() if vars(settings)[key] is None}
        return replace(self, settings=settings.over(self.settings), setting_lines=lines)


@immutable
class RawRow:
    cells: tuple[str, ...]
    number: int | None


@immutable
class RawTable:
    """Cells as they stand in the file: title rows, headings, numbers, blanks and all."""

    lines: tuple[RawRow, ...]
    context: Context
    # The format marks its first line as the headings, as Markdown does and CSV does not.
    headed: bool = False


@immutable
class DraftRow:
    cells: tuple[str, ...]
    line: int | None
    # As written: the rolls that give this row, those of a second die, and its weight.
    index: str | None = None
    second: str | None = None
    weight: str | None = None
    tags: dict[str, tuple[str, ...]] = field(default_factory=dict)


@immutable
class Draft:
    rows: tuple[DraftRow, ...]
    context: Context
    columns: tuple[str, ...] = ()
    # The headings of the index column and of a second die's column.
    index_heading: str = ""
    second_heading: str = ""
    random: bool = True
    # The author names no die for it, so a fault may only show that it is not rolled at all.
    guessed: bool = False
    # The grid that it came from, to be printed if the guess fails.
    as_written: "Draft | None" = None

"""CSV with a column of weights: a spreadsheet would turn a range such as 1-2 into a date."""

import csv
import io
from fractions import Fraction
from math import lcm

from rollpress.exports.rows import modifiers
from rollpress.model.table import RollRange
from rollpress.tables.inference.headings import names_outcome
from rollpress.tables.layout.section import TableSection
from rollpress.tables.references.chains import Throw, chances

FORMULA_STARTS = ("=", "+", "-", "@")


def export(sections: list[TableSection]) -> dict[str, str]:
    added = modifiers(sections)
    return {f"{section.id}.csv": _sheet(section, bool(added[section.id])) for section in sections}


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(FORMULA_STARTS) else cell


def _rolls(span: RollRange) -> str:
    if span.low is None or span.high is None:
        return f"{span.high} or less" if span.low is None else f"{span.low} or more"
    return f"{span.low} to {span.high}" if span.low < span.high else str(span.low)


def _sheet(section: TableSection, is_added_to: bool) -> str:
    table = section.table
    count = len(table.entries[0].cells)
    usual = ["Entry", *(f"Column {place}" for place in range(2, count + 1))]
    headings = [given or name for given, name in zip(table.columns or usual, usual, strict=True)]
    rows = [headings, *(list(entry.cells) for entry in table.entries)]
    if table.roll and (is_added_to or table.modified):
        # A modifier needs the table's own roll.
        index = [
            table.roll + ("+" if table.modified else ""),
            *(", ".join(map(_rolls, entry.spans)) for entry in table.entries),
        ]
        rows = [[rolls, *row] for rolls, row in zip(index, rows, strict=True)]
    elif table.random:
        found = chances(section, Throw(section.id))
        whole = lcm(*(chance.denominator for chance in found.values()))
        # The author's own column of that name, in a table of gear, must not be taken for the odds.
        rows[0] = [f"{h} of item" if h.lower() == "weight" else h for h in headings]
        # Beside facts, `Weight` would be read back as how heavy a thing is.
        rows[0].append("Weight" if names_outcome(headings[0]) else "Weighting")
        for number, row in enumerate(rows[1:], 1):
            row.append(str(found.get(number, Fraction(0)) * whole))
    if table.numbering:
        # In the order of their rolls, which is that of the rows that were in print.
        rows[1:] = [rows[n] for n in dict.fromkeys([*section.slots, *range(1, len(rows))])]
    return as_csv(rows)


def as_csv(rows: list[list[str]]) -> str:
    # The byte-order mark tells Excel that this is UTF-8.
    out = io.StringIO("\ufeff")
    out.seek(1)
    csv.writer(out).writerows([_as_text(cell) for cell in row] for row in rows)
    return out.getvalue()

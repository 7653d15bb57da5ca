"""Entries that lead to a second roll, whose rows stand under them in the same grid."""

from dataclasses import replace

from rollpress.tables.draft import Draft, RawRow
from rollpress.tables.inference.columns import holds_rolls, indexed, is_index, runs_on
from rollpress.tables.inference.evidence import bounds
from rollpress.tables.inference.header import HeadedTable
from rollpress.tables.inference.numbered import starting_rolls
from rollpress.tables.inference.spans import parse_spans


def nested_rolls(sheet: HeadedTable) -> list[Draft]:
    """One draft on two dice in turn, or none."""
    groups: list[list[RawRow]] = []
    for line in sheet.lines:
        if not groups or line.cells[0] not in ("", groups[-1][0].cells[0]):
            groups.append([])
        groups[-1].append(line)
    outer = tuple(group[0] for group in groups)
    if len(sheet.header) < 2 or not 1 < len(outer) < len(sheet.lines) or not outer[0].cells[0]:
        return []
    if holds_rolls([line.cells[1] for line in outer]) or not is_index(
        replace(sheet, lines=outer), 0
    ):
        return []
    flat = _in_a_column(sheet, groups) or _indented(sheet, groups)
    return [replace(indexed(flat, 0, 1), guessed=True)] if flat else []


def _in_a_column(sheet: HeadedTable, groups: list[list[RawRow]]) -> HeadedTable | None:
    """The second die has a column of its own, after the words of the first."""
    for position in range(2, len(sheet.header) - 1):
        rolls = [[line.cells[position] for line in group] for group in groups]
        if all(
            runs_on(cells) and all(cells) and min(bounds(cells))[0] <= 3
            if cells[1:]
            else not bounds(cells)
            for cells in rolls
        ):
            order = [0, position, *(p for p in range(1, len(sheet.header)) if p != position)]
            lines = tuple(
                RawRow(
                    tuple(
                        line.cells[p] or (group[0].cells[p] if p < position else "") for p in order
                    ),
                    line.number,
                )
                for group in groups
                for line in group
            )
            return HeadedTable(tuple(sheet.header[p] for p in order), lines, sheet.context)
    return None


def _indented(sheet: HeadedTable, groups: list[list[RawRow]]) -> HeadedTable | None:
    """The second rolls stand in the column of results. Each row takes its parent's words."""
    header = sheet.header
    # The indent may be a column that the outer rows leave empty.
    spare = header[2:3] == ("",) and not any(group[0].cells[2] for group in groups)
    kept = [p for p in range(2, len(header)) if p != 2 or not spare]
    lines = []
    for parent, *children in groups:
        first, words, rest = parent.cells[0], parent.cells[1], [parent.cells[p] for p in kept]
        if not children:
            lines.append(RawRow((first, "", words, *rest), parent.number))
        for line in children:
            if parse_spans(line.cells[1]) and any(line.cells[2:]):
                roll, own, *cells = (*line.cells[1:], "")
            elif not line.cells[0] and (start := starting_rolls(line.cells[1])) and start.text:
                roll, own, cells = start.index, start.text, [line.cells[p] for p in kept]
            else:
                return None
            name = ": ".join(filter(None, (words.rstrip(":"), own)))
            filled = (cell or above for cell, above in zip(cells, rest, strict=False))
            lines.append(RawRow((first, roll, name, *filled), line.number))
    names = (header[0], "", header[1], *(header[p] for p in kept))
    return HeadedTable(names, tuple(lines), sheet.context)

"""Several columns of rolls in one grid: the parts of one table, or a table each."""

from dataclasses import replace

from rollpress.model.table import RollRange
from rollpress.tables.draft import Draft, DraftRow
from rollpress.tables.inference.columns import holds_rolls, indexed, is_index, reach_of
from rollpress.tables.inference.evidence import bounds, covers_a_die, has_ranges
from rollpress.tables.inference.header import HeadedTable
from rollpress.tables.inference.headings import names_count, names_index, names_price, names_stat
from rollpress.tables.inference.rolls import dice_in, without_die
from rollpress.tables.inference.spans import is_unrollable, spell


def roll_columns(sheet: HeadedTable) -> list[int]:
    """Those that each hold the rolls of a table, if there are several, and results beside them."""
    every = range(len(sheet.header))
    found = [p for p in every if is_index(sheet, p)]
    several = [p for p in found if dice_in(sheet.header[p])]
    if len(several) < 2:
        # A column of counts or of damage can run 1, 2, 3 as well; a second index has ranges.
        ranged = [p for p in every if has_ranges(sheet.column(p)) and reach_of(sheet.column(p))]
        whole = [p for p in ranged if covers_a_die(sheet.column(p))]
        leading = [p for p in found if p in ranged or p in several] or whole
        if not leading:
            return []
        # "Day" beside "Night" is an index too, if it covers the same rolls.
        reach = reach_of(sheet.column(leading[0]))
        several = [p for p in every if reach and reach_of(sheet.column(p)) == reach]
        if any(names_index(sheet.header[p]) for p in found):
            several = [p for p in several if p in whole or (p in found and p in ranged + leading)]
        elif len(several) < 2 and len(sheet.lines) > 2:
            # Each on a die of its own.
            several = [
                p
                for p in whole
                if not (names_count(sheet.header[p]) or names_stat(sheet.header[p]))
            ]
        if all(names_stat(sheet.header[p]) or names_price(sheet.header[p]) for p in several):
            return []
        if len(several) > 1:
            # One that stands among them but stops short has a slip, which the audit will name.
            several = sorted({*several, *(p for p in ranged if several[0] < p < several[-1])})
    return several if 1 < len(several) < len(sheet.header) else []


def by_column(sheet: HeadedTable, indexes: list[int]) -> list[Draft]:
    rest = [
        p
        for p in range(len(sheet.header))
        if p not in indexes
        and not (
            p < indexes[-1] + 2 < len(sheet.header) and all(map(is_unrollable, sheet.column(p)))
        )
    ]
    return [_for_column(sheet, position, indexes, rest) for position in indexes]


def _for_column(sheet: HeadedTable, position: int, indexes: list[int], rest: list[int]) -> Draft:
    """The table of one index among several: with the columns after it, or with shared results."""
    stop = next((p for p in indexes if p > position), len(sheet.header))
    if indexes[0] == 0 and all(p + 1 in rest for p in indexes):
        part = sheet.only(range(position, stop))
        return indexed(part.named(part.header[1]), 0)
    part = sheet.only([position, *rest])
    part = replace(part, lines=tuple(line for line in part.lines if line.cells[0]))
    return indexed(part.named(without_die(part.header[0]) or part.header[0]), 0)


def halves(sheet: HeadedTable) -> list[Draft]:
    """A long table folded into parts that stand side by side, or short tables set that way."""
    width = len(sheet.header)
    for size in range(2, width // 2 + 1):
        parts = [
            sheet.only(range(start, start + size))
            for start in range(0, width, size)
            if not width % size
        ]
        for position in (0, size - 1):
            headings = {part.header[position] for part in parts}
            if not parts or not all(holds_rolls(part.column(position)) for part in parts):
                continue
            lines = tuple(line for part in parts for line in part.lines)
            whole = HeadedTable(parts[0].header, lines, sheet.context)
            starts = {tuple(bounds(part.column(position))[:1]) for part in parts}
            firsts = [start[0][0] for start in starts if start]
            if len(set(firsts)) == len(parts) and len(headings - {""}) <= 1:
                if is_index(whole, position):
                    draft = indexed(whole.with_notes(_names_of(parts, position)), position)
                    return [replace(draft, rows=_in_order(draft.rows, firsts))]
            elif all(is_index(part, position) for part in parts):
                names = [part.header[1 if position == 0 else 0] for part in parts]
                return [
                    indexed(part.named(name), position)
                    for part, name in zip(parts, names, strict=True)
                ]
    return []


def _names_of(parts: list[HeadedTable], position: int) -> list[str]:
    """Returns "Cheap: 1-2; Dear: 3-4" for halves under different headings, which become one."""
    names = [", ".join(filter(None, p.header[:position] + p.header[position + 1 :])) for p in parts]
    if len({name.casefold() for name in names if name}) < 2:
        return []
    reaches = (bounds(part.column(position)) for part in parts)
    spans = (spell(RollRange(min(reach)[0], max(reach)[1])) for reach in reaches)
    return ["; ".join(f"{name}: {span}" for name, span in zip(names, spans, strict=True) if name)]


def _in_order(rows: tuple[DraftRow, ...], firsts: list[int]) -> tuple[DraftRow, ...]:
    """Rows that are numbered across the parts, and not down them, follow their lines."""
    across = firsts == list(range(firsts[0], firsts[0] + len(firsts)))
    return tuple(sorted(rows, key=lambda row: row.line or 0)) if across else rows

"""Rows that are not entries of a table: subheadings and footnotes."""

import re
from dataclasses import replace

from rollpress.model.problem import Report, quoted
from rollpress.model.table import RollRange
from rollpress.regex import regex
from rollpress.tables.audit.index_cells import DATE
from rollpress.tables.draft import RawRow
from rollpress.tables.inference.columns import holds_rolls
from rollpress.tables.inference.evidence import bounds
from rollpress.tables.inference.header import HeadedTable
from rollpress.tables.inference.numbered import starting_rolls
from rollpress.tables.inference.spans import bare, follows, is_unrollable, parse_spans, spell

_NOTE_MARK = regex(r"\\?[*†‡¹²³⁴]|<sup>|\[\^|notes?\b", re.IGNORECASE)


def _lone_words(line: RawRow) -> str:
    """The text of a row that holds one cell of words, which may be repeated right across."""
    filled = set(filter(None, line.cells))
    words = filled.pop() if len(filled) == 1 and len(line.cells) > 1 else ""
    return "" if parse_spans(words) or is_unrollable(words) or DATE.fullmatch(words) else words


def subheading(line: RawRow, position: int = 0) -> str:
    """Outside the column of rolls, plain words may be an entry that has lost its roll."""
    words = _lone_words(line)
    return bare(words) if line.cells[position] or bare(words) != words else ""


def _roll_column(sheet: HeadedTable) -> int | None:
    entries = [line for line in sheet.lines if not _lone_words(line)]
    columns = ([line.cells[p] for line in entries] for p in range(len(sheet.header)))
    return next((p for p, cells in enumerate(columns) if holds_rolls(cells)), None)


def without_footnotes(sheet: HeadedTable, report: Report) -> HeadedTable:
    """Words alone in their row, below the last entry, are footnotes."""
    lines = list(sheet.lines)
    rolls = [line for line in lines if parse_spans(line.cells[0])]
    while lines and len((words := _lone_words(lines[-1])).split()) > 1:
        if _goes_on(rolls, words) or not (lines[-1].cells[0] or _NOTE_MARK.match(words)):
            break
        lines.pop()
    return with_notes_from(sheet, len(lines), report) if lines else sheet


def with_notes_from(sheet: HeadedTable, place: int, report: Report) -> HeadedTable:
    """Returns the table with its lines from `place` on as footnotes."""
    notes = [max(line.cells) for line in sheet.lines[place:]]
    if not notes:
        return sheet
    say_footnote(sheet.lines[place].number, notes[0], report)
    context = replace(sheet.context, footnotes=(*notes, *sheet.context.footnotes))
    return replace(sheet, lines=sheet.lines[:place], context=context)


def say_footnote(number: int | None, words: str, report: Report) -> None:
    message = f"{quoted(words)} is read as a footnote, and prints below the table"
    hint = "if it is an entry, give it a roll, or move it above the last one"
    report.note(number, message, hint, code="footnote-assumed")


def sections(sheet: HeadedTable, report: Report) -> list[HeadedTable]:
    """The tables under a grid's subheadings; or the one table, where its rolls run on past them."""
    position = _roll_column(sheet)
    if position is None:
        return [sheet]
    groups: list[tuple[str, int | None, list[RawRow]]] = [("", sheet.context.line, [])]
    for line in sheet.lines:
        if (name := subheading(line, position)) and not _goes_on(groups[-1][2], name):
            above = groups.pop()[0] if not groups[-1][2] else ""
            groups.append((": ".join(filter(None, (above, name))), line.number, []))
        else:
            groups[-1][2].append(line)
    reaches = [bounds([line.cells[position] for line in lines]) for _, _, lines in groups]
    if not groups[-1][0] or not all(reaches):
        return [sheet]
    if len({min(reach)[0] for reach in reaches}) == 1:
        for _, number, _ in groups[1:2]:
            report.note(
                number,
                "the rolls begin again below each subheading, so each has a table",
                code="several-tables",
            )
        return [
            replace(sheet, lines=tuple(lines), context=replace(sheet.context, line=line)).section(
                name
            )
            for name, line, lines in groups
        ]
    notes = []
    for (name, number, _), reach in zip(groups, reaches, strict=True):
        if name:
            report.note(
                number,
                f"{quoted(name)} is read as a subheading, and named in the intro",
                code="subheading-assumed",
            )
            notes.append(f"{name}: {spell(RollRange(min(reach)[0], max(reach)[1]))}")
    entries = tuple(line for _, _, lines in groups for line in lines)
    return [replace(sheet, lines=entries).with_notes(["; ".join(notes)])]


def _goes_on(lines: list[RawRow], words: str) -> bool:
    """Whether words are the next entry, with no separator after its roll."""
    start, above = starting_rolls(words), bounds([line.cells[0] for line in lines[-1:]])
    return bool(start and above and above[0][1] < start.low and follows(above[0][1], start.low))

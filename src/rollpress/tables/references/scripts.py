"""`[[beasts]]` and "2d6 wolves": the parts of an entry that are rolled."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import chain, repeat

from rollpress.dice.notation import COIN, as_expression, find_dice
from rollpress.dice.parser import parse
from rollpress.dice.syntax import has_dice, names_used
from rollpress.model.problem import Mistake, Report, did_you_mean
from rollpress.model.script import InlineDice, Reference, Script, Scripts
from rollpress.model.table import Table
from rollpress.tables.references.dice_uses import in_its_place
from rollpress.tables.references.wording import (
    NEARBY,
    as_printed,
    in_its_sentence,
    rolling_again,
    with_option,
)
from rollpress.text.names import slug
from rollpress.text.plain import literal
from rollpress.text.words import say

THIS_TABLE = ("this", "this-table", "again")

# Code, escapes and the addresses of links are passed over, so that authors can stop a roll.
_PASSED_OVER = re.compile(
    r"`[^`]*`|\\[^*]|&#?\w+;|\]\([^)]*\)|https?://\S+|\[\[(?P<reference>[^\[\]]{1,300})\]\]"
)
_MAY_ROLL = re.compile(r"\[\[|[dDwW][\d%F]")


class Directory:
    """Finds a table by its id or title, looking first in the file that refers to it."""

    def __init__(self, tables: Sequence[Table]) -> None:
        self.ids = {table.id: table for table in tables}
        self.titles: dict[str, list[Table]] = {}
        for table in tables:
            for name in {slug(table.title), slug(table.alias)} - {""}:
                self.titles.setdefault(name, []).append(table)

    def find(self, name: str, file: str) -> Table | None:
        key = slug(name)
        alike = self.titles.get(key, [])
        near = [table for table in alike if table.file == file]
        # A manuscript's table never takes a name from a table that has a file of its own.
        near = [table for table in near if not _in_manuscript(table)] or (
            [table for table in alike if not _in_manuscript(table)] or near or alike
        )
        by_id = self.ids.get(key)
        if by_id and not (_in_manuscript(by_id) and near and not _in_manuscript(near[0])):
            return by_id
        if len(near) > 1:
            ids = ", ".join(table.id for table in near)
            raise Mistake(
                f"several tables are called `{name}`",
                f"use one of their ids: {ids}",
                code="ambiguous-name",
            )
        return next(iter(near), None)

    def knows(self, written: str) -> bool:
        """Whether `[[written]]`, with any options or label, names a table or dice."""
        name = written.partition("|")[0]
        keys = {slug(name), slug(name.partition(",")[0])}
        return any(key in self.ids or key in self.titles for key in keys) or bool(_bracketed(name))

    def report_unknown(self, name: str, line: int | None, imported: bool, report: Report) -> None:
        """A file from another tool may well refer to tables that were left behind."""
        hint = did_you_mean(slug(name), self.ids)
        if imported and not get_close_matches(slug(name), self.ids, cutoff=0.9):
            message = f"there is no table `{name}`, so this reference prints as plain text"
            report.warning(line, message, f"add that table; or {hint}", code="unknown-table")
        else:
            report.error(
                line, f"there is no table `{name}` to refer to", hint, code="unknown-table"
            )


def _in_manuscript(table: Table) -> bool:
    return table.file.startswith("pages/")


def scripts_of(table: Table, directory: Directory, report: Report) -> Scripts:
    scripts = []
    for number, entry in enumerate(table.entries, 1):
        cells = [
            script_of(cell, entry.line, directory, report, table, heading)
            for cell, heading in zip(entry.cells, chain(table.columns, repeat("")), strict=False)
        ]
        refers = any(isinstance(piece, Reference) for cell in cells for piece in cell)
        if cells and not refers and (again := rolling_again(table, number)):
            cells[0] = again
        scripts.append(tuple(cells))
    return tuple(scripts)


def script_of(
    text: str,
    line: int | None,
    directory: Directory,
    report: Report,
    within: Table | None = None,
    heading: str = "",
) -> Script:
    """`heading` names the column of `within` in which the text stands."""
    if not _MAY_ROLL.search(text):
        return (text,) if text else ()
    prose = _PASSED_OVER.sub(lambda found: "\0" * len(found[0]), text)
    parts: list[tuple[int, int, str | InlineDice | Reference]] = []
    for found in _PASSED_OVER.finditer(text):
        if not found["reference"]:
            continue
        start, end = found.span()
        here = line and line + (0 if within else text.count("\n", 0, start))
        piece = _in_brackets(found["reference"], here, directory, report, within)
        if isinstance(piece, Reference):
            before, after = text[max(start - NEARBY, 0) : start], text[end : end + NEARBY]
            piece = in_its_sentence(piece, directory.ids[piece.table], before, after)
        if isinstance(piece, Reference):
            start, end = start - len(piece.before), end + len(piece.after + piece.stop)
        if piece:
            parts.append((start, end, piece))
    parts += (
        (dice.start, dice.end, in_its_place(dice, text, heading)) for dice in find_dice(prose)
    )
    pieces: list[str | InlineDice | Reference] = []
    done = 0
    for start, end, part in sorted(parts, key=lambda part: part[0]):
        # Dice among the words that a reference has taken over are its own.
        if start >= done:
            pieces += (text[done:start], part)
            done = end
    return tuple(piece for piece in (*pieces, text[done:]) if piece)


def _in_brackets(
    written: str, line: int | None, directory: Directory, report: Report, within: Table | None
) -> str | InlineDice | Reference | None:
    try:
        piece = _reference(written, report.file, directory, within) or _bracketed(written)
    except Mistake as mistake:
        report.add(mistake, line)
        return None
    if piece:
        return piece
    name, _, shown = written.partition("|")
    directory.report_unknown(name.split(",")[0], line, bool(within and within.imported), report)
    return shown or name.rpartition("#")[2].lstrip("^")


def _bracketed(written: str) -> InlineDice | None:
    """`[[2d6]]`: dice, in any notation of the language."""
    typed, _, shown = (part.strip() for part in written.partition("|"))
    expression = as_expression(typed.replace("\\", ""))
    try:
        tree = parse(expression)
    except Mistake:
        return None
    if names_used(tree) or not has_dice(tree) or tree == COIN:
        return None
    return InlineDice(shown or re.sub(r"(?<!\\)\*", r"\\*", typed), expression)


def _reference(
    written: str, file: str, directory: Directory, within: Table | None
) -> Reference | str | None:
    """None if there is no such table; a mere link if the table is not one that is rolled."""
    name, _, shown = written.partition("|")
    options: list[str] = []
    table = directory.find(name, file) if not re.search(r", *[+−-]\d", name) else None
    if table is None:
        name, *options = (part.strip() for part in name.split(","))
        table = within if slug(name) in THIS_TABLE else directory.find(name, file)
    if table is None:
        return None
    reference = Reference(table.id, "")
    for option in options:
        reference = with_option(reference, " ".join(option.lower().split()))
    if table is within:
        printed = shown.strip() or say("this table")
    else:
        printed = f"[{shown.strip() or literal(table.title)}]({table.id})"
    if options and not shown:
        printed += f" ({literal(', '.join(map(as_printed, options)))})"
    return replace(reference, printed=printed) if table.random else printed

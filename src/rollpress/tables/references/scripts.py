"""`[[beasts]]`, `{bold|meek}` and "2d6 wolves": the parts of an entry that are rolled."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property, partial
from itertools import chain, repeat

from rollpress.dice.notation import TypedDice, as_expression, find_dice
from rollpress.dice.parser import parse
from rollpress.dice.pools import COIN
from rollpress.dice.syntax import has_dice, names_used
from rollpress.model.problem import Mistake, Report, did_you_mean
from rollpress.model.records import AS_LINE, Record, RecordList
from rollpress.model.script import (
    InlineDice,
    Reference,
    Repeat,
    Rolled,
    Script,
    Scripts,
    references_in,
)
from rollpress.model.table import Table
from rollpress.regex import regex
from rollpress.tables.references.agreement import agreeing_in_print
from rollpress.tables.references.dice_uses import in_its_place
from rollpress.tables.references.picks import (
    MOST_NESTING,
    Range,
    continues_word,
    find_picks,
    pick_of,
    trimmed,
    with_joints,
)
from rollpress.tables.references.wording import (
    NEARBY,
    as_printed,
    in_its_sentence,
    rolling_again,
    with_option,
)
from rollpress.text.names import record_key, slug
from rollpress.text.plain import literal
from rollpress.text.words import say

THIS_TABLE = ("this", "this-table", "again")

# Code, escapes and the addresses of links are passed over, so that authors can stop a roll.
# A cell has no room for an embed, so `![[name]]` is `[[name]]`.
_PASSED_OVER = regex(
    r"`[^`]*`|\\[^*]|&#?\w+;|\]\([^)]*\)|https?://\S+"
    r"|(?:(?<!\w)!)?\[\[(?P<reference>[^\[\]]{1,300})\]\]"
)
_MAY_ROLL = regex(r"\[\[|\{|[dDwW][\d%F]")
_NAMING = regex(r",? as ((?:(?! as )[^,|\[\]])+)(?=[,|\]]|$)")


class Directory:
    """Finds a table by its id or title, looking first in the file that refers to it.

    It knows the records too, and notes the ids of those that are linked to.
    """

    def __init__(self, tables: Sequence[Table], lists: Sequence[RecordList] = ()) -> None:
        records = [record for each in lists for record in each.records]
        self._records = {record_key(name): r for r in records for name in r.aliases}
        self._records |= {record.id: record for record in records}
        self.record_names = {record.id: record.name for record in records}
        self.linked_records: set[str] = set()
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

    def record(self, name: str) -> Record | None:
        return self._records.get(record_key(name)) if self._records else None

    def knows(self, written: str) -> bool:
        """Whether `[[written]]`, with any options or label, names a table, a record or dice."""
        name = written.partition("|")[0]
        keys = {slug(name), slug(_unnamed(name)[0].partition(",")[0])}
        named = (key in self.ids or key in self.titles or key in self._givers for key in keys)
        return any(named) or bool(self.record(name) or _bracketed(name))

    def is_given(self, name: str, table: Table) -> bool:
        """Whether a result may have this name by the time that an entry of `table` is reached."""
        return bool(self._givers.get(name, set()) - {table.id}) or (
            name in self._givers and any("[[this" in cell for cell in _cells(table))
        )

    @cached_property
    def _givers(self) -> dict[str, set[str]]:
        """The ids of the tables that give each name to a result."""
        givers: dict[str, set[str]] = {}
        for table in self.ids.values():
            for cell in (cell for cell in _cells(table) if " as " in cell):
                for found in _PASSED_OVER.finditer(cell):
                    if name := _unnamed(found["reference"] or "")[1]:
                        givers.setdefault(slug(name), set()).add(table.id)
        return givers

    def report_unknown(self, name: str, line: int | None, imported: bool, report: Report) -> None:
        """A file from another tool may well refer to tables that were left behind."""
        near = get_close_matches(slug(name), [*self.ids, *self.record_names], 1)
        if near and near[0] not in self.ids and not imported:
            hint = f"did you mean `{self.record_names[near[0]]}`?"
            report.error(line, f"there is no record called `{name}`", hint, code="unknown-record")
            return
        hint = did_you_mean(slug(name), self.ids)
        if slug(name) in self._givers:
            hint = f"a result can be repeated only after it is named, as in `[[names as {name}]]`"
        if imported and not get_close_matches(slug(name), self.ids, cutoff=0.9):
            message = f"there is no table `{name}`, so this reference prints as plain text"
            report.warning(line, message, f"add that table; or {hint}", code="unknown-table")
        else:
            report.error(
                line, f"there is no table `{name}` to refer to", hint, code="unknown-table"
            )


def _cells(table: Table) -> Iterator[str]:
    return (cell for entry in table.entries for cell in entry.cells)


def _in_manuscript(table: Table) -> bool:
    return table.file.startswith("pages/")


def scripts_of(table: Table, directory: Directory, report: Report) -> Scripts:
    scripts = []
    for number, entry in enumerate(table.entries, 1):
        cells: list[Script] = [(cell,) if cell else () for cell in entry.cells]
        refers = False
        if any(map(_MAY_ROLL.search, entry.cells)):
            reader = _Reader(entry.line, directory, report, table, in_entry=table.random)
            cells = list(map(reader.script, entry.cells, chain(table.columns, repeat(""))))
            refers = any(any(references_in(cell)) for cell in cells)
        if cells and not refers and (again := rolling_again(table, number)):
            cells[0] = again
        scripts.append(tuple(cells))
    return tuple(scripts)


def script_of(
    text: str, line: int | None, directory: Directory, report: Report, within: Table | None = None
) -> Script:
    """A text that is no entry, such as the intro of the table `within`."""
    return _Reader(line, directory, report, within).script(text)


@dataclass
class _Reader:
    """Reads the cells of one entry, or one other text. Only an entry has picks and names."""

    line: int | None
    directory: Directory
    report: Report
    within: Table | None
    in_entry: bool = False
    # The names that the entry has given to results so far.
    names: set[str] = field(default_factory=set)

    def script(
        self, text: str, heading: str = "", before: str = "", after: str = "", depth: int = 0
    ) -> Script:
        """`heading` names its column. `before` and `after` are the words around an option."""
        if not _MAY_ROLL.search(text):
            return (text,) if text else ()
        prose = _PASSED_OVER.sub(lambda found: "\0" * len(found[0]), text)
        picks = list(find_picks(prose)) if self.in_entry and depth < MOST_NESTING else []
        # Each part is read only when its turn comes, so that a name is known after it is given.
        parts: list[tuple[int, int, list[Range] | re.Match[str] | TypedDice]] = [
            *((options[0][0] - 1, options[-1][1] + 1, options) for options in picks),
            *((*each.span(), each) for each in _PASSED_OVER.finditer(text) if each["reference"]),
            *((dice.start, dice.end, dice) for dice in find_dice(prose)),
        ]
        pieces: list[str | Rolled] = []
        # How far the text has been read, and how far it had been before each part.
        done, ends = 0, list[int]()
        for start, end, part in sorted(parts, key=lambda part: part[0]):
            if start < done:  # It is in a pick, or among words that a reference has taken over.
                continue
            piece: str | Rolled | None
            if isinstance(part, TypedDice):
                moved = replace(part, start=start + len(before), end=end + len(before))
                piece = in_its_place(moved, before + text + after, heading)
            elif isinstance(part, list):
                left, right = (before + text[:start])[-NEARBY:], (text[end:] + after)[:NEARBY]
                options = [trimmed(text[slice(*option)], left, right) for option in part]
                scripts = [self.script(each, heading, left, right, depth + 1) for each in options]
                in_word = continues_word(left[-1:]) or continues_word(right[:1])
                touches = left.endswith(("}", "]]")) or right.startswith(("{", "[["))
                piece = pick_of(scripts, in_word or touches or depth > 0)
            else:
                line = self.line and self.line + (0 if self.within else text.count("\n", 0, start))
                piece = self._in_brackets(part["reference"], line)
            if isinstance(piece, Reference):
                left = text[max(start - NEARBY, 0) : start]
                right = text[end : end + NEARBY] + ("\0" if after else "")
                piece = in_its_sentence(piece, self.directory.ids[piece.table], left, right)
            if isinstance(piece, Reference):
                start, end = start - len(piece.before), end + len(piece.after + piece.stop)
            while piece and start < done and ends:
                # The dice of "Roll 2d6 times on" were the reference's own.
                del pieces[-2:]
                done = ends.pop()
            if piece:
                pieces += (text[done:start], piece)
                ends.append(done)
                done = end
        script = tuple(piece for piece in (*pieces, text[done:]) if piece)
        return agreeing_in_print(with_joints(script)) if self.in_entry else script

    def _in_brackets(self, written: str, line: int | None) -> str | Rolled | None:
        name, _, shown = written.partition("|")
        repeated = Repeat(slug(name), shown.strip() or f"*{literal(name.strip())}*")
        if repeated.name in self.names:
            return repeated
        find = partial(
            _reference, file=self.report.file, directory=self.directory, within=self.within
        )
        try:
            record = self.directory.record(name)
            if record and not self.directory.find(name, self.report.file):
                self.directory.linked_records.add(record.id)
                # "two [[bell eel]]" keeps the author's letters, and an id gives the name.
                said = name.strip() if name.strip().lower() == record.name.lower() else record.name
                shown = "" if shown.strip().lower() in AS_LINE else shown.strip()
                return f"[{shown or literal(said)}]({record.address})"
            if piece := self._named(written, find) or find(written) or _bracketed(written):
                return piece
        except Mistake as mistake:
            self.report.add(mistake, line)
            return None
        if self.in_entry and self.within and self.directory.is_given(repeated.name, self.within):
            return repeated
        imported = bool(self.within and self.within.imported)
        self.directory.report_unknown(_unnamed(name)[0].split(",")[0], line, imported, self.report)
        return shown or name.rpartition("#")[2].lstrip("^")

    def _named(self, written: str, find: Callable[[str], Reference | str | None]) -> Rolled | None:
        """`[[names as hero]]`, unless a table is called just that."""
        target, bar, shown = written.partition("|")
        table, name = _unnamed(target)
        if not name or not self.in_entry or self.directory.find(target, self.report.file):
            return None
        if not isinstance(reference := find(table + bar + shown), Reference):
            return None
        self.names.add(slug(name))
        printed = say("{table} as {name}", table=reference.printed, name=f"*{literal(name)}*")
        return replace(reference, name=slug(name), printed=printed)


def _unnamed(written: str) -> tuple[str, str]:
    """A reference without its "as hero", and that name if it has one."""
    found = _NAMING.search(written)
    return (written.replace(found[0], "", 1), found[1].strip()) if found else (written, "")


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
    """Returns None if there is no such table; a mere link if the table is not rolled."""
    name, _, shown = written.partition("|")
    options: list[str] = []
    table = directory.find(name, file) if not re.search(r", *[+−-] ?[dw]?\d", name) else None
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

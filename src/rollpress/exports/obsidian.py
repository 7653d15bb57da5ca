"""Notes for Obsidian's Dice Roller, which looks up a roll in a table of two columns."""

import re
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from html import escape

from rollpress.exports.formulas import Dialect, formula
from rollpress.exports.records import as_notes, note_name
from rollpress.exports.rows import (
    RangedRow,
    as_link,
    by_range,
    converted,
    is_amount,
    is_plain,
    joined,
    stop_after,
)
from rollpress.model.records import RECORD_LINK, RecordList
from rollpress.model.script import InlineDice, Reference
from rollpress.regex import regex
from rollpress.tables.layout.section import TableSection
from rollpress.tables.references.chains import PICK, Tables, with_picks_as_tables
from rollpress.text.markup import inlines_of
from rollpress.text.names import portable_name
from rollpress.text.plain import literal
from rollpress.theme.renderer import InlineRenderer

# The plugin lists every face of a die before it rolls one.
MOST_SIDES = 10_000
DIALECT = Dialect()
_MARKS = {"strong": "**", "b": "**", "em": "*", "i": "*", "s": "~~"}
# Obsidian gives a meaning to all of these; the last are tags, comments and highlights.
_SPECIAL = regex(r"[\\`*_\[\]|~^]|(?<!&)#|%(?=%)|=(?==)")


class _NoteRenderer(InlineRenderer):
    """Obsidian's own marks where it has them, and HTML for the rest."""

    def escaped(self, text: str) -> str:
        return _SPECIAL.sub(r"\\\g<0>", escape(text.replace("\n", " "), quote=False))

    def element(self, tag: str, attributes: str, inside: str) -> str:
        if tag in _MARKS and not attributes:
            return _MARKS[tag] + inside + _MARKS[tag]
        return super().element(tag, attributes, inside)


def _escaped(source: str) -> str:
    """Returns a short text with what prints as text escaped, and what is markup not."""
    text = _NoteRenderer().html(inlines_of(source)).replace("\n", "")
    # A dollar opens maths; and even escaped, the plugin garbles `$'` and `$&` in a nested roll.
    return text.replace("$", "&#36;")


def export(sections: list[TableSection], lists: Sequence[RecordList] = ()) -> dict[str, str]:
    notes = {record.address: note_name(record) for each in lists for record in each.records}
    groups = {each.id: with_picks_as_tables(each, all_picks=True) for each in sections}
    tables = {section.id: section for group in groups.values() for section in group}
    return as_notes(lists) | {
        f"{id}.md": "\n".join(_note(each, tables, notes) for each in group)
        for id, group in groups.items()
    }


def is_rounded(section: TableSection) -> bool:
    return by_range(section, DIALECT)[0] != by_range(section, DIALECT, MOST_SIDES)[0]


def _block_id(id: str) -> str:
    """Obsidian allows only Latin letters, digits and dashes."""
    return id if id.isascii() else f"table-{sha256(id.encode()).hexdigest()[:8]}"


def _with_rerolls(rows: list[RangedRow], id: str) -> Iterator[RangedRow]:
    """Yields the rows, and between them rows that roll again where an entry was removed."""
    top = 0
    for row in rows:
        if row.low > top + 1:
            yield RangedRow(((Reference(id, ""),),), top + 1, row.low - 1)
        yield row
        top = row.high


def _note(section: TableSection, tables: Tables, notes: Mapping[str, str]) -> str:
    """`notes` has the name of each record's note, by the record's address."""

    def markdown(source: str) -> str:
        first, *rest = RECORD_LINK.split(source)
        links = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
        return _escaped(first) + "".join(
            f"[[{notes.get(address, '')}\\|{_escaped(words)}]]{_escaped(after)}"
            for words, address, after in links
        )

    def rolled(piece: InlineDice | Reference) -> str | None:
        if isinstance(piece, InlineDice):
            dice = formula(piece.expression, DIALECT) if is_amount(piece) else None
            return dice and f"`dice: {dice}`"
        times = formula(piece.times, DIALECT) or ""
        if is_plain(piece) and re.fullmatch(r"[\dd+-]+", times):
            note = piece.table.partition(PICK)[0]
            target = (
                f"{'' if times == '1' else times}[[{portable_name(note)}^{_block_id(piece.table)}]]"
            )
            return f"`dice: {target}`" + stop_after(piece, tables)
        return as_link(piece, f"[[{portable_name(piece.table)}]]", markdown)

    table = section.table
    roll, rows = by_range(section, DIALECT, MOST_SIDES)
    title, headings = markdown(literal(section.title)), [markdown(h) for h in table.columns]
    lines = ([f"# {title}", ""] if PICK not in section.id else []) + (
        [markdown(table.intro), ""] if table.intro else []
    )
    lines += [f"| dice: {roll} | {title} |", "| --- | --- |"]
    for row in _with_rerolls(rows, section.id) if table.numbering else rows:
        span = f"{row.low}-{row.high}" if row.weight > 1 else row.low
        # Two pieces of code that touch would be read as one.
        cells = [converted(cell, markdown, rolled).replace("``", "`<wbr>`") for cell in row.cells]
        lines.append(f"| {span} | {joined(cells, headings, '; ')} |")
    lines += ["", f"^{_block_id(section.id)}"]
    for words in filter(None, (*table.footnotes, table.credit)):
        lines += ["", re.sub(r"^\* ", r"\\* ", markdown(words))]
    return "\n".join(lines) + "\n"

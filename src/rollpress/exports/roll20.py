"""Chat commands for Roll20's TableExport script."""

import re
from dataclasses import replace
from html import escape

from rollpress.exports.formulas import Dialect, formula
from rollpress.exports.rows import (
    as_link,
    by_weight,
    converted,
    is_amount,
    is_plain,
    joined,
    modifiers,
    stop_after,
)
from rollpress.model.script import InlineDice, Reference
from rollpress.model.table import Table
from rollpress.regex import regex
from rollpress.tables.layout.section import TableSection
from rollpress.tables.references.chains import (
    PICK,
    Tables,
    amounts_of,
    modifiers_needed,
    signed,
    with_picks_as_tables,
)
from rollpress.text.plain import plain

DIALECT = Dialect(explode="!", reroll="r", reroll_once="ro", rounds=True)
# Each is pasted into the chat by hand.
MOST_TABLES = 21
ESCAPES = {"[": "<%%91%%>", "]": "<%%93%%>", "--": "<%%-%%>"}
# The chat expands @{attribute}, %{ability}, ?{query} and #macro before any script sees the line.
_CHAT_COMMAND = regex(r"(?<=[@%?;])\{|(?<!\S)#(?=\w)")


def export(sections: list[TableSection]) -> dict[str, str]:
    groups = {each.id: with_picks_as_tables(each, all_picks=True) for each in sections}
    tables = {section.id: section for group in groups.values() for section in group}
    # Roll20 adds nothing to a table's roll, so each modifier gets a table of its own.
    return {
        f"{id}.txt": "".join(
            _table(tables[id], tables, added)
            for added in ("", *sorted(used | _for_every_row(tables[id].table), key=_in_order))
        )
        + "".join(_table(pick, tables, "") for pick in groups[id][1:])
        for id, used in modifiers(sections).items()
    }


def _for_every_row(table: Table) -> set[str]:
    return set(map(signed, modifiers_needed(table, MOST_TABLES))) - {""}


def _in_order(modifier: str) -> tuple[int, int, str]:
    return min(amounts_of(modifier)), max(amounts_of(modifier)), modifier


def _name(id: str, modifier: str) -> str:
    return id.replace(PICK, "-pick-") + modifier.replace("-", "-minus-").replace("+", "-plus-")


def _escaped(text: str) -> str:
    return re.sub(r"\[|\]|--", lambda found: ESCAPES[found[0]], text)


def _table(section: TableSection, tables: Tables, modifier: str) -> str:
    def for_chat(markdown: str) -> str:
        words = escape(plain(markdown), quote=False)
        words = _CHAT_COMMAND.sub(lambda found: f"&#{ord(found[0])};", words)
        # A leading dash would run into the two that start the argument.
        return re.sub("^-", "&#45;", _escaped(words))

    def rolled(piece: InlineDice | Reference) -> str | None:
        if isinstance(piece, InlineDice):
            dice = formula(piece.expression, DIALECT) if is_amount(piece) else None
            return dice and _escaped(f"[[{dice}]]")
        name, piece = _name(piece.table, piece.modifier), replace(piece, modifier="")
        if is_plain(piece) and piece.times.isdigit():
            return _escaped(f"[[{piece.times}t[{name}]]]") + stop_after(piece, tables)
        return as_link(piece, _escaped(f"1t[{name}]"), for_chat)

    headings = [for_chat(heading) for heading in section.table.columns]
    own_name = _name(section.id, modifier)
    shown, blank = ("hide", "&#8203;") if PICK in section.id else ("show", "—")
    lines = [f"!import-table --{own_name} --{shown}"]
    for row in by_weight(section, modifier=modifier)[1]:
        item = joined([converted(cell, for_chat, rolled) for cell in row.cells], headings, "; ")
        lines.append(f"!import-table-item --{own_name} --{item or blank} --{row.weight} --")
    return "\n".join(lines) + "\n"

"""Chat commands for Roll20's TableExport script."""

import re
from dataclasses import replace
from html import escape

from rollpress.dice.exact import odds
from rollpress.dice.parser import parse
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
from rollpress.tables.layout.section import TableSection
from rollpress.tables.references.chains import PICK, Tables, with_picks_as_tables
from rollpress.text.plain import plain

DIALECT = Dialect(explode="!", reroll="r", reroll_once="ro", rounds=True)
# Each is pasted into the chat by hand.
MOST_TABLES = 21
ESCAPES = {"[": "<%%91%%>", "]": "<%%93%%>", "--": "<%%-%%>"}
# The chat expands @{attribute}, %{ability}, ?{query} and #macro before any script sees the line.
_CHAT_COMMAND = re.compile(r"(?<=[@%?;])\{|(?<!\S)#(?=\w)")


def export(sections: list[TableSection]) -> dict[str, str]:
    groups = {each.id: with_picks_as_tables(each, all_picks=True) for each in sections}
    tables = {section.id: section for group in groups.values() for section in group}
    # Roll20 adds nothing to a table's roll, so each modifier gets a table of its own.
    return {
        f"{id}.txt": "".join(
            _table(tables[id], tables, added)
            for added in (0, *sorted(used | _to_reach_every_row(tables[id].table)))
        )
        + "".join(_table(pick, tables, 0) for pick in groups[id][1:])
        for id, used in modifiers(sections).items()
    }


def _to_reach_every_row(table: Table) -> set[int]:
    """Returns the modifiers, but for 0, that a `d6+` table needs for all its rows to come up."""
    if not table.modified or not table.roll:
        return set()
    totals = odds(parse(table.roll)).chances
    spans = [span for entry in table.entries for span in entry.spans]
    needed = {max(span.low - max(totals), 0) for span in spans if span.low is not None}
    needed |= {min(span.high - min(totals), 0) for span in spans if span.high is not None}
    between = range(min(0, *needed), max(0, *needed) + 1)
    return set(between if len(between) <= MOST_TABLES else needed) - {0}


def _name(id: str, modifier: int) -> str:
    id = id.replace(PICK, "-pick-")
    return f"{id}-{'plus' if modifier > 0 else 'minus'}-{abs(modifier)}" if modifier else id


def _escaped(text: str) -> str:
    return re.sub(r"\[|\]|--", lambda found: ESCAPES[found[0]], text)


def _table(section: TableSection, tables: Tables, modifier: int) -> str:
    def for_chat(markdown: str) -> str:
        words = escape(plain(markdown), quote=False)
        words = _CHAT_COMMAND.sub(lambda found: f"&#{ord(found[0])};", words)
        # A leading dash would run into the two that start the argument.
        return re.sub("^-", "&#45;", _escaped(words))

    def rolled(piece: InlineDice | Reference) -> str | None:
        if isinstance(piece, InlineDice):
            dice = formula(piece.expression, DIALECT) if is_amount(piece) else None
            return dice and _escaped(f"[[{dice}]]")
        name, piece = _name(piece.table, piece.modifier), replace(piece, modifier=0)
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

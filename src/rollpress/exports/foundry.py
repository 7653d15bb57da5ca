"""Foundry RollTables for version 12 and later."""

import json
import re
from hashlib import sha256
from html import escape

from rollpress.exports.formulas import Dialect, formula
from rollpress.exports.rows import as_link, by_range, converted, html_alone, joined
from rollpress.model.script import InlineDice, Reference
from rollpress.regex import regex
from rollpress.tables.layout.section import TableSection
from rollpress.text.words import say

DIALECT = Dialect(explode="x", reroll="rr", reroll_once="r", count="cs", rounds=True)
ID_LENGTH = 16
# Foundry acts on `[[...]]`, `@Name[...]` and `&Name[...]` within one text node, so an empty element
# inside such a thing leaves it as text.
_COMMAND = regex(r"(?<=\[)(?=\[)|(?<=@)(?=\w+\[)|(?<=&amp;)(?=\w+\[)")


def export(sections: list[TableSection]) -> dict[str, str]:
    # An imported table gets a new id, so links go by name, and names must differ.
    titles = [" ".join(re.sub(r"[\[\]{}#]", " ", section.title).split()) for section in sections]
    names = {
        section.id: title if titles.count(title) == 1 else f"{title} ({section.id})"
        for section, title in zip(sections, titles, strict=True)
    }
    # A link's target of that length would be taken for an id.
    names = {
        id: _lengthened(name) if len(name) == ID_LENGTH else name for id, name in names.items()
    }
    return {f"{section.id}.json": _table(section, names) for section in sections}


def _table(section: TableSection, names: dict[str, str]) -> str:
    def html(markdown: str) -> str:
        return _COMMAND.sub("<span></span>", html_alone(markdown))

    def rolled(piece: InlineDice | Reference) -> str | None:
        if isinstance(piece, InlineDice):
            dice = formula(piece.expression, DIALECT)
            return dice and f"[[/r {dice}]]"
        name = escape(names[piece.table], quote=False)
        return as_link(piece, f"@RollTable[{name}]{{{name}}}", html)

    roll, rows = by_range(section, DIALECT)
    headings = [
        (f"<strong>{html(heading)}</strong>" if heading else "")
        for heading in section.table.columns
    ]
    texts = [
        joined([converted(c, html, rolled, rolls=False) for c in row.cells], headings, "<br>")
        for row in rows
    ]
    record = {
        "_id": _identifier(section.id),
        "name": names[section.id],
        "description": "".join(
            f"<p>{html(words)}</p>"
            for words in (section.table.intro, *section.table.footnotes, section.table.credit)
            if words
        ),
        "formula": roll,
        "replacement": True,
        "displayRoll": True,
        "results": [
            {
                "_id": _identifier(f"{section.id} {row.low}"),
                "type": "text",
                # Version 12 reads `text`, and later ones `description`.
                "text": text,
                "description": text,
                "weight": row.weight,
                "range": [row.low, row.high],
                "drawn": False,
            }
            for row, text in zip(rows, texts, strict=True)
        ],
    }
    return json.dumps(record, indent=2, ensure_ascii=False) + "\n"


def _identifier(name: str) -> str:
    return sha256(name.encode()).hexdigest()[:ID_LENGTH]


def _lengthened(name: str) -> str:
    longer = say("{title} table", title=name)
    return longer if name in longer and longer != name else f"{name}."

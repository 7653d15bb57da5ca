"""What the site's script is given to roll on a table."""

import json
import re
from zlib import crc32

from markupsafe import Markup, escape

from rollpress.compose.blocks import Ledger
from rollpress.compose.book import TableSection
from rollpress.compose.casting import Data, table_roll, tree
from rollpress.dice.parser import parse
from rollpress.model.script import InlineDice, Reference, Script, in_print
from rollpress.render.markup import Typesetter

# While its Markdown is set, what is rolled stands in the text as a number between noncharacters.
MARK = "\ufdd1"
MARKED = re.compile(f"{MARK}(\\d+){MARK}")
TAG = re.compile("<[^>]*>")


def as_script(data: object) -> str:
    """JSON that can stand in a script element or file, whatever text it holds."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return text.replace("<", "\\u003c")


def in_page(section: TableSection, typesetter: Typesetter) -> Markup:
    """Entries with nothing to roll are left out: the script reads those from the page."""
    in_columns = all(isinstance(shape, Ledger) for shape in section.on_screen)
    wanted = [
        number
        for number, cells in enumerate(section.scripts, 1)
        if (len(cells) > 1 and not in_columns)
        or any(not isinstance(piece, str) for cell in cells for piece in cell)
    ]
    # What has been drawn is forgotten when the entries change.
    stamp = crc32(repr([entry.cells for entry in section.table.entries]).encode())
    data = _table(section, wanted, typesetter) | {"stamp": stamp}
    data["columns"] = [typesetter.inline(heading, section) for heading in section.table.columns]
    return Markup(as_script(data | {"modified": section.table.modified}))


def in_file(section: TableSection, typesetter: Typesetter) -> str:
    """The whole table, for pages that refer to it. A page on file:// can load only scripts."""
    data = _table(section, range(1, len(section.scripts) + 1), typesetter)
    return f"rollpress.deliver({as_script(data)});\n"


def _table(section: TableSection, numbers: range | list[int], typesetter: Typesetter) -> Data:
    dice: dict[str, object] = {}

    def rolled(piece: InlineDice | Reference) -> Data:
        expression = piece.expression if isinstance(piece, InlineDice) else piece.times
        if expression not in dice:
            dice[expression] = tree(parse(expression))
        if isinstance(piece, InlineDice):
            return {"dice": expression}
        options = {"modifier": piece.modifier, "fresh": piece.no_repeats, "without": piece.without}
        return {"table": piece.table, "times": expression} | {k: v for k, v in options.items() if v}

    def cell(script: Script) -> list[object]:
        pieces = _set(script, section, typesetter)
        return [piece if isinstance(piece, str) else rolled(piece) for piece in pieces]

    entries = {number: [cell(each) for each in section.scripts[number - 1]] for number in numbers}
    names = {"id": section.id, "title": section.title, "path": section.path}
    return {**names, **table_roll(section), "entries": entries, "dice": dice}


def _set(script: Script, section: TableSection, typesetter: Typesetter) -> Script:
    """The script with HTML for its Markdown, which is set whole, since emphasis can span dice."""
    if all(isinstance(piece, str) for piece in script):
        return (typesetter.inline(in_print(script), section),)
    text = "".join(
        piece.replace(MARK, "") if isinstance(piece, str) else f"{MARK}{place}{MARK}"
        for place, piece in enumerate(script)
    )

    def unrolled(found: re.Match[str]) -> str:
        return escape(in_print(script[int(found[1]) :][:1]))

    # Nothing is rolled inside a tag, as in the description of a picture.
    html = TAG.sub(lambda tag: MARKED.sub(unrolled, tag[0]), typesetter.inline(text, section))
    parts = enumerate(MARKED.split(html))
    return tuple(script[int(part)] if place % 2 else str(part) for place, part in parts if part)

"""A table for the site's script: entries in which what is rolled is marked, and how to roll it."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress
from zlib import crc32

from markupsafe import Markup

from rollpress.dice.parser import parse
from rollpress.model.scheme import DECK
from rollpress.model.script import (
    InlineDice,
    Joint,
    Pick,
    Reference,
    Repeat,
    Rolled,
    Script,
    in_print,
)
from rollpress.model.section import Section
from rollpress.site.hands import Data, table_roll, tree
from rollpress.tables.layout.decks import card_names
from rollpress.tables.layout.section import TableSection
from rollpress.tables.references.chains import modifier_for_scripts
from rollpress.text.direction import with_marks
from rollpress.text.words import say
from rollpress.theme.markup import Typesetter


def as_script(data: object) -> str:
    """JSON that can stand in a script element or file, whatever text it holds."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return text.replace("<", "\\u003c")


def as_file(data: object) -> str:
    """A page opened from a folder can load nothing but scripts."""
    return f"rollpress.deliver({as_script(data)});\n"


class Rolls:
    """Sets texts so that `<span data-roll="0">` stands for `rolls[0]` of its `data`."""

    def __init__(self) -> None:
        self._numbers: dict[Rolled, int] = {}
        self._options: dict[Rolled, list[str]] = {}

    @property
    def data(self) -> Data:
        rolls = [_roll(piece, self._options.get(piece, [])) for piece in self._numbers]
        thrown = dict.fromkeys(str(roll["dice"]) for roll in rolls if "dice" in roll)
        return {"rolls": rolls, "dice": {text: tree(parse(text)) for text in thrown}}

    def marked(self, script: Script, typeset: Callable[[str], Markup]) -> Markup:
        if len(script) == 1 and isinstance(script[0], str):
            return typeset(script[0])
        text = ""
        for piece in script:
            printed = in_print((piece,))
            if isinstance(piece, Pick) and piece not in self._options:
                self._options[piece] = [self._option(each, typeset) for each in piece.options]
            if not isinstance(piece, str) and (not isinstance(piece, InlineDice) or piece.rolled):
                number = self._numbers.setdefault(piece, len(self._numbers))
                printed = f"<roll-{number}>{printed}</roll-{number}>"
            text += printed
        # It is set whole, since emphasis can span dice. `text.tags` reads these tags.
        return typeset(text)

    def _option(self, option: Script, typeset: Callable[[str], Markup]) -> str:
        """Its HTML, with any spaces at its ends, which Markdown would drop."""
        text, html = in_print(option), str(self.marked(option, typeset)).strip()
        return (" " if text.startswith(" ") else "") + html + (" " if text.endswith(" ") else "")


class WebTable:
    """`cells` holds each entry's HTML by number."""

    def __init__(self, section: TableSection, home: Section, typesetter: Typesetter) -> None:
        """`home` is the table itself, or the article that holds a table with no page of its own."""
        self.section = section
        self.path, self.hosted = home.path, home is not section
        # An entry's id on that page is this and its number.
        self.anchor = f"{section.id}-entry-" if self.hosted else "entry-"
        self._rolls, self._right_to_left = Rolls(), typesetter.links.book.paper.right_to_left
        headings = section.table.columns or [""] * max(map(len, section.scripts), default=0)
        self.columns = [typesetter.inline(heading, section) for heading in headings]
        typeset = partial(typesetter.inline, source=section)
        self.cells = {
            number: [self._rolls.marked(cell, typeset) for cell in cells]
            for number, cells in enumerate(section.scripts, 1)
        }

    @property
    def names(self) -> Data:
        """Only a table with a page of its own can be referred to, and so has its id."""
        id = f"{self.path}#{self.section.id}" if self.hosted else self.section.id
        return {"id": id, "title": self.section.title, "path": self.path, "anchor": self.anchor}

    @property
    def in_page(self) -> Markup:
        """Returns its data, without the entries, which the script reads from the page."""
        return Markup(as_script(self._data()))

    @property
    def in_file(self) -> str:
        """For other pages that refer to it."""
        cells = {
            number: [with_marks(cell, self._right_to_left) for cell in row]
            for number, row in self.cells.items()
        }
        return as_file(self._data() | {"cells": cells})

    def _data(self) -> Data:
        is_dealt = self.section.table.dealt_with is not None
        roll = _deck(self.section) if is_dealt else table_roll(self.section)
        data = self.names | roll | {"columns": self.columns}
        return data | self._for_draws() | self._rolls.data

    def _for_draws(self) -> Data:
        """`keys` name the entries wherever they stand, and the `stamp` changes with any of them."""
        section, keys = self.section, self.section.entry_keys
        stamp = crc32(repr([entry.cells for entry in section.table.entries]).encode())
        entries = enumerate(() if section.is_only_text else section.scripts, 1)
        again = [number for number, cells in entries if _only_rolls(cells, section.id)]
        return {"keys": " ".join(keys), "stamp": stamp} | ({"rollsAgain": again} if again else {})


def _deck(section: TableSection) -> Data:
    """Returns a roll of one die that has a face for each card."""
    assert section.numbering, "a dealt table is numbered"
    faces = section.numbering.faces
    names = list(compress(card_names(section.table, len(faces)), faces))
    card = {"name": say("card"), "sides": len(names), "shows": names, "shape": DECK}
    return {"roll": ["pool", 1, {"dice": [card], "cells": section.slots}], "dealt": True}


def _only_rolls(cells: Sequence[Script], table: str) -> bool:
    """Whether an entry is nothing but further rolls on this table."""
    pieces = [p for cell in cells for p in cell if not isinstance(p, str) or p.strip(" .*_!")]
    return bool(pieces) and all(isinstance(p, Reference) and p.table == table for p in pieces)


def _roll(piece: Rolled, options: list[str]) -> Data:
    """With a `table`, the `dice` say how many times to roll on it."""
    if isinstance(piece, Repeat):
        return {"repeats": piece.name}
    if isinstance(piece, Pick | Joint):
        return {"options": options}
    data: Data = {"beside": piece.beside}
    if isinstance(piece, InlineDice):
        data |= {"dice": piece.expression}
    else:
        data |= {"dice": piece.times, "table": piece.table}
        data |= {"modifier": modifier_for_scripts(piece.modifier, tree)}
        data |= {"without": piece.without, "fresh": piece.no_repeats, "name": piece.name}
        data |= {"opens": piece.opens, "closes": piece.closes, "stop": piece.stop}
    return {key: value for key, value in data.items() if value}

"""A creature in the YAML of Obsidian's Fantasy Statblocks, as a stat block."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rollpress.model.document import Cell, Cells, Element, Heading, Inset, Paragraph, Picture
from rollpress.model.inlines import Break, Inline, Styled, Text, Words
from rollpress.model.problem import Mistake, Span
from rollpress.readers.markdown.source import standing_at
from rollpress.sources.nodes import Node
from rollpress.text.plain import capital

if TYPE_CHECKING:
    from rollpress.readers.markdown.reader import MarkdownReader

# How the plug-in draws it, and where it came from.
_SETTINGS = {"layout", "columns", "columnwidth", "columnheight", "forcecolumns", "dice", "render"}
_SETTINGS |= {"bestiary", "source", "export", "statblock", "player", "token", "modifier"}
# These take the rest from a bestiary that is not in the note.
_RECALLS = ("monster", "creature", "extends")
_KIND = ("size", "type", "subtype", "alignment")
# The plug-in's own labels, which are English in any vault.
_LABELS = {
    **{"ac": "Armor Class", "hp": "Hit Points", "cr": "Challenge"},
    **{"saves": "Saving Throws", "skillsaves": "Skills"},
}
_ABILITIES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")


def statblock(node: Node, span: Span, reader: "MarkdownReader") -> list[Element]:
    """Returns the box. Raises Mistake if the YAML is no creature."""
    if not node.keys:
        raise Mistake(
            "it has no keys", "write `name:` and the rest, one on each line", code="bad-yaml"
        )
    if recalled := next(filter(None, map(node.text, _RECALLS)), ""):
        message = f"`{recalled}` is in the plug-in's bestiary, so only what is typed here prints"
        reader.report.warning(span, message, "type its figures here", code="plug-in-left-out")
    creature = _Creature(node, span, reader)
    title = creature.words(node.text("name") or recalled, node)
    return [Inset(("statblock",), title, tuple(creature.blocks()), span=span)]


class _Creature:
    def __init__(self, node: Node, span: Span, reader: "MarkdownReader") -> None:
        self.node, self.span, self.reader = node, span, reader

    def words(self, text: str, node: Node) -> Words:
        return self.reader.words(standing_at(self._at(node), text.strip()))

    def blocks(self) -> Iterator[Element]:
        node = self.node
        size, kind, subtype, alignment = map(node.text, _KIND)
        kind = " ".join(filter(None, (size, kind, subtype and f"({subtype})")))
        if kind := ", ".join(filter(None, (kind, alignment))):
            yield Paragraph((Styled("em", self.words(kind, node)),), span=self.span)
        lines: list[Inline] = []
        for key, value in node.keys.items():
            if key.lower() in (*_SETTINGS, *_RECALLS, *_KIND, "name") or not _flat(value):
                continue
            if blocks := list(self._as_blocks(key, value)):
                yield from [Paragraph(tuple(lines[1:]), span=self.span)] if lines else ()
                yield from blocks
                lines = []
            elif key != "hit_dice" or not node.text("hp"):
                text = _flat(value, signed=key in ("saves", "skillsaves"))
                text += f" ({dice})" if key == "hp" and (dice := node.text("hit_dice")) else ""
                label = Styled("strong", (Text(_label(key)),), span=self._at(value))
                lines += (Break(), label, Text(" "), *self.words(text, value))
        yield from [Paragraph(tuple(lines[1:]), span=self.span)] if lines else ()

    def _as_blocks(self, key: str, value: Node) -> Iterator[Element]:
        """Yields nothing for what is only a labelled line."""
        items, span = self.node.items(key), self._at(value)
        scores = [_flat(item) for item in items]
        if key == "image":
            yield Picture(
                _flat(value).strip("![]"), self.node.text("name"), (), "30%", ("right",), span=span
            )
        elif key == "stats" and len(scores) == 6 and all(map(str.isdecimal, scores)):
            figures = [f"{score} ({(int(score[:9]) - 10) // 2:+})" for score in scores]
            rows = tuple(
                tuple(Cell((Text(text),), span=span) for text in row)
                for row in (_ABILITIES, figures)
            )
            yield Cells(rows, ("center",) * 6, span=span)
        elif key == "spells" and items:
            lead = Styled("strong", (Styled("em", (Text("Spellcasting."),)),))
            lines = (each for i in items for each in (Break(), *self.words(_flat(i, ": "), i)))
            yield Paragraph((lead, Text(" "), *tuple(lines)[1:]), span=span)
        elif items and all(any(_named_text(item)) for item in items):
            if key != "traits":
                yield Heading("", 5, (Text(_label(key), span=span),), span=span)
            for item in items:
                name, text = _named_text(item)
                name += "." if name[-1:].isalnum() or name.endswith(")") else ""
                lead = Styled("strong", (Styled("em", self.words(name, item)),))
                said = self.words(text, item)
                yield Paragraph((lead, Text(" "), *said) if name else said, span=self._at(item))

    def _at(self, node: Node) -> Span:
        return Span(self.span.file, node.line, 1)


def _named_text(item: Node) -> tuple[str, str]:
    """Returns a trait's name and words. The plug-in does not show the figures kept for its dice."""
    if isinstance(item.value, list) and item.value[1:]:
        return _flat(item.value[0]), ", ".join(map(_flat, item.value[1:]))
    return item.text("name"), item.text("desc") or item.text("text")


def _label(key: str) -> str:
    words = key.replace("_", " ")
    return _LABELS.get(key) or (words.upper() if len(key) < 4 else words.title())


def _flat(node: Node, between: str = " ", signed: bool = False) -> str:
    """Returns any value as one line."""
    if isinstance(node.value, str):
        text = "" if node.value in ("null", "~") else node.value.strip()
        return f"+{text}" if signed and text.isdecimal() else text
    if isinstance(node.value, list):
        return ", ".join(filter(None, (_flat(each, between, signed) for each in node.value)))
    pairs = ((capital(key), _flat(each, between, signed)) for key, each in node.value.items())
    return ", ".join(map(between.join, pairs))

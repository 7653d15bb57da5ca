"""Words as HTML. Every text is escaped here, and every tag is one that this module writes."""

import re
from html import escape
from itertools import groupby

from rollpress.model.inlines import (
    Break,
    Image,
    Inline,
    Link,
    Note,
    Styled,
    Text,
    Verbatim,
    Words,
    text_of,
)
from rollpress.text.tags import STYLES

OUTSIDE = ("http://", "https://", "mailto:")
_TAGS = frozenset(STYLES.split("|"))


class InlineRenderer:
    """For use outside the book, so with links to the web alone. A target overrides what it adds."""

    def html(self, words: Words, in_link: bool = False) -> str:
        pieces = []
        for is_text, run in groupby(words, _is_text):
            if is_text:
                text = "".join(each.text if isinstance(each, Text) else "\n" for each in run)
                pieces.append(self.text(text, in_link))
            else:
                pieces += (self._inline(each, in_link) for each in run)
        return self.joined([piece for piece in pieces if piece])

    def _inline(self, inline: Inline, in_link: bool) -> str:
        match inline:
            case Styled():
                tag = inline.tag if inline.tag in _TAGS else "span"
                return self.element(tag, self.attributes(inline), self.html(inline.words, in_link))
            case Link():
                inside = self.html(inline.words, in_link=True)
                return inside if in_link or not inside else self.link(inline, inside)
            case Verbatim():
                return self.element("code", "", self.escaped(inline.text))
            case Break():
                return "<br>\n"
            case Image():
                return self.image(inline)
            case Note():
                return self.note(inline)
        return self.escaped(text_of((inline,)))

    def element(self, tag: str, attributes: str, inside: str) -> str:
        return inside if tag + attributes == "span" else f"<{tag}{attributes}>{inside}</{tag}>"

    def escaped(self, text: str) -> str:
        return escape(text, quote=False)

    def text(self, text: str, in_link: bool) -> str:
        return self.escaped(text)

    def joined(self, pieces: list[str]) -> str:
        return "".join(pieces)

    def attributes(self, styled: Styled) -> str:
        is_term = "index" in (*styled.classes, *dict(styled.attributes))
        names = (name for name in styled.classes if not (is_term and name in ("index", "main")))
        classes = " ".join(name for name in names if re.fullmatch(r"[\w-]+", name))
        roll = dict(styled.attributes).get("data-roll", "")
        return (f' class="{classes}"' if classes else "") + (
            f' data-roll="{roll}"' if roll.isdecimal() else ""
        )

    def link(self, link: Link, inside: str) -> str:
        is_outside = link.address.lower().startswith(OUTSIDE)
        return f'<a href="{escape(link.address)}">{inside}</a>' if is_outside else inside

    def image(self, image: Image) -> str:
        return self.escaped(image.description)

    def note(self, note: Note) -> str:
        return f" ({self.html(note.words)})"


def _is_text(inline: Inline) -> bool:
    return isinstance(inline, Text) or (isinstance(inline, Break) and not inline.hard)

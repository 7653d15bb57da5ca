"""The renderer of words for the site and for paper, with links and pictures resolved."""

import re
from collections.abc import Callable
from functools import lru_cache
from html import escape
from urllib.parse import unquote

from markupsafe import Markup

from rollpress.book.index.section import IndexSection
from rollpress.book.index.terms import PLACE
from rollpress.dice.notation import find_dice
from rollpress.model.catalogue import Marks
from rollpress.model.inlines import Image, Inline, Link, Note, PassageLink, Styled, Words
from rollpress.model.problem import Where
from rollpress.model.section import Section
from rollpress.regex import regex
from rollpress.tables.layout.section import TableSection
from rollpress.text.markup import inlines_of
from rollpress.text.quotation import WEB_ADDRESS, curled
from rollpress.text.spacing import kept_together, with_whole_links
from rollpress.text.words import say, spoken_now
from rollpress.theme.links import Links, pdf_anchor
from rollpress.theme.renderer import InlineRenderer

# Nothing in such a text is marked, curled, escaped or rolled. Most entries are so.
_ONLY_WORDS = regex(r"(?>(?:[^\W\d_]+(?<![dDwW]F)|[ ,;()!?])*)")


class Typesetter:
    """The templates' filters. Its `links` say whether the target is the site or paper."""

    def __init__(self, links: Links) -> None:
        self.links = links
        indexes = (each for each in links.book.sections if isinstance(each, IndexSection))
        self._terms = next((each.terms for each in indexes if links.on_paper), None)
        # On the site: from a dice expression to the opening tag of a span that rolls it.
        self.dice_tag: Callable[[str], str] | None = None

    def inline(self, text: str, source: Section, line: int | None = None) -> Markup:
        """Returns a short text. An entry's dice are rolled with it, so only a game's are marked."""
        if not self._terms and _ONLY_WORDS.fullmatch(text := str(text)):
            return Markup(text)
        words = _curled(str(text), spoken_now().marks, source.in_prose)
        return Markup(
            _InBook(self, source, hasattr(source, "play"), line).html(self._indexed(words, source))
        )

    def phrase(self, words: Words, source: Section) -> Markup:
        """Returns words of running text, with their footnotes and dice."""
        return Markup(_InBook(self, source, True, in_text=True).html(self._indexed(words, source)))

    def _indexed(self, words: Words, source: Section) -> Words:
        """The index leaves out the covers and the credits, whose source has no id."""
        words = with_whole_links(words) if self.links.on_paper else words
        return self._terms.placed(words) if self._terms and source.id else words

    def with_dice(self, text: str) -> Markup:
        """Returns plain text with its dice marked to be rolled."""
        pieces, done = [], 0
        for dice in find_dice(text) if self.dice_tag else ():
            before, typed = (escape(each, False) for each in (text[done : dice.start], dice.typed))
            pieces.append(
                f"{before}{self.dice_tag and self.dice_tag(dice.expression)}{typed}</span>"
            )
            done = dice.end
        return Markup("".join(pieces) + escape(text[done:], quote=False))

    def anchor(self, anchor: str, source: Section) -> str:
        """Returns the id of a place in a page."""
        return pdf_anchor(source, anchor) if self.links.on_paper else anchor


@lru_cache(maxsize=32768)
def _curled(text: str, marks: Marks, dashes: bool) -> Words:
    return curled(inlines_of(text), marks, dashes)


class _InBook(InlineRenderer):
    def __init__(
        self,
        setter: Typesetter,
        source: Section,
        rolls: bool,
        line: Where = None,
        in_text: bool = False,
    ) -> None:
        self.setter, self.links, self.source = setter, setter.links, source
        self.rolls, self.line, self.in_text = rolls, line, in_text

    def text(self, text: str, in_link: bool) -> str:
        if in_link:
            return escape(text, quote=False)
        if not (self.source.in_prose and "://" in text):
            return self._plain(text)
        pieces = re.split(f"({WEB_ADDRESS})", text)
        return "".join(
            self.link(Link(piece), escape(piece, quote=False)) if place % 2 else self._plain(piece)
            for place, piece in enumerate(pieces)
        )

    def _plain(self, text: str) -> str:
        text = kept_together(text) if self.links.on_paper else text
        if self.rolls and self.setter.dice_tag:
            return str(self.setter.with_dice(text))
        return escape(text, quote=False)

    def joined(self, pieces: list[str]) -> str:
        # Where a line fits but for a space before a tag, WeasyPrint 70 breaks it after its first
        # word. A space in a box of its own is safe.
        for place in range(len(pieces) - 1) if self.links.on_paper else ():
            piece, after = pieces[place : place + 2]
            if piece.endswith(" ") and after.startswith("<") and not after.startswith("<br"):
                pieces[place] = f"{piece.rstrip(' ')}<span> </span>"
        return "".join(pieces)

    def attributes(self, styled: Styled) -> str:
        if place := dict(styled.attributes).get(PLACE):
            return f' data-node="{escape(place)}"'
        is_marked = self.links.on_paper and styled.id and (styled.classes or styled.attributes)
        return super().attributes(styled) + (f' data-node="{styled.id}"' if is_marked else "")

    def link(self, link: Link, inside: str) -> str:
        address = self.links.resolve(link.address, self.source, self._where(link, link.address))
        if not address:
            return inside
        if isinstance(link, PassageLink):
            return f'<a class="turn-to" href="{escape(address)}">{inside}</a>'
        if self.links.on_paper and address.startswith("#"):
            page = escape(say("(p.\xa0{page})", page="{page}"), False).replace("\xa0", "&nbsp;")
            self.links.numbered.append(unquote(address[1:]))
            folio = f'<span class="folio" data-to="{escape(address)}"></span>'
            kind = "on-page in-text" if self.in_text else "on-page"
            inside += (
                f'<span class="{kind}"> {page.replace("{page}", folio)}</span>' if page else ""
            )
        return f'<a href="{escape(address)}">{inside}</a>'

    def image(self, image: Image) -> str:
        if not self.links.files:
            return super().image(image)
        address = self.links.picture(image.source, self.source, self._where(image, image.source))
        return f'<img alt="{escape(image.description)}" src="{escape(address)}">' if address else ""

    def note(self, note: Note) -> str:
        if not (number := note.number) or not self.source.in_prose:
            return super().note(note)
        if not self.links.on_paper:
            return f'<sup><a href="#note:{number}" id="call:{number}">{number}</a></sup>'
        return f'<span class="footnote" data-number="{number}">{self.html(note.words)}</span>'

    def _where(self, inline: Inline, address: str) -> Where:
        """Returns its span. A short text has none, so there, the first entry with this address."""
        if inline.span.file:
            return inline.span
        if (
            self.line
            or not isinstance(self.source, TableSection)
            or address in self.links.targets.names
        ):
            return self.line
        table = self.source.table
        lines = (each.line for each in table.entries if any(address in c for c in each.cells))
        return next(lines, table.line)

"""The terms of the index, and the words of the book that stand for them."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2b

from rollpress.immutable import immutable
from rollpress.model.inlines import (
    Break,
    Container,
    Inline,
    Link,
    ListLink,
    Note,
    Styled,
    Text,
    Words,
    inlines_in,
    text_of,
)
from rollpress.regex import regex
from rollpress.text.quotation import WEB_ADDRESS

# An entry, after any that it stands under: ("monsters", "eel").
Term = tuple[str, ...]
# The attribute that holds the name under which the page map lists a stretch of words.
PLACE = "index-place"

# Scripts that put no space between words. Each of their letters counts as one.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
# Accents, vowel signs and invisible joiners, which `\w` leaves out.
_WITHIN = "\xad\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u200c\u200d\u2060"
_TOKEN = regex(rf"(?:[^\W_{_UNSPACED}]|[{_WITHIN}])+|\S")
_SPELLINGS = str.maketrans("’‘“”‐‑–ı", "''\"\"---i", "\xad\u2060\u0307")
_SEE = regex(r"(?i)\s*[:,.]\s*see(?P<also>\s+also)?\s+")


@lru_cache(maxsize=65536)
def _folded(token: str) -> str:
    return unicodedata.normalize("NFC", token).casefold().translate(_SPELLINGS)


def tokens_of(text: str) -> tuple[str, ...]:
    """Returns its words and signs, in a form that is the same in any case."""
    return tuple(map(_folded, _TOKEN.findall(text)))


def key_of(term: Term) -> Term:
    return tuple(" ".join(tokens_of(level)) for level in term)


def place_of(term: Term, is_main: bool = False) -> str:
    """Returns the name in the page map of every place where words stand for the term."""
    digest = blake2b(repr(key_of(term)).encode(), digest_size=6).hexdigest()
    return f"{'main' if is_main else 'term'}:{digest}"


@immutable
class IndexMark:
    term: Term
    is_main: bool = False
    # The entry that the reader is sent to, in place of a page.
    see: Term = ()
    also: bool = False


def mark_from(written: str, words: str = "") -> IndexMark:
    """Reads `monsters: eel` or `eel: see Bell Eel`. After a last colon, `words` are meant."""

    def levels(text: str) -> Term:
        *above, last = (" ".join(each.split()) for each in re.split(r":(?!\d)", text))
        return tuple(filter(None, (*above, last or words)))

    if see := _SEE.search(written):
        return IndexMark(
            levels(written[: see.start()]), False, levels(written[see.end() :]), bool(see["also"])
        )
    return IndexMark(levels(written))


def mark_in(inline: Inline) -> IndexMark | None:
    """Returns what `[words]{.index}` or `[words]{index="a: b"}` asks for."""
    if not isinstance(inline, Styled):
        return None
    given = dict(inline.attributes)
    if "index" not in given and "index" not in inline.classes:
        return None
    words = text_of(inline.words).rstrip(",;:")
    mark = mark_from(given["index"], words) if given.get("index") else IndexMark((words,))
    see = mark.see or mark_from(given.get("see", "")).term
    return replace(mark, is_main="main" in inline.classes, see=see) if any(mark.term) else None


class TermFinder:
    """`listed` are sought in the text. `linked` has the term of each record, by its address."""

    def __init__(self, listed: Iterable[Term], linked: Mapping[str, Term]) -> None:
        self._linked = linked
        self._listed: dict[tuple[str, ...], list[Term]] = defaultdict(list)
        for term in listed:
            self._listed[tokens_of(term[-1])].append(term)
        self._openings = {each[:n] for each in self._listed for n in range(1, len(each) + 1)}

    def in_text(self, text: str) -> Iterator[tuple[Term, int, int]]:
        """Yields each mention of a listed term, with the start and the end of its first word."""
        found = list(_TOKEN.finditer(text)) if self._listed else []
        tokens = tuple(_folded(each[0]) for each in found)
        for start, first in enumerate(found):
            end = start + 1
            while end <= len(tokens) and tokens[start:end] in self._openings:
                for term in self._listed.get(tokens[start:end], ()):
                    yield term, *first.span()
                end += 1

    def marks(self, words: Words) -> Iterator[IndexMark]:
        """Yields the marked terms, the links to records, and the mentions."""
        notes = []
        for inline in inlines_in(words):
            if mark := self._mark_of(inline):
                yield mark
            notes += [inline.words] if isinstance(inline, Note) else []
        for each in (words, *notes) if self._listed else ():
            yield from (IndexMark(term) for term, _, _ in self.in_text("".join(_texts(each))))

    def placed(self, words: Words) -> Words:
        """Returns the words with a span, named by PLACE, around each that stands for a term."""
        mentions: dict[int, tuple[int, list[str]]] = {}
        for term, start, end in self.in_text("".join(_texts(words))) if self._listed else ():
            mentions.setdefault(start, (end, []))[1].append(place_of(term))
        starts, done = list(mentions), 0

        def within(words: Words) -> Iterator[Inline]:
            nonlocal done
            for inline in words:
                if isinstance(inline, Container) and not isinstance(inline, Note):
                    held = inline.holding(tuple(within(inline.words)))
                    mark = self._mark_of(inline)
                    places = [place_of(mark.term, mark.is_main)] if mark and not mark.see else []
                    yield _in_spans(held, places)
                    continue
                begin, done = done, done + len(next(_texts((inline,))))
                if isinstance(inline, Note):
                    yield inline.holding(self.placed(inline.words))
                elif not isinstance(inline, Text):
                    yield inline
                else:
                    rest = 0
                    for at in starts[bisect_left(starts, begin) : bisect_left(starts, done)]:
                        end, places = mentions[at]
                        yield Text(inline.text[rest : at - begin])
                        yield _in_spans(
                            Text(inline.text[at - begin : (rest := end - begin)]), places
                        )
                    yield Text(inline.text[rest:]) if rest else inline

        return tuple(within(words))

    def _mark_of(self, inline: Inline) -> IndexMark | None:
        if isinstance(inline, ListLink):
            return None
        if isinstance(inline, Link) and inline.address in self._linked:
            return IndexMark(self._linked[inline.address])
        return mark_in(inline)


def _texts(words: Words) -> Iterator[str]:
    """Yields the text of each inline that holds no other. A footnote's words are apart."""
    for inline in words:
        if isinstance(inline, Text):
            yield _without_addresses(inline.text)
        elif isinstance(inline, Container) and not isinstance(inline, Note):
            yield from _texts(inline.words)
        else:
            yield " " if isinstance(inline, Break | Note) else "\0"


def _without_addresses(text: str) -> str:
    return re.sub(WEB_ADDRESS, lambda found: "\0" * len(found[0]), text) if "//" in text else text


def _in_spans(inline: Inline, places: Iterable[str]) -> Inline:
    for place in places:
        inline = Styled("span", (inline,), attributes=((PLACE, place),))
    return inline

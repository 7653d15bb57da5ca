"""About how wide a text is, in ems."""

import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache

from rollpress.regex import regex
from rollpress.sources.themes import bundled_design
from rollpress.text.markup import MAY_BE_MARKUP
from rollpress.text.plain import plain
from rollpress.text.spacing import kept_together

_INSIDE_LINK = regex(r"\]\([^):]*\)")
_WORD_END = regex(r" |(?<=-)")
_STRONG = regex(r"(\*\*|__)(.{1,300}?)\1")
# How much wider a word is in bold, in the typeface in which it grows most.
WIDEST_BOLD = 1.15


def _strong(markdown: str) -> list[str]:
    return [found[2] for found in _STRONG.finditer(markdown)]


class _Ruler:
    """Widths only choose between layouts: text that turns out wider wraps, and is never clipped."""

    def __init__(self, letters: Mapping[str, float]) -> None:
        self.letters = {**bundled_design().letters, **letters}
        self.width = lru_cache(maxsize=8192)(self._width)
        self._word = lru_cache(maxsize=8192)(self._span)
        self.longest_word = lru_cache(maxsize=8192)(self._longest_word)

    def _width(self, markdown: str) -> float:
        if not MAY_BE_MARKUP.search(markdown):
            return self._span(plain(markdown))
        strong = sum(self._span(plain(text)) for text in _strong(markdown))
        whole = self._span(plain(_INSIDE_LINK.sub(r" (p. 00)\g<0>", markdown)))
        return whole + strong * (WIDEST_BOLD - 1)

    def _longest_word(self, markdown: str) -> float:
        def longest(text: str) -> float:
            return max(map(self._word, _WORD_END.split(kept_together(plain(text)))))

        return max([longest(markdown), *(longest(t) * WIDEST_BOLD for t in _strong(markdown))])

    def _span(self, text: str) -> float:
        return sum([self.letters.get(letter) or self._unlisted(letter) for letter in text])

    def _unlisted(self, letter: str) -> float:
        if unicodedata.east_asian_width(letter) in "WF":
            return 1.0
        like = "Ñ" if letter.isupper() else "ñ"
        return 0.0 if unicodedata.combining(letter) else self.letters[like]


_ruler: ContextVar[_Ruler | None] = ContextVar("ruler", default=None)


@cache
def _usual() -> _Ruler:
    return _Ruler({})


@contextmanager
def measuring(letters: Mapping[str, float]) -> Iterator[None]:
    """Take widths from these letters, in place of the basic theme's."""
    token = _ruler.set(_usual() if letters is bundled_design().letters else _Ruler(letters))
    try:
        yield
    finally:
        _ruler.reset(token)


def width(markdown: str) -> float:
    """About how many ems the text takes on one line."""
    return (_ruler.get() or _usual()).width(markdown)


def longest_word(markdown: str) -> float:
    return (_ruler.get() or _usual()).longest_word(markdown)

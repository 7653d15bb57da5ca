"""HTML without what a browser does not show, and without Foundry's secret sections."""

import re
from collections import Counter
from html.parser import HTMLParser
from itertools import accumulate

from rollpress.regex import regex
from rollpress.text.hidden import hidden_selectors, is_hidden
from rollpress.text.inline import well_formed

_MAY_HIDE = regex("hidden|display|collapse|secret", re.IGNORECASE)
_STYLE = regex(r"<style\b[^<>]*>([^<]*)", re.IGNORECASE)
_EMPTY = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "wbr"}
_PARTS = {"tbody", "thead", "tfoot"}
_BLOCKS = {"p", "div", "ul", "ol", "dl", "table", "section", "blockquote", "hr", "pre"}
# The elements whose end tag may be left out, each with the start tags that end it.
_ENDED_BY = {
    "li": {"li"},
    "p": _BLOCKS | {"li", "td", "th", "tr", "h1", "h2", "h3", "h4", "h5", "h6"},
    "tr": {"tr", *_PARTS},
    **{tag: {"dt", "dd"} for tag in ("dt", "dd")},
    **{tag: {"td", "th", "tr", *_PARTS} for tag in ("td", "th", "caption")},
    **dict.fromkeys(_PARTS, _PARTS),
}


def without_hidden(html: str) -> str:
    """Returns well-formed HTML with the same number of lines."""
    html = well_formed(html)
    if "<" not in html or not _MAY_HIDE.search(html):
        return html
    finder = _HiddenFinder(html)
    finder.feed(html)
    finder.close()
    pieces = [
        html[start:stop]
        for start, stop in zip([0, *finder.edges], [*finder.edges, len(html)], strict=True)
    ]
    # Within a tag, the ends of lines are not white space.
    pieces[1::2] = ["<wbr" + "\n" * text.count("\n") + ">" for text in pieces[1::2]]
    return "".join(pieces)


class _HiddenFinder(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.html = html
        self.starts = [0, *accumulate(len(line) + 1 for line in html.split("\n"))]
        self.selectors = hidden_selectors(*_STYLE.findall(html))
        self.open: list[str] = []
        self.counts = Counter[str]()
        # How many elements are open around the hidden one; None outside it.
        self.depth: int | None = None
        # Where each hidden stretch starts, and where it stops.
        self.edges: list[int] = []

    def _place(self) -> int:
        line, column = self.getpos()
        return self.starts[line - 1] + column

    def _pop(self, end: int) -> str:
        self.counts[tag := self.open.pop()] -= 1
        if self.depth == len(self.open):
            self.depth = None
            self.edges.append(end)
        return tag

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while self.open and tag in _ENDED_BY.get(self.open[-1], ()):
            self._pop(self._place())
        if self.depth is None and self._hides(tag, {name: text or "" for name, text in attrs}):
            self.depth = len(self.open)
            self.edges.append(self._place())
        self.open.append(tag)
        self.counts[tag] += 1
        if tag in _EMPTY:
            self._pop(self._place() + len(self.get_starttag_text() or ""))

    def handle_endtag(self, tag: str) -> None:
        if self.counts[tag]:
            while self.open[-1] != tag:
                self._pop(self._place())
            self._pop(self.html.index(">", self._place()) + 1)

    def _hides(self, tag: str, given: dict[str, str]) -> bool:
        return is_hidden(tag, given, self.selectors)

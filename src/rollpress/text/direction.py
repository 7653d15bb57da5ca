"""Text that runs both ways, with its dice, ranges and signed numbers whole and in order.

Unicode's own ordering turns "1–3" into "3–1" among Hebrew, and parts the 2 from "2d6" after a
Hebrew word in English. So whatever runs against its surroundings is isolated from them: by
invisible marks for a browser, and by elements for WeasyPrint, which orders each piece of text
between two tags on its own. HTML with nothing right-to-left in it comes back as it was.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from html import escape, unescape
from html.parser import HTMLParser
from itertools import accumulate, groupby
from unicodedata import bidirectional

from rollpress.regex import regex

LEFT_TO_RIGHT, RIGHT_TO_LEFT, END = "\u2066", "\u2067", "\u2069"
_ANY_BACKWARDS = regex("[\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc]")
_NUMBER = r"[0-9]+(?:[.,][0-9]+)*%?"
_DICE = r"[0-9]*[dDwW](?:[0-9]+|%|F)(?:!?(?:[a-z]{1,2}|[<>=]+)[0-9]+|k[hl]|!(?=[+−-][0-9]))*"
_TERM = rf"(?:{_DICE}|{_NUMBER})"
# A dash between spaces is punctuation, unless it takes a number from dice. A hyphen after a letter
# is no sign: Hebrew joins its prefixes to numbers with one.
_NOTATION = regex(
    rf"(?:(?<!\w)[+−–±×-]|(?<![A-Za-z0-9]))(?:{_DICE}\s-\s)?{_TERM}"
    rf"(?:(?:\s?[+−×x*/±]\s?|[–:-][+−-]?){_TERM})*\+?(?![A-Za-z0-9])"
)
# These read the kinds of the letters: see _kinds().
_RUN = {
    False: regex(r"0*R(?:[^L]*R)?0*"),
    True: regex(r"(?:D+ ?|0+)?L(?:[^R]*L)?(?: ?[DN0]+)?|[DN]+"),
}
# Nothing inside these is a line of text.
_SEALED = {"head", "script", "style", "svg", "textarea", "select", "pre"}
_EMPTY = {"br", "col", "hr", "img", "input", "link", "meta", "source", "wbr", "!doctype"}
# Markdown's own tags, whose text belongs to the sentence around it. With a class, such an element
# is a thing apart, as a row's label is.
_IN_SENTENCE = {
    "a",
    "b",
    "code",
    "del",
    "em",
    "i",
    "mark",
    "s",
    "span",
    "strong",
    "sub",
    "sup",
    "u",
}
_IN_LINE = _IN_SENTENCE | {"bdi", "button", "img", "input", "small", "svg", "wbr"}
_LETTER = regex(r"&#?\w+;|.", re.DOTALL)
_APART = "\ufffc"
_RUNNING_HEADS = ("data-title", "data-head")


@dataclass
class _Element:
    name: str
    opening: str
    # Each is an element, or one letter as it is written in HTML.
    inside: list["_Element | str"] = field(default_factory=list)
    closing: str = ""
    given: dict[str, str | None] = field(default_factory=dict)

    @property
    def in_sentence(self) -> bool:
        return self.name in _IN_SENTENCE and not self.given.keys() & {"class", "dir"}

    def __str__(self) -> str:
        return self.opening + "".join(map(str, self.inside)) + self.closing


_Piece = _Element | str
# Given the pieces, whether they run right to left, and whether they must stay on one line.
_Isolate = Callable[[list[_Piece], bool, bool], list[_Piece]]


def with_marks(html: str, right_to_left: bool = False) -> str:
    """For a browser. `right_to_left` is the direction around it."""
    return _directed(html, right_to_left, _between_marks)


def with_elements(document: str) -> str:
    """For WeasyPrint. A running head is only text, and so has marks."""
    if 'dir="rtl"' not in document and not _ANY_BACKWARDS.search(document):
        return document
    page = _Page(document)
    backwards = any(each.name == "html" and each.given.get("dir") == "rtl" for each in page.all)
    for element in page.all:
        if heads := [name for name in _RUNNING_HEADS if element.given.get(name)]:
            given = {name: escape(value or "") for name, value in element.given.items()}
            given |= {name: with_marks(given[name], backwards) for name in heads}
            written = "".join(f' {name}="{value}"' for name, value in given.items())
            element.opening = f"<{element.name}{written}>"
    _direct(page.root, backwards, _in_element)
    return str(page.root)


def without_marks(text: str) -> str:
    return re.sub(f"[{LEFT_TO_RIGHT}{RIGHT_TO_LEFT}{END}]", "", text)


def _directed(html: str, backwards: bool, isolate: _Isolate) -> str:
    if not (backwards or _ANY_BACKWARDS.search(html)):
        return html
    root = _Page(html).root
    _direct(root, backwards, isolate)
    return str(root)


class _Page(HTMLParser):
    """A tree of the HTML, which writes itself out again to the letter, however it is nested."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.html, self.root = html, _Element("", "")
        self.all: list[_Element] = []
        self._open, self._done = [self.root], 0
        self._lines = [0, *accumulate(len(line) + 1 for line in html.split("\n"))]
        # The sealed element that is open.
        self._sealed: _Element | None = None
        self.feed(html)
        self._text_to(len(html))

    def _at(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def _text_to(self, end: int) -> None:
        text, self._done = self.html[self._done : end], end
        if self._sealed:
            self._sealed.opening += text
        else:
            self._open[-1].inside += _LETTER.findall(text)

    def _taken(self, length: int = 0) -> str:
        """Returns the tag that is being read, as it is written."""
        self._text_to(start := self._at())
        self._done = start + length if length else self.html.index(">", start) + 1
        return self.html[start : self._done]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if not self._sealed:
            element = _Element(tag, self._taken(len(self.get_starttag_text() or "")))
            element.given = dict(attrs)
            self.all.append(element)
            self._open[-1].inside.append(element)
            if tag in _SEALED:
                self._sealed = element
            elif tag not in _EMPTY:
                self._open.append(element)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        if self._sealed:
            if self._sealed.name == tag:
                self._sealed.closing, self._sealed = self._taken(), None
        elif any(each.name == tag for each in self._open):
            closing = self._taken()
            while (closed := self._open.pop()).name != tag:
                pass
            closed.closing = closing
        else:
            self._unseen(tag)

    def _unseen(self, name: str, length: int = 0) -> None:
        if not self._sealed:
            written = self._taken(length)
            self._open[-1].inside.append(_Element(name, written))

    def handle_decl(self, decl: str) -> None:
        self._unseen("!doctype")

    def handle_comment(self, data: str) -> None:
        self._unseen(
            "wbr", len(f"<!--{data}-->") if self.html.startswith("<!--", self._at()) else 0
        )


def _direct(element: _Element, backwards: bool, isolate: _Isolate, alone: bool = False) -> None:
    """`alone` is true of a link or the like that is the whole of its sentence."""
    if element.name == "code":
        element.inside = isolate(element.inside, False, False) if backwards else element.inside
        return
    is_paragraph = element.name == "p" and "class" not in element.given
    if given := element.given.get("dir") in ("ltr", "rtl"):
        backwards = element.given["dir"] == "rtl"
    elif is_paragraph and _is_foreign(element.inside, backwards):
        backwards = not backwards
        element.opening = f'{element.opening[:-1]} dir="{"rtl" if backwards else "ltr"}">'
    done: list[_Piece] = []
    for in_line, group in groupby(element.inside, _is_in_line):
        pieces = list(group)
        if not in_line:
            done += _each(pieces, backwards, isolate)
        elif (alone or not element.in_sentence) and not given and _is_foreign(pieces, backwards):
            done += _turned(pieces, backwards, isolate)
        else:
            done += _line(pieces, backwards, isolate)
    element.inside = done


def _turned(pieces: list[_Piece], backwards: bool, isolate: _Isolate) -> list[_Piece]:
    """A sentence that runs the other way. What stands apart at either end keeps its place."""
    held = [n for n, piece in enumerate(pieces) if _text(piece).strip(f" \n{_APART}")]
    first, last = held[0], held[-1] + 1
    sentence = pieces[first:last]
    if len(sentence) == 1 and isinstance(sentence[0], _Element):
        _direct(sentence[0], backwards, isolate, alone=True)
    else:
        sentence = isolate(_line(sentence, not backwards, isolate), not backwards, False)
    before, after = (_each(rest, backwards, isolate) for rest in (pieces[:first], pieces[last:]))
    return [*before, *sentence, *after]


def _each(pieces: list[_Piece], backwards: bool, isolate: _Isolate) -> list[_Piece]:
    for piece in pieces:
        if isinstance(piece, _Element):
            _direct(piece, backwards, isolate)
    return pieces


def _line(pieces: list[_Piece], backwards: bool, isolate: _Isolate) -> list[_Piece]:
    done: list[_Piece] = []
    place = 0
    for first, last, is_notation in list(_against(pieces, backwards)):
        if first >= place:
            done += _each(pieces[place:first], backwards, isolate)
            done += isolate(
                _line(pieces[first:last], not backwards, isolate), not backwards, is_notation
            )
            place = last
    return done + _each(pieces[place:], backwards, isolate)


def _against(pieces: list[_Piece], backwards: bool) -> Iterator[tuple[int, int, bool]]:
    """Each stretch of the pieces that runs the other way, and whether it is only notation. One that
    lies within an element is left to that element."""
    texts = [_text(piece) for piece in pieces]
    kinds, own = _kinds("".join(texts)), "R" if backwards else "L"
    edges = [0, *accumulate(map(len, texts))]
    owner = [number for number, text in enumerate(texts) for _ in text]
    for run in _RUN[backwards].finditer(kinds):
        start, end = _with_brackets(kinds, *run.span())
        first, last = owner[start], owner[end - 1] + 1
        if last - first == 1 and isinstance(pieces[first], _Element):
            continue
        first += own in kinds[edges[first] : start]
        last -= own in kinds[end : edges[last]]
        if first < last and re.search("[LRDN]", kinds[edges[first] : edges[last]]):
            yield first, last, not run[0].strip("DN")


def _with_brackets(kinds: str, start: int, end: int) -> tuple[int, int]:
    """A bracket goes with its fellow, or one of them would face the wrong way."""
    unclosed = kinds.count("(", start, end) - kinds.count(")", start, end)
    if unclosed > 0 and (after := re.match(r"[^LR(]*?\)", kinds[end:])):
        end += after.end()
    elif unclosed < 0 and (before := re.search(r"\([^LR()]*$", kinds[:start])):
        start = before.start()
    return start, end


def _is_foreign(pieces: list[_Piece], backwards: bool) -> bool:
    """Its first word runs the other way, and so do at least half of them."""
    words = re.findall("L+|R+", _kinds("".join(map(_text, pieces))))
    other = [word[0] == ("L" if backwards else "R") for word in words]
    return bool(other) and other[0] and 2 * sum(other) >= len(other)


def _kinds(text: str) -> str:
    """For each letter: L or R, its direction; D in dice, and N in a range or a signed number; 0 in
    any other number; a bracket; a space; or a dot."""
    kinds = ["."]
    for letter in text:
        way = bidirectional(letter)
        usual = "(" if letter in "([" else ")" if letter in ")]" else "."
        known = {"L": "L", "R": "R", "AL": "R", "EN": "0", "AN": "0", "WS": " ", "NSM": kinds[-1]}
        kinds.append(known.get(way, usual) if letter not in "\u200e\u200f\u061c" else ".")
    del kinds[0]
    for found in _NOTATION.finditer(text):
        kind = "D" if re.search("[dDwW]", found[0]) else "N"
        kinds[found.start() : found.end()] = ("0" if found[0].isdigit() else kind) * len(found[0])
    return "".join(kinds)


def _text(piece: _Piece) -> str:
    if isinstance(piece, str):
        return unescape(piece)
    return "".join(map(_text, piece.inside)) if piece.in_sentence else _APART


def _is_in_line(piece: _Piece) -> bool:
    return isinstance(piece, str) or piece.name in _IN_LINE


def _in_element(pieces: list[_Piece], backwards: bool, whole: bool) -> list[_Piece]:
    opening = f'<bdi dir="{"rtl" if backwards else "ltr"}"{" data-whole" if whole else ""}>'
    return [_Element("bdi", opening, pieces, "</bdi>")]


def _between_marks(pieces: list[_Piece], backwards: bool, whole: bool) -> list[_Piece]:
    """Each stands against a letter. Between two tags it could become a flex box's item."""
    for end, mark in ((0, RIGHT_TO_LEFT if backwards else LEFT_TO_RIGHT), (-1, END)):
        inside = pieces
        while inside and isinstance(edge := inside[end], _Element) and edge.in_sentence:
            # A script may replace what it holds.
            if any(name.startswith("data-") for name in edge.given):
                break
            inside = edge.inside
        inside.insert(len(inside) if end else 0, mark)
    return pieces

"""The marks that open and close boxes, folded into the boxes themselves.

Each such mark is a piece of its own. So Markdown inside a box is Markdown, and boxes nest without
counting colons.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rollpress.immutable import immutable
from rollpress.model.document import (
    Cells,
    Code,
    ContentsCall,
    Element,
    Flow,
    Heading,
    Inset,
    Items,
    Paragraph,
    Picture,
    Quote,
    Terms,
    Transclusion,
    Turn,
)
from rollpress.model.inlines import Break, Image, Inline, Text, Verbatim, WikiLink, Words, stripped
from rollpress.model.problem import MistakeOnLine, Report, Span
from rollpress.readers.counting import written_count
from rollpress.regex import regex

DEEPEST = 20
# The end of a box that lasts as long as the quote that it is in.
WITH_ITS_QUOTE = ">"
_LETTERS = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_CONTENTS = regex(r"(?i)\b(contents|toc|index)\b")


@dataclass
class Opening:
    # `:::`, `}}`, WITH_ITS_QUOTE or a tag's name.
    until: str
    span: Span
    classes: tuple[str, ...] = ()
    title: Words = ()
    anchor: str = ""
    names: tuple[str, ...] = ()
    # Of a list, or of one of its items.
    number: int | None = None
    # A list's `type`, such as `A`, and whether it counts down.
    letters: str = ""
    is_reversed: bool = False
    held: list[Element] = field(default_factory=list)


@immutable
class Closing:
    mark: str
    span: Span


@immutable
class Naming:
    """A name for links, which belongs to the next block, or to the one `before`."""

    name: str
    before: bool = False


BlockPiece = Element | Opening | Closing | Naming


def nested(pieces: Iterable[BlockPiece], report: Report) -> Flow:
    """Returns the blocks, each in its box. Raises Mistake if they stand too deep."""
    stack = [Opening("", Span(""))]
    waiting: list[str] = []

    def close() -> None:
        done = stack.pop()
        _finish(done, stack[-1])

    for piece in pieces:
        held = stack[-1].held
        if isinstance(piece, Opening):
            if piece.until == stack[-1].until == "li":  # HTML lets an item's end be left out.
                close()
            stack.append(piece)
            if len(stack) > DEEPEST:
                message = f"boxes stand more than {DEEPEST} deep here"
                hint = "close the boxes above this line"
                raise MistakeOnLine(piece.span, message, hint, code="over-limit")
        elif isinstance(piece, Naming):
            if piece.before and held:
                held[-1] = _named(held[-1], [piece.name])
            else:
                waiting.append(piece.name)
        elif isinstance(piece, Element):
            _add(_named(piece, waiting), held)
            waiting = []
        elif any(each.until == piece.mark for each in stack):
            while stack[-1].until != piece.mark:
                close()
            close()
        elif not piece.mark.isalnum():
            message = f"this `{piece.mark}` closes no box"
            report.warning(piece.span, message, "remove it", code="stray-box-end")
    while stack[1:]:
        if stack[-1].classes and (mark := stack[-1].until) != WITH_ITS_QUOTE:
            hint = f"end it with `{f'</{mark}>' if mark.isalnum() else mark}` on a line of its own"
            message = "this box is never closed, so it runs to the end"
            report.warning(stack[-1].span, message, hint, code="unclosed-box")
        close()
    held = stack[0].held
    return (*held[:-1], *(_named(last, waiting) for last in held[-1:]))


def _named(element: Element, names: Iterable[str]) -> Element:
    return replace(element, names=(*element.names, *names)) if names else element


def _add(element: Element, held: list[Element]) -> None:
    last = held[-1] if held else None
    if isinstance(element, ContentsCall):
        if isinstance(last, Items) and len(last.items) == 1:  # Kramdown's stand-in, `- TOC`.
            element = _named(element, held.pop().names)
        if held and isinstance(title := held[-1], Heading) and _CONTENTS.search(title.text):
            element = _named(element, (*held.pop().names, re.sub(r"\W+", "-", title.text.lower())))
    elif isinstance(element, Terms) and isinstance(last, Terms):
        terms, meanings = last.terms + element.terms, last.meanings + element.meanings
        element = replace(held.pop(), terms=terms, meanings=meanings)  # type: ignore[call-arg]
    held.append(element)


def _finish(box: Opening, parent: Opening) -> None:
    flow, tag, span = tuple(box.held), box.until, box.span
    only_words = all(isinstance(each, Paragraph | Heading) for each in flow)
    names = tuple(name for each in flow for name in each.names)
    last = parent.held[-1] if parent.held else None
    if tag == "summary" and only_words and parent.classes:
        parent.title, parent.names = words_in(flow), parent.names + names
    elif tag == "figcaption" and only_words and isinstance(last, Picture):
        parent.held[-1] = replace(last, caption=words_in(flow))
    elif re.fullmatch(r"h\d", tag) and only_words:
        parent.held.append(Heading("", int(tag[1]), words_in(flow), names=names, span=span))
    elif tag == "li":
        parent.held.append(Items((flow,), box.number, True, span=span))
    elif tag in ("ul", "ol"):
        parent.held.append(_list(flow, box))
    elif tag == "blockquote":
        parent.held.append(Quote(flow, span=span))
    elif not (box.classes or box.title) or (
        flow and all(isinstance(each, ContentsCall | Turn) for each in flow)
    ):
        own = (*box.names, *filter(None, [box.anchor]))
        parent.held += (*(_named(first, own) for first in flow[:1]), *flow[1:])
    elif flow or box.title:
        inset = Inset(box.classes, box.title, flow, anchor=box.anchor, names=box.names, span=span)
        parent.held.append(inset)


def _list(flow: Flow, box: Opening) -> Items:
    items: list[Flow] = []
    numbers: list[int] = []
    step = -1 if box.is_reversed else 1
    length = sum(len(each.items) if isinstance(each, Items) else 1 for each in flow)
    start = box.number if box.number is not None else length if box.is_reversed else 1
    for each in flow:
        own = each.start if isinstance(each, Items) else None
        for item in each.items if isinstance(each, Items) else [(each,)]:
            numbers.append(own or (numbers[-1] + step if numbers else start))
            items.append(item)
            own = None
    if box.until == "ul":
        return Items(tuple(items), None, True, span=box.span)
    typed = own_numbers(list(map(str, numbers)))
    if kind := _LETTERS.get(box.letters):
        typed = tuple(written_count(number, kind) for number in numbers)
    return Items(tuple(items), numbers[0] if numbers else start, True, typed, span=box.span)


def own_numbers(typed: list[str]) -> tuple[str, ...]:
    """Returns a list's numbers; or none, if they count up or are all the same."""
    if len(set(typed)) < 2:
        return ()
    counted = [str(int(typed[0]) + place) for place in range(len(typed))]
    return () if typed == counted else tuple(typed)


def words_in(flow: Flow) -> Words:
    """Returns blocks as lines of words, for a place that holds no blocks."""
    lines: list[Words] = []
    for each in flow:
        if isinstance(each, Items):
            for place, item in enumerate(each.items):
                marker = "•" if each.start is None else f"{each.start + place}."
                marker = each.markers[place] if each.numbers else marker
                lines.append((Text(f"{marker} ", span=each.span), *words_in(item)))
        elif isinstance(each, Cells):
            lines += (_parted([c.words for c in row], Text(" · ")) for row in each.rows)
        elif isinstance(each, Code):
            lines += ((Verbatim(line, span=each.span),) for line in each.text.splitlines())
        elif isinstance(each, Picture):
            lines.append((Image(each.source, each.description, span=each.span),))
        elif isinstance(each, Transclusion):
            lines.append((WikiLink(each.target, each.label, span=each.span),))
        else:
            lines += (*each.phrases(), *map(words_in, each.inside()))
    return _parted(lines, Break())


def _parted(phrases: list[Words], between: Inline) -> Words:
    return tuple(each for words in phrases if words for each in (between, *stripped(words)))[1:]

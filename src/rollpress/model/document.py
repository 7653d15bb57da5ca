"""The blocks of the tree. A block's `part` names the macro that prints it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from hashlib import blake2b
from itertools import count
from operator import is_
from typing import ClassVar, Literal, Self, TypeVar

from rollpress.immutable import immutable
from rollpress.model.inlines import (
    Break,
    Container,
    Inline,
    Styled,
    TreeNode,
    Words,
    inlines_in,
    text_of,
)

BRIEF, LONG = 420, 1_100  # letters
BOXES = ("note", "aside", "read-aloud", "statblock")


@immutable(kw_only=True)
class Element(TreeNode):
    # Its id in HTML, and the further names by which links may reach it.
    anchor: str = ""
    names: tuple[str, ...] = ()

    searched: ClassVar[tuple[str, ...]] = ("wording",)
    part: ClassVar[str]
    # Running text, which shares one `.prose` wrapper with its neighbours.
    is_text: ClassVar[bool] = False
    # The field that holds its own words, if it has one.
    worded: ClassVar[str] = ""

    def inside(self) -> tuple["Flow", ...]:
        return ()

    def holding(self, inside: tuple["Flow", ...]) -> Self:
        return self

    def phrases(self) -> tuple[Words, ...]:
        """Its own words, without those of the elements inside it."""
        return (getattr(self, self.worded),) if self.worded else ()

    def saying(self, phrases: tuple[Words, ...]) -> Self:
        return replace(self, **{self.worded: phrases[0]}) if self.worded else self  # type: ignore[arg-type]

    def texts(self) -> Iterable[str]:
        """Its own words as plain text."""
        return map(text_of, self.phrases())

    @property
    def heading(self) -> "Heading | None":
        """The heading that it is, or that it has for a title."""
        return None

    @property
    def wording(self) -> tuple[str, ...]:
        """All its plain text, however deep."""
        return tuple(text for each in walk((self,)) for text in each.texts())


Flow = tuple[Element, ...]


class Holder(Element):
    """An element that has one `flow` inside it."""

    flow: Flow

    def inside(self) -> tuple[Flow, ...]:
        return (self.flow,)

    def holding(self, inside: tuple[Flow, ...]) -> Self:
        return replace(self, flow=inside[0])  # type: ignore[call-arg]


@immutable
class Heading(Element):
    part, worded, is_text = "heading", "words", True

    # Plain text, for the contents, the bookmarks and the running heads. It follows the words.
    text: str = ""
    # From 1 to 6 in a manuscript; 0 in a computed article, which has no more than the text.
    level: int = 0
    words: Words = ()
    classes: tuple[str, ...] = ()
    # How deep it stands in the page's outline, from 1; 0 in a box, which the outline leaves out.
    depth: int = 0
    # It begins a chapter, and spans the columns.
    opens: bool = False
    # It is the number of a gamebook's passage, which no list of headings has.
    is_passage: bool = False

    def __post_init__(self) -> None:
        if self.level:
            object.__setattr__(self, "text", text_of(self.words))

    @property
    def heading(self) -> "Heading":
        return self

    @property
    def is_running_head(self) -> bool:
        return self.depth == 1 or (self.depth == 2 and self.level == 2)

    def texts(self) -> Iterable[str]:
        return (self.text,)


@immutable
class Paragraph(Element):
    part, worded, is_text = "paragraph", "words", True

    words: Words
    # `back`: only a link to the contents, which paper does not need. `note`: under a table.
    # `leads`: it says what the table below is for. `stats`: a creature's line of figures.
    role: Literal["", "back", "note", "leads", "stats", "subtitle"] = ""

    @property
    def classes(self) -> str:
        """`run-in` opens in bold, `leads` introduces what follows, `lined` has line breaks.

        `names` lists names, in which a hyphen at a line's end would pass for their spelling.
        """
        first, text = self.words[0] if self.words else None, text_of(self.words)
        opens = isinstance(first, Styled) and any(map(is_bold, (first, *first.words[:1])))
        leads = (opens and len(self.words) == 1 and len(text) <= 80) or text.endswith(":")
        lined = any(isinstance(each, Break) and each.hard for each in inlines_in(self.words))
        listed = [each.split() for each in text.split(", ")]
        names = len(listed) > 4 and all(each[:1] and each[0][0].isupper() for each in listed)
        marks = {"run-in": opens, "leads": leads, "lined": lined, self.role: self.role}
        marks["names"] = names and not self.role and max(map(len, listed)) <= 3
        return " ".join(name for name, holds in marks.items() if holds)


def is_bold(inline: Inline) -> bool:
    return isinstance(inline, Styled) and inline.tag in ("strong", "b")


@immutable
class Items(Element):
    part, is_text = "items", True

    items: tuple[Flow, ...]
    # The first number; None for bullets.
    start: int | None
    tight: bool
    # The author's own numbers or letters, where they are not simply counted from `start`.
    numbers: tuple[str, ...] = ()
    # For each item of a list of tasks, whether it is ticked.
    ticks: tuple[bool | None, ...] = ()
    # How many columns it stands in.
    across: int = 1

    def inside(self) -> tuple[Flow, ...]:
        return self.items

    def holding(self, inside: tuple[Flow, ...]) -> Self:
        return replace(self, items=inside)

    @property
    def markers(self) -> tuple[str, ...]:
        """The `numbers` with their full stops, and with no sign that could end a string in CSS."""
        safe = (re.sub(r"""[\\"'\n]""", "", number) for number in self.numbers)
        return tuple(f"{each}." if each[-1:].isalnum() else each for each in safe)


@immutable
class Terms(Element):
    part, is_text = "terms", True

    terms: tuple[Flow, ...]
    meanings: tuple[Flow, ...]

    def inside(self) -> tuple[Flow, ...]:
        return tuple(flow for pair in zip(self.terms, self.meanings, strict=True) for flow in pair)

    def holding(self, inside: tuple[Flow, ...]) -> Self:
        return replace(self, terms=inside[::2], meanings=inside[1::2])


@immutable
class Quote(Holder):
    part, is_text = "quote", True

    flow: Flow


@immutable
class Code(Element):
    part, is_text = "code", True

    text: str
    # The first word after its fence.
    language: str = ""

    def texts(self) -> Iterable[str]:
        return (self.text,)


@immutable
class Divider(Element):
    part, is_text = "divider", True


@immutable
class Picture(Element):
    part, worded, is_text = "picture", "caption", True

    # A path, or a `data:` address.
    source: str
    description: str
    caption: Words = ()
    # A CSS length, or nothing for the picture's own.
    width: str = ""
    # `left`, `right`, `page` and the author's own.
    classes: tuple[str, ...] = ()


@immutable
class Inset(Holder):
    """A box. The theme knows note, aside, read-aloud, statblock, columns and wide."""

    part, worded = "inset", "title"

    classes: tuple[str, ...]
    title: Words
    flow: Flow

    @property
    def is_brief(self) -> bool:
        """A few lines of text, which could stand beside the column."""
        only_text = all(each.is_text or isinstance(each, Passage) for each in walk(self.flow))
        return only_text and sum(map(len, self.wording)) < BRIEF

    @property
    def is_long(self) -> bool:
        """Better broken than moved whole to the next page."""
        return sum(map(len, self.wording)) > LONG

    @property
    def is_layout(self) -> bool:
        """It arranges the book's own text, whose headings therefore count."""
        return bool({"columns", "wide"} & set(self.classes)) and not set(BOXES) & set(self.classes)


@immutable
class Passage(Holder):
    """A stretch of running text."""

    part = "passage"

    flow: Flow


@immutable
class Turn(Element):
    """A break to the next page or column."""

    part = "turn"

    to: Literal["page", "column"]


@immutable
class Transclusion(Element):
    """`![[target|label]]`, until the embeds pass finds what it names."""

    target: str
    label: str = ""


@immutable
class ContentsCall(Element):
    """Where another tool would put a table of contents. The outline drops it."""


@immutable
class Cell(TreeNode):
    words: Words = ()
    across: int = 1
    down: int = 1
    # Its place is taken by a merged cell above it or before it.
    covered: bool = False
    # The author's row ended before it.
    added: bool = False

    @property
    def letters(self) -> int:
        return len(text_of(self.words))


@immutable
class Cells(Element):
    """A table as it was written. Its rows are of one length."""

    part = "cells"

    rows: tuple[tuple[Cell, ...], ...]
    # For each column: left, center, right, or nothing where the author did not say.
    aligned: tuple[str, ...] = ()
    caption: Words = ()
    # How many rows are its header, which may be blank.
    head: int = 1

    def phrases(self) -> tuple[Words, ...]:
        return (self.caption, *(cell.words for row in self.rows for cell in row))

    def saying(self, phrases: tuple[Words, ...]) -> Self:
        later = iter(phrases[1:])
        rows = tuple(tuple(_but(cell, words=next(later)) for cell in row) for row in self.rows)
        return replace(self, caption=phrases[0], rows=rows)


def walk(flow: Flow) -> Iterator[Element]:
    """Yields every element in reading order, however deep."""
    for element in flow:
        yield element
        for inner in element.inside():
            yield from walk(inner)


def inlines_of_flow(flow: Flow) -> Iterator[Inline]:
    """Yields every inline of every element, in reading order."""
    return (inline for each in walk(flow) for own in each.phrases() for inline in inlines_in(own))


def rebuilt(flow: Flow, change: Callable[[Element], Iterable[Element]]) -> Flow:
    """Returns the flow with each element, in reading order, replaced by what `change` gives."""
    done = []
    for element in flow:
        for new in change(element):
            inside = new.inside()
            done.append(new.holding(tuple(rebuilt(x, change) for x in inside)) if inside else new)
    return tuple(done)


def reworded(element: Element, change: Callable[[Words], Words]) -> Element:
    """Returns the element with `change` applied to each of its own phrases."""
    phrases = element.phrases()
    changed = tuple(map(change, phrases))
    return element if all(map(is_, changed, phrases)) else element.saying(changed)


def all_reworded(flow: Flow, change: Callable[[Words], Words]) -> Flow:
    return rebuilt(flow, lambda element: [reworded(element, change)])


def identified(flow: Flow, scope: str) -> Flow:
    """Returns the flow with an id for every node. `scope` is unique to the flow, as a file is.

    Nodes are counted from the heading above them, so an edit changes no id under another heading,
    and what was laid out from those can be used again.
    """
    counts: Counter[str] = Counter()
    section = ""

    def named(element: Element) -> Iterator[Element]:
        nonlocal section
        if isinstance(element, Heading) or not section:
            key = f"{scope}#{element.text if isinstance(element, Heading) else ''}"
            section = blake2b(key.encode(errors="replace"), digest_size=5).hexdigest()
        counts[section] += 1
        id = f"{section}-{counts[section]}"
        ids = (f"{id}.{number}" for number in count(1))
        if isinstance(element, Cells):
            rows = tuple(tuple(_but(cell, id=next(ids)) for cell in row) for row in element.rows)
            element = replace(element, rows=rows)
        yield _but(reworded(element, lambda words: _with_ids(words, ids)), id=id)

    return rebuilt(flow, named)


def _with_ids(words: Words, ids: Iterator[str]) -> Words:
    return tuple(
        _but(each, id=next(ids), words=_with_ids(each.words, ids))
        if isinstance(each, Container)
        else _but(each, id=next(ids))
        for each in words
    )


_Node = TypeVar("_Node", bound=TreeNode)


def _but(node: _Node, **changes: object) -> _Node:
    """As `replace`, in a third of the time: this is done to every word and cell of a book."""
    made = object.__new__(type(node))
    made.__dict__.update(node.__dict__, **changes)
    return made

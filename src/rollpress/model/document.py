"""The blocks of a manuscript. Their text is inline Markdown, and `part` names their macro."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import ClassVar, Literal

from rollpress.model.problem import Span

# Stands on either side of a footnote's number in a text. It is a noncharacter, so no author's.
CALL = "\ufdd3"
# The same for the place in the book of a table or a sheet that prose embeds.
EMBED = "\ufdd0"


BRIEF, LONG = 420, 1_100  # letters
BOXES = ("note", "aside", "read-aloud", "statblock")


@dataclass(frozen=True, kw_only=True)
class Element:
    id: str = field(default="", compare=False)
    span: Span = field(default=Span(""), compare=False)

    searched: ClassVar[tuple[str, ...]] = ("wording",)
    part: ClassVar[str]
    # Running text, which shares one `.prose` wrapper with its neighbours.
    is_text: ClassVar[bool] = False

    def inside(self) -> tuple["Flow", ...]:
        return ()

    def holding(self, inside: tuple["Flow", ...]) -> "Element":
        return self

    def texts(self) -> Iterable[str]:
        """Its own Markdown, without that of the elements inside it."""
        return ()

    @property
    def heading(self) -> "Heading | None":
        """The heading that it is, or that it has for a title."""
        return None

    @property
    def wording(self) -> tuple[str, ...]:
        """All its Markdown, however deep."""
        return tuple(text for each in walk((self,)) for text in each.texts())


Flow = tuple[Element, ...]


@dataclass(frozen=True)
class Heading(Element):
    part = "heading"
    is_text = True

    # Plain text, for the contents, the bookmarks and the running heads.
    text: str
    # From 1 to 6 in a manuscript; 0 in a computed article, which has no more than the text.
    level: int = 0
    markdown: str = ""
    line: int = 0
    anchor: str = ""
    # How deep it stands in the page's outline, from 1; 0 in a box, which the outline leaves out.
    depth: int = 0
    # It begins a new page.
    opens: bool = False

    @property
    def heading(self) -> "Heading":
        return self

    @property
    def is_running_head(self) -> bool:
        return self.depth == 1 or (self.depth == 2 and self.level == 2)

    def texts(self) -> Iterable[str]:
        return (self.markdown or self.text,)


@dataclass(frozen=True)
class Paragraph(Element):
    part = "paragraph"
    is_text = True

    markdown: str
    line: int = 0
    # `back`: only a link to the contents, which paper does not need. `note`: under a table.
    # `leads`: it says what the table below is for.
    role: Literal["", "back", "note", "leads"] = ""
    anchor: str = ""

    @property
    def classes(self) -> str:
        """`run-in` opens in bold, `leads` introduces what follows, and `lined` has line breaks."""
        opens = self.markdown.startswith(("**", "__"))
        is_title = re.fullmatch(r"(\*\*|__)[^*_\n]{1,80}\1", self.markdown)
        leads = is_title or self.markdown.rstrip("*_").endswith(":")
        lined = "  \n" in self.markdown or "<br" in self.markdown.lower()
        marks = {"run-in": opens, "leads": leads, "lined": lined, self.role: self.role}
        return " ".join(name for name, holds in marks.items() if holds)

    def texts(self) -> Iterable[str]:
        return (self.markdown,)


@dataclass(frozen=True)
class Items(Element):
    part = "items"
    is_text = True

    items: tuple[Flow, ...]
    # The first number; None for bullets.
    start: int | None
    tight: bool
    line: int = 0
    # The numbers as they were typed, which need not count up.
    numbers: tuple[str, ...] = ()
    # For each item of a list of tasks, whether it is ticked.
    ticks: tuple[bool | None, ...] = ()

    def inside(self) -> tuple[Flow, ...]:
        return self.items

    def holding(self, inside: tuple[Flow, ...]) -> Element:
        return replace(self, items=inside)


@dataclass(frozen=True)
class Terms(Element):
    part = "terms"
    is_text = True

    terms: tuple[Flow, ...]
    meanings: tuple[Flow, ...]

    def inside(self) -> tuple[Flow, ...]:
        return tuple(flow for pair in zip(self.terms, self.meanings, strict=True) for flow in pair)

    def holding(self, inside: tuple[Flow, ...]) -> Element:
        return replace(self, terms=inside[::2], meanings=inside[1::2])


@dataclass(frozen=True)
class Quote(Element):
    part = "quote"
    is_text = True

    flow: Flow

    def inside(self) -> tuple[Flow, ...]:
        return (self.flow,)

    def holding(self, inside: tuple[Flow, ...]) -> Element:
        return replace(self, flow=inside[0])


@dataclass(frozen=True)
class Code(Element):
    part = "code"
    is_text = True

    text: str
    # Marked by its indent alone, not by a fence.
    indented: bool = False

    def texts(self) -> Iterable[str]:
        return (re.sub(r"[^\w\s]", lambda sign: f"&#{ord(sign[0])};", self.text),)


@dataclass(frozen=True)
class Divider(Element):
    part = "divider"
    is_text = True


@dataclass(frozen=True)
class Picture(Element):
    part = "picture"
    is_text = True

    source: str
    description: str
    line: int
    caption: str = ""
    # A CSS length, or nothing for the picture's own.
    width: str = ""
    # `left`, `right`, `page` and the author's own.
    classes: tuple[str, ...] = ()

    def texts(self) -> Iterable[str]:
        return (self.caption,)


@dataclass(frozen=True)
class Inset(Element):
    """A box. The theme knows note, aside, read-aloud, statblock, columns and wide."""

    part = "inset"

    classes: tuple[str, ...]
    title: str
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

    def inside(self) -> tuple[Flow, ...]:
        return (self.flow,)

    def holding(self, inside: tuple[Flow, ...]) -> Element:
        return replace(self, flow=inside[0])

    def texts(self) -> Iterable[str]:
        return (self.title,)


@dataclass(frozen=True)
class Passage(Element):
    """A stretch of running text."""

    part = "passage"

    flow: Flow

    def inside(self) -> tuple[Flow, ...]:
        return (self.flow,)

    def holding(self, inside: tuple[Flow, ...]) -> Element:
        return Passage(*inside)


@dataclass(frozen=True)
class Turn(Element):
    """A break to the next page or column."""

    part = "turn"

    to: Literal["page", "column"]


@dataclass(frozen=True)
class Cells(Element):
    """A table as it was written. The first row is its header, which may be blank."""

    part = "cells"

    rows: tuple[tuple[str, ...], ...]
    lines: tuple[int, ...]
    # For each column: left, center, right, or nothing where the author did not say.
    aligned: tuple[str, ...] = ()
    caption: str = ""

    def texts(self) -> Iterable[str]:
        return (self.caption, *(cell for row in self.rows for cell in row))


@dataclass(frozen=True)
class Document:
    flow: Flow = ()
    # The Markdown of each footnote, from number 1; empty for one that prints under its table.
    notes: tuple[str, ...] = ()
    # Further names for its anchors, which the author gave. "" is the top of the page.
    names: dict[str, str] = field(default_factory=dict)


def walk(flow: Flow) -> Iterator[Element]:
    """Every element in reading order, however deep."""
    for element in flow:
        yield element
        for inner in element.inside():
            yield from walk(inner)


def rebuilt(flow: Flow, change: Callable[[Element], Iterable[Element]]) -> Flow:
    """With each element, in reading order, replaced by what `change` makes of it."""
    return tuple(
        new.holding(tuple(rebuilt(inner, change) for inner in new.inside()))
        for element in flow
        for new in change(element)
    )


def identified(flow: Flow, file: str) -> Flow:
    """Returns the flow with an id for each element, counted from the heading above it."""
    counts: dict[str, int] = {}
    section, line = "", 1

    def named(element: Element) -> Iterator[Element]:
        nonlocal section, line
        if isinstance(element, Heading) or not section:
            words = f"{file}#{element.text if isinstance(element, Heading) else ''}"
            section = blake2b(words.encode(), digest_size=5).hexdigest()
        counts[section] = counts.get(section, 0) + 1
        line = element.lines[0] if isinstance(element, Cells) else getattr(element, "line", line)
        yield replace(element, id=f"{section}-{counts[section]}", span=Span(file, line, 1))

    return rebuilt(flow, named)


def reworded(element: Element, change: Callable[[str, int], str]) -> Element:
    """With `change` applied to each of its own texts, and that text's line."""
    match element:
        case Heading() | Paragraph():
            return replace(element, markdown=change(element.markdown, element.line))
        case Picture():
            return replace(element, caption=change(element.caption, element.line))
        case Inset():
            return replace(element, title=change(element.title, 0))
        case Cells():
            caption = change(element.caption, element.lines[0])
            lined = zip(element.rows, element.lines, strict=True)
            rows = tuple(tuple(change(cell, line) for cell in row) for row, line in lined)
            return replace(element, rows=rows, caption=caption)
    return element

"""A Word file's paragraphs and tables as they stand, and their runs as the tree's words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from rollpress.model.document import Element
from rollpress.model.inlines import (
    Braces,
    Break,
    Inline,
    Link,
    Note,
    Styled,
    Text,
    Verbatim,
    WikiLink,
    Words,
    stripped,
)
from rollpress.model.problem import Span
from rollpress.readers.footnotes import NUMBER_OF
from rollpress.readers.word.numbering import ListMark
from rollpress.regex import regex

# What rollpress reads in any manuscript: `[[a link|its label]]` and `{{ a figure }}`.
_OURS = regex(
    r"\[\[(?P<target>[^\[\]|]{1,300})(?:\|(?P<label>[^\[\]]{0,300}))?\]\]"
    r"|\{\{[^{}]{1,2000}\}\}|\{%[^{}]{1,2000}%\}"
)
_STRAIGHT = str.maketrans("“”„‘’–\xa0", '"""\'\'- ')


class Run(NamedTuple):
    # Text, in which "\t" is a tab and "\n" a new line; a footnote; or any other inline.
    content: "str | Line | Inline"
    # From the outermost in: `link ADDRESS`, `index TERM` or `main TERM`, emphasis,
    # `note LABEL` for the number of that note, and `code`.
    marks: tuple[str, ...] = ()


@dataclass
class Line:
    """A paragraph."""

    span: Span
    runs: list[Run] = field(default_factory=list)
    # As in ParagraphStyle.
    role: str = ""
    level: int = 0
    box: str = ""
    mark: ListMark | None = None
    indent: int = 0
    # Of its smallest letters, in half points.
    size: int = 0
    # For each of its tab stops, whether a line is drawn up to it.
    leaders: tuple[bool, ...] = ()
    # Its bookmarks; or of a note, its label.
    names: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return text_in(self.runs)

    @property
    def is_empty(self) -> bool:
        return all(isinstance(run.content, str) and not run.content.strip() for run in self.runs)


@dataclass
class GridCell:
    parts: "list[Part]"
    across: int = 1
    down: int = 1


@dataclass
class WordGridRow:
    span: Span
    cells: list[GridCell]
    is_header: bool = False


@dataclass
class WordGrid:
    span: Span
    rows: list[WordGridRow]


@dataclass
class Frame:
    """A text box."""

    span: Span
    parts: "list[Part]"


Part = Line | WordGrid | Frame | Element


def lines_of(parts: Iterable[Part]) -> Iterator[Line]:
    """Yields every paragraph, however deep."""
    for part in parts:
        if isinstance(part, Line):
            yield part
        elif isinstance(part, Frame):
            yield from lines_of(part.parts)
        elif isinstance(part, WordGrid):
            yield from lines_of(p for row in part.rows for cell in row.cells for p in cell.parts)


def text_in(runs: Iterable[Run]) -> str:
    return "".join(run.content for run in runs if isinstance(run.content, str))


def is_all(mark: str, runs: Iterable[Run]) -> bool:
    """Whether there are words, and all of them have the mark."""
    marked = [mark in marks for text, marks in runs if isinstance(text, str) and text.strip()]
    return bool(marked) and all(marked)


def without(mark: str, runs: Sequence[Run]) -> list[Run]:
    """Returns the runs less a mark that all of them have, as a heading has bold."""
    if not is_all(mark, runs):
        return list(runs)
    return [Run(content, tuple(m for m in marks if m != mark)) for content, marks in runs]


def parted(runs: Iterable[Run], sign: str) -> list[list[Run]]:
    """Returns the runs cut at each tab or new line."""
    parts: list[list[Run]] = [[]]
    for content, marks in runs:
        first, *later = content.split(sign) if isinstance(content, str) else [content]
        parts[-1].append(Run(first, marks))
        parts += [[Run(text, marks)] for text in later]
    return parts


def after(count: int, runs: Iterable[Run]) -> list[Run]:
    """Returns the runs less so many characters at their start."""
    kept = []
    for content, marks in runs:
        if isinstance(content, str):
            content, count = content[count:], max(count - len(content), 0)
        kept.append(Run(content, marks))
    return kept


def words_of(runs: Iterable[Run], span: Span) -> Words:
    """Word cuts a phrase into runs wherever it was edited, so like ones are joined."""
    joined: list[Run] = []
    for (is_text, marks), group in groupby(runs, lambda r: (isinstance(r.content, str), r.marks)):
        alike = list(group)
        joined += [Run(text_in(alike), marks)] if is_text else alike
    return stripped(_nested([run for run in joined if run.content != ""], span))


def _nested(runs: list[Run], span: Span) -> Iterator[Inline]:
    for outer, group in groupby(runs, lambda run: run.marks[:1]):
        inner = [Run(content, marks[1:]) for content, marks in group]
        if not outer:
            for content, _ in inner:
                if isinstance(content, Line):
                    yield Note(words_of(content.runs, span), label=content.names[0], span=span)
                else:
                    yield from _plain(content, span) if isinstance(content, str) else [content]
            continue
        kind, _, said = outer[0].partition(" ")
        if kind == "code":
            yield Verbatim(text_in(inner), span=span)
            continue
        # A space at either end belongs outside.
        text, words = text_in(inner), stripped(_nested(inner, span))
        yield from _plain(text[: len(text) - len(text.lstrip())], span)
        if words and kind == "link":
            yield Link(said, words, span=span)
        elif words and kind in ("index", "main"):
            yield Styled("span", words, (kind,), (("index", said),), span=span)
        elif words and kind == "note":
            yield Styled("span", words, (), ((NUMBER_OF, said),), span=span)
        elif words:
            yield Styled(kind, words, span=span)
        yield from _plain(text[len(text.rstrip()) :] if text.strip() else "", span)


def _plain(text: str, span: Span) -> Iterator[Inline]:
    for place, line in enumerate(text.split("\n")):
        if place:
            yield Break(span=span)
        line, done = re.sub(r"[ \t]{2,}|\t", " ", line), 0
        for found in _OURS.finditer(line):
            yield from [Text(line[done : found.start()], span=span)] if found.start() > done else []
            if found["target"]:
                yield WikiLink(found["target"].strip(), found["label"] or "", span=span)
            else:
                # Word curls the quotation marks as they are typed.
                yield Braces(found[0].translate(_STRAIGHT), span=span)
            done = found.end()
        if line[done:]:
            yield Text(line[done:], span=span)

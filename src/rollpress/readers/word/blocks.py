"""A Word file's paragraphs, gathered into the tree's boxes, lists and other blocks."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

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
    Transclusion,
    Turn,
)
from rollpress.model.inlines import Styled, Text, WikiLink, Words, stripped
from rollpress.model.problem import Span
from rollpress.readers.word.grids import cells_of, is_box, is_layout
from rollpress.readers.word.habits import MOST_HEADING_WORDS, tidied
from rollpress.readers.word.lines import (
    Frame,
    Line,
    Part,
    Run,
    WordGrid,
    is_all,
    lines_of,
    without,
    words_of,
)
from rollpress.readers.word.numbering import BULLET, LEVELS, ListMark
from rollpress.regex import regex

# In twentieths of a point. Indents that differ by less are meant to be the same.
SAME_INDENT = 120
_CONTENTS = regex(
    r"(?i)(?:table of )?contents:?|inhalt(?:sverzeichnis)?|sommaire|table des matières|[ií]ndice"
    r"|(?:alphabetical )?index|register"
)


def flow_of(parts: list[Part]) -> Flow:
    """Raises Mistake."""
    flow: list[Element] = []
    for box, inside in _boxes(tidied(parts)):
        span = inside[0].span
        flow += _inset(box, inside, span) if box else _captioned(list(_blocks(inside)), inside)
    return tuple(flow)


def _boxes(parts: list[Part]) -> Iterator[tuple[str, list[Part]]]:
    """Yields each stretch of parts, with the kind of box that their styles give it."""
    kinds = [_box_of(part) for part in parts]
    for at, part in enumerate(parts):
        # A list or a table has a style of its own, even in a box.
        is_item = isinstance(part, Line) and part.mark and not part.level
        if at and not kinds[at] and (is_item or isinstance(part, WordGrid)):
            later = (kinds[n] for n in range(at, len(parts)) if not _may_be_inside(parts[n]))
            is_followed = kinds[at - 1] and next(later, "") == kinds[at - 1]
            kinds[at] = kinds[at - 1] if is_followed else ""
    start = 0
    for at in range(1, len(parts) + 1):
        opens = at < len(parts) and isinstance(part := parts[at], Line) and part.role == "box-title"
        if at == len(parts) or kinds[at] != kinds[start] or opens:
            yield kinds[start], parts[start:at]
            start = at


def _box_of(part: Part) -> str:
    kinds = {line.box for line in lines_of([part])} if not isinstance(part, Frame) else set()
    return kinds.pop() if len(kinds) == 1 else ""


def _may_be_inside(part: Part) -> bool:
    return isinstance(part, WordGrid) or (
        isinstance(part, Line) and bool(part.mark) and not part.box
    )


def _inset(usual: str, parts: list[Part], span: Span) -> Flow:
    """Returns one box: of the kind that its paragraphs' styles name, or else the usual kind."""
    lines = [line for line in lines_of(parts) if not line.is_empty]
    kind = next((line.box for line in lines if line.box not in ("", "note")), usual)
    parts = [part for part in parts if not isinstance(part, Line) or not part.is_empty or part.mark]
    if len(parts) == 1 and isinstance(parts[0], WordGrid) and is_box(parts[0]):
        return _inset(kind, _all_in(parts[0]), span)
    title: Words = ()
    names: tuple[str, ...] = ()
    if len(parts) > 1 and isinstance(top := parts[0], Line) and _is_title(top):
        title, names, parts = _plain_words(top), top.names, parts[1:]
    for line in lines_of(parts):
        line.box = ""
    flow = flow_of(parts)
    if not title and all(line.role == "caption" for line in lines):
        # Word keeps a floating picture's caption in a text box.
        return flow
    return (Inset((kind,), title, flow, span=span, names=names),)


def _is_title(line: Line) -> bool:
    text = line.text.strip()
    is_short = len(text.split()) <= MOST_HEADING_WORDS and "\n" not in text and not line.mark
    is_bold = is_short and is_all("strong", line.runs) and not text.endswith(".")
    return line.role in ("box-title", "heading", "title") or is_bold


def _all_in(grid: WordGrid) -> list[Part]:
    return [part for row in grid.rows for cell in row.cells for part in cell.parts]


def _plain_words(line: Line) -> Words:
    """Returns the words of a heading, after its automatic number."""
    label = line.mark.label if line.mark and line.mark.label != BULLET else ""
    runs = without("u", without("strong", line.runs))
    runs = [Run(c.replace("\n", " ") if isinstance(c, str) else c, marks) for c, marks in runs]
    return words_of([Run(f"{label} "), *runs], line.span)


def _blocks(parts: list[Part]) -> Iterator[Element]:
    lists = _Lists()
    for role, group in groupby(parts, lambda part: part.role if isinstance(part, Line) else ""):
        alike = list(group)
        lines = list(lines_of(alike))
        if role in ("quote", "code", "gamebook"):
            yield from lists.closed()
            if role != "quote":
                text = "\n".join(line.text for line in lines) + "\n"
                yield Code(text, "" if role == "code" else role, span=lines[0].span)
            elif inner := flow_of([replace(line, role="") for line in lines]):
                yield Quote(inner, span=lines[0].span)
            continue
        for part in alike:
            if isinstance(part, Line) and (_is_spacing(part) or lists.takes(part)):
                continue
            yield from lists.closed()
            yield from _block(part)
    yield from lists.closed()


def _is_spacing(line: Line) -> bool:
    """An empty paragraph with a number or a box is a heading, or a place to write."""
    mark = line.mark
    return line.is_empty and not (mark and (mark.label.strip(BULLET) or mark.tick is not None))


def _block(part: Part) -> Flow:
    match part:
        case Line(role="heading" | "title"):
            return (
                Heading("", part.level or 1, _plain_words(part), span=part.span, names=part.names),
            )
        case Line():
            return _paragraph(part)
        case Frame():
            return _inset("aside", part.parts, part.span)
        case WordGrid() if is_box(part):
            return _inset("note", _all_in(part), part.span)
        case WordGrid() if is_layout(part):
            return flow_of(_all_in(part))
        case WordGrid():
            return (cells_of(part),) if any(row.cells for row in part.rows) else ()
    return (part,)


def _paragraph(line: Line) -> Flow:
    """Returns the paragraph, and then any `![[embed]]` that it ends with."""
    words = words_of(line.runs, line.span)
    match words:
        case (*lead, Text(text) as last, WikiLink(target, label)) if text.endswith("!"):
            embed = Transclusion(target, label, span=line.span)
            words = stripped((*lead, replace(last, text=text[:-1])))
            return (
                (Paragraph(words, span=line.span, names=line.names), embed) if words else (embed,)
            )
    if line.role in ("subtitle", "caption"):
        words = (Styled("em", words_of(without("em", line.runs), line.span), span=line.span),)
    is_subtitle = line.role == "subtitle"
    return (Paragraph(words, "subtitle" if is_subtitle else "", span=line.span, names=line.names),)


def _captioned(flow: list[Element], parts: list[Part]) -> list[Element]:
    """Returns the flow with each caption in the picture above it, or in the table beside it."""
    captions = {line.span: line for line in lines_of(parts) if line.role == "caption"}
    gone = set()
    for at, element in enumerate(flow):
        if not isinstance(element, Paragraph) or not (line := captions.get(element.span)):
            continue
        if (element,) != _paragraph(line):
            continue
        for step, kind in ((-1, Picture), (1, Cells), (-1, Cells), (1, Picture)):
            owner = flow[at + step] if 0 <= at + step < len(flow) else None
            if isinstance(owner, Picture | Cells) and isinstance(owner, kind) and not owner.caption:
                words = words_of(without("em", without("strong", line.runs)), line.span)
                flow[at + step] = replace(owner, caption=words, names=owner.names + line.names)
                gone.add(at)
                break
    return [element for at, element in enumerate(flow) if at not in gone]


def without_front_pages(flow: Flow, title: str) -> Flow:
    """Returns the flow less Word's contents and index, and page breaks that leave a page empty."""
    kept: list[Element] = []
    for element in flow:
        last = "".join(kept[-1].texts()) if kept else ""
        if isinstance(element, ContentsCall):
            del kept[len(kept) - bool(_CONTENTS.fullmatch(last)) :]
        elif not isinstance(element, Turn) or (
            kept and kept[-1] != element and not (len(kept) == 1 and last == title != "")
        ):
            kept.append(element)
    while kept and isinstance(kept[-1], Turn):
        kept.pop()
    return tuple(kept)


@dataclass
class _List:
    mark: ListMark
    span: Span
    labels: list[str] = field(default_factory=list)
    items: list[list[Element]] = field(default_factory=list)
    ticks: list[bool | None] = field(default_factory=list)

    def finished(self) -> Items:
        if [item == [Paragraph(())] for item in self.items[-2:]] == [False, True]:
            # The writer pressed Enter once too often.
            del self.items[-1], self.labels[-1], self.ticks[-1]
        items = tuple(map(tuple, self.items))
        tight = all(sum(isinstance(each, Paragraph) for each in item) < 2 for item in items)
        if self.mark.label == BULLET:
            return Items(items, None, tight, (), tuple(self.ticks), span=self.span)
        first = self.labels[0].rstrip(".")
        start = int(first) if first.isdecimal() else 1
        is_counted = self.labels == [f"{start + place}." for place in range(len(items))]
        numbers = () if is_counted else tuple(label.removesuffix(".") for label in self.labels)
        return Items(items, start, tight, numbers, span=self.span)


class _Lists:
    """The lists that are open, from the outermost in. Word has only indented paragraphs."""

    def __init__(self) -> None:
        self.open: list[_List] = []
        self.done: list[Element] = []

    def takes(self, line: Line) -> bool:
        """Adds a line that is an item or more of one. Returns whether it was."""
        mark = line.mark
        if line.role not in ("", "more", "box"):
            return False
        if not mark or not mark.label:
            indent = mark.indent if mark else line.indent
            if not self.open or indent < self.open[0].mark.indent - SAME_INDENT or not indent:
                return False
            while indent < self.open[-1].mark.indent - SAME_INDENT:
                self._close()
            self.open[-1].items[-1].extend(_paragraph(line))
            return True
        while self.open and _depth(mark, self.open[-1].mark) < 0 and len(self.open) > 1:
            self._close()
        last = self.open[-1] if self.open else None
        is_inside = last and _depth(mark, last.mark) > 0 and len(self.open) < LEVELS
        if last and not is_inside and not _goes_on(mark, last):
            self._close()
        if not last or is_inside or not self.open or self.open[-1] is not last:
            self.open.append(_List(mark, line.span))
        self.open[-1].labels.append(mark.label)
        self.open[-1].ticks.append(mark.tick)
        self.open[-1].items.append(list(_paragraph(line)))
        return True

    def closed(self) -> list[Element]:
        """Returns the lists so far, and starts afresh."""
        while self.open:
            self._close()
        done, self.done = self.done, []
        return done

    def _close(self) -> None:
        finished = self.open.pop().finished()
        (self.open[-1].items[-1] if self.open else self.done).append(finished)


def _depth(mark: ListMark, other: ListMark) -> int:
    """Returns above 0 if the mark is deeper than the other, and below 0 if it is less deep."""
    if mark.list == other.list and mark.level != other.level:
        return mark.level - other.level
    return int((mark.indent - other.indent) / SAME_INDENT)


def _goes_on(mark: ListMark, above: _List) -> bool:
    if BULLET in (mark.label, above.mark.label):
        return mark.label == above.mark.label
    return mark.label != above.labels[0] or mark.list.startswith("typed")

"""The marks that open and close boxes, folded into the boxes themselves."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rollpress.model.document import (
    BOXES,
    Code,
    Divider,
    Element,
    Flow,
    Heading,
    Inset,
    Items,
    Paragraph,
    Picture,
    Quote,
    Turn,
)
from rollpress.model.problem import MistakeOnLine, Report
from rollpress.text.plain import plain

THEMED = (*BOXES, "columns", "wide")
# What other tools call them.
ALIASES = {
    **dict.fromkeys(("descriptive", "readaloud", "boxed-text", "quote", "cite"), "read-aloud"),
    **dict.fromkeys(("monster", "stat-block", "stats"), "statblock"),
    "sidebar": "aside",
}
DEEPEST = 20
CONTENTS = re.compile(r"(?i)\b(contents|toc|index)\b")


@dataclass
class Opening:
    # `:::`, `}}` or a tag's name.
    until: str
    line: int
    classes: tuple[str, ...] = ()
    title: str = ""
    start: int = 1
    held: list[Element] = field(default_factory=list)


@dataclass(frozen=True)
class Closing(Element):
    mark: str
    line: int


@dataclass(frozen=True)
class ContentsCall(Element):
    """Where another tool would put a table of contents. The book has its own."""

    line: int


def classes_of(words: Iterable[str]) -> tuple[str, ...]:
    """Only names that are safe in an attribute, and the theme's own name for any that has one."""
    names = [word.lower().lstrip(".") for word in words if re.fullmatch(r"\.?[\w-]+", word)]
    return tuple(dict.fromkeys(each for name in names for each in (ALIASES.get(name, name), name)))


def nested(elements: Iterable[Element], report: Report) -> Flow:
    stack = [Opening("", 0)]

    def close() -> None:
        done = stack.pop()
        _finish(done, stack[-1])

    for element in elements:
        if isinstance(element, Opening):
            if element.until == stack[-1].until == "li":  # HTML lets an item's end be left out.
                close()
            stack.append(element)
            if len(stack) > DEEPEST:
                message = f"boxes stand more than {DEEPEST} deep here"
                raise MistakeOnLine(
                    element.line, message, "close the boxes above this line", code="over-limit"
                )
        elif not isinstance(element, Closing):
            _add(element, stack[-1])
        elif any(each.until == element.mark for each in stack):
            while stack[-1].until != element.mark:
                close()
            close()
        elif not element.mark.isalnum():
            report.warning(
                element.line,
                f"this `{element.mark}` closes no box",
                "remove it",
                code="stray-box-end",
            )
    while len(stack) > 1:
        if stack[-1].classes:
            mark = stack[-1].until
            hint = f"end it with `{f'</{mark}>' if mark.isalnum() else mark}` on a line of its own"
            report.warning(
                stack[-1].line,
                "this box is never closed, so it runs to the end",
                hint,
                code="unclosed-box",
            )
        close()
    return tuple(stack[0].held)


def _add(element: Element, box: Opening) -> None:
    last = box.held[-1] if box.held else None
    if isinstance(element, ContentsCall):
        if isinstance(last, Items) and len(last.items) == 1:
            box.held.pop()  # Kramdown's stand-in, `- TOC`.
        if box.held and isinstance(box.held[-1], Heading) and CONTENTS.search(box.held[-1].text):
            box.held.pop()
    elif isinstance(element, Code) and element.indented and box.until.isalnum():
        element = Paragraph(" ".join(element.text.split()), box.line)  # HTML is indented by habit.
    elif isinstance(last, Divider) and isinstance(element, Quote):
        # Homebrewery's older stat block: a rule, then a quote that starts with a heading.
        first = element.flow[0] if element.flow else None
        if isinstance(first, Heading) and first.level == 2:
            box.held.pop()
            element = Inset(("statblock",), "", element.flow)
    box.held.append(element)


def _finish(box: Opening, parent: Opening) -> None:
    flow, tag = tuple(box.held), box.until
    words = " ".join(each.markdown for each in flow if isinstance(each, Paragraph | Heading))
    only_words = all(isinstance(each, Paragraph | Heading) for each in flow)
    last = parent.held[-1] if parent.held else None
    if tag == "summary" and only_words and parent.classes:
        parent.title = words
    elif tag == "figcaption" and only_words and isinstance(last, Picture):
        parent.held[-1] = replace(last, caption=words)
    elif re.fullmatch(r"h\d", tag) and only_words:
        parent.held.append(Heading(plain(words), int(tag[1]), words, box.line))
    elif tag == "li":
        parent.held.append(Items((flow,), None, True, box.line))
    elif tag in ("ul", "ol"):
        items = (each.items if isinstance(each, Items) else [(each,)] for each in flow)
        start = box.start if tag == "ol" else None
        parent.held.append(Items(tuple(i for found in items for i in found), start, True, box.line))
    elif tag == "blockquote":
        parent.held.append(Quote(flow))
    elif not box.classes or (flow and all(isinstance(e, ContentsCall | Turn) for e in flow)):
        parent.held += flow
    elif flow or box.title:
        parent.held.append(Inset(box.classes, box.title, flow))

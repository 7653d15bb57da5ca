"""The outline of a manuscript: each heading's anchor, its depth, and whether it is a chapter's."""

import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

from rollpress.model.document import (
    ContentsCall,
    Element,
    Flow,
    Heading,
    Inset,
    Paragraph,
    Turn,
    rebuilt,
)
from rollpress.model.inlines import Anchor, Link, Styled, Text, Words, inlines_in

# The site's own ids on a page.
CONTENTS, RESERVED = "contents", ("content", "contents")
# Parts of this many letters, on average, are chapters: some three pages of A5.
CHAPTER = 6_000


def github_anchor(heading: str) -> str:
    """Lower case, less its punctuation, with a hyphen for each space."""
    kept = (c for c in heading.lower() if c in " -_" or unicodedata.category(c)[0] in "LMN")
    return "".join(kept).replace(" ", "-")


def outlined(flow: Flow, title: str, heading: Heading | None) -> tuple[Flow, dict[str, str]]:
    """Returns the flow, and the anchor for each name that the author gave. "" is the page's top.

    `heading` is the one that became the title.
    """
    taken = {*RESERVED, github_anchor(title)}
    listed = {each.id for each in _listed(flow)}
    opening = _opening(flow)
    above: list[int] = []
    names = dict.fromkeys([github_anchor(title), *(_names(heading) if heading else ())], "")

    def unique(name: str) -> str:
        choices = (f"{name}-{number}" if number else name for number in range(len(taken) + 1))
        taken.add(name := next(each for each in choices if each not in taken))
        return name

    def place(element: Element) -> Iterator[Element]:
        own = _names(element)
        if isinstance(element, ContentsCall):
            names.update(dict.fromkeys(own, CONTENTS))
            return
        if isinstance(element, Heading):
            if not element.text:
                return
            if counts := element.id in listed:
                above[:] = [*(level for level in above if level < element.level), element.level]
            anchor = unique(element.anchor or github_anchor(element.text) or "heading")
            depth, opens = len(above) if counts else 0, element.id in opening
            element = replace(element, anchor=anchor, depth=depth, opens=opens)
        elif own:
            element = replace(element, anchor=unique(github_anchor(own[0]) or "place"))
        for name in own:
            names.setdefault(name, element.anchor)
        yield element

    flow = rebuilt(flow, place)
    return _in_columns(rebuilt(flow, lambda each: [_as_link_back(each, names)])), names


def _names(element: Element) -> list[str]:
    inlines = (each for words in element.phrases() for each in inlines_in(words))
    marked = (each.name for each in inlines if isinstance(each, Anchor))
    return [name for name in (element.anchor, *element.names, *marked) if name]


def _listed(flow: Flow) -> Iterator[Heading]:
    for element in flow:
        if isinstance(element, Heading):
            yield element
        elif isinstance(element, Inset) and element.is_layout:
            yield from _listed(element.flow)


def _opening(flow: Flow) -> set[str]:
    """The headings of the top level, if those are chapters, and a level one above them."""
    sizes = [sum(map(len, element.wording)) for element in flow]
    levels = [each.level for each in flow if isinstance(each, Heading)]
    top = min((level for level in levels if levels.count(level) > 1), default=1)
    long = sum(sizes) >= CHAPTER * max(sum(level <= top for level in levels), 1)
    return {
        each.id
        for before, each in pairwise(flow)
        if isinstance(each, Heading) and not isinstance(before, Heading)
        if each.level == 1 < top or (each.level <= top and long)
    }


def _as_link_back(element: Element, names: Mapping[str, str]) -> Element:
    link = _only_link(element.words) if isinstance(element, Paragraph) else None
    if isinstance(element, Paragraph) and link and link.address.startswith("#"):
        name = link.address[1:]
        if names.get(name) == CONTENTS or name in ("", "top"):
            return replace(element, role="back")
    return element


def _only_link(words: Words) -> Link | None:
    seen = [each for each in words if not isinstance(each, Text) or each.text.strip("() ")]
    only = seen[0] if len(seen) == 1 else None
    return (
        _only_link(only.words)
        if isinstance(only, Styled)
        else only
        if isinstance(only, Link)
        else None
    )


def _in_columns(flow: Flow) -> Flow:
    """A column break outside any box sets the stretch between page breaks in columns."""
    done: list[Element] = []
    start = 0
    for place, element in enumerate((*flow, Turn("page"))):
        if _turns(element, "page") or (isinstance(element, Heading) and element.opens):
            stretch = flow[start:place]
            if turn := next((each for each in stretch if _turns(each, "column")), None):
                stretch = (
                    Inset(("columns",), (), stretch, id=f"{turn.id}+", span=stretch[0].span),
                )
            done += (*stretch, element)
            start = place + 1
    return tuple(done[:-1])


def _turns(element: Element, to: str) -> bool:
    return isinstance(element, Turn) and element.to == to

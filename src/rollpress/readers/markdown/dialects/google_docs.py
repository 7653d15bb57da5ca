"""Google Docs' Markdown: its pictures inside the file, its bold headings, and its own contents."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rollpress.model.document import (
    Cells,
    ContentsCall,
    Element,
    Flow,
    Heading,
    Inset,
    Paragraph,
    rebuilt,
)
from rollpress.model.inlines import Break, Link, Styled, Text
from rollpress.readers.choice import PICTURE_DATA
from rollpress.readers.markdown.pictures import picture_of
from rollpress.readers.markdown.rules import MarkdownDialect, MarkdownRule, Pieces, RuleMatch
from rollpress.readers.markdown.source import Substitution
from rollpress.text.plain import plain

_DEFINITION = re.compile(rf"(?m)^\[(?P<name>[^\[\]\n]+)\]: *<?(?P<data>{PICTURE_DATA})>?[ \t]*$")
# `![][image1]`, or a picture whose data stands in its brackets.
_PICTURE = r"!\[(?P<label>[^\[\]]*)\](?:\[(?P<name>[^\[\]\n]+)\]|\(data:(?P<place>\d+)\))"
# The heading's words made into an anchor, with any sign that they have.
_ANCHOR = re.compile(r"(?m)^#{1,6} .* \{#(?P<name>[^{}\s]*[^\w{}\s-][^{}\s]*)\}[ \t]*$")


def google_dialect(text: str) -> MarkdownDialect:
    """The data of a picture is kept from the parser, which would go through it letter by letter."""
    named = {found["name"].lower(): found["data"] for found in _DEFINITION.finditer(text)}
    placed: list[str] = []

    def substitutions(text: str) -> Iterator[Substitution]:
        yield from ((*found.span(), "") for found in _DEFINITION.finditer(text))
        for found in re.finditer(rf"(?<=\]\()<?({PICTURE_DATA})>?(?=\))", text):
            placed.append(found[1])
            yield *found.span(), f"data:{len(placed) - 1}"
        # It names its anchors with brackets and full stops, which end an address or a name.
        for name in {found["name"] for found in _ANCHOR.finditer(text)}:
            safe = re.sub(r"[^\w-]", "", name)
            spelled = "".join(rf"\\?{re.escape(letter)}" for letter in name.replace("\\", ""))
            places = re.finditer(rf"(?<=[{{(]#){spelled}(?=[}})])", text)
            yield from ((*found.span(), safe) for found in places)

    def picture(found: RuleMatch) -> Pieces:
        at = int(found["place"][:9] or len(placed))
        data = named.get(found["name"].lower()) or (placed[at] if at < len(placed) else "")
        return [picture_of(found, data, plain(found["label"]))]

    names = "|".join(map(re.escape, named)) or "(?!)"
    rule = MarkdownRule("!", rf"(?=!\[[^\[\]]*\](?:\(|\[(?i:{names})\])){_PICTURE}", picture)
    return MarkdownDialect(phrases=[rule], substitutions=substitutions, finish=_finish)


def _finish(flow: Flow) -> Flow:
    return rebuilt(flow, _as_meant)


def _as_meant(element: Element) -> Flow:
    match element:
        case Heading(words=(Styled(tag="strong") as bold,)):
            return (replace(element, words=bold.words),)
        case Cells(rows=((cell,),)) if cell.words:  # It has no other way to draw a box.
            text = (Paragraph(cell.words, span=cell.span),)
            return (Inset(("note",), (), text, names=element.names, span=element.span),)
        case Paragraph() if _is_contents_line(element):
            return (ContentsCall(span=element.span),)
    return (element,)


def _is_contents_line(paragraph: Paragraph) -> bool:
    """Whether it has only links to headings, each of which ends in a tab and a page's number."""
    links = [each for each in paragraph.words if not isinstance(each, Break)]
    return all(
        isinstance(link, Link) and link.address[:1] == "#" and _ends_in_page(link) for link in links
    )


def _ends_in_page(link: Link | Styled) -> bool:
    last = link.words[-1] if link.words else None
    if isinstance(last, Styled):
        return _ends_in_page(last)
    return isinstance(last, Text) and bool(re.search(r"\t\d+$", last.text))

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
    all_reworded,
    inlines_of_flow,
    rebuilt,
    walk,
)
from rollpress.model.inlines import Break, Inline, Link, Styled, Text, Words, rewritten, text_of
from rollpress.model.problem import Mistake
from rollpress.pictures.embedded import embedded_name
from rollpress.pictures.finding import unpacked
from rollpress.readers.choice import PICTURE_DATA
from rollpress.readers.markdown.rules import MarkdownDialect
from rollpress.readers.markdown.source import Substitution
from rollpress.regex import regex
from rollpress.text.hidden import outside_code
from rollpress.text.names import slug

BOOKMARKS = ("#bookmark=", "#heading=")
# The heading's words made into an anchor, with any sign that they have.
_ANCHOR = regex(r"(?m)^#{1,6} .* \{#(?P<name>[^{}\s]*[^\w{}\s-][^{}\s]*)\}[ \t]*$")


def _substitutions(text: str) -> Iterator[Substitution]:
    # A picture's data is kept from the parser, which would go through it letter by letter.
    for found in re.finditer(rf"(?:\]\(|\]: *)<?({PICTURE_DATA})", text) if "data:" in text else ():
        yield *found.span(1), _picture_name(found[1])
    # It writes the end of a line within a cell as a vertical tab.
    yield from ((*found.span(), "<br>") for found in outside_code("&#11;", text))
    # It names its anchors with brackets and full stops, which end an address or a name.
    for name in {found["name"] for found in _ANCHOR.finditer(text)}:
        safe = re.sub(r"[^\w-]", "", name)
        spelled = "".join(rf"\\?{re.escape(letter)}" for letter in name.replace("\\", ""))
        places = re.finditer(rf"(?<=[{{(]#){spelled}(?=[}})])", text)
        yield from ((*found.span(), safe) for found in places)


def _picture_name(address: str) -> str:
    try:
        return embedded_name(*unpacked(address))
    except Mistake:  # Where it is printed, it is reported as damaged.
        return embedded_name(b"", ".png")


def _finish(flow: Flow) -> Flow:
    flow = rebuilt(flow, _as_meant)
    headings = {slug(each.text) for each in walk(flow) if isinstance(each, Heading)}

    def led(link: Inline) -> Words:
        """Its Markdown keeps a link to a bookmark but not the bookmark, so the words must tell."""
        if isinstance(link, Link) and link.address.startswith(BOOKMARKS):
            name = slug(text_of(link.words))
            return (replace(link, address=f"#{name}") if name and name in headings else link,)
        return (link,)

    links = (each.address for each in inlines_of_flow(flow) if isinstance(each, Link))
    has_any = any(address.startswith(BOOKMARKS) for address in links)
    return all_reworded(flow, lambda words: rewritten(words, led)) if has_any else flow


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


GOOGLE_DOCS = MarkdownDialect(substitutions=_substitutions, finish=_finish)

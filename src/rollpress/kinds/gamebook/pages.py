"""The pass that puts a gamebook's passages into its page, with numbers in place of their names."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

from rollpress.kinds.gamebook.model import Gamebook
from rollpress.kinds.gamebook.shuffling import numbered
from rollpress.model.document import Element, Flow, all_reworded
from rollpress.model.inlines import (
    Inline,
    Link,
    PassageLink,
    Text,
    WikiLink,
    Words,
    rewritten,
    text_of,
)
from rollpress.model.project import Manuscript, Project
from rollpress.printings.history import History
from rollpress.readers.footnotes import renumbered
from rollpress.text.markup import inlines_of
from rollpress.text.names import slug


def anchor_of(number: int) -> str:
    return f"passage-{number}"


def with_passages(project: Project, history: History) -> Project:
    """Returns the project with each `gamebook` numbered and in its page. Raises Stopped."""
    books = {
        page.file: numbered(page.gamebook, history)
        for page in project.pages
        if isinstance(page.gamebook, Gamebook)
    }
    by_name = {
        slug(name): book
        for book in books.values()
        for name in (book.title, PurePosixPath(book.file).stem, book.id)
    }

    def changed(page: Manuscript) -> Manuscript:
        book, flow = books.get(page.file), page.flow
        if book:
            flow = renumbered((*flow[: book.place], *_in_order(book), *flow[book.place :]))
        flow = all_reworded(flow, lambda w: rewritten(w, lambda i: _by_number(i, book, by_name)))
        return replace(page, flow=flow, gamebook=book)

    return replace(project, pages=tuple(map(changed, project.pages)))


def _in_order(gamebook: Gamebook) -> Flow:
    flow: list[Element] = []
    for number, passage in sorted(
        zip(gamebook.numbers, gamebook.passages, strict=True), key=lambda pair: pair[0]
    ):
        own = passage.heading
        words = (Text(str(number), id=f"{own.id}.1", span=own.span),)
        flow.append(replace(own, words=words, anchor=anchor_of(number), names=(), is_passage=True))
        flow += passage.flow
    return tuple(flow)


def _by_number(inline: Inline, own: Gamebook | None, others: Mapping[str, Gamebook]) -> Words:
    """Returns a link to a passage as its number, after any label of the author's."""
    if isinstance(inline, PassageLink) or not isinstance(inline, Link | WikiLink):
        return (inline,)
    if own and inline.id in own.dead_links:
        return (Text(text_of([inline]), span=inline.span),)
    book, place = own, own.names.linked(inline) if own else None
    if place is None:
        address = inline.target if isinstance(inline, WikiLink) else unquote(inline.address)
        page, _, name = address.partition("#")
        book = others.get(slug(PurePosixPath(page).stem)) if name and ":" not in page else None
        place = book.names.named(name) if book else None
    if book is None or place is None:
        return (inline,)
    number, span = book.numbers[place], inline.span
    address = quote(f"/{book.file}#{anchor_of(number)}", safe="#/")
    link = PassageLink(address, (Text(str(number), span=span),), id=inline.id, span=span)
    label = inlines_of(inline.label) if isinstance(inline, WikiLink) else inline.words
    # A number typed as the label would be wrong, and the passage's own name must not print.
    if not (said := text_of(label)) or said.isdecimal() or book.names.named(said) == place:
        return (link,)
    return *label, Text("\xa0(", span=span), link, Text(")", span=span)

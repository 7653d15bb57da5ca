"""The passes that find what `![[name]]` embeds and what `[[name]]` links to."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import PurePosixPath
from urllib.parse import quote

from rollpress.book.parts import Embed
from rollpress.model.document import (
    Element,
    Flow,
    Heading,
    Inset,
    Paragraph,
    Transclusion,
    all_reworded,
    identified,
    rebuilt,
    walk,
)
from rollpress.model.inlines import (
    Anchor,
    Inline,
    Link,
    Text,
    WikiLink,
    Words,
    inlines_in,
    rewritten,
)
from rollpress.model.problem import Report, Span
from rollpress.model.project import Manuscript
from rollpress.model.script import in_print
from rollpress.model.table import Table
from rollpress.readers.footnotes import in_brackets
from rollpress.tables.layout.section import TableSection
from rollpress.tables.references.scripts import Directory, script_of
from rollpress.text.hidden import outside_code
from rollpress.text.markup import inlines_of, markdown_of
from rollpress.text.names import slug

# In one page.
DEEPEST_EMBED, MOST_EMBEDDED = 5, 50_000


class Resolver:
    """Knows some names. Each method returns None for a name that is not one of them."""

    def link(self, node: WikiLink) -> Words | None:
        return None

    def embed(self, node: Transclusion) -> Flow | None:
        return None


def with_embeds(flow: Flow, resolvers: Sequence[Resolver], report: Report) -> Flow:
    """Returns the flow with no `Transclusion` left. One that nothing can embed becomes a link."""
    count = 0

    def expanded(flow: Flow, within: tuple[Transclusion, ...]) -> Flow:
        return rebuilt(flow, lambda each: embedded(each, within))

    def embedded(node: Element, within: tuple[Transclusion, ...]) -> Flow:
        nonlocal count
        if not isinstance(node, Transclusion):
            return (node,)
        found = next((flow for each in resolvers if (flow := each.embed(node)) is not None), None)
        count += sum(1 for _ in walk(found or ()))
        inner = (each for each in walk(found or ()) if isinstance(each, Transclusion))
        is_circular = any(each.span == node.span for each in (*within, *inner))
        if found and (is_circular or len(within) >= DEEPEST_EMBED or count > MOST_EMBEDDED):
            why = "embeds itself" if is_circular else "embeds too much"
            message = f"`![[{node.target}]]` {why}, so here it is only a link"
            report.warning(node.span, message, "remove the `!`", code="bad-embed")
        elif found is not None:
            return expanded(_as_copy(found, node), (*within, node))
        link = WikiLink(node.target, node.label, id=f"{node.id}.1", span=node.span)
        return (Paragraph((link,), id=node.id, span=node.span, names=node.names),)

    return expanded(flow, ())


def _as_copy(flow: Flow, place: Transclusion) -> Flow:
    """Returns the flow with ids that no other printing of it has."""

    def placed(element: Element) -> list[Element]:
        return [element if element.span.file else replace(element, span=place.span)]

    return identified(rebuilt(flow, placed), place.id)


def with_links(flow: Flow, resolvers: Sequence[Resolver]) -> Flow:
    """Returns the flow with no `WikiLink` left."""

    def linked(node: Inline) -> Iterable[Inline]:
        if not isinstance(node, WikiLink):
            return [node]
        words = next((found for each in resolvers if (found := each.link(node)) is not None), ())
        ids = (f"{node.id}.{number}" for number in range(1, 10**9))
        return rewritten(words, lambda new: [replace(new, id=new.id or next(ids), span=node.span)])

    def changed(words: Words) -> Words:
        has_links = any(isinstance(each, WikiLink) for each in inlines_in(words))
        return rewritten(words, linked) if has_links else words

    return all_reworded(flow, changed)


class TableNames(Resolver):
    """Tables, by their ids and titles; and dice, as in `[[2d6]]`."""

    def __init__(
        self, directory: Directory, tables: Mapping[str, TableSection], report: Report
    ) -> None:
        self.directory, self.tables, self.report = directory, tables, report

    def link(self, node: WikiLink) -> Words | None:
        written = markdown_of((node,))
        if not _names_table(node.target, self.directory):
            return None
        own = Report(node.span.file)
        printed = in_print(script_of(written, None, self.directory, own))
        at = node.span
        self.report.problems += (replace(p, line=at.line, column=at.column) for p in own.problems)
        return inlines_of(printed)

    def embed(self, node: Transclusion) -> Flow | None:
        """A table in a file of its own. A note's table may have the title of the note."""
        key = slug(PurePosixPath(node.target).name)
        titled = (table.id for table in self.directory.titles.get(key, ()))
        found = (self.tables.get(id) for id in (key, *titled))
        section = next(
            (each for each in found if each and (each.id == key or not each.in_prose)), None
        )
        return (Embed(section),) if section and "#" not in node.target else None


def _names_table(target: str, directory: Directory) -> bool:
    if (record := directory.record(target)) and "#" in record.name:
        return True
    return ("#" not in target or "#^" in target) and directory.knows(target)


class PageNames(Resolver):
    """Pages, their headings and their blocks. Any name at all gives a link, checked in printing."""

    def __init__(self, pages: Sequence[Manuscript]) -> None:
        self.by_file = {page.file: page for page in pages}
        self.by_name: dict[str, list[Manuscript]] = {}
        for page in pages:
            for name in dict.fromkeys((slug(PurePosixPath(page.file).stem), page.id)):
                self.by_name.setdefault(name, []).append(page)
        for page in pages:
            self.by_name.setdefault(slug(page.title), [page])

    def link(self, node: WikiLink) -> Words:
        page, part = self._page(node.target, node.span.file)
        if table := self.table(node):
            return (Link(table.id, (Text(node.label or table.title),)),)
        name, fragment = _parted(node.target)
        # An id such as `platform-nine` is no phrase, so the title stands for it.
        is_id = page and node.shown == page.id and "-" in page.id
        shown = page.title if page and (is_id or not node.shown) else node.shown
        if page and name:
            name = "/" + page.file
        address = quote(name + (f"#{fragment}" if part else ""), safe="#/")
        return (Link(address, inlines_of(node.label) if node.label else (Text(shown),)),)

    def table(self, node: WikiLink) -> Table | None:
        """Returns the table that a link names by its block id, if it does."""
        page, part = self._page(node.target, node.span.file)
        ids = {each.id for each in _block(page.flow, part)} if page and part[:1] == "^" else set()
        rolled = page.rolled if page else ()
        return next((each.tables[0] for each in rolled if ids.intersection(each.nodes)), None)

    def embed(self, node: Transclusion) -> Flow | None:
        page, part = self._page(node.target, node.span.file)
        if not page:
            return None
        flow = page.flow
        if part.startswith("^"):
            flow = _block(flow, part)
        elif part and slug(part) != slug(page.title):
            for name in part.split("#"):
                flow = _section(flow, slug(name)) if slug(name) != slug(page.title) else flow
        return (Inset(("embedded",), (), as_quoted(flow)),) if flow or not part else None

    def _page(self, target: str, file: str) -> tuple[Manuscript | None, str]:
        """Returns the page that a link in this file names, and the heading or block after it."""
        name, part = _parted(target)
        if not name:
            return self.by_file.get(file), part
        path = PurePosixPath(name.removesuffix(".md"))
        folders = [slug(each) for each in path.parts[:-1] if slug(each)]

        def distance(page: Manuscript) -> tuple[int, bool, int]:
            home = PurePosixPath(page.file).parent
            shared = sum(folder in map(slug, home.parts) for folder in folders)
            return -shared, home != PurePosixPath(file).parent, len(home.parts)

        return min(self.by_name.get(slug(path.name), ()), key=distance, default=None), part


def _parted(target: str) -> tuple[str, str]:
    name, _, part = re.sub(r"(?<!#)\^(?=[\w-]+$)", "#^", target.strip()).partition("#")
    return name.strip(), part.strip()


def _block(flow: Flow, name: str) -> Flow:
    for each in walk(flow):
        marks = (inline for words in each.phrases() for inline in inlines_in(words))
        if name in each.names or Anchor(name) in marks:
            return (each,)
    return ()


def _section(flow: Flow, name: str) -> Flow:
    """Returns the highest heading of this name, with all that is under it."""
    named = [
        (each.level, place)
        for place, each in enumerate(flow)
        if isinstance(each, Heading) and name in (slug(each.text), slug(each.anchor) or None)
    ]
    if not named:
        inner = (_section(own, name) for each in flow for own in each.inside())
        return next(filter(None, inner), ())
    level, place = min(named)
    below = flow[place + 1 :]
    return flow[place], *takewhile(lambda e: not isinstance(e, Heading) or e.level > level, below)


def as_quoted(flow: Flow) -> Flow:
    """Returns it without what must be only once in a page: names, and the numbers of notes."""

    def unnamed(inline: Inline) -> Words:
        return () if isinstance(inline, Anchor) else in_brackets(inline)

    flow = rebuilt(flow, lambda each: [replace(each, anchor="", names=())])
    return all_reworded(flow, lambda words: rewritten(words, unnamed))


def with_page_links(table: Table, directory: Directory, pages: PageNames) -> Table:
    """Returns a manuscript's table with its links to pages made, and its references left."""

    def pieces(cell: str) -> Iterator[str]:
        done = 0
        for found in outside_code(r"\[\[(?P<to>[^\[\]|]{1,300})\|?(?P<label>[^\[\]]*)\]\]", cell):
            if not _names_table(found["to"], directory):
                node = WikiLink(found["to"], found["label"], span=Span(table.file))
                other = pages.table(node)
                words = (replace(node, target=other.id),) if other else pages.link(node)
                yield cell[done : found.start()] + markdown_of(words)
                done = found.end()
        yield cell[done:]

    entries = tuple(
        replace(entry, cells=tuple("".join(pieces(cell)) for cell in entry.cells))
        for entry in table.entries
    )
    return replace(table, entries=entries)

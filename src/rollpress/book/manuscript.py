"""A manuscript's document as it prints: its tables in place and fitted, and its links followed."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from urllib.parse import quote

from rollpress.book.abreast import elements_abreast
from rollpress.book.parts import Embed
from rollpress.book.tabulation import Tabulation, tabulated
from rollpress.model.document import (
    EMBED,
    Cells,
    Document,
    Element,
    Flow,
    Heading,
    Inset,
    Items,
    Paragraph,
    Passage,
    rebuilt,
    reworded,
)
from rollpress.model.paper import SCREEN_PROSE, Space, paper_for
from rollpress.model.problem import Report
from rollpress.model.project import Manuscript
from rollpress.model.script import in_print
from rollpress.model.section import Section
from rollpress.model.settings import Settings
from rollpress.model.table import Table
from rollpress.tables.formats.outline import caption_in
from rollpress.tables.layout.refit import refit
from rollpress.tables.layout.section import TableSection
from rollpress.tables.references.scripts import Directory, script_of
from rollpress.text.markup import outside_code
from rollpress.text.plain import plain
from rollpress.text.words import say

EMBEDDED = re.compile(f"{EMBED}(\\d+){EMBED}")
# In ems: what a box or a list takes from the width of its text, and the gap between columns.
INDENT, COLUMN_GAP = 2.4, 1.8
CAPTION_LEVEL = 5
LEAD_IN = 160  # letters


def linked(text: str, line: int, directory: Directory, report: Report) -> str:
    """`[[this]]` is a table if there is one of that name, and otherwise a page or a heading."""
    if "[[" not in text:
        return text
    return in_print(script_of(_page_links(text, directory), line, directory, report))


def with_page_links(table: Table, directory: Directory) -> Table:
    """A manuscript's table, whose entries may link to pages as its prose does."""
    entries = tuple(
        replace(entry, cells=tuple(_page_links(cell, directory) for cell in entry.cells))
        for entry in table.entries
    )
    return replace(table, entries=entries)


def _page_links(text: str, directory: Directory) -> str:
    def link(found: re.Match[str]) -> str:
        target, _, label = found[1].partition("|")
        to_heading = "#" in target and "#^" not in target
        if not to_heading and directory.knows(found[1]):
            return found[0]
        words = label or target.rpartition("#")[2].lstrip("^")
        return f"[{words}]({quote(target.strip().replace('#^', '#'), safe='#/')})"

    return outside_code(r"\[\[([^\[\]]{1,300})\]\]", link, text) if "[[" in text else text


class PageComposer:
    """`guest` gives the section at a place in the book, as this page prints it."""

    def __init__(
        self,
        page: Manuscript,
        tables: Mapping[str, TableSection],
        guest: Callable[[int], Section],
        settings: Settings,
    ) -> None:
        self.tables, self.guest, self.settings = tables, guest, settings
        self._head = page.title
        self._rolled: dict[tuple[str, ...], deque[list[str]]] = defaultdict(deque)
        for each in page.rolled:
            self._rolled[each.wording].append([table.id for table in each.tables])

    def compose(self, document: Document, link: Callable[[str, int], str]) -> Document:
        flow = rebuilt(document.flow, self._tables_in)
        flow = rebuilt(flow, lambda element: [reworded(element, link)])
        flow = self._fitted(rebuilt(flow, self._embeds_in), paper_for(self.settings).prose_space)
        flow = rebuilt(flow, self._under_head)
        notes = tuple(link(note, 0) for note in document.notes)
        return replace(document, flow=flow, notes=notes)

    def _tables_in(self, element: Element) -> Iterator[Element]:
        waiting = isinstance(element, Cells | Items) and self._rolled.get(element.wording)
        ids = waiting.popleft() if waiting else []
        if not ids or not all(id in self.tables for id in ids):
            yield element
            return
        caption = element.caption if isinstance(element, Cells) else ""
        for number, id in enumerate(ids):
            section = self.tables[id]
            own = section.title if ids[1:] else caption
            title, node = _caption(own) if own else None, element.id + "+" * number
            yield Embed(section, True, title, id=node, span=element.span)

    def _embeds_in(self, element: Element) -> Iterator[Element]:
        if isinstance(element, Paragraph):
            for place, piece in enumerate(EMBEDDED.split(element.markdown)):
                if place % 2:
                    yield Embed(
                        self.guest(int(piece)), id=f"{element.id}+{place}", span=element.span
                    )
                elif piece.strip():
                    yield replace(element, markdown=piece.strip())
            return
        places = [int(place) for text in element.texts() for place in EMBEDDED.findall(text)]
        yield reworded(element, lambda text, _: EMBEDDED.sub("", text)) if places else element
        yield from (Embed(self.guest(place)) for place in places)

    def _fitted(self, flow: Flow, space: Space, in_text: bool = False) -> Flow:
        done: list[Element] = []
        for element in flow:
            if isinstance(element, Inset) and element.title.lower() in element.classes:
                element = replace(element, title=_callout_title(element.title))
            if isinstance(element, Cells):
                title = _caption(element.caption) if element.caption else _title_from(done)
                element = tabulated(replace(element, caption=""), space, title)
            elif isinstance(element, Embed) and isinstance(element.section, TableSection):
                section = refit(element.section, self.settings, space, SCREEN_PROSE)
                title = element.title or (_title_from(done) if element.named else None)
                if element.named and len(section.table.columns) == 1:
                    # Its column is named above it, unless the title has just said the same.
                    (name,) = section.table.columns
                    said = title and title.text.casefold().startswith(plain(name).casefold())
                    section = replace(section, heading="" if said or not title else name)
                element = replace(element, section=section, title=title)
            elif inside := element.inside():
                room = self._room_in(element, space)
                nested = not isinstance(element, Inset)
                element = element.holding(tuple(self._fitted(f, room, nested) for f in inside))
            if isinstance(element, Embed | Tabulation) and not element.title and done:
                done[-1] = _as_lead_in(done[-1])
            done.append(element)
        paired = tuple(elements_abreast(tuple(done), self.settings, space))
        return paired if in_text else _in_passages(paired)

    def _under_head(self, element: Element) -> Iterator[Element]:
        if element.heading and element.heading.is_running_head:
            self._head = element.heading.text
        if isinstance(element, Embed | Tabulation):
            element = replace(element, under=self._head)
        yield element

    def _room_in(self, element: Element, space: Space) -> Space:
        classes = element.classes if isinstance(element, Inset) else ()
        whole = paper_for(self.settings).prose_space
        width = whole.spanning or whole.width if "wide" in classes else space.width
        if not (isinstance(element, Inset) and element.is_layout):
            width -= INDENT
        if "columns" in classes:
            width = ((whole.spanning or width) - COLUMN_GAP) / 2
        return Space(max(width, 8), space.height)


def _caption(markdown: str) -> Heading:
    return Heading(plain(markdown), CAPTION_LEVEL, markdown)


def _as_lead_in(element: Element) -> Element:
    if isinstance(element, Paragraph) and not element.role and len(element.markdown) < LEAD_IN:
        return replace(element, role="leads")
    return element


def _title_from(above: list[Element]) -> Heading | None:
    """Takes the heading or the caption that stands directly above a table."""
    last = above[-1] if above else None
    if isinstance(last, Paragraph) and not last.role and caption_in(last.markdown):
        words = re.sub(r"\A(\*\*|__)([^*_]*)\1\Z|\A: ", lambda m: m[2] or "", last.markdown)
        last = replace(_caption(words), anchor=last.anchor)
    if not isinstance(last, Heading):
        return None
    above.pop()
    return last


def _in_passages(flow: Sequence[Element]) -> Flow:
    runs = ((is_text, tuple(run)) for is_text, run in groupby(flow, lambda each: each.is_text))
    return tuple(each for is_text, run in runs for each in ([Passage(run)] if is_text else run))


def _callout_title(kind: str) -> str:
    """A callout with no title of its own is headed by its kind, which is typed in English."""
    return {
        **{"Note": say("Note"), "Tip": say("Tip"), "Hint": say("Hint"), "Info": say("Info")},
        **{"Important": say("Important"), "Warning": say("Warning"), "Caution": say("Caution")},
        **{"Danger": say("Danger"), "Example": say("Example"), "Question": say("Question")},
        **{"Summary": say("Summary"), "Success": say("Success"), "Failure": say("Failure")},
    }.get(kind, kind)

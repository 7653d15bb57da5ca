"""The last passes over a page: its tables are put in place, and fitted to the room there."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from math import inf

from rollpress.book.abreast import elements_abreast, items_abreast
from rollpress.book.parts import Embed
from rollpress.book.stat_lines import with_stat_lines
from rollpress.book.tabulation import Tabulation, tabulated
from rollpress.model.document import (
    Cells,
    Element,
    Flow,
    Heading,
    Inset,
    Items,
    Paragraph,
    Passage,
    rebuilt,
    walk,
)
from rollpress.model.inlines import Styled, Text, Words, text_of
from rollpress.model.lengths import MOST_ROWS_KEPT
from rollpress.model.paper import SCREEN_PROSE, Space, paper_for
from rollpress.model.project import Manuscript
from rollpress.model.settings import WAYS, Settings
from rollpress.tables.formats.outline import caption_in
from rollpress.tables.inference.rolls import without_die
from rollpress.tables.layout.refit import depth, refit
from rollpress.tables.layout.section import TableSection
from rollpress.text.markup import markdown_of
from rollpress.text.names import slug
from rollpress.text.plain import plain
from rollpress.text.words import say

# The share of a column that a table may take if it must stay whole.
DEEPEST = 0.4
# In ems: what a box or a list takes from the width of its text, and the gap between columns.
INDENT, COLUMN_GAP = 2.4, 1.8
CAPTION_LEVEL = 5
LEAD_IN = 160  # letters


class PageComposer:
    """`names` has the page's anchor for each name, and is kept true as blocks are replaced."""

    def __init__(
        self,
        page: Manuscript,
        tables: Mapping[str, TableSection],
        names: dict[str, str],
        settings: Settings,
    ) -> None:
        self.names, self.settings = names, settings
        # By the id of a block: the tables that print in its place.
        self._rolled = {
            node: [] if place else [tables[table.id] for table in each.tables]
            for each in page.rolled
            if all(table.id in tables for table in each.tables)
            for place, node in enumerate(each.nodes)
        }
        self._anchor = ""
        self._ways, self._paper = settings.sections | page.ways, paper_for(settings)

    def compose(self, flow: Flow) -> Flow:
        upright, done = paper_for(self.settings), list[Element]()
        flow = with_stat_lines(rebuilt(flow, self._tables_in))
        for is_turned, run in self._by_orientation(flow):
            self._paper = upright.turned if is_turned else upright
            done += self._fitted(run, self._paper.prose_space)
        return tuple(done)

    def _by_orientation(self, flow: Flow) -> Iterator[tuple[bool, Flow]]:
        """Yields stretches of it, and whether each is on pages that are turned."""
        turned_at = int(self._ways.get(0, self._ways.get(1)) == "landscape")

        def is_turned(element: Element) -> bool:
            nonlocal turned_at
            if isinstance(element, Heading) and (not turned_at or element.level <= turned_at):
                asked = (way for way in WAYS if way in element.classes)
                way = next(asked, self._ways.get(element.level))
                turned_at = element.level if way == "landscape" else 0
            return bool(turned_at)

        return ((turned, tuple(run)) for turned, run in groupby(flow, is_turned))

    def _tables_in(self, element: Element) -> Iterator[Element]:
        if (sections := self._rolled.get(element.id)) is None:
            yield element
            return
        anchors = [each.anchor for each in walk((element,)) if each.anchor]
        if sections:
            self._anchor = anchors[0] if anchors else ""
        self._move(anchors, self._anchor)
        for number, section in enumerate(sections):
            id, caption = element.id + "+" * number, getattr(element, "caption", ())
            is_own = sections[1:] or (not caption and _is_titled_inside(element, section))
            words = (Text(section.title, span=element.span),) if is_own else caption
            title = _caption(words, element) if words else None
            anchor = "" if number else self._anchor
            yield Embed(section, True, title, id=id, span=element.span, anchor=anchor)

    def _move(self, anchors: Sequence[str], to: str) -> None:
        if anchors:
            self.names |= {name: to for name, old in self.names.items() if old in anchors}

    def _fitted(self, flow: Flow, space: Space, in_text: bool = False) -> Flow:
        done: list[Element] = []
        for element in flow:
            if isinstance(element, Inset) and text_of(element.title).lower() in element.classes:
                said = Text(callout_title(text_of(element.title)), span=element.span)
                element = replace(element, title=(said,))
            if isinstance(element, Cells):
                own = element.caption
                title = _caption(own, element) if own else _title_from(done)
                cells = replace(element, caption=())
                element = tabulated(cells, space, title)
                if wide := _room_across(len(cells.rows) - 2, element.depth, space):
                    element = replace(tabulated(cells, wide, title), spans=True)
            elif isinstance(element, Embed) and isinstance(element.section, TableSection):
                section = refit(element.section, self.settings, space, SCREEN_PROSE)
                entries = len(section.table.entries)
                if space.spanning and (
                    wide := _room_across(entries, depth(section, space.width), space)
                ):
                    section = refit(section, self.settings, wide, SCREEN_PROSE)
                    element = replace(element, spans=True)
                title = element.title or (_title_from(done) if element.named else None)
                if element.named and len(section.table.columns) == 1:
                    # Its column is named above it, unless the title has just said the same.
                    (name,) = section.table.columns
                    alike = title and slug(title.text).startswith(slug(plain(name)))
                    section = replace(section, heading="" if alike or not title else name)
                element = replace(element, section=section, title=title)
            elif inside := element.inside():
                room = self._room_in(element, space)
                nested = not isinstance(element, Inset)
                element = element.holding(tuple(self._fitted(f, room, nested) for f in inside))
                element = items_abreast(element, space) if isinstance(element, Items) else element
            if isinstance(element, Embed | Tabulation) and not element.title and done:
                done[-1] = _as_lead_in(done[-1])
            if (title := element.heading) and title.anchor and title.anchor != element.anchor:
                self._move([element.anchor] if element.anchor else [], title.anchor)
                element = replace(element, anchor="")
            done.append(element)
        paired = tuple(elements_abreast(_with_lone_asides(done), self.settings, space))
        return paired if in_text else _in_passages(paired)

    def _room_in(self, element: Element, space: Space) -> Space:
        classes = element.classes if isinstance(element, Inset) else ()
        whole = self._paper.prose_space
        width = whole.spanning or whole.width if "wide" in classes else space.width
        if not (isinstance(element, Inset) and element.is_layout):
            width -= INDENT
        if "columns" in classes:
            width = ((whole.spanning or width) - COLUMN_GAP) / 2
        return Space(max(width, 8), space.height)


def _with_lone_asides(flow: Sequence[Element]) -> Flow:
    """Marks each aside that has less text to stand beside than its own, and would leave a hole."""

    def marked(place: int, element: Element) -> Element:
        if not (isinstance(element, Inset) and "aside" in element.classes):
            return element
        after = takewhile(lambda each: isinstance(each, Paragraph | Items), flow[place + 1 :])
        letters = sum(len(words) for each in after for words in each.wording)
        is_lone = letters < sum(map(len, element.wording))
        return replace(element, classes=(*element.classes, "lone")) if is_lone else element

    return tuple(marked(place, element) for place, element in enumerate(flow))


def _room_across(rows: int, ems: float, space: Space) -> Space | None:
    """Returns the whole page's room for a short table that would take too much of one column."""
    is_deep = rows <= MOST_ROWS_KEPT and DEEPEST * space.height < ems < inf
    return Space(space.spanning, space.height) if space.spanning and is_deep else None


def _is_titled_inside(table: Element, section: TableSection) -> bool:
    """Whether its title was in its header, as in "Inns (d4)", and so would print nowhere."""
    header = (
        [cell for row in table.rows[: table.head] for cell in row]
        if isinstance(table, Cells)
        else []
    )
    names = [slug(without_die(text_of(cell.words))) for cell in header]
    columns = [slug(without_die(plain(name))) for name in section.table.columns]
    return slug(section.title) in set(names) - {"", *columns}


def _caption(words: Words, table: Element) -> Heading:
    return Heading("", CAPTION_LEVEL, words, id=f"{table.id}.0", span=table.span)


def _as_lead_in(element: Element) -> Element:
    if (
        isinstance(element, Paragraph)
        and not element.role
        and len(text_of(element.words)) < LEAD_IN
    ):
        return replace(element, role="leads")
    return element


def _title_from(above: list[Element]) -> Heading | None:
    """Takes the heading or the caption that stands directly above a table."""
    last = above[-1] if above else None
    if isinstance(last, Paragraph) and not last.role and caption_in(markdown_of(last.words, "\n")):
        first, *rest = words = last.words
        if isinstance(first, Styled) and first.tag == "strong" and not rest:
            words = first.words
        elif isinstance(first, Text):
            words = (replace(first, text=first.text.removeprefix(": ")), *rest)
        last = replace(_caption(words, last), id=last.id, anchor=last.anchor)
    if not isinstance(last, Heading) or last.is_passage:
        return None
    above.pop()
    return last


def _in_passages(flow: Sequence[Element]) -> Flow:
    runs = ((is_text, tuple(run)) for is_text, run in groupby(flow, lambda each: each.is_text))
    return tuple(each for is_text, run in runs for each in ([Passage(run)] if is_text else run))


def callout_title(kind: str) -> str:
    """A callout with no title of its own is headed by its kind, which is typed in English."""
    return {
        **{"Note": say("Note"), "Tip": say("Tip"), "Hint": say("Hint"), "Info": say("Info")},
        **{"Important": say("Important"), "Warning": say("Warning"), "Caution": say("Caution")},
        **{"Danger": say("Danger"), "Example": say("Example"), "Question": say("Question")},
        **{"Summary": say("Summary"), "Success": say("Success"), "Failure": say("Failure")},
    }.get(kind, kind)

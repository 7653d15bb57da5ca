"""Short tables stand side by side, and so do the items of a list of single words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import TypeVar

from rollpress.book.parts import Embed
from rollpress.book.tabulation import Tabulation, tabulated
from rollpress.immutable import immutable
from rollpress.model.document import Element, Flow, Holder, Items, Paragraph
from rollpress.model.inlines import text_of
from rollpress.model.paper import SCREEN_PROSE, Space
from rollpress.model.section import Section
from rollpress.model.settings import Settings
from rollpress.tables.layout.refit import depth, refit
from rollpress.tables.layout.section import TableSection
from rollpress.tables.layout.widths import width
from rollpress.text.markup import markdown_of

Item = TypeVar("Item")
# Gives a table set in some room, and its depth there.
Fit = Callable[[Item, Space], tuple[Item, float]]
# In ems: between the two, the least that each needs, and the depth of a title.
BETWEEN, NARROWEST, TITLE = 1.8, 17, 4
# A pair takes no more than this share of a page, and of the room that the two would take in turn.
DEEPEST, WORTH_IT = 0.48, 0.8
# Two tables that are no deeper than this, in ems, always pair up.
SHALLOW = 16
MOST_ENTRIES = 24
# A list of so many items, each of a word or two, stands in columns. A bullet takes BULLET ems.
LISTED, MOST_ACROSS, BULLET = range(6, 61), 4, 3


@immutable
class Abreast(Holder):
    part = "abreast"

    flow: Flow


def sections_abreast(
    sections: Sequence[Section], settings: Settings, space: Space
) -> Iterator[tuple[Section, ...]]:
    """Each section alone, or with the next."""

    def fit(section: Section, room: Space) -> tuple[Section, float]:
        assert isinstance(section, TableSection)
        fitted = section if room == space else refit(section, settings, room)
        return fitted, depth(fitted, room.width)

    return _paired(sections, fit, space, lambda *pair: all(map(_is_short_table, pair)))


def elements_abreast(flow: Flow, settings: Settings, space: Space) -> Iterable[Element]:
    def fit(element: Element, room: Space) -> tuple[Element, float]:
        if isinstance(element, Tabulation):
            fitted = replace(tabulated(element.cells, room, element.title), anchor=element.anchor)
            return fitted, fitted.depth
        assert isinstance(element, Embed) and isinstance(element.section, TableSection)
        section = refit(element.section, settings, room, SCREEN_PROSE)
        return replace(element, section=section), depth(section, room.width)

    def are_peers(*pair: Element) -> bool:
        if not all(map(_is_short_table, pair)):
            return False
        titles = [element.heading for element in pair]
        opens = any(title.opens for title in titles if title)
        return len({title and title.level for title in titles}) == 1 and not opens

    for row in _paired(flow, fit, space, are_peers):
        yield Abreast(row) if row[1:] else row[0]


def items_abreast(items: Items, space: Space) -> Items:
    """Returns the list in as many columns as fit, if each of its items is a name."""
    names = [
        item[0].words for item in items.items if len(item) == 1 and isinstance(item[0], Paragraph)
    ]
    is_short = len(names) == len(items.items) and all(text_of(n).count(" ") < 2 for n in names)
    if not is_short or len(names) not in LISTED:
        return items
    widest = max(width(markdown_of(name)) for name in names) * 1.15 + BULLET
    deep = max(3, ceil(len(names) / max(min(space.width // widest, MOST_ACROSS), 1)))
    return replace(items, across=ceil(len(names) / deep), tight=True)


def _is_short_table(item: Section | Element) -> bool:
    if isinstance(item, Tabulation):
        return len(item.cells.rows) <= MOST_ENTRIES
    section = item.section if isinstance(item, Embed) else item
    return isinstance(section, TableSection) and len(section.table.entries) <= MOST_ENTRIES


def _paired(
    items: Sequence[Item], fit: Fit[Item], space: Space, are_peers: Callable[[Item, Item], bool]
) -> Iterator[tuple[Item, ...]]:
    half = Space((space.width - BETWEEN) / 2, space.height)
    place = 0
    while place < len(items):
        pair = items[place : place + 2]
        if len(pair) == 2 and half.width >= NARROWEST and are_peers(*pair):
            fitted, depths = zip(*(fit(item, half) for item in pair), strict=True)
            if (together := max(depths) + TITLE) <= DEEPEST * space.height:
                apart = sum(fit(item, space)[1] + TITLE for item in pair)
                if together <= WORTH_IT * apart or together <= SHALLOW:
                    yield fitted
                    place += 2
                    continue
        yield (items[place],)
        place += 1

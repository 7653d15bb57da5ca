"""A book of a few pages, in which one gap is a large share of the whole."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil

from rollpress.pdf.composer.breaks import Pagination
from rollpress.pdf.composer.items import BAD, PageItem, Penalty, depth_of
from rollpress.pdf.jobs import BreakKind

MOST_PAGES = 12
# The sizes of type that it may have throughout, and how many of them are laid out.
SCALES, TRIED = (1.02, 0.98, 1.04, 0.96, 1.06, 0.94), 3
# The depth of a text goes by this power of its type's size.
DEPTH_BY_TYPE = 1.7
# About how far glue can lengthen a text.
STRETCHES = 1.08
# What is left of the cost of an awkward break, beside that of a gap.
EASED = 0.3


def is_short(chapters: Sequence[Pagination]) -> bool:
    """Whether it has few pages, and its text runs on except where it meets a whole page."""
    return sum(len(each.pages) for each in chapters) <= MOST_PAGES and all(
        item.forced < BreakKind.PAGE or _is_whole_page(above) or _is_whole_page(item)
        for each in chapters
        for above, item in pairwise(each.items)
        if item.ending != "book"
    )


def evened(items: Sequence[PageItem]) -> list[PageItem]:
    """Returns the items with an even ending before each sheet and full-page picture."""
    return [
        replace(item, ending="even") if item.ending == "asked" and _is_whole_page(item) else item
        for item in items
    ]


def eased(items: Sequence[PageItem]) -> list[PageItem]:
    """Returns the items with a lower cost for each page break that is no fault."""
    return [
        item
        if item.penalty.turn >= BAD or item.strip.faces_last
        else replace(
            item, penalty=Penalty(item.penalty.column, *(n * EASED for n in item.penalty[1:]))
        )
        for item in items
    ]


def likely_scales(
    chapters: Sequence[Sequence[PageItem]], rooms: tuple[float, float], smallest: float
) -> list[float]:
    """Returns the scales that should leave least empty, judged from the depths of the text."""
    runs = [
        (depth_of([item for item in each[:-1] if not _is_whole_page(item)], rooms), each[-1])
        for each in chapters
    ]

    def left_empty(scale: float) -> float:
        empty = abs(scale - 1)
        for depth, following in runs:
            depth *= scale**DEPTH_BY_TYPE
            gap = max(ceil(depth) - depth * STRETCHES, 0)
            # The last page need only be a third full.
            empty += max(gap - 2 / 3, 0) if following.ending == "book" else gap
        return empty

    return sorted((scale for scale in SCALES if scale >= smallest), key=left_empty)[:TRIED]


def _is_whole_page(item: PageItem) -> bool:
    galley = item.part.galley
    return bool(item.strip.width) or galley.is_fixed or galley.is_contents

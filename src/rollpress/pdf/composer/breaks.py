"""The page breaks of a chapter that cost least in all, by dynamic programming.

A state is the item that begins the next page. States advance a page at a time, so each knows its
side of the spread, and the chapter's best breaks are found for every number of pages at once. Only
a few states are kept for each page, from the tightest to the loosest, so the time is linear.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import inf
from typing import NamedTuple

from rollpress.immutable import immutable
from rollpress.pdf.composer.items import BAD, PageItem
from rollpress.pdf.composer.pages import (
    ROUNDING,
    PagePlan,
    PagePlanner,
    gap_cost,
    level_with,
    picture_plan,
)
from rollpress.pdf.jobs import BreakKind

# The cost of any page, of a blank one, and of a blank half to a spread.
PAGE, BLANK, BLANK_IN_SPREAD = 5, 150, 800
# A break that a picture stands in costs so many turns more.
ACROSS_PICTURE = 4
# How much dearer than the best a choice may be and still be followed up; and how many are.
USUAL, WIDE, AT_NEED = 45, 400, 1_850
STATES = 12
# In pixels: the gaps that a page may lose at the tops of its columns.
DROPPED = 120
# Each page's first item, and its plan; None for a blank page.
Pages = list[tuple[int, PagePlan | None]]


class _Path(NamedTuple):
    cost: float
    before: "_Path | None"
    start: int
    plan: PagePlan | None


@immutable
class Pagination:
    cost: float
    items: Sequence[PageItem]
    pages: Pages


class Breaker:
    """`items` ends with the first item of whatever follows the chapter.

    With a `margin` above `USUAL`, it also tries breaks that only make the chapter longer or
    shorter; with `AT_NEED`, even those inside a short section.
    """

    def __init__(self, items: Sequence[PageItem], room: float, margin: float = USUAL) -> None:
        # What is read together may have to wait for the next spread, or to reach this one.
        margin = max(margin, WIDE) if any(item.strip.faces_last for item in items) else margin
        self.items, self.room, self.margin = items, room, margin
        self._planner = PagePlanner(items, room)
        self._stops = [n for n, item in enumerate(items) if n and item.forced >= BreakKind.PAGE]
        self._picture_pages = [0, *accumulate(len(item.picture) for item in items)]
        self._has_columns = any(item.strip.columns > 1 for item in items)
        self._ends: dict[int, list[tuple[int, PagePlan]]] = {}
        self._found: dict[int, dict[int, Pagination]] = {}

    def best(self, first_page: int) -> Pagination:
        return min(self.by_length(first_page).values(), key=lambda each: each.cost)

    def by_length(self, first_page: int) -> dict[int, Pagination]:
        """Returns the best pagination for each number of pages that is within reach."""
        if first_page % 2 not in self._found:
            self._found[first_page % 2] = self._search(first_page)
            # The plans that were not chosen would take more memory than all the rest of the book.
            self._ends.clear()
        return self._found[first_page % 2]

    def _search(self, first_page: int) -> dict[int, Pagination]:
        states, found = {first_page: {0: _Path(0, None, 0, None)}}, {}
        last, pictures = len(self.items) - 1, self._picture_pages
        while states:
            page = min(states)
            is_odd = page % 2
            for start, path in self._thinned(states.pop(page)).items():
                item = self.items[start]
                steps: list[tuple[float, int, PagePlan | None]]
                if item.forced == (BreakKind.EVEN_PAGE if is_odd else BreakKind.ODD_PAGE):
                    in_spread = item.ending == "spread" and is_odd
                    steps = [(BLANK_IN_SPREAD if in_spread else BLANK, start, None)]
                elif start == last:
                    pages = self._with_pictures(_unwound(path), first_page)
                    if item.ending == "spread":
                        pages = self._levelled(pages)
                    found[len(pages)] = Pagination(path.cost, self.items, pages)
                    continue
                else:
                    steps = [
                        (PAGE + plan.cost + self.penalty(end, page), end, plan)
                        for end, plan in self._ends_of(start)
                    ]
                for cost, end, plan in steps:
                    passed = pictures[end] - pictures[start]
                    cost += ACROSS_PICTURE * self.penalty(end, 1) if passed else 0
                    following = states.setdefault(page + 1 + passed, {})
                    if end not in following or path.cost + cost < following[end].cost:
                        following[end] = _Path(path.cost + cost, path, start, plan)
        return found

    def _with_pictures(self, text: Pages, first_page: int) -> Pages:
        """Puts each picture after its page of text, or at the nearest turn if it has two pages."""
        if not self._picture_pages[-1]:
            return text
        pages: Pages = []
        waiting: Pages = []
        for (start, plan), (end, _) in pairwise([*text, (len(self.items) - 1, None)]):
            pages.append((start, plan))
            for picture in (item.picture for item in self.items[start:end]):
                own = [(end, picture_plan(each, self.room)) for each in picture]
                (waiting if own[1:] else pages).extend(own)
            if (first_page + len(pages)) % 2 == 0:
                pages, waiting = pages + waiting, []
        return pages[:-1] + waiting + pages[-1:]

    def _levelled(self, pages: Pages) -> Pages:
        """Makes a section that has just one spread end as level on its two pages as it can."""
        match pages:
            case [*blank, (a, PagePlan() as left), (b, PagePlan() as right)] if not any(
                plan for _, plan in blank
            ):
                plans = level_with(left, right, self.room), level_with(right, left, self.room)
                return [*blank, *zip((a, b), plans, strict=True)]
        return pages

    def penalty(self, end: int, page: int) -> float:
        """Returns the cost of ending this page before that item."""
        item = self.items[end]
        if item.forced >= BreakKind.PAGE:
            return 0
        return item.penalty.turn if page % 2 else item.penalty.spread

    def _thinned(self, states: dict[int, _Path]) -> dict[int, _Path]:
        """Keeps the best state in each stretch of the text, and any at a forced break."""
        free = {n: path for n, path in states.items() if self.items[n].forced < BreakKind.PAGE}
        count = STATES * (2 if self.margin > USUAL else 1)
        if len(free) <= count:
            return states
        limit = min(path.cost for path in free.values()) + 10 * self.margin
        near = [n for n, path in free.items() if path.cost <= limit]
        low, span = min(near), max(near) - min(near) + 1
        dearest_first = sorted(near, key=lambda n: -free[n].cost)
        kept = {(n - low) * count // span: n for n in dearest_first}
        return {n: states[n] for n in sorted({*kept.values(), *(states.keys() - free.keys())})}

    def _ends_of(self, start: int) -> list[tuple[int, PagePlan]]:
        """Returns the places worth trying to end a page, from the fullest back."""
        if start in self._ends:
            return self._ends[start]
        least, stop = self._planner.least, self._stops[bisect_right(self._stops, start)]
        # On a page of one column, only the gap above the first item is dropped.
        dropped = DROPPED if self._has_columns else max(self.items[start].gap, 0) + ROUNDING
        furthest = bisect_right(least, least[start] + self.room + dropped, start, stop + 1) - 1
        is_near_end = least[stop] - least[start] < 2.2 * self.room
        margin, best = max(self.margin, WIDE if is_near_end else 0), inf
        found = self._ends[start] = []
        dear = []
        for end in range(max(furthest, start + 1), start, -1):
            penalty = self.items[end].penalty
            if end < stop and penalty.spread >= BAD:
                dear.append(end)
            elif plan := self._planner.plan(
                start, end, self.items[end].ending if end == stop else None
            ):
                if gap_cost(max(1 - plan.fill, 0)) > best + margin:
                    break
                found.append((end, plan))
                best = min(best, plan.cost + (penalty.turn if end < stop else 0))
        for end in dear:
            penalty = self.items[end].penalty
            if penalty.spread < best + margin and (plan := self._planner.plan(start, end, None)):
                found.append((end, plan))
                best = min(best, plan.cost + penalty.turn)
        return found


def _unwound(path: _Path) -> Pages:
    pages = []
    while path.before:
        pages.append((path.start, path.plan))
        path = path.before
    return pages[::-1]

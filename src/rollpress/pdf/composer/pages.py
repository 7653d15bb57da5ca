"""How well some items fill one page, and where its columns then begin and end."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import inf
from typing import NamedTuple

from rollpress.pdf.composer.items import SINK, Ending, PageItem
from rollpress.pdf.jobs import BreakKind

ROUNDING = 0.5  # pixels
# The cost of glue at its limit, and of a picture at its smallest.
STRETCHED, SHRUNK, SMALL_PICTURE = 4, 6, 40
# The cost of a wholly empty page, by why it ends. A gap costs by its square.
EMPTINESS: dict[Ending | None, float] = {None: 1000, "spread": 1100, "even": 600}
EMPTINESS |= {"chapter": 150, "asked": 60}
# What a page costs more if it is less than a third full.
NEARLY_EMPTY: dict[Ending | None, float] = {None: 1200, "chapter": 1200, "even": 1200}
THIRD = 0.36
# A gap in the middle of a paragraph or a table costs this much more, beyond a line or two.
GAP_IN_BLOCK, UNNOTICED = 800, 0.06
EMPTY_COLUMN = 200
# A page that would still be short by this share of its height is not stretched at all.
HOPELESS = 0.2
# To end level with the page that it faces, a page's glue may stretch this many times as far.
TO_END_LEVEL = 2.5


class Column(NamedTuple):
    start: int
    end: int
    natural: float
    stretch: float
    shrink: float
    # What its pictures can give up besides, and its height when all has given way.
    give: float
    least: float


class ColumnSet(NamedTuple):
    """Columns side by side, with the space above them and the height that they are set to."""

    gap: float
    columns: list[Column]
    height: float


class PagePlan(NamedTuple):
    cost: float
    sets: list[ColumnSet]
    # The share of the page down to the foot of its text.
    fill: float
    # A picture that has the page to itself, and that the text has passed.
    picture: PageItem | None = None
    # How many times their stretch its gaps may take.
    looseness: float = 1


def gap_cost(empty: float, ending: Ending | None = None) -> float:
    """Returns the cost of leaving this share of a page empty."""
    if not empty:
        return 0
    cost = EMPTINESS.get(ending, 0) * empty**2 + (0 if ending else 60 * empty)
    return cost + (NEARLY_EMPTY.get(ending, 450) if empty > 1 - THIRD else 0)


def sink_of(item: PageItem) -> float:
    """Returns the space that stays above the first item of a page."""
    return item.gap if item.gap > SINK and item.forced >= BreakKind.PAGE else 0


class PagePlanner:
    """Plans any page of one chapter in constant time, or nearly, from running totals."""

    def __init__(self, items: Sequence[PageItem], room: float) -> None:
        self.items, self.room = items, room

        def totals(values: Iterator[float]) -> list[float]:
            return [0, *accumulate(values)]

        self._heights = totals(item.gap + item.height + item.notes for item in items)
        self._notes = totals(item.notes for item in items)
        self._stretches = totals(item.stretch for item in items)
        self._shrinks = totals(item.shrink for item in items)
        self._gives = totals(item.give for item in items)
        self._column_breaks = totals(item.forced == BreakKind.COLUMN for item in items)
        # No page holds more than its height of this.
        self.least = totals(
            max(each.height + each.notes - each.give + each.gap - each.shrink, 0)
            / each.strip.columns
            for each in items
        )
        self._rule = max(
            (
                e.part.proof.extras[e.part.proof.note_rule].height * e.scale
                for e in items
                if e.notes
            ),
            default=0,
        )
        # For each item, the first after it that stands in other columns.
        self._set_ends = [len(items)] * len(items)
        for place in range(len(items) - 2, -1, -1):
            a, b = items[place].strip, items[place + 1].strip
            alike = a.columns == b.columns and abs(a.pitch - b.pitch) < 1
            self._set_ends[place] = self._set_ends[place + 1] if alike else place + 1

    def plan(self, start: int, end: int, ending: Ending | None) -> PagePlan | None:
        """Returns None if the items do not fit."""
        sets: list[tuple[float, list[Column], Column, float]] = []
        cost = natural = least = stretch = 0.0
        first = start
        while first < end:
            last, item = min(self._set_ends[first], end), self.items[first]
            gap = item.gap if first > start else min(sink_of(item), self.room - item.height)
            if item.strip.columns == 1:
                columns = [self._column(first, last)]
            else:
                more, columns = self._shared(
                    first, last, item.strip.columns, self.room - least - gap
                )
                cost += more
            if not columns:
                return None
            tallest, lowest = columns[0], columns[0].least
            for column in columns[1:]:
                tallest = column if column.natural > tallest.natural else tallest
                lowest = max(lowest, column.least)
            sets.append((gap, columns, tallest, lowest))
            natural, least = natural + gap + tallest.natural, least + gap + lowest
            stretch, first = stretch + tallest.stretch, last
        if least > self.room + ROUNDING:
            return None
        slack = self.room - natural
        grown = 0.0
        if 0 < slack <= stretch:
            grown = slack / stretch
        elif 0 < stretch < slack and ending not in ("spread", "book"):
            grown = min(max(2 - 2 * (slack - stretch) / (HOPELESS * self.room), 0), 1)
        shrunk = min(-slack / (natural - least), 1) if slack < 0 < natural - least else 0
        done, used, short = [], 0.0, 0.0
        for gap, columns, tallest, lowest in sets:
            height = tallest.natural + grown * tallest.stretch - shrunk * (tallest.natural - lowest)
            if ending and columns is sets[-1][1]:
                height = min(height, _level_height(columns))
            for column in columns:
                cost += _glue_cost(column, height) / len(columns)
                short += max(height - column.natural - column.stretch, 0) / len(columns)
            done.append(ColumnSet(gap, columns, height))
            used += gap + height
        empty = max(self.room - used + short, 0) / self.room
        if empty > UNNOTICED and BreakKind.LINES <= self.items[end].strip.before <= BreakKind.GRID:
            cost += GAP_IN_BLOCK * (empty - UNNOTICED)
        return PagePlan(cost + gap_cost(empty, ending), done, used / self.room)

    def _column(self, start: int, end: int) -> Column:
        if start == end:
            return Column(start, end, 0, 0, 0, 0, 0)
        first, last = self.items[start], self.items[end - 1]
        natural = self._heights[end] - self._heights[start] - first.gap + first.header
        natural += last.strip.overhang * last.scale
        natural += self._rule if self._notes[end] > self._notes[start] else 0
        stretch = self._stretches[end] - self._stretches[start + 1]
        shrink = self._shrinks[end] - self._shrinks[start + 1]
        give = self._gives[end] - self._gives[start]
        return Column(start, end, natural, stretch, shrink, give, natural - shrink - give)

    def _shared(self, start: int, end: int, count: int, room: float) -> tuple[float, list[Column]]:
        """Returns the cost of the best way to share items among columns, and those, if any fit."""
        breaks = self._column_breaks
        is_directed = end > start and breaks[end] > breaks[start + 1]
        if count == 1 or start == end:
            column = self._column(start, end)
            fits = column.least <= room + ROUNDING and not is_directed
            return (0, [column] * count) if fits else (inf, [])
        best: tuple[float, list[Column]] = inf, []
        even = self._heights[start] + (self._heights[end] - self._heights[start]) / count
        middle = min(max(bisect_left(self._heights, even, start, end), start + 1), end)
        for edges in (range(middle, end + 1), range(middle - 1, start, -1)):
            for edge in edges:
                first = self._column(start, edge)
                if first.least > room + ROUNDING or breaks[edge] > breaks[start + 1]:
                    if edges.step > 0:
                        break
                    continue
                penalty = self.items[edge].penalty.column if edge < end else 0
                # The columns can only be less level from here on.
                off = 0 if is_directed else abs(self._heights[edge] - even) / self.room
                if _uneven(off) > best[0] and abs(edge - middle) > 1:
                    break
                if penalty >= best[0]:
                    continue
                cost, rest = self._shared(edge, end, count - 1, room)
                if not rest:
                    if edges.step < 0 and not is_directed:
                        break
                    continue
                ends = [column.natural for column in (first, *rest)]
                step = 0 if is_directed else (max(ends) - min(ends)) / self.room
                cost += EMPTY_COLUMN if step > UNNOTICED * 2 and not ends[-1] else 0
                # If one must be the longer, it is the first.
                cost += penalty + _uneven(step) * (1 if ends[0] >= ends[-1] else 1.3)
                if cost < best[0]:
                    best = cost, [first, *rest]
        return best


def picture_plan(picture: PageItem, room: float) -> PagePlan:
    height = min(picture.height, room)
    column = Column(0, 1, picture.height, 0, 0, picture.give, picture.height - picture.give)
    return PagePlan(0, [ColumnSet(0, [column], height)], 1, picture)


def level_with(plan: PagePlan, facing: PagePlan, room: float) -> PagePlan:
    """Returns the page opened out towards the foot of the one that it faces, if that is lower."""
    spare = []
    for each in plan.sets:
        reach = min(c.natural + TO_END_LEVEL * c.stretch for c in each.columns)
        spare.append(max(reach - each.height, 0))
    added = min((facing.fill - plan.fill) * room, sum(spare))
    if added <= 0 or plan.picture or facing.picture:
        return plan
    sets = [
        each._replace(height=each.height + added * own / sum(spare))
        for each, own in zip(plan.sets, spare, strict=True)
    ]
    return plan._replace(sets=sets, fill=plan.fill + added / room, looseness=TO_END_LEVEL)


def _level_height(columns: Sequence[Column]) -> float:
    """Returns the greatest height at which their feet are as nearly level as glue can make them."""
    filled = [column for column in columns if column.natural] or columns
    reached = min(column.natural + column.stretch for column in filled)
    return max(reached, *(column.natural - column.shrink for column in filled))


def _uneven(step: float) -> float:
    return 2_500 * step**2 + 160 * step


def _glue_cost(column: Column, height: float) -> float:
    change = height - column.natural
    if change >= 0:
        return STRETCHED * min(change / column.stretch, 1) ** 2 if column.stretch else 0
    if -change <= column.shrink:
        return SHRUNK * (change / column.shrink) ** 2
    return SHRUNK + (
        SMALL_PICTURE * ((change + column.shrink) / column.give) ** 2 if column.give else 0
    )

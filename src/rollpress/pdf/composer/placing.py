"""From chosen breaks to pages: where on its page each strip goes, and the map of them all."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rollpress.immutable import immutable
from rollpress.pdf.composer.breaks import Pagination
from rollpress.pdf.composer.items import PageItem, Part
from rollpress.pdf.composer.pages import Column, PagePlan
from rollpress.pdf.jobs import POINTS_PER_PIXEL, Strip
from rollpress.pdf.page_map import PageMap, PageRect

Area = tuple[float, float, float, float]


class Transform(NamedTuple):
    """From a galley to a page, as a PDF matrix, in pixels from the top left."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def area(self, left: float, top: float, right: float, bottom: float) -> Area:
        """Returns the rectangle on the page, in points from its top left corner."""
        corners = (left, top), (right, bottom)
        xs = sorted((self.a * x + self.c * y + self.e) * POINTS_PER_PIXEL for x, y in corners)
        ys = sorted((self.b * x + self.d * y + self.f) * POINTS_PER_PIXEL for x, y in corners)
        return round(xs[0], 2), round(ys[0], 2), round(xs[1], 2), round(ys[1], 2)


UNMOVED = Transform()


@immutable
class TextArea:
    """Where the text stands on a page, in pixels, whatever the style sheet made of the margins."""

    # On even pages, and on odd.
    lefts: tuple[float, float]
    top: float
    width: float
    height: float

    @property
    def rooms(self) -> tuple[float, float]:
        """The height of the text on an upright page, and on a turned one."""
        return self.height, self.width

    def move(
        self, page: int, is_turned: bool, scales: tuple[float, float], x: float, y: float
    ) -> Transform:
        """Returns the move that puts a galley's corner this far into the text area.

        `scales` are across the galley, and down it.
        """
        # Rounded, so that lines which move alike share a matrix. `round(x, 3)` is much slower.
        across, down = round(scales[0] * 1e5) / 1e5, round(scales[1] * 1e5) / 1e5
        x, y = (y, self.height - x) if is_turned else (x, y)
        x, y = round((self.lefts[page % 2] + x) * 1e3) / 1e3, round((self.top + y) * 1e3) / 1e3
        if is_turned:
            return Transform(0, -across, down, 0, x, y)
        return Transform(across, 0, 0, down, x, y)


class Placed(NamedTuple):
    part: Part
    strip: Strip
    move: Transform = UNMOVED
    # A frame, or a repeated header, which a screen reader passes over.
    is_artifact: bool = False


@dataclass
class Page:
    strips: list[Placed] = field(default_factory=list)
    # The text that the composer put on it. It has none if it is blank or ready made.
    items: Sequence[PageItem] = ()
    fill: float = 1
    is_turned: bool = False

    @property
    def has_running_heads(self) -> bool:
        return bool(self.items) and not self.items[0].strip.width


def pages_of(pagination: Pagination, first: int, area: TextArea) -> Iterator[Page]:
    """A blank page has no strips."""
    for number, (start, plan) in enumerate(pagination.pages, first):
        items = pagination.items
        if plan and plan.picture:
            items, start = [plan.picture], 0
        if plan is None:
            yield Page()
        elif items[start].strip.width:
            yield Page([Placed(items[start].part, items[start].strip)], items[start : start + 1])
        else:
            held = items[start : plan.sets[-1].columns[-1].end]
            page = Page([], held, plan.fill, held[0].part.galley.is_landscape)
            _place(page, number, items, plan, area)
            yield page


def _place(
    page: Page, number: int, items: Sequence[PageItem], plan: PagePlan, area: TextArea
) -> None:
    width, room = area.rooms[not page.is_turned], area.rooms[page.is_turned]

    def put(item: PageItem, strip: Strip, y: float, column: int, share: float = 1) -> float:
        """Returns the foot of the strip."""
        down, own = item.scale * share, item.part.scale
        scale = down if item.strip.is_picture else item.scale
        pitch = item.strip.pitch * own
        # What is printed smaller stays in the middle of its column.
        across = width - abs(pitch) * (item.strip.columns - 1)
        middle = across / 2 if pitch >= 0 else width - across / 2
        x = column * pitch + middle * (1 - scale / own)
        move = area.move(number, page.is_turned, (scale, down), x, y - strip.top * down)
        is_repeated = (
            item.strip.header is not None and strip is item.part.proof.extras[item.strip.header]
        )
        page.strips.append(Placed(item.part, strip, move, is_repeated))
        return y + strip.height * down

    top = 0.0
    for columns in plan.sets:
        top += columns.gap
        for place, column in enumerate(columns.columns):
            held = items[column.start : column.end]
            grown, shrunk, smaller = _ratios(column, columns.height, plan.looseness)
            y = top
            for item in held:
                if item is not held[0]:
                    y += item.gap + grown * item.stretch - shrunk * item.shrink
                elif item.strip.header is not None:
                    y = put(item, item.part.proof.extras[item.strip.header], y, place)
                share = 1 - smaller * item.give / item.height if item.give else 1
                y = put(item, item.strip, y, place, share)
            notes = [(e, e.part.proof.extras[n]) for e in held for n in e.strip.notes]
            if notes:
                proof = notes[0][0].part.proof
                notes.insert(0, (notes[0][0], proof.extras[proof.note_rule]))
                foot = room if columns is plan.sets[-1] else top + columns.height
                y = foot - sum(strip.height * item.scale for item, strip in notes)
                for item, strip in notes:
                    y = put(item, strip, y, place)
        top += columns.height


def _ratios(column: Column, height: float, looseness: float) -> tuple[float, float, float]:
    """Returns the shares of its stretch, its shrink and its pictures' give that a column uses."""
    change = height - column.natural
    if change >= 0:
        return min(change / column.stretch, looseness) if column.stretch else 0, 0, 0
    if -change <= column.shrink:
        return 0, -change / column.shrink, 0
    return 0, 1, min((-change - column.shrink) / column.give, 1) if column.give else 0


def first_pages(pages: Sequence[Page]) -> dict[str, int]:
    """Returns the page on which each anchor begins. `page:7` is the anchor of a whole page."""
    numbered = reversed(list(enumerate(pages, 1)))
    found = {each[0]: n for n, page in numbered for p in page.strips for each in p.strip.anchors}
    return found | {f"page:{number}": number for number in range(1, len(pages) + 1)}


def page_map_of(pages: Sequence[Page]) -> PageMap:
    found: dict[str, list[PageRect]] = defaultdict(list)
    # What has begun in each galley and not yet ended, and the last of each name's rectangles.
    begun: dict[Part, list[tuple[str, float, float, float, float]]] = defaultdict(list)
    columns: dict[str, tuple[int, float]] = {}
    for number, page in enumerate(pages, 1):
        for placed in (each for each in page.strips if not each.is_artifact):
            strip, part = placed.strip, placed.part
            is_flowing = not strip.width and not any(strip is e for e in part.proof.extras)
            reached = [*(begun[part] if is_flowing else ()), *strip.anchors, *strip.nodes]
            if is_flowing:
                begun[part] = [
                    each for each in reached if each[4] > strip.bottom + strip.overhang + 2
                ]
                if part.galley.section:
                    across = (
                        min((e[1] for e in reached), default=0),
                        max((e[3] for e in reached), default=0),
                    )
                    name = f"all:{part.galley.section}"
                    reached.append((name, across[0], strip.top, across[1], strip.bottom))
            for name, left, top, right, bottom in reached:
                span = max(top, strip.top), min(bottom, strip.bottom + strip.overhang)
                area = placed.move.area(left, span[0], right, max(span))
                column = number, placed.move.f if page.is_turned else placed.move.e
                if (
                    name in columns
                    and columns[name][0] == number
                    and abs(columns[name][1] - column[1]) < 60
                ):
                    last = found[name].pop()
                    lows = min(area[0], last.left), min(area[1], last.top)
                    area = *lows, max(area[2], last.right), max(area[3], last.bottom)
                found[name].append(PageRect(number, *area))
                columns[name] = column
    return PageMap({name: tuple(rects) for name, rects in found.items()})

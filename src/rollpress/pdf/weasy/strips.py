"""A laid-out document as strips, each with what begins in it: anchors, links, notes and heads."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from weasyprint.draw import draw_page, draw_stacking_context
from weasyprint.formatting_structure import boxes
from weasyprint.layout.absolute import AbsolutePlaceholder
from weasyprint.stacking import StackingContext

from rollpress.pdf.jobs import BreakKind, Job, Proof, Strip
from rollpress.pdf.weasy.cell_rules import draw_rules, take_rules
from rollpress.pdf.weasy.cutter import (
    DEMANDED,
    OVERLAP,
    Box,
    bottom_of,
    cut_galley,
    header_piece,
    top_of,
)
from rollpress.pdf.weasy.preflight import Preflight
from rollpress.pdf.weasy.structure import Structure, is_link
from rollpress.text.direction import without_marks

# WeasyPrint and the theme look after these.
OWN_COUNTERS = ("list-item", "footnote", "page", "pages")


class StripMaker:
    """Fills `proof` with strips. `drawings` has each of them, and how to draw it on a stream."""

    def __init__(self, job: Job, proof: Proof, preflight: Preflight) -> None:
        self.job, self.proof, self.preflight = job, proof, preflight
        self.drawings: list[tuple[Strip, Callable[[Any], None]]] = []
        self.structure = Structure(proof, {})
        self._counted: set[tuple[Any, str]] = set()
        self._next_break = BreakKind.BLOCKS

    def add_page(self, page: Any) -> None:
        box = page._page_box
        is_galley = box.page_type.name == "galley"
        if box.page_type.blank:
            return
        notes = {note.element: note for area in _note_areas(box) for note in area.children}
        if self.job.tagged:
            self.structure.notes = dict(notes)
            self.structure.add(box.children[0])
        flow = boxes_in(box.children[0])
        strips = self._galley(box, flow) if is_galley else [self._whole(page)]
        if not strips:
            return
        strips[0].before = max(self._next_break, _asked(box.children[0], "before", 0))
        self._next_break = max(BreakKind.PAGE, _asked(box.children[0], "after", -1))
        self.proof.strips += strips
        self._attach(page, flow, strips, notes if is_galley else {})

    def drop_edges(self) -> None:
        """A galley begins and ends with a mark that stands for its neighbour."""
        first, *self.proof.strips, last = self.proof.strips
        self.proof.gap_after, self.proof.break_after = last.gap, last.before
        if self.proof.strips:
            self.proof.strips[0].anchors = first.anchors + self.proof.strips[0].anchors
            self.proof.strips[-1].anchors += last.anchors

    def _whole(self, page: Any) -> Strip:
        box = page._page_box
        area = box.content_box_x(), box.content_box_y(), box.width, box.height
        strip = Strip(0, page.height, width=page.width, text_area=area)
        self.drawings.append((strip, partial(draw_page, box)))
        for margin in box.children:
            if isinstance(margin, boxes.MarginBox) and isinstance(margin.style["content"], tuple):
                counters = (v for kind, v in margin.style["content"] if kind == "counter()")
                self.proof.counts_pages |= any(name == "pages" for name, *_ in counters)
        return strip

    def _galley(self, page: Box, flow: Sequence[Box]) -> list[Strip]:
        floats = [box for box in flow if box.is_floated() and isinstance(box, boxes.BlockLevelBox)]
        made = cut_galley(page.children[0], floats, self.job.room)
        headers: dict[int, int] = {}
        for each in made:
            if each.header is not None:
                if id(each.header) not in headers:
                    strip, piece = header_piece(each.header)
                    headers[id(each.header)] = self._extra(strip, piece, page)
                each.strip.header = headers[id(each.header)]
            self.drawings.append((each.strip, partial(_draw, each.boxes, page)))
            if each.strip.height > self.job.room + OVERLAP and not each.strip.is_picture:
                what = "is taller than a page and cannot be broken, so it is printed smaller"
                self.preflight.report("too-tall", each.boxes, what)
        return [each.strip for each in made]

    def _extra(self, strip: Strip, box: Box, page: Box) -> int:
        self.drawings.append((strip, partial(_draw, [box], page)))
        self.proof.extras.append(strip)
        return len(self.proof.extras) - 1

    def _attach(
        self, page: Any, flow: Sequence[Box], strips: list[Strip], notes: dict[Any, Box]
    ) -> None:
        bottoms = [strip.bottom for strip in strips]

        def under(y: float) -> Strip:
            return strips[min(bisect_right(bottoms, y + 0.5), len(strips) - 1)]

        if notes:
            self._add_note_rule(page._page_box, min(notes.values(), key=lambda note: note.width))
        homes = self._name(flow, under)
        for box in flow:
            if box.element_tag.endswith("::footnote-call") and box.element in notes:
                note = notes.pop(box.element)
                strip = Strip(top_of(note), bottom_of(note))
                under(top_of(box) + box.border_height() / 2).notes += (
                    self._extra(strip, note, page._page_box),
                )
                homes |= self._name(boxes_in(note), lambda _, home=strip: home)  # type: ignore[misc]
        for level, label, (_, y), _ in page.bookmarks:
            under(y + OVERLAP).bookmarks += ((level, without_marks(label), y),)
        for kind, target, area, box in page.links:
            if is_link(box) and id(box) in homes:
                number = self.structure.links.get(id(box), -1)
                homes[id(box)].links += ((kind, target, number, *_rounded(area)),)

    def _name(self, flow: Sequence[Box], under: Callable[[float], Strip]) -> dict[int, Strip]:
        """Gives each id, node and named string to its strip. Returns the strip of each link."""
        homes, seen = {}, set()
        for box in flow:
            if box.element is None or isinstance(box, boxes.TextBox | boxes.LineBox):
                continue
            is_inline = isinstance(box, boxes.InlineBox)
            y = top_of(box) + (box.border_height() / 2 if is_inline else 0)
            if box.link:
                homes[id(box)] = under(y)
            if is_inline and (reference := box.element.get("data-reference")):
                count, _, target = reference.partition(" ")
                under(y).references += ((int(count), target),)
            if box.string_set:
                under(y).strings += tuple((n, without_marks(text)) for n, text in box.string_set)
            self._count(box)
            # A block's anonymous boxes have its element too. An inline has a box in each line.
            if "::" in box.element_tag or (box.element in seen and not is_inline):
                continue
            seen.add(box.element)
            name, node, number = (box.element.get(k) for k in ("id", "data-node", "data-range"))
            if name or node:
                left = box.border_box_x()
                area = _rounded((left, top_of(box), left + box.border_width(), bottom_of(box)))
                under(y).anchors += ((name, *area),) if name else ()
                under(y).nodes += ((node, *area),) if node else ()
            if number:
                under(y).strings += (("range", number),)
        return homes

    def _count(self, box: Box) -> None:
        if box.element_tag in ("html", "body"):  # Every galley has these.
            return
        for action in ("reset", "increment"):
            changes = box.style[f"counter_{action}"]
            if (
                changes
                and changes != "auto"
                and (box.element, box.element_tag) not in self._counted
            ):
                own = [(action, name, value) for name, value in changes if name not in OWN_COUNTERS]
                self.proof.counters += own
        self._counted.add((box.element, box.element_tag))

    def _add_note_rule(self, page: Box, narrowest: Box) -> None:
        rule = _note_areas(page)[0].copy_with_children([])
        rule.position_x, rule.position_y = narrowest.position_x, 0
        rule.width, rule.height, rule.background = narrowest.width, 0, None
        self.proof.note_rule = self._extra(Strip(0, rule.margin_height()), rule, page)


def boxes_in(box: Box) -> list[Box]:
    """Returns it and all inside it. An absolute box stands behind a placeholder."""
    found, waiting = [], [box]
    while waiting:  # WeasyPrint's own walk passes each box up through a generator at every level.
        each = waiting.pop()
        found.append(each._box if isinstance(each, AbsolutePlaceholder) else each)
        waiting += reversed(each.children)
    return found


def _note_areas(page: Box) -> list[Box]:
    return [box for box in page.children if isinstance(box, boxes.FootnoteAreaBox)]


def _asked(box: Box, side: str, end: int) -> BreakKind:
    """Returns the page break that the first or the last boxes of a page ask for."""
    asked = BreakKind.BLOCKS
    while isinstance(box, boxes.BlockLevelBox):
        asked = max(asked, DEMANDED.get(box.style[f"break_{side}"], asked))
        flowing = [child for child in box.children if child.is_in_normal_flow()]
        box = flowing[end] if flowing else None
    return asked if asked >= BreakKind.PAGE else BreakKind.BLOCKS


def _rounded(area: Sequence[float]) -> tuple[float, float, float, float]:
    left, top, right, bottom = (round(side, 2) for side in area)
    return left, top, right, bottom


def _draw(held: list[Box], page: Box, stream: Any) -> None:
    holder = page.children[0].copy_with_children(held)
    holder.background = None
    context = StackingContext.from_box(holder, page)  # Its boxes are copies.
    rules = take_rules(context.block_level_boxes)
    draw_stacking_context(stream, context)
    draw_rules(rules, stream)

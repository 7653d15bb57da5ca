"""Cut a galley's boxes into strips, at every place where a page could break."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout.block import block_level_page_break

from rollpress.immutable import immutable
from rollpress.model.lengths import MOST_ROWS_KEPT
from rollpress.pdf.jobs import BreakKind, Strip

Box = Any
# In pixels. Neighbours may overlap by this much, as when two tables share a rule.
OVERLAP = 2
# A smaller float, such as a die beside a title, stays within its line.
SMALLEST_FLOAT = 40
# A box that WeasyPrint has stretched to the foot of the endless page is taller than this.
ENDLESS = 500_000
MOST_LINES_IN_KEPT_ITEM = 4
HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
DEMANDED = {
    **dict.fromkeys(("avoid", "avoid-page", "avoid-column"), BreakKind.JOINED),
    **dict.fromkeys(("left", "verso"), BreakKind.EVEN_PAGE),
    **dict.fromkeys(("right", "recto"), BreakKind.ODD_PAGE),
    "column": BreakKind.COLUMN,
    "page": BreakKind.PAGE,
}
_TABLE_PARTS = (boxes.TableBox, boxes.TableRowGroupBox, boxes.TableRowBox, boxes.TableCellBox)


@immutable
class _Cut:
    above: float
    below: float
    parts: BreakKind = BreakKind.BLOCKS
    rigid: bool = False
    # The header of the table that it lies in.
    header: Box = None
    overhang: float = 0


@immutable
class CutStrip:
    strip: Strip
    boxes: list[Box]
    header: Box


def cut_galley(root: Box, floats: Sequence[Box], room: float) -> list[CutStrip]:
    """Returns the strips of one endless page. `room` is the height of a real page's text."""
    root = _trimmed(root)
    spans = sorted((top_of(b), bottom_of(b)) for b in floats if b.border_height() > SMALLEST_FLOAT)
    extents = [(top_of(box), bottom_of(box)) for box in _outermost(root)] + spans
    if not extents:
        return []
    top, end = min(top for top, _ in extents), max(bottom for _, bottom in extents)
    finder = _CutFinder(room)
    cuts = [_Cut(top, top)]
    for found in finder.cuts(root, _Cut(0, 0)):
        for cut in _around_floats(found, spans):
            if cuts[-1].below + 0.5 < cut.above and cut.below + 0.5 < end:
                cuts.append(cut)
    cuts = _needed([*cuts, _Cut(end, end)], room)
    pieces = _split(root, [cut.below for cut in cuts[:-1]], [cut.above for cut in cuts[1:]], spans)
    made = []
    for number, (a, b) in enumerate(pairwise(cuts)):
        held = pieces.get(number, [])
        strip = Strip(round(a.below, 3), round(b.above, 3), round(a.below - a.above, 3), a.parts)
        strip.rigid, strip.kind, strip.overhang = a.rigid, _kind(held), b.overhang
        strip.ends_in_hyphen = strip.kind == "line" and _last_text(held[-1]).endswith("\u2010")
        strip.faces_last = any(top + 1 < a.above < foot - 1 for top, foot in finder.facing)
        for start, stop, count, pitch in finder.columns:
            if start - OVERLAP <= a.below and b.above <= stop + OVERLAP:
                strip.columns, strip.pitch = count, pitch
        made.append(CutStrip(strip, held, a.header))
    return made


def header_piece(table: Box) -> tuple[Strip, Box]:
    """Returns a table with only its header, to repeat after a break."""
    header = table.children[0]
    strip = Strip(top_of(table), bottom_of(header))
    return strip, _piece(table, [header], None, strip.bottom)


def top_of(box: Box) -> float:
    return float(box.border_box_y())


def bottom_of(box: Box) -> float:
    return float(box.border_box_y() + box.border_height())


def has_class(box: Box, *names: str) -> bool:
    return box.element is not None and any(n in box.element.get("class", "").split() for n in names)


class _CutFinder:
    def __init__(self, room: float) -> None:
        self.room = room
        # (top, bottom, count, pitch) of each stretch that is to be shared among columns.
        self.columns: list[tuple[float, float, int, float]] = []
        # (top, bottom) of each section that is best read without a turn.
        self.facing: list[tuple[float, float]] = []

    def cuts(self, box: Box, around: _Cut) -> Iterator[_Cut]:
        """Yields every gap among the descendants, from the top. `around` is what they lie in."""
        if _is_solid(box) or self._is_short_row(box):
            return
        if box.element_tag == "section" and has_class(box, "facing"):
            self.facing.append((top_of(box), bottom_of(box)))
        tiers = _tiers(box)
        is_rigid = around.rigid or _is_painted(box) or box.style["position"] != "static"
        inside = _Cut(0, 0, max(around.parts, self._keeping(box, tiers)), is_rigid, around.header)
        if isinstance(box, boxes.TableBox) and tiers and tiers[0][0].is_header:
            inside, tiers = replace(inside, header=box), tiers[1:]
        for number, tier in enumerate(tiers):
            if number:
                last, first = tiers[number - 1], tier[0]
                if isinstance(first, boxes.LineBox):
                    few = number < box.style["orphans"] or len(tiers) - number < box.style["widows"]
                    is_widow = _ends_in_break(first) and not _ends_in_break(last[-1])
                    own = BreakKind.JOINED if few or is_widow else BreakKind.LINES
                else:
                    own = _demanded(box.children, last[-1], first)
                    if own == BreakKind.JOINED and first.element_tag == "li":
                        own = BreakKind.ITEMS
                edges = max(map(bottom_of, last)), min(map(top_of, tier))
                yield _Cut(*edges, max(own, inside.parts), is_rigid, inside.header)
            # Of boxes side by side, the fullest decides; the others' lines go to the nearer strip.
            fullest = max(tier, key=_filled_height) if tier[1:] else tier[0]
            if tier[1:] and not isinstance(box, boxes.TableRowBox):
                yield from self.cuts(fullest, replace(inside, parts=BreakKind.JOINED, rigid=True))
                continue
            if not is_rigid or has_class(fullest, "in-columns", "prose-columns"):
                self._note_columns(box, fullest)
            yield from self.cuts(fullest, inside)

    def _is_short_row(self, box: Box) -> bool:
        """Whether it is a row that asks to be whole, and that no page could need to part."""
        avoids = box.element_tag == "tr" and box.style["break_inside"] != "auto"
        return avoids and bool(box.border_height() <= self.room / 4)

    def _keeping(self, box: Box, tiers: list[list[Box]]) -> BreakKind:
        """Returns what any break inside the box would part."""
        avoids, fits = box.style["break_inside"] != "auto", box.border_height() <= self.room
        if isinstance(box, boxes.TableBox):
            if fits and _rows(box) <= MOST_ROWS_KEPT:
                return BreakKind.WHOLE
            return BreakKind.GRID if fits and avoids else BreakKind.ROWS
        if box.is_table_wrapper:
            return BreakKind.BLOCKS
        has_lines = bool(tiers) and isinstance(tiers[0][0], boxes.LineBox)
        is_short = len(tiers) <= MOST_LINES_IN_KEPT_ITEM
        if box.element_tag == "li" and has_lines and (is_short or (avoids and fits)):
            return BreakKind.ITEMS
        if avoids and (box.element_tag in ("tr", "figure") or (has_lines and fits)):
            return BreakKind.JOINED
        return BreakKind.WHOLE if avoids and fits else BreakKind.BLOCKS

    def _note_columns(self, parent: Box, box: Box) -> None:
        if isinstance(box, boxes.BlockBox) and box.width > 0:
            is_column = box.is_column or has_class(box, "in-columns", "prose-columns")
            width = box.border_width()
            if is_column and (count := int(parent.width / width + 0.01)) > 1:
                way = -1 if parent.style["direction"] == "rtl" else 1
                pitch = way * (parent.width - width) / (count - 1)
                inner = [each for each in box.descendants() if each.is_floated()]
                bottom = max(map(bottom_of, [box, *inner]))
                self.columns.append((top_of(box), bottom, count, round(pitch, 3)))


def _demanded(siblings: Sequence[Box], above: Box, below: Box) -> BreakKind:
    """Returns the break that the styles ask for, counting the empty boxes between the two."""
    start = siblings.index(above)
    between = siblings[start : siblings.index(below, start) + 1]
    pairs = pairwise(box for box in between if box.is_in_normal_flow())
    return max(DEMANDED.get(block_level_page_break(*pair), BreakKind.BLOCKS) for pair in pairs)


def _around_floats(cut: _Cut, spans: Sequence[tuple[float, float]]) -> Iterator[_Cut]:
    """A float belongs with the text that begins beside it, or else is a strip by itself."""
    reach = max((stop for start, stop in spans if start < cut.above - 0.5), default=0)
    if reach > cut.below + OVERLAP:
        parts = max(cut.parts, BreakKind.JOINED)
        yield replace(cut, parts=parts, rigid=True, overhang=round(reach - cut.above, 3))
        return
    cut = replace(cut, above=min(reach, cut.below)) if reach > cut.above else cut
    for start, stop in spans:
        if cut.above - 0.5 <= start < cut.below:
            yield replace(cut, below=max(start, cut.above))
            if stop > cut.below + OVERLAP:
                return
            cut = _Cut(min(stop, cut.below), cut.below, rigid=cut.rigid)
    yield cut


def _needed(cuts: Sequence[_Cut], room: float) -> list[_Cut]:
    """Drops the cuts inside a row or a small box, unless it could not fit a page without them."""
    kept, held = [cuts[0]], []
    for cut in cuts[1:]:
        if cut.rigid and cut.parts in (BreakKind.WHOLE, BreakKind.JOINED):
            held.append(cut)
            continue
        start = kept[-1]
        if cut.above - start.below > room / 3:
            # Of something large, keep the joints between its parts, and the rest only at need.
            edges = [start, *(each for each in held if each.parts == BreakKind.WHOLE), cut]
            for a, b in pairwise(edges):
                if b.above - a.below > room * 2 / 3:
                    kept += [each for each in held if a.below < each.above < b.above]
                kept += [b] if b is not cut else []
        kept.append(cut)
        held = []
    return kept


def _is_solid(box: Box) -> bool:
    if not isinstance(box, boxes.ParentBox) or isinstance(box, boxes.LineBox):
        return True
    is_fixed = box.style["height"] != "auto" and not isinstance(box, _TABLE_PARTS)
    is_placed = not box.is_in_normal_flow() or bool(box.style["transform"])
    return is_placed or is_fixed or box.element_tag in HEADINGS


def _is_painted(box: Box) -> bool:
    """Whether it is more than a wrapper, so that each of its strips needs a piece of it."""
    sides = box.border_top_width, box.border_left_width, box.border_right_width
    lines = any(sides) or box.border_bottom_width or box.style["outline_style"] != "none"
    effects = box.style["opacity"] < 1 or box.style["overflow"] != "visible"
    return bool(isinstance(box, _TABLE_PARTS) or box.background or lines or effects)


def _filled_height(box: Box) -> float:
    return float(box.height if box.height != "auto" else 0)


def _rows(table: Box) -> int:
    """A list keeps all its entries in one cell, as paragraphs."""
    rows = [row for group in table.children if not group.is_header for row in group.children]
    if len(rows) == 1 and table.element_tag == "table":
        cells = (cell.children for cell in rows[0].children)
        return max((sum(each.element_tag == "p" for each in cell) for cell in cells), default=0)
    # Where the header is blank, authors put the columns' names in the first row.
    return len(rows) - (len(rows) == MOST_ROWS_KEPT + 1 and not table.children[0].is_header)


def _outermost(box: Box) -> Iterator[Box]:
    """Yields the boxes that take room, less the page's own wrappers."""
    if box.element_tag in ("html", "body"):
        for child in box.children:
            yield from _outermost(child)
    elif box.is_in_normal_flow() and box.border_height() > 0:
        yield box


def _trimmed(box: Box) -> Box:
    """Returns a box that a forced break interrupts, ending where its contents do."""
    if box.border_height() < ENDLESS or not isinstance(box, boxes.ParentBox):
        return box
    children = [_trimmed(child) for child in box.children]
    flowing = [c for c in children if c.is_in_normal_flow() and c.border_height() > 0]
    return _piece(box, children, None, max(map(bottom_of, flowing), default=top_of(box)))


def _tiers(box: Box) -> list[list[Box]]:
    """Returns the children that take room, in groups that stand side by side."""
    tiers: list[list[Box]] = []
    reach = 0.0
    for child in box.children:
        if child.is_in_normal_flow() and child.border_height() > 0:
            if not tiers or top_of(child) >= reach - OVERLAP:
                tiers.append([])
            tiers[-1].append(child)
            reach = max(reach, bottom_of(child))
    return tiers


def _kind(held: Sequence[Box]) -> str:
    is_boxed = False
    while len(flowing := [b for b in held if b.is_in_normal_flow() and b.border_height() > 0]) == 1:
        (box,) = flowing
        if has_class(box, "abreast-tables"):
            break
        if box.element_tag in HEADINGS:
            return str(box.element_tag)
        if isinstance(box, boxes.ReplacedBox) and is_boxed:  # It cannot shrink without its box.
            break
        if isinstance(box, boxes.ReplacedBox):
            is_plate = has_class(box, "headed")
            return "plate" if is_plate else "picture" if box.element_tag == "img" else ""
        if isinstance(box, boxes.LineBox):
            return "line"
        if isinstance(box, boxes.TableBox):
            has_pictures = any(isinstance(each, boxes.ReplacedBox) for each in box.descendants())
            return "" if has_pictures else "rows"
        held, is_boxed = box.children, is_boxed or _is_painted(box)
    return ""


def _ends_in_break(line: Box) -> bool:
    return bool(line.children) and line.children[-1].element_tag == "br"


def _last_text(box: Box) -> str:
    while getattr(box, "children", None):
        box = box.children[-1]
    return str(getattr(box, "text", ""))


def _split(
    root: Box, tops: Sequence[float], bottoms: Sequence[float], spans: Sequence[object]
) -> dict[int, list[Box]]:
    """Returns the boxes, and the pieces of boxes, that each strip draws."""

    def at(y: float) -> int:
        return max(bisect_right(tops, y) - 1, 0)

    def under(y: float) -> int:
        return min(bisect_right(bottoms, y + 1), len(tops) - 1)

    def shared(box: Box) -> dict[int, list[Box]]:
        top, bottom = top_of(box), bottom_of(box)
        if box.is_floated() or (_is_solid(box) and bottom <= top):
            return {under(top): [box]}
        first, last = at(top + OVERLAP), at(bottom - OVERLAP)
        is_painted = not _is_solid(box) and _is_painted(box)
        if _is_solid(box) or (first >= last and (is_painted or not spans)):
            return {at((top + bottom) / 2) if bottom > top else under(top): [box]}
        held: dict[int, list[Box]] = {n: [] for n in range(first, last + 1) if is_painted}
        for child in box.children:
            for number, pieces in shared(child).items():
                number = min(max(number, first), last) if is_painted else number
                held.setdefault(number, []).extend(pieces)
        if is_painted:
            ends = {
                n: (tops[n] if n > first else None, tops[n + 1] if n < last else None) for n in held
            }
            return {n: [_piece(box, held[n], *ends[n])] for n in held}
        if any(isinstance(child, boxes.LineBox) for child in box.children):
            # WeasyPrint draws the lines of a box only if its last child is one.
            is_line = boxes.LineBox.__instancecheck__
            return {n: [box.copy_with_children(sorted(held[n], key=is_line))] for n in held}
        return held

    return shared(root)


def _piece(box: Box, children: list[Box], top: float | None, bottom: float | None) -> Box:
    """Returns a copy that is open at the top or the bottom, where one is given."""
    piece = box.copy_with_children(children)
    piece.remove_decoration_sides = set()
    for side, edge in (("top", top), ("bottom", bottom)):
        if edge is not None:
            piece.remove_decoration_sides.add(side)
            for name in (f"margin_{side}", f"padding_{side}", f"border_{side}_width"):
                setattr(piece, name, 0)
    piece.position_y = piece.position_y if top is None else top
    end = bottom_of(box) - box.padding_bottom - box.border_bottom_width
    piece.height = (end if bottom is None else bottom) - piece.content_box_y()
    if piece.background:
        # It runs on a little under the next piece, or a viewer would show a hairline between them.
        longer = piece.copy()
        longer.height += 0 if bottom is None else 0.6
        area = longer.border_box_x(), top_of(longer), longer.border_width(), longer.border_height()
        within = {"painting_area": area, "clipped_boxes": (longer.rounded_border_box(),)}
        layers = [layer._replace(**within) for layer in piece.background.layers]
        piece.background = piece.background._replace(layers=layers)
    return piece

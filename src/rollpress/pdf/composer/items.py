"""Strips as the composer weighs them: boxes, glue and penalties, after Plass (1981).

A cost of 1 is barely noticed. One of `BAD` or more is a fault, which the build reports.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, groupby, pairwise, takewhile
from typing import Literal, NamedTuple

from rollpress.pdf.composer.galleys import Galley
from rollpress.pdf.composer.openings import SectionStart
from rollpress.pdf.jobs import BreakKind, Proof, Strip


class Penalty(NamedTuple):
    """The cost of a break between two columns, between facing pages, and over a page turn."""

    column: float
    spread: float
    turn: float


BAD = 1_000
KINDS = tuple(BreakKind)
# A turn costs more only where a table or a box is read with it. So plain text breaks alike on
# either side, and keeps its breaks when an earlier chapter gains a page.
PENALTIES = {
    BreakKind.BLOCKS: Penalty(2, 3, 3),
    BreakKind.LINES: Penalty(4, 7, 7),
    BreakKind.ROWS: Penalty(10, 20, 90),
    BreakKind.GRID: Penalty(70, 90, 170),
    BreakKind.ITEMS: Penalty(70, 2_500, 2_500),
    BreakKind.WHOLE: Penalty(800, 2_000, 2_000),
    BreakKind.JOINED: Penalty(5_000, 5_000, 5_000),
}
PARTED = {BreakKind.WHOLE: "a box or a short table", BreakKind.ITEMS: "one item from its list"}
FREE, BETWEEN_SHAPES = Penalty(0, 0, 0), Penalty(3, 4, 30)
# One line of a section; and one that stands between the edge of a page and a box or table.
LONE_LINE, BESIDE_BOX = Penalty(100, 1_500, 1_500), Penalty(20, 100, 100)
# A chapter's title, with so little under it that they take less than this share of the page.
UNDER_TITLE = {1 / 3: Penalty(0, 80, 80), 1 / 5: Penalty(0, 100, 100)}
# A table or a picture, and the few lines that bring it in.
AFTER_LEAD_IN, LEAD_IN = Penalty(20, 60, 200), 0.2  # of a page
SHOWN = ("rows", "picture")
IN_SHORT_SECTION, IN_KEPT_SECTION = 1_800, 4_000
SHORT_SECTION = 0.34  # of a page
# A longer one, such as a room of a dungeon, is still best read without turning the page.
IN_ONE_TOPIC, ONE_TOPIC = Penalty(0, 20, 180), 1
# A creature is split only where the page or the column before it would else be nearly empty.
IN_CREATURE = Penalty(400, 700, 700)
# A map and its key, or the parts of a table, are read together as far as a spread can hold them.
READ_TOGETHER, ON_A_SPREAD = Penalty(0, 0, 600), 1.8
AFTER_HYPHEN = Penalty(8, 25, 25)
# How far each may grow and shrink, as shares of itself.
LEADING, ABOVE_HEADING, OTHER_GAP = (0.05, 0.025), (0.8, 0.3), (0.5, 0.2)
# A large picture, such as a map, has detail to lose: it gives up only this share of the page.
PICTURE_SHRINKS, LARGE_PICTURE_SHRINKS = 1 / 3, 0.1
# A table's rows have no space between them, so they give way as a whole, and keep their width.
ROWS_SHRINK = 0.035
# In pixels. A deeper margin above a title is the author's design, and stays at the top of a page.
SINK = 56
# A heading that is not in the outline, such as an embedded table's, ranks below all that are.
UNLISTED = 6
# An "even" ending is one before a sheet or a picture, where the text is spread over its pages.
Ending = Literal["chapter", "asked", "spread", "even", "book"]


@dataclass(frozen=True, eq=False)
class Part:
    """A galley, laid out to be printed at some scale."""

    galley: Galley
    proof: Proof
    scale: float = 1


@dataclass(eq=False, slots=True)
class PageItem:
    """Lengths are pixels on the page. The gap, the glue and the break are those above it."""

    part: Part
    strip: Strip
    scale: float = 1
    height: float = 0
    gap: float = 0
    stretch: float = 0
    shrink: float = 0
    # What it adds to its column: a repeated header if it is first, and footnotes.
    header: float = 0
    notes: float = 0
    # How much shorter it can be made.
    give: float = 0
    penalty: Penalty = FREE
    # What the break would part, in words, where that is a fault.
    parts: str = ""
    forced: BreakKind = BreakKind.BLOCKS
    # Why the page before a forced break ends.
    ending: Ending = "asked"
    openings: list[SectionStart] = field(default_factory=list)
    # The level of the section that it begins, if it begins one.
    level: int | None = None
    # The one or two pages of a picture that follows it in the source, and so follows its page.
    picture: tuple["PageItem", ...] = ()

    @property
    def is_heading(self) -> bool:
        return self.strip.is_heading


def items_of(
    parts: Sequence[Part],
    openings: Mapping[str, SectionStart],
    rooms: tuple[float, float],
    smallest: float = 1,
) -> list[PageItem]:
    """Returns an item for each strip, and an empty one for the end.

    `rooms` is the height of the text on an upright page, and on a turned one. No type is
    printed at less than the `smallest` scale.
    """
    items: list[PageItem] = []
    gap, before, in_table = 0.0, BreakKind.BLOCKS, False
    headings, floating = 0.0, list[PageItem]()
    for part in parts:
        room = rooms[part.galley.is_landscape]
        for number, (strip, asked, names) in enumerate(_in_order(part.proof.strips)):
            item = _measured(part, strip, room, headings, smallest)
            if _floats(item, floating) and items:
                floating.append(replace(item, gap=0, forced=BreakKind.PAGE))
                continue
            if floating:
                items[-1].picture = tuple(floating)
                # Its margin went with the page break that the picture forced.
                item.gap = max(item.gap, min(item.height, 20) * (1 if strip.is_heading else 0.4))
                asked, before, floating = BreakKind.BLOCKS, BreakKind.BLOCKS, []
            headings = headings + 2 * item.height if strip.is_heading else 0
            item.openings = [openings[name] for name in names if name in openings]
            if part.galley.begins_chapter and not number:
                item.openings.insert(0, SectionStart(0, "", part.galley.file, way=None))
            if item.openings:
                item.level = min(opening.level for opening in item.openings)
                in_table = item.openings[-1].is_table
            elif strip.is_heading:
                item.level = UNLISTED + int(strip.kind[1])
            if not number:  # As CSS collapses two margins.
                item.gap = max(item.gap, gap, 0) + min(item.gap, gap, 0)
            before = KINDS[asked if number else max(asked, before)]
            if items:
                _join(items[-1], item, before, in_table)
            item.forced = max(
                item.forced, before if before >= BreakKind.COLUMN else BreakKind.BLOCKS
            )
            items.append(item)
            before = BreakKind.BLOCKS
        gap, before = (
            part.proof.gap_after * part.scale,
            max(before, BreakKind(part.proof.break_after)),
        )
    nothing = Part(Galley("", ""), Proof())
    items.append(PageItem(nothing, Strip(0, 0), forced=BreakKind.PAGE, ending="book"))
    _guard_single_lines(items)
    _guard_sections(items, rooms)
    for is_together, run in groupby(items, key=lambda item: item.strip.faces_last):
        if is_together:
            own = list(run)
            _raise(own[: _within(own, ON_A_SPREAD * rooms[0])], READ_TOGETHER, "")
    return items


def _floats(item: PageItem, before: Sequence[PageItem]) -> bool:
    """Whether it is a picture that the text may pass, or the second page of the one `before`."""
    if not item.part.galley.floats:
        return False
    if before:
        return bool(item.strip.width)
    return any(name in item.part.galley.floats for name, *_ in item.strip.nodes)


def _in_order(strips: Sequence[Strip]) -> list[tuple[Strip, int, list[str]]]:
    """Returns each strip, the break above it, and the anchors of the sections that it begins.

    A picture that bleeds has no room for its heading, so it goes first, and the heading follows it.
    """
    found = [(each, each.before, [name for name, *_ in each.anchors]) for each in strips]
    for place in range(1, len(strips)):
        if strips[place].width and strips[place - 1].is_heading:
            start = place - len([*takewhile(lambda s: s.is_heading, strips[place - 1 :: -1])])
            end = place + len([*takewhile(lambda s: s.width, strips[place:])])
            if end < len(strips):
                names = [name for _, _, own in found[start:place] for name in own]
                first = strips[place], max(strips[place].before, strips[start].before), names
                headings = [(s, s.before, list[str]()) for s in strips[start:place]]
                found[start:end] = [first, *found[place + 1 : end], *headings]
                # Its margin went with the page break that the picture forced.
                following = replace(strips[end], gap=strips[place - 1].height / 3)
                found[end] = following, BreakKind.BLOCKS, found[end][2]
    return found


def sections_in(items: Sequence[PageItem]) -> Iterator[tuple[int, int, SectionStart | None]]:
    """Yields where each section begins and ends, with all that is under it."""
    begun: list[tuple[int, int, SectionStart | None]] = []
    for place, item in enumerate(items):
        level = -1 if item is items[-1] else item.level
        if level is not None:
            while begun and begun[-1][0] >= level:
                _, start, opening = begun.pop()
                yield start, place, opening
            begun += [(each.level, place, each) for each in item.openings] or [(level, place, None)]


def depth_of(items: Sequence[PageItem], rooms: tuple[float, float]) -> float:
    """Returns how many pages they would take if nothing were left empty."""
    return sum(
        1
        if item.strip.width
        else (item.height + item.notes + (item.gap if number else 0))
        / (item.strip.columns * rooms[item.part.galley.is_landscape])
        for number, item in enumerate(items)
    )


def _measured(part: Part, strip: Strip, room: float, headings: float, smallest: float) -> PageItem:
    """`headings` is the room that those directly above it need."""
    if strip.width:
        return PageItem(part, strip, height=room, forced=BreakKind.PAGE)
    extras, scale = part.proof.extras, part.scale
    header = 0 if strip.header is None else extras[strip.header].height
    notes = sum(extras[number].height for number in strip.notes) if strip.notes else 0
    rule = extras[part.proof.note_rule].height if notes else 0
    # What is taller than a page is printed smaller, so that none of it is lost.
    if (needed := (strip.height + strip.overhang + header + notes + rule) * scale) > room + 0.5:
        scale *= max(room - headings, room / 2) / needed
    item = PageItem(part, strip, scale, strip.height * scale, strip.gap * part.scale)
    item.header, item.notes = header * scale, notes * scale
    rows_shrink = min(max(1 - smallest / scale, 0), ROWS_SHRINK) if strip.kind == "rows" else 0
    item.give = item.height * (PICTURE_SHRINKS if strip.is_picture else rows_shrink)
    if strip.kind == "picture":
        item.give = min(item.give, LARGE_PICTURE_SHRINKS * room)
    return item


def _join(above: PageItem, item: PageItem, before: BreakKind, in_table: bool) -> None:
    """Sets the glue and the penalty between two items."""
    if above.strip.width or above.part.galley.is_landscape != item.part.galley.is_landscape:
        item.forced = BreakKind.PAGE
    if not item.strip.rigid:
        leads = item.gap > 0 and item.level is not None and not above.is_heading
        shares = ABOVE_HEADING if leads else OTHER_GAP
        line = min(above.height, item.height) if above.strip.kind == "line" else 0
        gap = min(max(item.gap, 0), SINK / 2)
        item.stretch = gap * shares[0] + line * LEADING[0]
        item.shrink = gap * shares[1] + line * LEADING[1]
    if before >= BreakKind.COLUMN:
        return
    if above.is_heading:
        item.penalty, item.parts = PENALTIES[BreakKind.JOINED], "a heading from its text"
    elif before == BreakKind.LINES and above.strip.ends_in_hyphen:
        item.penalty = AFTER_HYPHEN
    elif before != BreakKind.BLOCKS:
        item.penalty = PENALTIES[before]
        item.parts = PARTED.get(before, "")
    elif item.level is None:
        item.penalty = BETWEEN_SHAPES if in_table else PENALTIES[before]


def _guard_single_lines(items: Sequence[PageItem]) -> None:
    """Raises the penalties that would leave a paragraph of one line at the edge of a page."""
    for above, item, below in zip(items, items[1:], items[2:], strict=False):
        is_caption = below.strip.before == BreakKind.JOINED
        if is_caption and item.level is None and above.strip.kind == below.strip.kind == "rows":
            _raise([item], BETWEEN_SHAPES, "")
        if item.strip.kind == "line" and item.strip.before == BreakKind.BLOCKS and not is_caption:
            for edge, inner in ((item, below), (below, above)):
                if inner.strip.kind != "line":
                    _raise([edge], BESIDE_BOX, "")


def _guard_sections(items: Sequence[PageItem], rooms: tuple[float, float]) -> None:
    """Raises the penalties inside the sections that are short, or that the author keeps whole."""
    starts = [n for n, item in enumerate(items) if item.level is not None or item is items[-1]]
    own_texts = [(start, end, None) for start, end in pairwise(starts)]
    for start, end, _ in own_texts:
        for place, line in ((start + 2, start + 1), (end - 1, end - 1)):
            if start + 1 < place < end and items[line].strip.kind == "line":
                _raise(items[place : place + 1], LONE_LINE, "")
    sections = list(sections_in(items))
    for start, end, _ in sections:
        lead_in = items[start + 1 : start + 1 + _within(items[start:end], LEAD_IN * rooms[0])]
        shown = (n for n, item in enumerate(lead_in[: end - start - 1]) if item.strip.kind in SHOWN)
        _raise(lead_in[: next(shown, -1) + 1], AFTER_LEAD_IN, "")
    for start, end, opening in (*sections, *own_texts):
        is_kept = bool(opening and opening.way == "keep")
        if opening and opening.level <= 1 and not opening.is_table:
            for share, penalty in UNDER_TITLE.items():
                under = _within(items[start : end - 1], rooms[0] * share)
                _raise(items[start + 1 : start + 1 + under], penalty, "")
        if end - start > 400 and not is_kept:
            continue
        inside, depth = items[start + 1 : end], depth_of(items[start:end], rooms)
        in_columns = depth * max((item.strip.columns for item in inside), default=1)
        if is_kept and depth <= 2:
            fitting = (in_columns <= 1, depth <= 1, True)
            _raise(inside, Penalty(*(IN_KEPT_SECTION * fits for fits in fitting)), "a kept section")
        if opening and opening.is_creature and depth < 1:
            _raise(inside, IN_CREATURE if in_columns < 1 else IN_CREATURE._replace(column=0), "")
        is_plain = all(item.strip.kind == "line" or item.is_heading for item in inside)
        if SHORT_SECTION <= depth < ONE_TOPIC and not is_plain:
            _raise([item for item in inside if not item.openings], IN_ONE_TOPIC, "")
        elif depth < SHORT_SECTION:
            # Its own sections may stand in different columns.
            is_leaf = all(item.level is None for item in inside)
            column = 0 if not is_leaf else 200 if in_columns < SHORT_SECTION else 15
            _raise(inside, Penalty(column, IN_SHORT_SECTION, IN_SHORT_SECTION), "a short section")


def _within(items: Sequence[PageItem], depth: float) -> int:
    """Returns how many of the first items fit in this depth."""
    heights = accumulate((item.height + item.gap) / item.strip.columns for item in items)
    return sum(1 for _ in takewhile(lambda height: height < depth, heights))


def _raise(items: Sequence[PageItem], least: Penalty, parts: str) -> None:
    for item in items:
        # Added, so that where the section must be split it is still split in a good place.
        if item.penalty.turn < least.turn or item.penalty.column < least.column:
            item.penalty = Penalty(*(a + b for a, b in zip(item.penalty, least, strict=True)))
        item.parts = item.parts or parts

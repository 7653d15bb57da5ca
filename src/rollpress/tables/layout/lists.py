"""Entries that do not suit a grid flow as lists: side by side if short, in columns if several."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from rollpress.model.paper import PHONE_WIDTH, Space
from rollpress.tables.layout.columns import WIDEST_WORD, ColumnNeeds, column_widths
from rollpress.tables.layout.fit import (
    BLOCK_SHARE,
    GUTTER,
    LIST_SHARE,
    in_runs,
    keeps_whole,
    label_width,
    lines,
    share_out,
    typical,
)
from rollpress.tables.layout.shapes import Band, Block, Ledger, Row, Shape
from rollpress.tables.layout.widths import longest_word, width
from rollpress.text.words import say

MOST_SLOTS = 5
FEWEST_ROWS, FEW = 3, 8
# A long list is cut into bands no deeper than this, so that a page can break between any two and
# the numbers still run in order.
MOST_ROWS = 12
LABEL_SHARE = 0.4
# On a screen a theme's type may be this much larger, and a list has these ems of padding.
SCREEN_TYPE, SCREEN_PADDING = 1.15, 1.7


def list_shapes(
    blocks: Sequence[Block], headings: tuple[str, ...], space: Space, stride: int = 1
) -> list[Shape]:
    rows = [row for block in blocks for row in block.rows]
    margin = label_width(row.label for row in rows)
    cells = [row.result.cells for row in rows if row.result.cells]
    # A label that lists many rolls needs a column of its own to wrap in.
    listing = _label_column(rows, space) > margin
    if any(len(entry) > 1 for entry in cells) or (listing and cells):
        ledgers = _ledgers(blocks, headings, cells, space)
        if space.spanning and (not ledgers or ledgers[0].needs > space.width):
            ledgers = _ledgers(blocks, headings, cells, Space(space.spanning, space.height))
        return [*ledgers] or [_band([block], 1, margin, space, headings) for block in blocks]

    usual_margin = typical([label_width([row.label]) for row in rows])
    again = longest_word(say("roll again")) if len(cells) < len(rows) else 0
    slots = _slots([entry[0] for entry in cells], again, usual_margin, space)
    if len(blocks) > 1 or blocks[0].steps:
        # A block's heading names its dice, and needs room too.
        heading = max(sum(width(s.die + s.faces) + 1.8 for s in block.steps) for block in blocks)
        slots = min(slots, max(1, int(space.width // (heading + width(blocks[0].die) + 3))))
        slots = _even(len(blocks), slots)
        return [_band(run, slots, margin, space) for run in in_runs(blocks, slots)]

    are_words = not any(" " in entry[0] for entry in cells)
    if space.on_screen and len(rows) <= 2 * MOST_ROWS:
        # Two or four lists still stand level, and in order, when a narrow window halves them.
        slots = next(n for n in (4, 2, 1) if n <= max(1, min(slots, len(rows) // FEWEST_ROWS)))
    elif (slots > 2 or (slots == 2 and are_words)) and len(rows) <= MOST_ROWS:
        # A few very short entries stand two deep, or in one line if they are an odd number.
        in_line = len(rows) % 2 and len(rows) <= slots
        slots = len(rows) if in_line else _even(len(rows), min(slots, ceil(len(rows) / 2)))
    else:
        slots = _even(len(rows), min(slots, max(1, len(rows) // FEWEST_ROWS)))
    if slots == 1:
        return [_band(blocks, 1, margin, space)]
    depth = ceil(len(rows) / slots)
    if depth > MOST_ROWS:
        depth = stride * max(MOST_ROWS // stride, 1) if stride > 1 else 10
    bands: list[Shape] = []
    for run in in_runs(rows, depth * slots):
        parts = [replace(blocks[0], rows=tuple(part)) for part in share_out(run, slots)]
        margin = max(usual_margin, label_width(row.label for row in run))
        bands.append(_band(parts, slots, margin, space))
    return bands


def _label_column(rows: Sequence[Row], space: Space) -> float:
    lists = [row.label for row in rows if "," in row.label]
    return label_width(lists, most=LABEL_SHARE * space.width)


def _slots(texts: Sequence[str], least: float, margin: float, space: Space) -> int:
    """How many lists fit side by side: most entries on one line, or two if the list is long.

    Each has room for a word as wide as `least`.
    """
    if not texts:
        return 1
    usual = typical([width(text) for text in texts], 0.97)
    word = max(least, *map(longest_word, texts))
    word = word * SCREEN_TYPE + SCREEN_PADDING if space.on_screen else word
    slots = int(space.width // (max(usual, word) + margin + GUTTER))
    if (
        slots < 2
        and len(texts) > FEW
        and max(usual / 1.75, word) + margin + GUTTER <= space.width / 2
    ):
        return 2
    return max(1, min(slots, MOST_SLOTS))


def _even(count: int, most: int) -> int:
    """Give up one column if that makes a short list come out level."""
    level = (slots for slots in (most, most - 1) if slots > 1 and count % slots == 0)
    return next(level, min(most, count)) if count <= 3 * MOST_ROWS else most


def _band(
    blocks: Sequence[Block], slots: int, margin: float, space: Space, headings: tuple[str, ...] = ()
) -> Band:
    room = space.width / slots - margin - GUTTER
    depths = [[lines(row.result.cells, room) for row in block.rows] for block in blocks]
    share = BLOCK_SHARE if blocks[0].steps else LIST_SHARE
    whole = all(keeps_whole(depth, space, share) for depth in depths)
    cells = (cell for block in blocks for row in block.rows for cell in row.result.cells)
    half = (PHONE_WIDTH / 2 - margin - GUTTER - SCREEN_PADDING / 2) / SCREEN_TYPE
    is_narrow = space.on_screen and slots == 2 and all(width(cell) <= half for cell in cells)
    return Band(tuple(blocks), slots, margin, whole, headings, is_narrow)


def _needs(heading: str, cells: Sequence[str]) -> ColumnNeeds:
    bold, widths = f"**{heading}**" if heading else "", [width(cell) for cell in cells]
    least = min(max(map(longest_word, (bold, *cells))), WIDEST_WORD) + GUTTER
    most = max(least, max(width(bold), *widths) + GUTTER)
    return ColumnNeeds(least, max(least, typical(widths) + GUTTER), most)


def _readable(column: ColumnNeeds) -> float:
    """A column reads well if a phrase takes a line or two, and a description a few words a line."""
    return max(column.least, min(column.usual, 8), min(column.usual / 3, 15))


def _ledgers(
    blocks: Sequence[Block], headings: tuple[str, ...], cells: list[tuple[str, ...]], space: Space
) -> list[Ledger]:
    """Real columns, or nothing if the page is too narrow to give each its longest word."""
    rows = [row for block in blocks for row in block.rows]
    labels = [row.label for row in rows]
    bare = max(label_width(labels), _label_column(rows, space))
    margin = max(bare, label_width([blocks[0].die]))
    columns = list(zip(*cells, strict=True))
    names = headings or ("",) * len(columns)
    needs = [_needs(name, column) for name, column in zip(names, columns, strict=True)]
    if sum(column.least for column in needs) > space.width - margin:
        return []
    widths = column_widths(needs, space.width - margin)
    shares = tuple(round(100 * part / space.width, 2) for part in widths)

    def depth(entry: tuple[str, ...]) -> int:
        pairs = zip(entry, widths, strict=False)
        return max((lines([cell], room - GUTTER + 0.1) for cell, room in pairs), default=1)

    return [
        Ledger(
            block,
            headings,
            shares,
            label_width=margin,
            needs=margin + sum(map(_readable, needs)),
            keep_whole=keeps_whole([depth(row.result.cells) for row in block.rows], space),
            has_long_words=any(column.least >= WIDEST_WORD + GUTTER for column in needs),
            bare_label_width=bare,
        )
        for block in blocks
    ]

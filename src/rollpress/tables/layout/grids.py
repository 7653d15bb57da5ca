"""Short entries on several dice sit in grids."""

from math import ceil

from rollpress.model.paper import Space
from rollpress.tables.layout.fit import (
    BLOCK_SHARE,
    GUTTER,
    keeps_whole,
    label_width,
    lines,
    share_out,
    typical,
)
from rollpress.tables.layout.lists import list_shapes
from rollpress.tables.layout.lookup import Lookup, blocks, branches
from rollpress.tables.layout.shapes import Grid, GridRow, Shape
from rollpress.tables.layout.widths import longest_word, width
from rollpress.text.words import say

LONGEST_SHORT_ENTRY = 24  # ems: about 50 letters
CELL_PADDING = 0.6
NARROWEST_PANEL = 3  # columns; a grid cut any finer is a list


def grid_shapes(lookup: Lookup, space: Space) -> list[Shape]:
    """The lookup as grids, or nothing if its entries do not suit them.

    A grid with more columns than fit is cut into panels, each with its own row labels.
    """
    entries = [result for result in lookup.results if result.number is not None]
    weighted = len({entry.number for entry in entries if entry.first}) < len(entries)
    if (
        len(lookup.axes) < 2
        or weighted
        or not entries
        or any(len(entry.cells) > 1 for entry in entries)
    ):
        return []
    across, down = lookup.axes[-2:]
    labels = [down.label(row, row) for row in range(len(down.faces))]
    margin = label_width(labels) - GUTTER / 2
    texts = [entry.cells[0] for entry in entries]
    widths = [width(text) for text in texts]
    if typical(widths) > LONGEST_SHORT_ENTRY:
        return []
    # Words do not fill a line to its end, so two lines hold about 1.75 times what one does.
    narrowest = max(*map(longest_word, texts), typical(widths) / 1.75, max(widths) / 4, 2.5)
    if any(not result.cells for result in lookup.results):
        narrowest = max(narrowest, longest_word(say("roll again")))
    narrowest += CELL_PADDING
    count = len(across.faces)
    fit = int((space.width - margin) // narrowest)
    if fit < count and space.spanning:
        return grid_shapes(lookup, Space(space.spanning, space.height))
    if fit < min(count, NARROWEST_PANEL):
        return []
    if fit < count:
        unwrapped = int((space.width - margin) // (typical(widths) + CELL_PADDING))
        fit = min(fit, unwrapped) if unwrapped >= NARROWEST_PANEL else fit

    shapes: list[Shape] = []
    for steps, part in branches(lookup, 2):
        if all(result == part.results[0] for result in part.results):
            shapes += list_shapes(blocks(part, steps), (), space)
            continue
        for panel in share_out(range(count), ceil(count / fit)):
            rows = tuple(
                GridRow(label, tuple(part.results[column * len(labels) + row] for column in panel))
                for row, label in enumerate(labels)
            )
            room = (space.width - margin) / len(panel) - CELL_PADDING
            heights = [max(lines(result.cells, room) for result in row.results) for row in rows]
            shapes.append(
                Grid(
                    steps,
                    across.name,
                    down.name,
                    tuple(across.label(column, column) for column in panel),
                    rows,
                    label_width=margin,
                    needs=margin + len(panel) * narrowest,
                    cell_width=round(typical(widths, 0.7) + CELL_PADDING, 1),
                    keep_whole=keeps_whole(heights, space, BLOCK_SHARE),
                )
            )
    return shapes

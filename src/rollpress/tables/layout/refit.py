"""A table set again for other room than a column's, and about how deep it then is, in ems."""

from dataclasses import replace
from math import inf

from rollpress.model.paper import SCREEN, Space
from rollpress.model.settings import Settings
from rollpress.tables.layout.composing import compose_table
from rollpress.tables.layout.fit import GUTTER, LINE_HEIGHT, ROW_PADDING, lines
from rollpress.tables.layout.section import TableSection
from rollpress.tables.layout.shapes import Band, Grid, PartTitle, Shape

HEADING = 2.2


def refit(
    section: TableSection, settings: Settings, paper: Space, screen: Space = SCREEN
) -> TableSection:
    new = compose_table(section.table, settings, section.scripts, (paper, screen))
    return replace(section, paper=new.paper, screen=new.screen)


def depth(section: TableSection, width: float) -> float:
    """Returns its depth without its title. Endless if it needs more than this width."""
    words = [section.table.intro, "" if section.is_one_die else section.instruction]
    words += section.table.footnotes
    around = sum(lines([text], width / 1.1) * 1.3 for text in words if text)
    return around + sum(_depth(shape, width) for shape in section.on_paper)


def _depth(shape: Shape, width: float) -> float:
    if isinstance(shape, PartTitle):
        return lines([shape.name, shape.instruction], width / 1.1) * 1.3 + 1
    if isinstance(shape, Band):
        room = width / shape.slots - shape.label_width - GUTTER
        if shape.headings or room <= 0:
            return inf
        lists = ([lines(row.result.cells, room) for row in block.rows] for block in shape.blocks)
        return max(map(rows_depth, lists)) + HEADING * bool(shape.blocks[0].steps)
    if shape.needs > width:
        return inf
    if isinstance(shape, Grid):
        room = (width - shape.label_width) / len(shape.columns)
        rows = [max(lines(each.cells, room) for each in row.results) for row in shape.rows]
        return rows_depth(rows) + 2 * HEADING
    rooms = [max(share * width / 100 - GUTTER / 2, 1) for share in shape.widths]
    pairs = (zip(row.result.cells, rooms, strict=False) for row in shape.block.rows)
    return rows_depth([max((lines([c], r) for c, r in row), default=1) for row in pairs]) + HEADING


def rows_depth(rows: list[int]) -> float:
    return sum(rows) * LINE_HEIGHT + len(rows) * ROW_PADDING

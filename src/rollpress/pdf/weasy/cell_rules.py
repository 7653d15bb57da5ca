"""The thin rules of a table's cells, drawn as plain lines.

WeasyPrint mitres each side of each cell behind a clipping path. At this width the mitres show only
as notches where a grey rule meets a black one, and they take as long to draw as the cell's text.
"""

from itertools import groupby
from typing import Any, NamedTuple

from weasyprint.draw.color import get_color
from weasyprint.formatting_structure import boxes

from rollpress.pdf.weasy.cutter import Box

# In pixels.
THICKEST = 1.5
SIDES = ("left", "right", "top", "bottom")


class Rule(NamedTuple):
    is_level: bool
    colour: Any
    thickness: float
    start: tuple[float, float]
    end: tuple[float, float]


def take_rules(blocks: list[Box]) -> list[Rule]:
    """Returns the thin rules of the tables among these boxes, and leaves padding in their place."""
    rules = []
    tables = [box for box in blocks if isinstance(box, boxes.TableBox)]
    groups = [g for t in tables if t.style["border_collapse"] == "separate" for g in t.children]
    for cell in (cell for group in groups for row in group.children for cell in row.children):
        widths = {side: w for side in SIDES if (w := getattr(cell, f"border_{side}_width"))}
        if widths and _has_plain_rules(cell, widths):
            for side, width in widths.items():
                rules.append(_rule(cell, side, width))
                setattr(cell, f"border_{side}_width", 0)
                setattr(cell, f"padding_{side}", getattr(cell, f"padding_{side}") + width)
    return rules


def draw_rules(rules: list[Rule], stream: Any) -> None:
    """The level ones lie over the upright ones."""
    in_order = sorted(rules, key=lambda rule: rule.is_level)
    for (colour, thickness), alike in groupby(in_order, lambda r: (r.colour, r.thickness)):
        with stream.artifact(), stream.stacked():
            stream.set_color(colour, stroke=True)
            stream.set_line_width(thickness)
            for rule in alike:
                stream.move_to(*rule.start)
                stream.line_to(*rule.end)
            stream.stroke()


def _has_plain_rules(cell: Box, widths: dict[str, float]) -> bool:
    style = cell.style
    is_shown = style["visibility"] == "visible" and style["empty_cells"] == "show"
    radii = cell.border_top_left_radius + cell.border_top_right_radius
    radii += cell.border_bottom_left_radius + cell.border_bottom_right_radius
    is_square = not any(radii) and style["border_image_source"][0] == "none"
    is_solid = all(style[f"border_{side}_style"] == "solid" for side in widths)
    is_opaque = all(get_color(style, f"border_{side}_color").alpha == 1 for side in widths)
    return is_shown and is_square and is_solid and is_opaque and max(widths.values()) <= THICKEST


def _rule(cell: Box, side: str, thickness: float) -> Rule:
    colour = get_color(cell.style, f"border_{side}_color")
    x, y = cell.border_box_x(), cell.border_box_y()
    width, height = cell.border_width(), cell.border_height()
    if side in ("top", "bottom"):
        y += height - thickness / 2 if side == "bottom" else thickness / 2
        return Rule(True, colour, thickness, (x, y), (x + width, y))
    x += width - thickness / 2 if side == "right" else thickness / 2
    return Rule(False, colour, thickness, (x, y), (x, y + height))

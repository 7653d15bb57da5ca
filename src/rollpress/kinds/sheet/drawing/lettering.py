"""The room that words take on a sheet. These are estimates, which the PDF checks."""

import re
from collections.abc import Iterator
from math import ceil

from rollpress.kinds.sheet.drawing.marks import SheetMark
from rollpress.kinds.sheet.model import Piece
from rollpress.regex import regex
from rollpress.tables.layout.widths import width
from rollpress.text.plain import literal

# As print/sheet.css sets them.
LABEL_SIZE, LABEL_SPACING, LABEL_LINE, PROSE_LINE, PARAGRAPH_GAP = 0.85, 0.08, 1.1, 1.25, 0.35
HINT_SIZE, SMALL_SIZE, SMALL_LINE = 0.9, 0.8, 0.88
# `width` measures the regular weight. This allows for bold words.
WIDER = 1.06
FIGURE = regex(r"\{\{.*?\}\}", re.DOTALL)
PICTURE = regex(r"!\[[^\]]*\]\([^)]*\)(?:\{[^}]*\})?|!\[\[[^\]]*\]\]|<img\b[^>]*>")
BLOCK_START = regex(r"\n\s*\n|\n(?=\s*(?:[-*+] |\d+[.)] |#|\||>))")


def label_width(label: str) -> float:
    return (width(literal(label.upper())) * 1.1 + len(label) * LABEL_SPACING) * LABEL_SIZE


def shrunk(label: str, room: float) -> float:
    """The size at which a label that must stay on one line fits."""
    return min(1, room / max(label_width(label), 1))


def heading_height(piece: Piece, across: float) -> float:
    """Its hint runs on from its label."""
    length = label_width(piece.label) + (line_width(piece.hint) * HINT_SIZE + 0.6) * bool(
        piece.hint
    )
    return _wrapped(length, across) * LABEL_LINE + 0.6 if length else 0


def heading(piece: Piece, across: float, style: str = "heading") -> Iterator[SheetMark]:
    if height := heading_height(piece, across):
        yield SheetMark(style, 0, 0, across, height - 0.25, piece.label, hint=piece.hint)


def small_height(markdown: str, across: float) -> float:
    """Of the hint under a stat or a clock."""
    return _wrapped(line_width(markdown) * SMALL_SIZE, across) * SMALL_LINE if markdown else 0


def _wrapped(length: float, across: float) -> int:
    # A line ends about half a word short.
    return 1 if length <= across else ceil(length / max(across - 1.2, 1))


def line_width(markdown: str) -> float:
    return width(FIGURE.sub("000", markdown)) * WIDER


def inline_height(markdown: str, across: float) -> float:
    lines = re.split(r"<br\s*/?>|  \n|\\\n", markdown)
    return sum(_wrapped(line_width(line), across) for line in lines) * PROSE_LINE


def prose_height(markdown: str, across: float) -> float:
    """Returns its height without its pictures."""
    height = 0.0
    for block in filter(str.strip, BLOCK_START.split(PICTURE.sub("", markdown))):
        indented = not block.lstrip("*_[")[:1].isalpha()
        height += inline_height(block, across - 1.4 * indented) + PARAGRAPH_GAP
    return max(height - PARAGRAPH_GAP, 0)

"""A map as lines and symbols, which differ by shape and never by colour."""

from collections.abc import Sequence
from math import sqrt
from string import ascii_uppercase

from rollpress.book.parts import KindPart
from rollpress.immutable import immutable
from rollpress.kinds.map.model import BLANK, SYMBOLS, Map, MapFigures
from rollpress.model.paper import Paper
from rollpress.text.words import in_turn, say

CELL = 30  # from one row to the next
HEX_SIDE = CELL / sqrt(3)
LARGEST_CELL = 11.5  # millimetres
# In a wider or taller map, the name in each cell would be too small to read.
MOST_NAMED = 18

_SHAPES = {
    "dot": ("M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0Z", True),
    "star": ("M0-7.5 1.8-2.2 7.4-2.2 2.9 1.2 4.6 6.6 0 3.3-4.6 6.6-2.9 1.2-7.4-2.2-1.8-2.2Z", True),
    "triangle": ("M0-6 6 5H-6Z", True),
    "square": ("M-4.5-4.5h9v9h-9Z", True),
    "ring": ("M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0Z", False),
    "cross": ("M-5-5 5 5M5-5-5 5", False),
    "diamond": ("M0-6.5 5.5 0 0 6.5-5.5 0Z", False),
    "waves": ("M-7.5-2q2.5-3 5 0t5 0t5 0M-7.5 3q2.5-3 5 0t5 0t5 0", False),
    "tuft": ("M-7 4H7M0 4V-5M-2.5 4-5-2.5M2.5 4 5-2.5", False),
    "peaks": ("M-7.5 5-2.5-5 2.5 5M.5 1 3.5-3 7.5 5", False),
    "tree": ("M0-7 5 3H-5ZM0 3V7", False),
    "tower": ("M-4 6V-2H-5V-6.5H-3V-4.5H-1V-6.5H1V-4.5H3V-6.5H5V-2H4V6Z", True),
}


@immutable
class Symbol:
    """An SVG path about the origin, within 8 units of it."""

    name: str
    path: str
    filled: bool

    @property
    def label(self) -> str:
        names = (say("dot"), say("star"), say("triangle"), say("square"), say("ring"), say("cross"))
        more = (say("diamond"), say("waves"), say("tuft"), say("peaks"), say("tree"), say("tower"))
        return (*names, *more)[SYMBOLS.index(self.name)]


@immutable
class MapDrawing(KindPart):
    family = "derived"
    shape = "drawing"
    description: str
    width: float
    height: float
    # On paper.
    millimetres: float
    outlines: str
    # Text and symbols, each after its x and y.
    edge_labels: tuple[tuple[float, float, str], ...]
    edge_size: float
    cell_labels: tuple[tuple[float, float, str], ...]
    symbols: tuple[tuple[float, float, Symbol], ...]
    # Where each cell's symbol would stand, column by column.
    spots: tuple[tuple[float, float], ...]
    # Each result's name, and its cells.
    in_words: tuple[tuple[str, str], ...]


def column_name(column: int) -> str:
    """From 0: A to Z, then AA."""
    first, last = divmod(column, len(ascii_uppercase))
    return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]


def cells_of(figures: MapFigures) -> dict[str, int]:
    """Each cell's result by the cell's name, column by column."""
    return {
        f"{column_name(x)}{y}": result
        for x, column in enumerate(zip(*figures.cells, strict=True))
        for y, result in enumerate(column, 1)
    }


def symbols_of(chart: Map, figures: MapFigures) -> list[Symbol | None]:
    names = [result.symbol for result in chart.results]
    unchosen = [place for place, name in enumerate(names) if not name]
    if unchosen and BLANK not in names:
        commonest = max(unchosen, key=lambda place: figures.expected[place])
        # A rare thing must not go unmarked only because the common ones have their symbols.
        if figures.expected[commonest] == max(figures.expected) or len(names) > len(SYMBOLS):
            names[commonest] = BLANK
    spare = iter([name for name in SYMBOLS if name not in names])
    names = [name or next(spare) for name in names]
    return [None if name == BLANK else Symbol(name, *_SHAPES[name]) for name in names]


def drawing(
    chart: Map, figures: MapFigures, symbols: Sequence[Symbol | None], paper: Paper
) -> MapDrawing:
    """Hexes stand in columns, and every second column is half a cell lower."""
    stride, reach = (1.5 * HEX_SIDE, HEX_SIDE) if chart.hexes else (CELL, CELL / 2)
    inner_width = stride * (chart.columns - 1) + 2 * reach
    inner_height = CELL * (chart.rows + (chart.hexes and chart.columns > 1) / 2)
    size = min(max(inner_width / 32, inner_height / 44, 9), stride * 0.62)
    margin = size * 1.7
    width, height = inner_width + 2 * margin, inner_height + 2 * margin

    def centre(column: int, row: int) -> tuple[float, float]:
        lowered = chart.hexes and column % 2
        return margin + reach + stride * column, margin + CELL * (row + 0.5 + lowered / 2)

    def outline(x: float, y: float) -> str:
        if not chart.hexes:
            return f"M{x - reach:.2f} {y - reach:.2f}h{CELL}v{CELL}h-{CELL}Z"
        side, slope, rise = f"{HEX_SIDE:.2f}", f"{HEX_SIDE / 2:.2f}", CELL // 2
        right = f"l{slope}-{rise}h{side}l{slope} {rise}"
        return f"M{x - reach:.2f} {y:.2f}{right}l-{slope} {rise}h-{side}Z"

    # Text stands on its baseline, about a third of its size below its middle.
    edges = [
        (centre(column, 0)[0], y + size / 3, column_name(column))
        for column in range(chart.columns)
        for y in (margin / 2, height - margin / 2)
    ]
    edges += [
        (x, centre(column, row)[1] + size / 3, str(row + 1))
        for row in range(chart.rows)
        for x, column in ((margin / 2, 0), (width - margin / 2, chart.columns - 1))
    ]
    cells = cells_of(figures)
    centres = [centre(column, row) for column in range(chart.columns) for row in range(chart.rows)]
    named = max(chart.columns, chart.rows) <= MOST_NAMED
    labels = [(x, y - 8.8, name) for (x, y), name in zip(centres, cells, strict=True) if named]
    spots = [(round(x, 2), round(y + 2.5 * named, 2)) for x, y in centres]
    marks = [
        (x, y, symbol)
        for (x, y), result in zip(spots, cells.values(), strict=True)
        if (symbol := symbols[result])
    ]
    scale = min(paper.text_width / width, 0.85 * paper.text_height / height, LARGEST_CELL / CELL)
    in_words = [
        (
            result.name,
            ", ".join(name for name, held in cells.items() if held == place) or say("nowhere"),
        )
        for place, result in enumerate(chart.results)
    ]
    return MapDrawing(
        _description(chart),
        round(width, 2),
        round(height, 2),
        round(width * scale, 1),
        "".join(outline(x, y) for x, y in centres),
        tuple((round(x, 2), round(y, 2), text) for x, y, text in edges),
        round(size, 1),
        tuple((round(x, 2), round(y, 2), text) for x, y, text in labels),
        tuple(marks),
        tuple(spots),
        tuple(in_words),
    )


def _description(chart: Map) -> str:
    last = {"column": column_name(chart.columns - 1), "row": chart.rows}
    if not chart.hexes:
        return say(
            "A map of squares, with columns A to {column} from the left and rows 1 to {row} from "
            "the top.",
            **last,
        )
    hexes = say(
        "A map of hexes, with columns A to {column} from the left and rows 1 to {row} from "
        "the top.",
        **last,
    )
    return in_turn([hexes, say("Every second column, starting with B, is half a hex lower.")])

"""What a drawn sheet is made of. Lengths are in ems of the sheet's type."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from rollpress.immutable import immutable
from rollpress.kinds.sheet.model import Blank, Piece


@immutable
class Item:
    """A line of a check list, with its box; or of a table, with what is rolled for it."""

    text: str
    face: str = ""
    blank: Blank | None = None


@immutable
class SheetMark:
    """One thing on the page. Its `style` is its class in print/sheet.css, which gives its look."""

    style: str
    x: float
    y: float
    width: float
    height: float
    text: str = ""
    # A form field stands here.
    blank: Blank | None = None
    # How much smaller than usual its type is, or how far apart its lines or items are.
    size: float = 1
    # Markdown, which follows its text.
    hint: str = ""
    # A list's items follow one another, so that the gaps are even in any typeface.
    items: tuple[Item, ...] = ()
    indent: float = 0
    # The piece to blame if its text turns out longer than was estimated.
    piece: Piece | None = None

    def moved(self, x: float, y: float) -> "SheetMark":
        return replace(self, x=self.x + x, y=self.y + y)


@immutable
class Sketch:
    """A piece at a given width: the heights that suit it, and how to draw it at any of them."""

    piece: Piece
    least: float
    ideal: float
    most: float
    draw: Callable[[float], Iterable[SheetMark]]
    # Its share of the height that is left once every piece has its ideal.
    greed: float = 0
    # How many rows in it were too wide, and went on to a further line.
    wraps: int = 0
    # The piece in it that needs the most height, and that height.
    tallest: tuple[float, Piece] | None = None

    @property
    def culprit(self) -> tuple[float, Piece]:
        return self.tallest or (self.least, self.piece)


class DoesNotFit(Exception):
    def __init__(self, piece: Piece, too_wide: bool = False, excess: float = 0) -> None:
        super().__init__(piece.label)
        self.piece, self.too_wide, self.excess = piece, too_wide, excess

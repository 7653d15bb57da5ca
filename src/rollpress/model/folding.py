"""Which page goes where on a sheet that is to be folded. Pages count from 0; None is a blank."""

from rollpress.immutable import immutable
from rollpress.model.settings import Format


@immutable
class Folding:
    # For each side of the sheet, its rows of panels from the top, by their numbers from 1.
    sides: tuple[tuple[tuple[int, ...], ...], ...]
    # The top row is printed upside down, and the middle of the sheet is slit.
    is_slit: bool = False

    @property
    def panels(self) -> int:
        return sum(len(row) for side in self.sides for row in side)

    @property
    def across(self) -> int:
        return len(self.sides[0][0])

    @property
    def down(self) -> int:
        return len(self.sides[0])


FOLDINGS: dict[Format, Folding] = {
    "one-page": Folding((((1,),), ((2,),))),
    "trifold": Folding((((5, 6, 1),), ((2, 3, 4),))),
    "pocketmod": Folding((((5, 4, 3, 2), (6, 7, 8, 1)),), is_slit=True),
}


def is_folded(format: Format) -> bool:
    return format in FOLDINGS and FOLDINGS[format].across > 1


def filled_up(count: int, total: int, at_back: int) -> list[int | None]:
    """The blanks go at the end, before the pages that stay `at_back`."""
    body = count - at_back
    return [*range(body), *[None] * (total - count), *range(body, count)]


def booklet_sides(count: int, at_back: int) -> list[list[int | None]]:
    """The left and right page of each side, from the front of the outermost sheet inwards."""
    pages = filled_up(count, count + -count % 4, at_back)
    pairs = [[pages[-1 - side], pages[side]] for side in range(len(pages) // 2)]
    return [pair[::-1] if side % 2 else pair for side, pair in enumerate(pairs)]

"""A map as its file describes it, and its figures."""

from rollpress.immutable import immutable
from rollpress.kinds.derived.model import CaseOdds, Derived, Meaning

# The names by which a map's rule knows its cell, each counted from 1.
COLUMN, ROW = "column", "row"
BLANK = "none"
SYMBOLS = (
    *("dot", "star", "triangle", "square", "ring", "cross"),
    *("diamond", "waves", "tuft", "peaks", "tree", "tower"),
)


@immutable
class Map(Derived):
    kind = "map"
    hexes: bool
    columns: int
    rows: int
    results: tuple[Meaning, ...]
    no_repeats: bool


@immutable
class MapFigures:
    # Row by row, each cell's place in `results`.
    cells: tuple[tuple[int, ...], ...]
    # For each of `results`: the mean number of cells, and the range that holds most maps.
    expected: tuple[float, ...]
    usual: tuple[tuple[int, int], ...]
    # By place in `results`; None if real dice cannot give these odds in one throw.
    lookup: CaseOdds | None
    # Each different set of chances for `results`; and row by row, which of those each cell has.
    chances: tuple[tuple[float, ...], ...]
    stocked_by: tuple[tuple[int, ...], ...]

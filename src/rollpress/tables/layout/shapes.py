"""The shapes in which a table is printed. Widths are percentages, and label widths ems."""

from typing import ClassVar

from rollpress.immutable import immutable


@immutable
class Result:
    """What a label leads to: an entry (numbered from 1), or None for "roll again"."""

    number: int | None
    cells: tuple[str, ...] = ()
    # An entry can stand in several places; links go to the first.
    first: bool = True

    @property
    def long(self) -> bool:
        """Whether a page may break inside it."""
        return sum(map(len, self.cells)) > 400


@immutable
class Step:
    """One die of a block's heading, and the faces that lead to this block."""

    die: str
    faces: str


@immutable
class Row:
    label: str
    result: Result


@immutable
class Block:
    """Rows that one last die (or a whole roll, such as 2d6) chooses between."""

    steps: tuple[Step, ...]
    die: str
    rows: tuple[Row, ...]


@immutable
class GridRow:
    label: str
    results: tuple[Result, ...]


@immutable
class Grid:
    """Short entries, with one die across and one down."""

    shape: ClassVar[str] = "grid"
    steps: tuple[Step, ...]
    across: str
    down: str
    columns: tuple[str, ...]
    rows: tuple[GridRow, ...]
    label_width: float
    # The least width, in ems, at which the columns can stand side by side.
    needs: float
    # The width at which most entries take one line.
    cell_width: float
    keep_whole: bool

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.columns)


@immutable
class Band:
    """Lists that stand side by side, in `slots` equal columns."""

    shape: ClassVar[str] = "band"
    blocks: tuple[Block, ...]
    slots: int
    label_width: float
    keep_whole: bool
    # Entries with too many columns for a ledger run on, each cell after its heading.
    headings: tuple[str, ...] = ()
    # Its two lists fit side by side even on a phone.
    is_narrow: bool = False

    @property
    def size(self) -> int:
        return sum(len(block.rows) for block in self.blocks)

    @property
    def empty_slots(self) -> range:
        return range(self.slots - len(self.blocks))


@immutable
class Ledger:
    """Entries of several cells, in columns. A table that is not rolled has no labels."""

    shape: ClassVar[str] = "ledger"
    block: Block
    headings: tuple[str, ...]
    widths: tuple[float, ...]
    label_width: float
    needs: float
    keep_whole: bool
    # Some word may be wider than its column.
    has_long_words: bool = False
    # What its labels need where no die stands above them.
    bare_label_width: float = 0

    @property
    def size(self) -> int:
        return len(self.block.rows) * len(self.widths)


@immutable
class PartTitle:
    """It stands over one part of a table that has grown, and says what to throw for that part."""

    shape: ClassVar[str] = "part"
    size: ClassVar[int] = 0
    needs: ClassVar[float] = 0
    name: str
    instruction: str


Shape = Grid | Band | Ledger | PartTitle

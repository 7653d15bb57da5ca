"""Which entry each throw gives, in a table that may have grown since it was printed."""

from fractions import Fraction
from math import prod

from rollpress.immutable import immutable
from rollpress.model.scheme import Scheme, SchemeDie

# An entry's number, from 1, or None for "roll again".
Cells = tuple[int | None, ...]


@immutable
class FirstThrow:
    """Dice whose `last` cells, in reading order, pick a part; the others pick the earlier parts."""

    dice: tuple[SchemeDie, ...]
    last: int

    @property
    def chance(self) -> Fraction:
        return Fraction(self.last, prod(die.positions for die in self.dice))


@immutable
class TablePart:
    """`cells` are in the order of a Scheme's. Every part but the first has a `throw`."""

    dice: tuple[SchemeDie, ...]
    cells: Cells
    throw: FirstThrow | None = None

    @property
    def scheme(self) -> Scheme:
        """Its slots are the table's entries."""
        return Scheme(max(filter(None, self.cells), default=1), self.dice, self.cells)


@immutable
class Numbering:
    """The newest part's throw is made first. "Roll again" starts over from that throw.

    So a cell's chance never depends on what other cells hold, and one can be filled or emptied
    without disturbing the odds of the rest against each other.
    """

    parts: tuple[TablePart, ...]
    # The faces of the one die on which the table is exported; or, with no parts, a deck's cards.
    faces: Cells

    @property
    def holders(self) -> tuple[int, ...]:
        """The entry on each face that has one."""
        return tuple(filter(None, self.faces))

    @property
    def scheme(self) -> Scheme:
        """The first part, with slots that are places in `holders`. Raises IndexError for a deck."""
        first: dict[int | None, int] = {}
        for slot, number in enumerate(self.holders, 1):
            first.setdefault(number, slot)
        part = self.parts[0]
        return Scheme(len(self.holders), part.dice, tuple(map(first.get, part.cells)))

    @property
    def shares(self) -> list[Fraction]:
        """For each part, the chance that one try is sent to it."""
        shares = [Fraction(1)]
        for throw in (part.throw for part in self.parts if part.throw):
            shares = [*(share * (1 - throw.chance) for share in shares), throw.chance]
        return shares

    @property
    def reroll_chance(self) -> Fraction:
        pairs = zip(self.shares, self.parts, strict=True)
        return sum((share * part.scheme.reroll_chance for share, part in pairs), Fraction(0))

    @property
    def most_dice(self) -> int:
        """The most dice that one try can take."""
        most = 0
        for part in self.parts:
            most = max(most, len(part.dice)) + (len(part.throw.dice) if part.throw else 0)
        return most

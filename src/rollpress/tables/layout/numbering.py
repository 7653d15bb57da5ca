"""The rolls that a table's entries get, where the author has not numbered them."""

from fractions import Fraction

from rollpress.model.numbering import Numbering
from rollpress.model.settings import Settings
from rollpress.model.table import Table
from rollpress.schemes.choice import choose
from rollpress.schemes.growth import faces_of, first_numbering
from rollpress.schemes.pins import pinned
from rollpress.schemes.weights import copies_of, room_of, slots
from rollpress.tables.layout.own_rolls import keeps_roll


def is_ours(table: Table, settings: Settings) -> bool:
    """Whether rollpress numbers it, with dice or with cards."""
    if table.dealt_with is not None:
        return True
    return table.random and not keeps_roll(table, settings)


def shares_of(table: Table) -> tuple[int, ...]:
    """Returns each entry's weight as a whole number; 1 where it has no chance of its own."""
    if table.dealt_with is not None:
        return tuple(copies_of(table))
    if not table.random or table.modified:
        return (1,) * len(table.entries)
    return slots([entry.chance or Fraction(0) for entry in table.entries])


def fresh_numbering(table: Table, settings: Settings) -> Numbering:
    """Returns the entries in order, on the best dice or the pinned ones. Raises Mistake."""
    shares = shares_of(table)
    if table.dealt_with is not None:
        return Numbering((), faces_of(shares))
    wanted = sum(shares) + room_of(table, shares), table.prefer or settings.prefer
    bag = table.bag or settings.bag
    scheme = pinned(table.dice, *wanted, bag) if table.dice else choose(*wanted, bag)
    return first_numbering(scheme, shares)

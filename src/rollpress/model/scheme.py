"""A fair index on real dice."""

from fractions import Fraction
from math import prod
from typing import Literal

from rollpress.immutable import immutable

Preference = Literal["default", "fewest-rerolls", "fewest-dice"]

COIN = 2  # face 1 is heads, face 2 tails
DECK = 52  # faces run through RANKS within each of SUITS
SUITS = ("spades", "clubs", "hearts", "diamonds")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


@immutable
class SchemeDie:
    """One physical die, and how it is read.

    `faces[i]` is the position that face `i + 1` picks, or None for "throw this die again".
    """

    notation: str
    faces: tuple[int | None, ...]

    @property
    def sides(self) -> int:
        return len(self.faces)

    @property
    def positions(self) -> int:
        return len(set(self.faces) - {None})

    @property
    def whole(self) -> bool:
        return self.positions == self.sides


@immutable
class Scheme:
    """Dice that pick each of `entries` slots with the same chance.

    `cells` holds a slot number (from 1) for each combination of positions, the first die varying
    slowest, or None for "throw all the dice again". The last die picks the row, the one before it
    the column, and any others the block. A single entry has no dice and one cell.
    """

    entries: int
    dice: tuple[SchemeDie, ...]
    cells: tuple[int | None, ...]

    @property
    def notation(self) -> str:
        return "×".join(die.notation for die in self.dice) or "no roll"

    @property
    def reroll_chance(self) -> Fraction:
        """The chance that the first throw needs any reroll."""
        kept = prod(Fraction(die.sides - die.faces.count(None), die.sides) for die in self.dice)
        return 1 - kept * Fraction(len(self.cells) - self.cells.count(None), len(self.cells))

    @property
    def percentile(self) -> bool:
        """Whether the dice are the digits of a d100 or d1000, where all zeros comes last."""
        return len(self.dice) > 1 and all(die.whole and die.sides == 10 for die in self.dice)

    @property
    def digits(self) -> bool:
        """Whether the dice are the digits of a d66 or d666."""
        return len(self.dice) > 1 and all(die.whole and die.sides == 6 for die in self.dice)

    @property
    def coins(self) -> bool:
        """Whether the dice are coin flips. Coins, cards and dice never share a scheme."""
        return any(die.sides == COIN for die in self.dice)

    @property
    def cards(self) -> bool:
        return any(die.sides == DECK for die in self.dice)

    @property
    def spare(self) -> int:
        """How many cells say "roll again"."""
        return self.cells.count(None)

    @property
    def cells_each(self) -> int:
        """How many cells each slot owns."""
        return len(self.cells) // self.entries

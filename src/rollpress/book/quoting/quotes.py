"""The figures that prose can quote, under the names that authors use for them."""

from collections.abc import Mapping
from fractions import Fraction
from math import isinf
from typing import Self

from rollpress.book.odds.tables import chances_of, rolls_to_repeat
from rollpress.dice.exact import Odds, odds
from rollpress.dice.limits import EXPLOSION_RARITY
from rollpress.dice.parser import parse
from rollpress.engine.proofs.ranges import range_of
from rollpress.model.problem import Mistake, quoted
from rollpress.tables.layout.section import TableSection
from rollpress.text.numbers import as_float

Quotes = Mapping[str, object]


class Chance(float):
    """Prints as a percentage, where a bare number would print as a decimal."""

    # As `percent` takes it.
    doubt: float
    # The decimal places of the percentage, if the author has chosen them.
    places: int | None

    def __new__(cls, chance: float | Fraction, doubt: float = 0, places: int | None = None) -> Self:
        made = super().__new__(cls, as_float(chance))
        made.doubt, made.places = doubt, places
        return made


class Marked(float):
    """A figure that is not exact, which prints after its sign, such as ≈."""

    sign: str

    def __new__(cls, value: float, sign: str = "") -> Self:
        made = super().__new__(cls, value)
        made.sign = sign
        return made


def doubt_in(found: Odds) -> float:
    """Exploding dice are cut short, so a result that they do not give is not ruled out."""
    return 1 / EXPLOSION_RARITY if found.note else 0


def table_quotes(section: TableSection) -> Quotes:
    quotes: dict[str, object] = {
        "title": section.title,
        "entries": len(section.table.entries),
        "dice": section.notation,
        "reroll_chance": Chance(section.reroll_chance),
    }
    if chances := chances_of(section):
        quotes["repeat"] = rolls_to_repeat(chances)
    return quotes


def roll_quotes(roll: str) -> Quotes | Chance:
    """An end that exploding dice do not have is given as the mistake of asking for it."""
    expression = parse(roll)
    found = odds(expression)
    if found.chances.keys() <= {0, 1}:
        return Chance(found.mean, doubt_in(found))
    quotes: dict[str, object] = {"mean": float(found.mean)}
    reach = range_of(expression, {})
    for name, end, bound in (("lowest", min, reach.low), ("highest", max, reach.high)):
        quotes[name] = end(found.chances)
        if found.note and isinf(bound):
            message = f"{quoted(roll)} has no {name} result, as its dice can explode for ever"
            quotes[name] = Mistake(message, "quote its `.mean` instead", code="bad-figure")
    return quotes

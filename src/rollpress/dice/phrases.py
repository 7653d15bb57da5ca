"""The parts of an expression that only steps can hold: what they say of cards and of kept dice.

The engine turns each into plain numbers before anything is rolled.
"""

from rollpress.dice import limits
from rollpress.dice.syntax import Expression, Phrase, Pool, walk
from rollpress.immutable import immutable
from rollpress.model.problem import Mistake


@immutable
class Drawn(Phrase):
    """`draw(cards)`"""

    deck: str


@immutable
class Left(Phrase):
    """`left(cards)`, or `left(cards, king)`"""

    deck: str
    tag: str = ""


@immutable
class HasTag(Phrase):
    """`card is king`"""

    subject: Expression
    tag: str


@immutable
class Field(Phrase):
    """`card.rank`, or `pool.hit`"""

    subject: Expression
    field: str


@immutable
class OfDice(Phrase):
    """`roll(3d6)`, `reroll(pool < 6)`, `highest(pool)` and the other functions of dice."""

    function: str
    operand: Expression
    # The 2 of `highest(pool, 2)`.
    keep: Expression | None = None


@immutable
class Several(Phrase):
    """`2 boost`: so many of a die that has a name."""

    size: Expression
    die: Expression


@immutable
class SizedDice(Phrase):
    """`2d(size)!`"""

    size: Expression
    sides: Expression
    suffix: str


@immutable
class NoDice(Phrase):
    """Stands where the highest or the lowest of an empty pool would."""

    def refusal(self) -> Mistake:
        return limits.empty_pool()


def throws_dice(expression: Expression) -> bool:
    """As `has_dice`, for an expression that may still have phrases."""
    return any(
        isinstance(part, Pool | SizedDice)
        or (isinstance(part, OfDice) and part.function == "reroll")
        for part in walk(expression)
    )

"""Each mention of dice is a fresh throw. Where an author seldom means that, it is refused."""

from collections.abc import Callable, Iterator, Set
from itertools import combinations

from rollpress.dice.phrases import Several, SizedDice
from rollpress.dice.syntax import ZERO, Binary, Choice, Expression, Pool, walk
from rollpress.model.problem import Mistake


def clauses(expression: Expression) -> Iterator[Expression]:
    """Returns the parts that `and` joins, from left to right. Each holds where it is not zero."""
    match expression:
        case Choice(left, right, otherwise) if otherwise == ZERO:
            yield from clauses(left)
            yield from clauses(right)
        case Binary("!=", operand, zero) if zero == ZERO:
            yield from clauses(operand)
        case _:
            yield expression


def like_dice(expression: Expression) -> set[object]:
    """Returns a key for each handful that it throws, which is the same whichever dice are kept."""
    return {
        (part.size, part.die) if isinstance(part, Pool) else part
        for part in walk(expression)
        if isinstance(part, Pool | Several | SizedDice)
    }


def refuse_two_throws(joined: Expression, dice_in: Callable[[Expression], Set[object]]) -> None:
    """The very same test twice can only mean two throws, and is let be. Raises Mistake."""
    for one, other in combinations(dict.fromkeys(clauses(joined)), 2):
        if dice_in(one) & dice_in(other):
            raise Mistake(
                "`and` joins two readings of like dice, and each would be a throw of its own",
                "to read one throw twice, keep it in a step first, as in `pool = roll(3d6)`, "
                "and test `pool` on both sides; for two throws, multiply the tests: `(A) * (B)`",
                code="two-throws",
            )

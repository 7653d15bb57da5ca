"""One number that is read off a pool of dice, and what each face adds to it."""

from functools import lru_cache

from rollpress.dice import limits, ways
from rollpress.dice.joint import Fold
from rollpress.dice.pools import read_pool
from rollpress.dice.syntax import (
    COMPARISONS,
    ONE,
    ZERO,
    Binary,
    Choice,
    Die,
    Expression,
    Name,
    Number,
    Pool,
    Symbols,
    names_used,
)
from rollpress.immutable import immutable
from rollpress.model.problem import Mistake

# In what is asked of one die: its number, and before the name of each of its symbols.
FACE, SYMBOL = Name("the face"), "the symbol "

# A face's number and its symbols.
Shown = tuple[int, Symbols]


@immutable
class PoolReading:
    fold: Fold
    # Of one die.
    score: Expression = ONE
    # A die is left out unless it passes these tests, is this sort of die, and shows this face.
    tests: frozenset[Expression] = frozenset()
    die: Die | None = None
    shown: Shown | None = None

    def allows(self, die: Die, shown: Shown) -> bool:
        return self.die in (None, die) and self.shown in (None, shown)

    def score_on(self, die: Die) -> Expression:
        """Returns the score, with an exploding die's throws counted as in `Die.successes`."""
        match self.score:
            case Binary(sign, left, target) if (
                left == FACE and sign in COMPARISONS and die.explodes and not die.compounds
            ):
                top = Number(die.faces[-1])
                earlier = Binary("//", Binary("-", FACE, ONE), top)
                last = Binary(sign, Binary("-", FACE, Binary("*", earlier, top)), target)
                each = Binary("+", Binary("*", earlier, Binary(sign, top, target)), last)
                return Choice(
                    Binary("<" if sign in (">", "<=") else "<=", target, top), each, self.score
                )
        return self.score


def is_of_die(name: str) -> bool:
    return name == FACE.name or name.startswith(SYMBOL)


def on_face(expression: Expression, shown: Shown) -> dict[str, Expression]:
    """Returns the value on this face of each name that stands for a part of a die."""
    known = {FACE.name: Number(shown[0])} | {SYMBOL + s: Number(n) for s, n in shown[1]}
    return {name: known.get(name, ZERO) for name in names_used(expression) if is_of_die(name)}


@lru_cache(maxsize=256)
def faces_of(die: Die) -> tuple[tuple[Shown, int], ...]:
    """Returns each different face from low to high, with its ways."""
    if not die.symbols:
        return tuple(((n, ()), each) for n, each in sorted(ways.of_die(die, ways.Budget()).items()))
    shown = list(zip(die.faces, die.symbols, strict=True))
    return tuple((face, shown.count(face)) for face in dict.fromkeys(shown))


def face_words(die: Die, shown: Shown) -> str:
    """For a message."""
    symbols = " + ".join(f"{count} {symbol}" for symbol, count in shown[1])
    return symbols or ("blank" if die.symbols and not shown[0] else str(shown[0]))


def sized(size: Expression, sides: int, suffix: str) -> Pool:
    """Returns `(size)d(sides)`. Raises Mistake."""
    if sides < 1:
        raise Mistake(
            f"a die cannot have {sides} sides",
            "test for that first, or set a floor, as in `d(max(size, 1))`",
            code="bad-dice",
        )
    # With a nought before it, 66 is one die and not two digits.
    return read_pool(f"d0{limits.check_value(sides)}{suffix}", size)

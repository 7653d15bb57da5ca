"""The tree of an expression, and what can be told from it without rolling."""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from rollpress.dice.limits import EXPLOSION_RARITY, MAX_DEPTH, MAX_PARTS
from rollpress.immutable import immutable
from rollpress.model.problem import Mistake

# These work alike on integers and on arrays of them.
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
}


# The symbols on one face, each with its count.
Symbols = tuple[tuple[str, int], ...]


@immutable
class Die:
    # Equally likely values, in rising order.
    faces: range | tuple[int, ...]
    # The sides of the physical dice that stand for it.
    thrown: tuple[int, ...]
    # On its top face it is thrown again and added. It is kept or dropped as one die.
    explodes: bool = False
    # The physical faces that are thrown again, and whether only once. `faces` allows for both.
    rerolled: tuple[int, ...] = ()
    once: bool = False
    # `d6!!`: it explodes, and is one die even where dice are counted.
    compounds: bool = False
    # Of a die whose faces an author listed: its name, and if it has any, the symbols on each face.
    name: str = ""
    symbols: tuple[Symbols, ...] = ()

    @property
    def most_throws(self) -> int:
        if not self.explodes:
            return 1
        return next(n for n in count(1) if len(self.faces) ** n >= EXPLOSION_RARITY)

    def counts_each_throw(self, comparison: str, target: Any) -> Any:
        """Whether its throws are tested one by one: not if only their total could pass the target.

        `target` is an integer, or an array of them.
        """
        if not self.explodes or self.compounds:
            return False
        return target < self.faces[-1] + (comparison not in (">", "<="))

    def successes(self, comparison: str, value: Any, target: Any) -> Any:
        """Returns how many successes a die of this value scores. Works on arrays too."""
        passes, apart = COMPARISONS[comparison], self.counts_each_throw(comparison, target)
        if apart is False:
            return passes(value, target)
        # Every throw but the last showed the top face.
        top = self.faces[-1]
        earlier = (value - 1) // top * apart
        return earlier * passes(top, target) + passes(value - earlier * top, target)


@immutable
class Number:
    value: int


@immutable
class Name:
    name: str


@immutable
class Pool:
    """Like dice thrown together. Its value is the total of those that are kept."""

    size: "Expression"
    die: Die
    keep: int | None = None
    keep_lowest: bool = False

    def kept(self, size: int) -> range:
        """The places of the kept dice, when `size` of them are laid out from low to high."""
        keep = size if self.keep is None else min(self.keep, size)
        return range(keep) if self.keep_lowest else range(size - keep, size)


@immutable
class Extreme:
    pool: Pool
    highest: bool


@immutable
class Count:
    pool: Pool
    comparison: str
    # Rolled once for the whole pool.
    target: "Expression"


@immutable
class Absolute:
    operand: "Expression"


@immutable
class Binary:
    # A key of ARITHMETIC or COMPARISONS, "min" or "max".
    operator: str
    left: "Expression"
    right: "Expression"


@immutable
class Choice:
    """`then if condition else otherwise`. `and` and `or` are parsed into this too."""

    condition: "Expression"
    then: "Expression"
    otherwise: "Expression"


@immutable
class Phrase:
    """A part that only steps can hold, and that has no value of its own. They are in phrases.py."""

    def refusal(self) -> Mistake:
        return Mistake("cards and kept dice belong in a game's steps", code="bad-expression")


Expression = Number | Name | Pool | Extreme | Count | Absolute | Binary | Choice | Phrase


def parts(expression: Expression) -> dict[str, Expression]:
    """The expressions directly inside this one, by field."""
    if isinstance(expression, (Number, Name)):
        return {}
    return {key: part for key, part in vars(expression).items() if isinstance(part, Expression)}


def walk(expression: Expression) -> Iterator[Expression]:
    """Every part, from left to right, each after the parts inside it."""
    found, waiting = [], [expression]
    while waiting:
        found.append(part := waiting.pop())
        if not isinstance(part, (Number, Name)):
            waiting += parts(part).values()
    return reversed(found)


def rewritten(whole: Expression, change: Callable[[Expression], Expression | None]) -> Expression:
    """Returns it with each part that `change` gives in its place, from the outside in.

    Where `change` gives None, the parts inside are asked.
    """
    if (changed := change(whole)) is not None:
        return changed
    inner: dict[str, Any] = {key: rewritten(part, change) for key, part in parts(whole).items()}
    return replace(whole, **inner) if inner else whole


def names_used(expression: Expression) -> frozenset[str]:
    return frozenset(part.name for part in walk(expression) if isinstance(part, Name))


def has_dice(expression: Expression) -> bool:
    return any(isinstance(part, Pool) for part in walk(expression))


def dice_thrown(expression: Expression) -> tuple[int, ...]:
    """The sides of each physical die. A pool whose size is not a plain number is listed once."""
    sides: list[int] = []
    for part in walk(expression):
        if isinstance(part, Pool):
            sides += part.die.thrown * (part.size.value if isinstance(part.size, Number) else 1)
    return tuple(sides)


def substitute(expression: Expression, definitions: Mapping[str, Expression]) -> Expression:
    """Write out each defined name, and the names in its definition, within the limits of size."""
    written = count(1)

    def write(part: Expression, depth: int, within: tuple[str, ...]) -> Expression:
        if depth > MAX_DEPTH or next(written) > MAX_PARTS:
            raise Mistake(
                "the expression is too long or too deeply nested",
                f"the limits are {MAX_DEPTH} levels and {MAX_PARTS:,} parts; work it out in steps",
                code="over-limit",
            )
        if isinstance(part, Name) and part.name in definitions:
            chain = (*within, part.name)
            if part.name in within:
                circle = " -> ".join(chain[within.index(part.name) :])
                raise Mistake(
                    f"`{part.name}` is defined by itself: {circle}",
                    "break the circle",
                    code="circular-definition",
                )
            return write(definitions[part.name], depth + 1, chain)
        inner: dict[str, Any] = {
            key: write(child, depth + 1, within) for key, child in parts(part).items()
        }
        return replace(part, **inner)

    return write(expression, 1, ())


ZERO, ONE = Number(0), Number(1)


def as_truth(value: Expression) -> Expression:
    if isinstance(value, Binary) and value.operator in COMPARISONS:
        return value
    return Binary("!=", value, ZERO)

"""What an expression says of dice, checked and put in one form.

Afterwards a pool is a tree of `+`, `if`, fresh dice, the names of holders and `Rerolled`, and it
stands only inside a `PoolValue` or as the value of a holder.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace

from rollpress.dice.exact import odds
from rollpress.dice.joint import Fold
from rollpress.dice.phrases import Field, HasTag, OfDice, Several, SizedDice
from rollpress.dice.syntax import (
    ONE,
    ZERO,
    Binary,
    Choice,
    Count,
    Die,
    Expression,
    Extreme,
    Name,
    Number,
    Phrase,
    Pool,
    as_truth,
    names_used,
    parts,
    rewritten,
    walk,
)
from rollpress.dice.writing import written
from rollpress.engine.cards.deck import tag
from rollpress.engine.pools.readings import FACE, SYMBOL, is_of_die, sized
from rollpress.immutable import immutable
from rollpress.model.problem import Mistake, did_you_mean

FOLDS: dict[str, Fold] = {"total": "sum", "highest": "max", "lowest": "min", "matches": "matches"}
KEEP = "keep the dice with `roll`, as in `{} = roll(3d6)`"


@immutable
class PoolValue(Phrase):
    """A number that is read off a pool. `score` is of one die."""

    pool: Expression
    fold: Fold
    score: Expression
    # As its author would write it, if the pool is one holder.
    spelling: str = ""
    # With the fold "max" or "min": how many of the highest or the lowest dice are added up.
    keep: Expression | None = None


@immutable
class Rerolled(Phrase):
    """A pool, with the dice that pass the test thrown again."""

    pool: Expression
    test: Expression


NO_POOL = Pool(ZERO, Die(range(1, 7), (6,)))


def folded(expression: Expression) -> Expression:
    """Returns a number, where it has no dice and no names."""
    if not any(isinstance(part, Name | Pool | Phrase) for part in walk(expression)):
        with suppress(Mistake):
            return (
                expression if isinstance(expression, Number) else Number(int(odds(expression).mean))
            )
    return expression


def is_of_each(part: Expression) -> bool:
    """Whether it depends on the one die. A reading inside it is of a whole pool."""
    inside = rewritten(part, lambda each: ZERO if isinstance(each, Phrase) else None)
    return any(map(is_of_die, names_used(inside)))


def sources(pool: Expression) -> Iterator[Expression]:
    """Returns the fresh dice and the holders that a pool can be made of."""
    match pool:
        case Binary(_, one, other) | Choice(_, one, other):
            yield from (*sources(one), *sources(other))
        case Rerolled(inner):
            yield from sources(inner)
        case _:
            yield pool


class PoolResolver:
    """Its methods raise Mistake."""

    def __init__(
        self, holders: Collection[str], not_a_card: Callable[[str], Mistake] | None
    ) -> None:
        self.holders, self._not_a_card = holders, not_a_card

    def value(self, expression: Expression) -> Expression:
        return rewritten(expression, self._value)

    def held(self, name: str, expression: Expression) -> Expression:
        """Returns the pool that a holder is given."""
        if pool := NO_POOL if expression == ZERO else self._pool(expression):
            return pool
        hint = f"give the number another name, as in `result = total({name}) + 1`"
        raise Mistake(f"`{name}` holds dice, so it cannot hold a number", hint, code="not-a-number")

    def _value(self, part: Expression) -> Expression | None:
        match part:
            case Choice(test, then, otherwise) if isinstance(test := folded(test), Number):
                return self.value(then if test.value else otherwise)
            case Field(subject, word) | HasTag(subject, word):
                score: Expression = Name(SYMBOL + tag(word))
                score = score if isinstance(part, Field) else as_truth(score)
                return self._read(self._surely_pool(subject, ""), "sum", score, part)
            case OfDice("count", test):
                pool, score = self._of_each(test, "count")
                return self._read(pool, "sum", as_truth(score), part)
            case OfDice(function, operand, Name(other)) if other in self.holders:
                one = written(operand)
                message = f"`{function}` takes one pool and a number, but `{other}` holds dice"
                hint = (
                    f"for the {function} die of both, write `{function}({one} + {other})`; "
                    f"to keep as many dice as it shows, `{function}({one}, total({other}))`"
                )
                raise Mistake(message, hint, code="not-a-number")
            case OfDice("total", operand) if not self._pool(operand):
                return self.value(operand)
            case OfDice(function, operand, keep) if keep:
                return self._some(self._surely_pool(operand, function), function, self._size(keep))
            case OfDice(function, operand) if function in FOLDS:
                score = ONE if function == "matches" else FACE
                return self._read(
                    self._surely_pool(operand, function), FOLDS[function], score, part
                )
            case OfDice("roll", operand) if not self._pool(operand):
                return self.value(operand)
            case Pool(die=die) | Extreme(Pool(die=die)) | Count(Pool(die=die)) if die.symbols:
                check_scores(FACE, {die}, f"`{die.name}`")
            case OfDice() | Several() | SizedDice() | Name() if found := self._pool(part):
                return self._read(found, "sum", FACE, part)
        return None

    def _read(
        self, pool: Expression, fold: Fold, score: Expression, typed: Expression
    ) -> Expression:
        """Fresh dice that are read in a usual way need no throw of their own."""
        match pool, fold, score:
            case Pool(die=Die(symbols=())) as fresh, "sum" | "max" | "min", _ if score == FACE:
                return fresh if fold == "sum" else Extreme(fresh, fold == "max")
        is_plain = isinstance(pool, Name) and not any(
            isinstance(each, Pool | Several | SizedDice) for each in walk(typed)
        )
        return PoolValue(pool, fold, score, written(typed) if is_plain else "")

    def _some(self, pool: Expression, function: str, keep: Expression) -> Expression:
        """Returns the total of the highest or the lowest `keep` dice."""
        match pool, keep:
            case Pool(keep=None, die=Die(symbols=())) as fresh, Number(count) if count > 0:
                return replace(fresh, keep=count, keep_lowest=function == "lowest")
            case Name(), _:
                return PoolValue(pool, FOLDS[function], FACE, keep=keep)
        hint = f"{KEEP.format('pool')}, and then write `{function}(pool, 2)`"
        raise Mistake(f"`{function}` needs dice that were kept here", hint, code="not-a-pool")

    def _surely_pool(self, part: Expression, function: str) -> Expression:
        if found := self._pool(part):
            return found
        if isinstance(part, Name) and self._not_a_card and not function:
            raise self._not_a_card(part.name)
        raise _no_pool(part, function)

    def _pool(self, part: Expression) -> Expression | None:
        """Returns None if it is a number."""
        match part:
            case Name(name):
                return part if name in self.holders else None
            case Pool(size):
                return replace(part, size=self._size(size))
            case Several(size, Pool(keep=None) as one):
                return self._pool(replace(one, size=Binary("*", size, one.size)))
            case Several(size, SizedDice() as one):
                return self._pool(replace(one, size=Binary("*", size, one.size)))
            case Several(_, die):
                what = f"`{die.name}`" if isinstance(die, Name) else "this"
                hint = "list its faces under `dice`; to multiply, write `*`"
                raise Mistake(f"{what} is not a die", hint, code="bad-dice")
            case SizedDice(size, sides, suffix):
                size, sides = self._size(size), folded(self.value(sides))
                if isinstance(sides, Number) and sides.value > 0:
                    return sized(size, sides.value, suffix)
                return SizedDice(size, sides, suffix)
            case OfDice("roll", operand):
                return self._pool(operand)
            case OfDice("reroll", test):
                return Rerolled(*self._of_each(test, "reroll"))
            case Choice(test, then, otherwise) if isinstance(test := folded(test), Number):
                return self._pool(then if test.value else otherwise)
            case Choice(test, then, otherwise):
                yes, no = self._pool(then), self._pool(otherwise)
                return Choice(self.value(test), yes, no) if yes and no else None
            case Binary("+", left, right):
                first, second = self._pool(left), self._pool(right)
                return Binary("+", first, second) if first and second else None
        return None

    def _size(self, size: Expression) -> Expression:
        return folded(self.value(size))

    def _of_each(self, test: Expression, function: str) -> tuple[Expression, Expression]:
        """Returns the first pool that a test names, and the test as it is asked of each die."""
        if not (found := list(self._pools_in(test))):
            if isinstance(test, OfDice):
                hint = f"write a test of each die, as in `{function}(pool == {written(test)})`"
                message = f"`{function}` takes a test, and this is one number"
                raise Mistake(message, hint, code="not-a-pool")
            raise _no_pool(next((p for p in walk(test) if isinstance(p, Name)), test), function)
        typed, pool = next((each for each in found if isinstance(each[0], Name)), found[0])

        def of_die(part: Expression) -> Expression | None:
            match part:
                case Field(subject, word) | HasTag(subject, word) if subject == typed:
                    symbol = Name(SYMBOL + tag(word))
                    return symbol if isinstance(part, Field) else as_truth(symbol)
            return FACE if part == typed else self._value(part)

        return pool, ONE if test == typed else rewritten(test, of_die)

    def _pools_in(self, part: Expression) -> Iterator[tuple[Expression, Expression]]:
        if not isinstance(part, Choice) and (pool := self._pool(part)):
            yield part, pool
        elif not isinstance(part, OfDice | Extreme | Count):
            for inner in parts(part).values():
                yield from self._pools_in(inner)


def _no_pool(part: Expression, function: str) -> Mistake:
    if isinstance(part, Name):
        hint = f"{KEEP.format(part.name)}, and add any number to what you read off them"
        return Mistake(f"`{part.name}` holds no dice", hint, code="not-a-pool")
    hint = "give it dice, such as `3d6`, or a pool; `min` and `max` take any values"
    return Mistake(f"`{function or '.'}` needs dice here, not a number", hint, code="not-a-pool")


def check_scores(score: Expression, dice: Collection[Die], what: str) -> None:
    """Raises Mistake if it asks for a symbol or a number that none of the dice has."""
    symbols = sorted({symbol for die in dice for face in die.symbols for symbol, _ in face})
    for name in (part.name for part in walk(score) if isinstance(part, Name)):
        if name.startswith(SYMBOL) and (word := name.removeprefix(SYMBOL)) not in symbols:
            hint = did_you_mean(word, symbols) or "give a die symbols under `dice`"
            raise Mistake(f"no face of {what} has the symbol `{word}`", hint, code="unknown-symbol")
        if name == FACE.name and symbols and not any(any(die.faces) for die in dice):
            hint = f"total one symbol, as in `pool.{symbols[0]}` after `pool = roll(...)`"
            raise Mistake(f"{what} has symbols, not numbers", hint, code="not-a-number")

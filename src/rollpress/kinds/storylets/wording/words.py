"""Requirements and values as plain text that a player can follow.

Each statement is one sentence of the catalogue. Its slots take only names, numbers and statements
that are whole in themselves.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rollpress.dice.fresh import clauses
from rollpress.dice.parser import parse
from rollpress.dice.syntax import (
    COMPARISONS,
    ONE,
    ZERO,
    Absolute,
    Binary,
    Choice,
    Count,
    Expression,
    Extreme,
    Name,
    Number,
    Pool,
    substitute,
)
from rollpress.engine.proofs.ranges import OPPOSITES
from rollpress.engine.steps import TURN, Assign, every_step
from rollpress.kinds.storylets.model import Requirement, Storylets
from rollpress.kinds.storylets.wording import statements
from rollpress.kinds.storylets.wording.dice_words import count_words, pool_words
from rollpress.text.numbers import number
from rollpress.text.plain import spoken
from rollpress.text.words import say

SIGNS = {"+": "+", "-": "−", "*": "×"}


class Words:
    def __init__(self, game: Storylets) -> None:
        self._params = {name: parse(text) for name, text in game.params.items()}
        self.seasons = {Name(name) for name in game.seasons}
        given = list(game.state.items())
        given += [
            (step.name, step.operator + step.expression)
            for step in every_step(game.mechanics().turn)
            if isinstance(step, Assign)
        ]
        counted = {name for name, text in given if text.strip() not in ("0", "1")}
        # A stat that is only ever set to 0 or 1 is a box to mark.
        self.marks = {Name(name) for name in game.state if name not in counted}

    def read(self, text: str) -> Expression:
        return substitute(parse(text), self._params)

    def needs(self, requires: Iterable[Requirement]) -> list[Expression]:
        return [part for need in requires for part in clauses(self.read(need.text))]

    def all_of(self, parts: Sequence[Expression]) -> str:
        said: list[str] = []
        for before, part in zip([None, *parts], parts, strict=False):
            match _bound(before), _bound(part):
                case (Name(name), ">=", low), (Name(same), "<=", high) if name == same:
                    if low < high and Name(name) not in self.marks:
                        said[-1] = statements.between(name, low, high)
                        continue
            words = self.condition(part)
            said.append(f"({words})" if len(parts) > 1 and len(_alternatives(part)) > 1 else words)
        return statements.all_of(said)

    def condition(self, expression: Expression) -> str:
        parts = list(clauses(expression))
        if len(parts) > 1:
            return self.all_of(parts)
        either = _alternatives(parts[0])
        if len(either) > 1:
            seasons = [part for part in either if isinstance(part, Name) and part in self.seasons]
            said = [statements.in_season([s.name for s in seasons])] if seasons else []
            said += [
                f"({self.condition(part)})" if _is_joined(part) else self.condition(part)
                for part in either
                if part not in seasons
            ]
            return statements.any_of(said)
        if isinstance(parts[0], Binary) and parts[0].operator in COMPARISONS:
            return self.comparison(parts[0])
        return self.comparison(Binary("!=", parts[0], ZERO))

    def comparison(self, test: Binary) -> str:
        sign, left, right = test.operator, test.left, test.right
        if isinstance(left, Name) and isinstance(right, Number):
            off, on = (COMPARISONS[sign](value, right.value) for value in (0, 1))
            if left in self.marks and off != on:
                return statements.marked(left.name, on)
            if left in self.seasons and off != on:
                return statements.in_season([left.name], on)
        if (sign, right) == ("==", ZERO):
            if isinstance(left, Binary) and left.operator in COMPARISONS:
                return self.condition(Binary(OPPOSITES[left.operator], left.left, left.right))
            if _is_joined(left):
                return say("it is not true that ({condition})", condition=self.condition(left))
        match _bound(test):
            case Name(name), side, limit if name == TURN:
                return statements.turn_bound(side, limit)
            case _, side, limit:
                return statements.bound(self._term(left), side, limit)
        return statements.comparison(self._term(left), sign, self._term(right))

    def _term(self, expression: Expression) -> str:
        is_sum = isinstance(expression, Binary) and expression.operator in SIGNS
        return self.value(expression) if is_sum else self.operand(expression)

    def operand(self, expression: Expression) -> str:
        """In brackets, unless it is a single thing."""
        is_truth = expression in self.marks or expression in self.seasons
        is_single = isinstance(expression, Number | Name | Pool) and not is_truth
        return self.value(expression) if is_single else f"({self.value(expression)})"

    def value(self, expression: Expression) -> str:
        match expression:
            case Number(amount):
                return number(amount, 0)
            case Name(name) if expression not in self.marks | self.seasons:
                return say("the turn number") if name == TURN else spoken(name)
            case Pool(size):
                plain = str(size.value) if isinstance(size, Number) else self.operand(size)
                return pool_words(expression, plain)
            case Extreme(pool, True):
                return say("the highest die of {dice}", dice=self.value(pool))
            case Extreme(pool):
                return say("the lowest die of {dice}", dice=self.value(pool))
            case Count(pool, sign, target):
                least = target.value if isinstance(target, Number) else 1
                if pool.die.counts_each_throw(sign, least):
                    plain = self.value(replace(pool, die=replace(pool.die, explodes=False)))
                    face = pool.die.faces[-1]
                    dice = say("{dice} (each {face} adds another die)", dice=plain, face=face)
                    return count_words(dice, sign, self.operand(target))
                return count_words(self.value(pool), sign, self.operand(target))
            case Absolute(operand):
                return say("{value} without its sign", value=self.operand(operand))
            case Binary(sign) if sign not in COMPARISONS:
                return self._arithmetic(expression)
            case Choice(test, then, otherwise):
                return _either(self._term(then), self.condition(test), self._term(otherwise))
        return _either("1", self.condition(expression), "0")

    def _arithmetic(self, sum_: Binary) -> str:
        sign, left, right = sum_.operator, self.operand(sum_.left), self.operand(sum_.right)
        if sign == "min":
            return say("the lower of {one} and {other}", one=left, other=right)
        if sign == "max":
            return say("the higher of {one} and {other}", one=left, other=right)
        if sign == "//":
            return say("{division}, rounded down", division=f"{left} ÷ {right}")
        if sign == "%":
            return say("the remainder of {division}", division=f"{left} ÷ {right}")
        if (sign, sum_.left) == ("-", ZERO):
            return f"−{right}"
        if sign != "*" and isinstance(sum_.left, Binary) and sum_.left.operator in ("+", "-"):
            left = self.value(sum_.left)
        return f"{left} {SIGNS[sign]} {right}"


def only_if(words: Words, requires: Iterable[Requirement]) -> str:
    needs = words.all_of(words.needs(requires))
    return needs and say("Only if {condition}.", condition=needs)


def _either(yes: str, condition: str, no: str) -> str:
    return say("{yes} if {condition}, otherwise {no}", yes=yes, condition=condition, no=no)


def _bound(test: Expression | None) -> tuple[Expression, str, int] | None:
    """A comparison with a number, as "at least" or "at most" a limit."""
    match test:
        case Binary(">" | ">=" | "<" | "<=" as sign, left, Number(limit)):
            return left, sign[0] + "=", limit + {">": 1, "<": -1}.get(sign, 0)
    return None


def _alternatives(expression: Expression) -> list[Expression]:
    """The parts that `or` joins."""
    match list(clauses(expression)):
        case [Choice(left, then, right)] if then == ONE:
            return _alternatives(left) + _alternatives(right)
        case [only]:
            return [only]
    return [expression]


def _is_joined(expression: Expression) -> bool:
    return len(list(clauses(expression))) > 1 or len(_alternatives(expression)) > 1

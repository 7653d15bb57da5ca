"""An expression without dice, written as an author would type it."""

from rollpress.dice.phrases import Drawn, Field, HasTag, Left, OfDice
from rollpress.dice.syntax import (
    COMPARISONS,
    ONE,
    ZERO,
    Absolute,
    Binary,
    Choice,
    Expression,
    Name,
    Number,
)


def written(expression: Expression) -> str:
    match expression:
        case Number(value):
            return str(value)
        case Name(name):
            return name
        case Drawn(deck):
            return f"draw({deck})"
        case Left(deck, tag):
            return f"left({deck}, {tag})" if tag else f"left({deck})"
        case HasTag(subject, tag):
            return f"{written(subject)} is {tag}"
        case Field(subject, field):
            return f"{written(subject)}.{field}"
        case OfDice(function, operand, keep):
            return f"{function}({', '.join(map(written, filter(None, (operand, keep))))})"
        case Absolute(operand):
            return f"abs({written(operand)})"
        case Binary("min" | "max" as function, left, right):
            return f"{function}({written(left)}, {written(right)})"
        case Binary("!=" | "==" as sign, left, right) if right == ZERO and is_truth(left):
            if sign == "==" and isinstance(left, HasTag):
                return f"{written(left.subject)} is not {left.tag}"
            return written(left) if sign == "!=" else f"not {_operand(left)}"
        case Binary(sign, left, right):
            return f"{_operand(left)} {sign} {_operand(right)}"
        case Choice(left, right, otherwise) if otherwise == ZERO and is_truth(right):
            return f"{_clause(left)} and {_clause(right)}"
        case Choice(left, then, right) if then == ONE and is_truth(right):
            return f"{_clause(left)} or {_clause(right)}"
        case Choice(test, then, otherwise):
            return f"{_clause(then)} if {_clause(test)} else {written(otherwise)}"
    raise ValueError("the expression has dice")


def is_truth(expression: Expression) -> bool:
    """Whether it is a condition by its form."""
    match expression:
        case HasTag():
            return True
        case Binary(sign):
            return sign in COMPARISONS
        case Choice(_, then, otherwise):
            return all(part in (ZERO, ONE) or is_truth(part) for part in (then, otherwise))
    return False


def _clause(part: Expression) -> str:
    return f"({written(part)})" if isinstance(part, Choice) else written(part)


def _operand(part: Expression) -> str:
    is_sum = isinstance(part, Binary) and part.operator not in ("min", "max")
    return f"({written(part)})" if is_sum or is_truth(part) else _clause(part)

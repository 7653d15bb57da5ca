"""Homebrewery's variables: `[boss]: Old Tregear`, and then `$[boss]` or `$[hp * 2]`."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator
from typing import Any

from rollpress.model.problem import Mistake
from rollpress.readers.markdown.source import Substitution
from rollpress.regex import regex
from rollpress.sources.limits import MAX_PAGE_LENGTH, SPLIT_IT
from rollpress.text.hidden import outside_code

# A value goes on to an empty line, or to the next definition.
_DEFINITION = (
    r"(?m:^[!$]?\[(?P<name>[^\[\]\n^]+)\]:[ \t]*(?P<value>.*(?:\n(?![!$]?\[.*\]:)[^\n\\}]+$)*))"
)
_USE = r"\$\[(?P<used>[^\[\]\n]{1,200})\](?:\((?P<given>(?:[^()\n]|\([^()\n]*\))*)\))?"
_ADDRESS = regex(r"""<?\S*[/.#]\S*>?(?:[ \t]+["'(].*)?""")


def variables(text: str) -> Iterator[Substitution]:
    """A use has the value given last above it, or if there is none, the last in the brew."""
    if "$[" not in text:
        return
    found = list(outside_code(f"{_DEFINITION}|{_USE}", text))
    values = {_name(each): each["value"] or each["given"] for each in found if _defines(each)}
    used, length = set(re.findall(r"[^\W\d]\w*", " ".join(re.findall(r"\$\[(.*?)\]", text)))), 0

    def filled(use: re.Match[str]) -> str:
        name = use["used"].strip()
        return use["given"] or values.get(name) or _sum(name, values) or use[0]

    for each in found:
        if _defines(each):
            value = values[_name(each)] = re.sub(_USE, filled, each["value"] or each["given"])
        else:
            value = filled(each) if each["used"] else ""
        if (length := length + len(value)) > MAX_PAGE_LENGTH:
            message = f"its variables come to over {MAX_PAGE_LENGTH:,} characters"
            raise Mistake(message, SPLIT_IT, code="over-limit")
        if each["used"]:
            yield *each.span(), value
        elif each["name"] in used or not _ADDRESS.match(value) or each[0][0] == "$":
            yield *each.span(), ""


def _defines(found: re.Match[str]) -> bool:
    return bool(found["value"] or found["given"])


def _name(found: re.Match[str]) -> str:
    return (found["name"] or found["used"]).strip()


def _sum(written: str, values: dict[str, str]) -> str:
    """Returns what a sum of numbers and variables comes to; or nothing, if it is not one."""

    def value(node: ast.expr) -> Any:
        match node:
            case ast.Constant(value=int() | float()):
                return float(str(node.value))
            case ast.Name():
                return float(values[node.id])
            case ast.UnaryOp(op=ast.USub()):
                return -value(node.operand)
            case ast.BinOp():
                return float(_OPERATORS[type(node.op)](value(node.left), value(node.right)))
            case ast.Call(func=ast.Name(id=name)):
                return _FUNCTIONS[name](*map(value, node.args))
        raise ValueError

    try:
        result = value(ast.parse(written.replace("^", "**"), mode="eval").body)
    except (SyntaxError, ValueError, KeyError, TypeError, ArithmeticError, RecursionError):
        return ""
    return result if isinstance(result, str) else f"{result:.12g}"


def _roman(number: float) -> str:
    left, text = min(int(number), 3999), ""
    for size, letters in _ROMAN:
        count, left = divmod(left, size)
        text += letters * count
    return text


_ROMAN = list(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ("M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"),
        strict=True,
    )
)
_OPERATORS: dict[type, Callable[[float, float], float]] = {
    **{ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul},
    **{ast.Div: operator.truediv, ast.Pow: math.pow},
}
_FUNCTIONS: dict[str, Callable[..., float | str]] = {
    **{"floor": math.floor, "ceil": math.ceil, "abs": abs, "round": lambda x: math.floor(x + 0.5)},
    **{"sign": lambda x: "-" if x < 0 else "+", "signed": lambda x: f"{x:+.12g}"},
    **{"toRomans": _roman, "toRomansUpper": _roman, "toRomansLower": lambda x: _roman(x).lower()},
}

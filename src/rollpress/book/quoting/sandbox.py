"""Jinja for prose. It can look up figures and do sums, and has no way to loop or to grow text."""

import re
import traceback
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any

from jinja2 import StrictUndefined, TemplateError, TemplateSyntaxError, Undefined, nodes
from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment

from rollpress.book.quoting.quotes import Chance, Marked
from rollpress.model.inlines import Words, text_of
from rollpress.model.problem import Mistake, Stopped, did_you_mean
from rollpress.model.section import Section
from rollpress.text.numbers import (
    TIE,
    number,
    one_in,
    percent,
    rounded,
    rounded_percent,
    significant,
    uncertain,
)
from rollpress.text.plain import literal

LARGEST = 10**18
FORBIDDEN: tuple[type[nodes.Node], ...] = (
    *(nodes.For, nodes.Macro, nodes.CallBlock, nodes.FilterBlock, nodes.AssignBlock, nodes.Block),
    *(nodes.Extends, nodes.Include, nodes.Import, nodes.FromImport),
    *(nodes.Concat, nodes.List, nodes.Tuple, nodes.Dict, nodes.Pow),
)
AS_TYPED = "to print braces as they are, put {% raw %} and {% endraw %} around them"


class Named:
    """Figures by name. `section` is the table or sheet that the whole prints as, if it is one."""

    def __init__(
        self, what: str, values: Mapping[str, object], section: Section | None = None
    ) -> None:
        self.what, self.values, self.section = what, values, section

    def get(self, name: object) -> object:
        if not isinstance(name, str) or name not in self.values:
            raise Mistake(
                f"{self.what} has no `{name}`",
                did_you_mean(str(name), self.values),
                code="unknown-figure",
            )
        value = self.values[name]
        if isinstance(value, Mistake):
            raise value
        return Named(f"`{name}`", value) if isinstance(value, Mapping) else value


class _WordedText(str):
    words: Words


class _WordedNumber(int):
    words: Words


def worded(words: Words) -> str | int:
    """Returns a value that prints as these words. If they are a whole number, it can be added."""
    text = text_of(words)
    is_number = re.fullmatch(r"[-+−]?[0-9]{1,15}", text)
    value = _WordedNumber(text.replace("−", "-")) if is_number else _WordedText(text)
    value.words = words
    return value


def _amount(value: object) -> Any:
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    if not isinstance(value, int | float) or not -LARGEST < value < LARGEST:
        raise Mistake(
            "this needs a number", "quote a figure, such as turns.mean", code="bad-figure"
        )
    return value


def printed(value: object) -> str:
    """Returns a figure as plain text. Raises Mistake."""
    if (words := getattr(value, "words", None)) is not None:
        return text_of(words)
    match value:
        case Named(section=None):
            raise Mistake(
                f"{value.what} holds several figures",
                did_you_mean("", value.values),
                code="bad-figure",
            )
        case Named():
            hint = "link to it instead"
            raise Mistake("only a page can embed a table or a sheet", hint, code="bad-embed")
        case Chance(places=int(places)):
            return rounded_percent(value, places, value.doubt)
        case Chance():
            return percent(value, value.doubt)
        case Marked():
            return value.sign + printed(float(value))
        case str():
            return value
    amount = _amount(value)
    if amount == int(amount):
        return number(amount, 0)
    return number(amount) if abs(amount) >= 1 else significant(amount, 2)


def _in_markdown(value: object) -> str:
    """At the start of a line, the sign of ">99.99%" would open a quotation."""
    text = literal(printed(value)) if isinstance(value, str) else printed(value)
    return "&gt;" + text[1:] if text.startswith(">") else text


def _round(value: object, places: int = 0) -> float | str:
    """Whole numbers stay numbers; decimals become text, so as to keep all their places."""
    if isinstance(value, Chance):
        return Chance(value, value.doubt, min(max(places, 0), 12))
    amount, sign = _amount(value), value.sign if isinstance(value, Marked) else ""
    if places > 0:
        return sign + number(amount, min(places, 12))
    return Marked(rounded(amount), sign) if sign else rounded(amount)


def _int(value: object) -> float:
    """Rounds down; a chance, to a whole percentage."""
    if not isinstance(value, Chance):
        return int(_amount(value))
    whole = int(value * 100 * (1 + TIE))
    return Chance(
        whole / 100 if 0 < whole < 100 else min(value, 1 if whole else TIE), value.doubt, 0
    )


def _doubt(value: object) -> float:
    return value.doubt if isinstance(value, Chance) else 0


def _one_in(value: object) -> str:
    if not 0 <= _amount(value) <= 1 or not (value or _doubt(value)):
        message = f"`one_in` needs a chance above 0, and this is {printed(value)}"
        raise Mistake(message, "leave the filter out", code="bad-figure")
    return one_in(_amount(value), _doubt(value))


class _ProseSandbox(SandboxedEnvironment):
    intercepted_binops = frozenset(["+", "-", "*", "/", "//", "%"])

    def getattr(self, obj: Any, attribute: str) -> Any:
        if not isinstance(obj, Named):
            raise Mistake(
                f"{printed(obj)[:40]} has no `{attribute}`",
                "leave that part out",
                code="unknown-figure",
            )
        return obj.get(attribute)

    getitem = getattr  # type: ignore[assignment]

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        result = super().call_binop(context, operator, _amount(left), _amount(right))
        if not isinstance(right, Chance):
            return result
        if operator == "-" and left == 1 and not isinstance(left, Chance):
            # The opposite of a chance that is too small for a float to tell is still not certain.
            return Chance(uncertain(result) if right.doubt or 0 < right < 1 else result)
        if isinstance(left, Chance) and operator in ("+", "-", "*") and 0 <= result <= 1:
            return Chance(result, left.doubt + right.doubt)
        return result


@cache
def _sandbox() -> _ProseSandbox:
    # Markdown has its own use for `{#`, and its own comments.
    sandbox = _ProseSandbox(
        undefined=StrictUndefined, finalize=_in_markdown, comment_start_string="\0"
    )
    sandbox.globals, sandbox.tests = {}, {}
    sandbox.filters = {
        "round": _round,
        "int": _int,
        "percent": lambda value: percent(_amount(value), _doubt(value)),
        "one_in": _one_in,
    }
    return sandbox


_FAILURES = (TemplateError, ValueError, TypeError, ArithmeticError, RecursionError)


def _parsed(text: str) -> nodes.Template:
    tree = _sandbox().parse(text)
    if found := next(tree.find_all(FORBIDDEN), None):
        raise TemplateSyntaxError("a page can use only figures, `set` and `if`", found.lineno)
    return tree


def _explained(error: Exception, values: Mapping[str, object]) -> Mistake:
    if isinstance(error, Mistake):
        return error
    if isinstance(error, TemplateSyntaxError):
        message = str(error.message)
        if found := re.search(r"""(?:got|unexpected(?: char)?) ['"](.+?)['"]""", message):
            at = "its end" if "end of" in found[1] else f"`{found[1]}`"
            message = f"this figure cannot be read: it goes wrong at {at}"
        elif found := re.match(r"No filter named '(.+)'", message):
            hint = did_you_mean(found[1], _sandbox().filters)
            return Mistake(f"`{found[1]}` cannot follow a `|`", hint, code="bad-braces")
        hint = f'put names and dice in quotation marks, as in `odds("2d6 >= 7")`; or {AS_TYPED}'
        return Mistake(message, hint, code="bad-braces")
    message = re.sub(r"\A'(.+)' is undefined\Z", r"there is no figure called `\1`", str(error))
    if isinstance(error, ZeroDivisionError):
        return Mistake("this figure divides by zero", code="bad-figure")
    if isinstance(error, TypeError):
        message = "something here is given the wrong number or kind of values"
    return Mistake(message, f"a page can use {', '.join(values)}; {AS_TYPED}", code="bad-braces")


@lru_cache(maxsize=1024)
def _compiled(expression: str) -> Callable[[Mapping[str, object]], object]:
    _parsed(f"{{{{ {expression} }}}}")
    return _sandbox().compile_expression(expression, undefined_to_none=False)


def evaluate(expression: str, values: Mapping[str, object]) -> object:
    """Returns the value of what stands between double braces. Raises Mistake."""
    try:
        value = _compiled(expression)(values)
        return _amount(value) if isinstance(value, Undefined) else value
    except _FAILURES as error:
        raise _explained(error, values) from None


def fill_in(text: str, values: Mapping[str, object], file: str, first_line: int) -> str:
    """Returns Markdown with its figures filled in. Raises Stopped, from the Mistake behind it."""
    if "{{" not in text and "{%" not in text:
        return text
    try:
        return _sandbox().from_string(_parsed(text)).render(values)
    except _FAILURES as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((f.lineno or 1 for f in reversed(frames) if f.filename == "<template>"), 1)
        line = error.lineno if isinstance(error, TemplateSyntaxError) else line
        mistake = _explained(error, values)
    raise Stopped(mistake.at(file, first_line + line - 1)) from mistake

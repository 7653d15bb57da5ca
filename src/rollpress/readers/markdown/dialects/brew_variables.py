"""Homebrewery's variables: `[boss]: Old Tregear`, and then `$[boss]` or `$[hp * 2]`."""

import re
from collections.abc import Iterator
from fractions import Fraction

from rollpress.model.problem import Mistake
from rollpress.readers.markdown.source import Substitution
from rollpress.sources.limits import MAX_PAGE_LENGTH, SPLIT_IT
from rollpress.text.hidden import outside_code

# A value goes on to an empty line, or to the next definition.
_DEFINITION = (
    r"(?m:^[!$]?\[(?P<name>[^\[\]\n^]+)\]:[ \t]*(?P<value>.*(?:\n(?![!$]?\[.*\]:)[^\n\\}]+$)*))"
)
_USE = r"\$\[(?P<used>[^\[\]\n]{1,200})\](?:\((?P<given>[^()\n]*)\))?"
_ADDRESS = re.compile(r"""<?\S*[/.#]\S*>?(?:[ \t]+["'(].*)?""")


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
    """Returns what numbers and variables come to with `+ - * /`; or nothing, for any other sum."""
    text = re.sub(r"[^\W\d]\w*", lambda name: values.get(name[0], "?")[:20], written)
    text, number = text.replace(" ", ""), r"\d{1,15}(?:\.\d{1,15})?"
    if not re.fullmatch(rf"-?{number}(?:[-+*/]{number})*", text) or re.search(
        r"/[0.]+(?![\d.])", text
    ):
        return ""
    total = Fraction()
    for term in re.findall(r"[-+]?[^-+]+", text):
        first, *rest = re.split(r"(?=[*/])", term)
        product = Fraction(first)
        for factor in rest:
            product *= Fraction(factor[1:]) ** (1 if factor[0] == "*" else -1)
        total += product
    return str(total) if total.denominator == 1 else f"{float(total):g}"

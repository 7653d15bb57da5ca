"""Simple TeX between dollar signs, as GitHub and Obsidian set it. A price is no maths."""

import re
from collections.abc import Iterator
from unicodedata import lookup

from rollpress.model.inlines import Inline, Styled, Text, Words, text_of
from rollpress.model.problem import quoted
from rollpress.readers.markdown.rules import MarkdownDialect, MarkdownRule, Pieces, RuleMatch
from rollpress.regex import regex

_SIGNS = {
    **dict(zip(("times", "cdot", "div", "pm", "approx", "sim", "ast"), "×·÷±≈~*", strict=True)),
    **dict(zip(("le", "leq", "ge", "geq", "ne", "neq", "lt", "gt"), "≤≤≥≥≠≠<>", strict=True)),
    **dict(zip(("to", "rightarrow", "leftarrow", "infty", "sum", "circ"), "→→←∞∑°", strict=True)),
    **dict(zip(("lfloor", "rfloor", "lceil", "rceil"), "⌊⌋⌈⌉", strict=True)),
    **dict.fromkeys(("dots", "ldots", "cdots"), "…"),
    **dict.fromkeys((",", ";", ":", " ", "quad", "qquad", "\\"), " "),
    **dict.fromkeys(("left", "right", "!", "displaystyle", "big", "Big", "large", "Large"), ""),
    **{sign: sign for sign in (*"%$&#_{}", "min", "max", "log", "mod")},
}
_GREEK = regex(r"(?i)alpha|beta|gamma|delta|epsilon|theta|mu|pi|rho|sigma|tau|phi|psi|omega")
_STYLES = {"textbf": "strong", "mathbf": "strong", "textit": "em", "mathit": "em"}
_STYLES |= dict.fromkeys(("text", "textrm", "mathrm", "operatorname"), "")
_TOKEN = regex(r"\\[a-zA-Z]+|\\.|\s+|.", re.DOTALL)
_DEEPEST = 20


def _maths(found: RuleMatch) -> Pieces:
    try:
        tokens = _TOKEN.findall(found["tex"].strip())[::-1]
        words = tuple(_group(tokens, 0))
    except ValueError:
        message = f"{quoted(found[0])} is more than simple maths, and prints as it is typed"
        hint = "write it in words and signs, or as a picture"
        found.reader.report.warning(found.span, message, hint, code="typed-markup")
        return [found.as_typed]
    return [Styled("span", words, span=found.span)]


def _group(tokens: list[str], depth: int) -> Iterator[Inline]:
    """Yields what the tokens say up to a closing brace, and takes them off their stack."""
    while tokens and tokens[-1] != "}":
        is_whole_part = tokens[-1].isdigit() and "".join(tokens[-2:-1]).endswith("frac")
        yield from _next(tokens, depth)
        yield from [Text(" ")] if is_whole_part else ()
    if bool(tokens) != bool(depth):
        raise ValueError
    del tokens[-1:]


def _next(tokens: list[str], depth: int) -> Words:
    """Returns one sign, group or command. Raises ValueError at what it cannot set."""
    if not tokens or depth > _DEEPEST:
        raise ValueError
    token = tokens.pop()
    name = token[1:]
    if token == "{":
        return tuple(_group(tokens, depth + 1))
    if token in ("^", "_"):
        return (Styled("sup" if token == "^" else "sub", _next(tokens, depth + 1)),)
    if token[0] != "\\":
        return (Text(" " if token.isspace() else token),)
    if name in ("frac", "dfrac", "tfrac"):
        return (*_bracketed(tokens, depth), Text("/"), *_bracketed(tokens, depth))
    if name == "sqrt":
        return (Text("√"), *_bracketed(tokens, depth))
    if name in _STYLES:
        words = _next(tokens, depth + 1)
        return (Styled(_STYLES[name], words),) if _STYLES[name] else words
    if _GREEK.fullmatch(name):
        return (Text(lookup(f"greek {'capital' if name.istitle() else 'small'} letter {name}")),)
    if name not in _SIGNS:
        raise ValueError
    return (Text(_SIGNS[name]),)


def _bracketed(tokens: list[str], depth: int) -> Words:
    words = _next(tokens, depth + 1)
    return words if text_of(words).isalnum() else (Text("("), *words, Text(")"))


MATHS = MarkdownDialect(
    phrases=[
        MarkdownRule("$", r"\$\$(?P<tex>(?=[^$]*[\w\\])[^$]{1,1000})\$\$(?<![\s(]\$\$)", _maths),
        MarkdownRule("$", r"(?<![^\n])\$\$(?P<tex>[^$]{1,1000})\$\$(?![^\n])", _maths),
        MarkdownRule(
            # "$5 or 6$" is two prices.
            "$",
            r"(?<![\w$])\$(?!\d[\d,.]* [a-z]{2}[\w ,.]*\$)"
            r"(?P<tex>[^\s$](?:[^$\n]{0,500}[^\s$\\(/–-])?)\$(?![\w$])",
            _maths,
        ),
    ]
)

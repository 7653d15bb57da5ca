"""What an author has hidden in Markdown: comments, and HTML elements that are not displayed."""

import re
from collections.abc import Container, Iterator, Mapping
from functools import cache

from rollpress.regex import regex
from rollpress.text.tags import MERE_WORDS, attributes_of

# Only code that is closed, and a span only within its line: a stray tick must not bare a comment.
_CODE = (
    r"(?m:^[ \t>]*(?:[-*+] +|\d+[.)] +)?(?P<fence>(?P<sign>[`~])(?P=sign){2,}+)[^`\n]*\n"
    r"(?s:.*?)(?<=\n)[ \t>]*(?P=fence)(?P=sign)*[ \t]*$)"
    r"|(?<!`)(?P<ticks>`++)[^\n]{1,2000}?(?<!`)(?P=ticks)(?!`)|\\[^\n\w]"
)
# `d%%` is a die.
_OPENER = (
    r"(?P<comment><!--|(?<!\bd)(?<!\dd)%%|\{::comment\}|\{%-?\s*comment\s*-?%\}"
    r"|\{>>|\{/\*|\{#(?=\s)|(?m:^ {0,3}\[(?://|comment|[_#])?\]: *(?:#|<>)(?=\s)))"
    r"|<(?P<tag>[a-zA-Z][a-zA-Z\d]*)(?P<given>(?:\s(?:\"[^\"<]*\"|'[^'<]*'|[^<>]){0,1000}?)?)>"
)
_ENDS = {
    "<!": regex("-->"),
    "%%": regex("%%"),
    **{"{>": regex(r"<<\}"), "{/": regex(r"\*/\}"), "{#": regex(r"#\}")},
    # A link's definition that no link uses, with the comment for its title.
    "[": regex(r""" *(?:\([^()]*\n[^()]*\)|"[^"]*"$|.*)""", re.MULTILINE),
    "{:": regex(r"\{:/(?:comment)?\}"),
    "{%": regex(r"\{%-?\s*endcomment\s*-?%\}"),
}
_UNSEEN_STYLE = regex(r"(?i)(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse))")
# Everything is inside these. The last two are Homebrewery's.
_OUTERMOST = regex(r"\A(?:body|\.page|\.phb) +")
_MAY_OPEN = regex(r"[<%{\[]")
_MAY_HIDE = regex(r"(?i)<!--|%%|comment|hidden|none|collapse|secret|<style|<template|\{[>/#]|\]:")
_EMPTY_TAGS = ("img", "br", "hr", "input", "col", "wbr")
# Each may be ended by the next of its kind, or by the end of what holds it.
_ENDED_BY = {
    "p": r"<p\b|\n[ \t]*\n|</div",
    "li": r"<li\b|</[ou]l",
    "tr": r"<tr\b|</t(?:able|body|head)",
    **dict.fromkeys(("td", "th"), r"<t[dhr]\b|</t(?:r|able|body|head)\b"),
}


@cache
def _or_code(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?:{pattern})|(?P<code>{_CODE})")


def outside_code(pattern: str, text: str) -> Iterator[re.Match[str]]:
    """Yields the pattern's matches, but for those in code or after a backslash."""
    if re.search(pattern, text):
        yield from (found for found in _or_code(pattern).finditer(text) if not found["code"])


def hidden_in(text: str, styles: bool = True) -> Iterator[tuple[int, int | None]]:
    """Yields the start and end of each hidden stretch. None is an end that never comes.

    With `styles`, a style sheet is hidden too.
    """
    if not (_MAY_OPEN.search(text) and _MAY_HIDE.search(text)):
        return
    at, endless = 0, set[str]()
    selectors = hidden_by_styles(text) if styles else ()
    while found := _or_code(_OPENER).search(text, at):
        start, at = found.span()
        end: int | None = None
        if kind := (found["comment"] or "").lstrip()[:2]:
            kind = kind if kind in _ENDS else "["
            if kind == "%%" and text[start - 1 : start].isdigit() and not text.count("%%", at) % 2:
                continue  # A slip in "100%%" must not pair with the start of the next comment.
            # The dashes of `<!-->` both open and close it.
            if kind not in endless and (
                closer := _ENDS[kind].search(text, at - 2 * (kind == "<!"))
            ):
                end = closer.end()
            elif text[text.rfind("\n", 0, start) + 1 : start].strip():
                endless.add(kind)  # In the middle of a line, every program shows it as typed.
                continue
        elif (tag := (found["tag"] or "").lower()) and (
            (styles and tag in ("style", "template"))
            or is_hidden(tag, attributes_of(found["given"]), selectors)
        ):
            end = _end_of(tag, text, at)
            if end is None and re.match(f"{MERE_WORDS}>", f"{found['given']}>"):
                continue
        else:
            continue
        yield start, end
        at = end or len(text)


def without_hidden(text: str, keep_lines: bool = False) -> str:
    """Returns a short text less its hidden stretches, and the space before each."""
    kept, done = [], 0
    for start, end in hidden_in(text, styles=False):
        if end or text[start] == "<":
            spaced = not end or not text[end : end + 1].strip()
            kept.append(text[done:start].rstrip(" ") if spaced else text[done:start])
            done = end or len(text)
            kept += "\n" * text.count("\n", start, done) if keep_lines else ""
    return "".join([*kept, text[done:]])


def is_hidden(tag: str, given: Mapping[str, str], selectors: Container[str] = ()) -> bool:
    """Whether an element with these attributes is not shown. `selectors` are those that hide."""
    classes = given.get("class", "").split()
    names = [f"#{given.get('id')}", *(f".{name}" for name in classes)]
    return (
        "hidden" in given
        or (tag == "input" and given.get("type") == "hidden")
        or bool(_UNSEEN_STYLE.search(given.get("style", "")))
        or (tag == "section" and "secret" in classes and "revealed" not in classes)
        or any(name in selectors or tag + name in selectors for name in names)
    )


def hidden_selectors(*sheets: str) -> set[str]:
    """Returns the selectors, such as `.gm` and `td.gm`, that these style sheets hide."""
    found: set[str] = set()
    for css in sheets:
        # A rule within `@media` holds only on some screens.
        css = re.sub(r"(?s)/\*.*?(?:\*/|\Z)|@[^{};@]*+\{(?>(?:[^{}@]*+\{[^{}]*+\})*)\s*\}", "", css)
        for rule in css.split("}"):
            selectors, _, declarations = rule.partition("{")
            if _UNSEEN_STYLE.search(declarations):
                found.update(_OUTERMOST.sub("", each.strip()) for each in selectors.split(","))
    return found


def hidden_by_styles(text: str) -> set[str]:
    """Returns the selectors that a Markdown file's own style sheets hide, a brew's included."""
    sheets = (found["css"] for found in outside_code(r"(?i:<style\b[^<>]*>)(?P<css>[^<]*)", text))
    header = re.match(r"(?s)\s*```metadata\n.*?\n```\s*```css\n(.*?)\n```", text)
    return hidden_selectors(*sheets, header[1] if header else "")


def _end_of(tag: str, text: str, at: int) -> int | None:
    if tag in _EMPTY_TAGS or text[at - 2] == "/":
        return at
    depth = 1
    for found in re.compile(rf"(?i)<(/?){tag}\b[^<>]*>").finditer(text, at):
        depth += -1 if found[1] else 1
        if not depth:
            return found.end()
    if tag not in _ENDED_BY:
        return None
    after = re.compile(_ENDED_BY[tag], re.IGNORECASE).search(text, at)
    return after.start() if after else len(text)

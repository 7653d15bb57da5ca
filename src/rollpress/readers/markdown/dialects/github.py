"""GitHub's footnotes and calls for a table of contents. Its alerts are Obsidian's callouts."""

import re
from collections import Counter
from collections.abc import Iterator

from rollpress.model.document import ContentsCall
from rollpress.model.inlines import Note
from rollpress.readers.markdown.rules import MarkdownDialect, MarkdownRule, Pieces, RuleMatch
from rollpress.readers.markdown.source import Substitution
from rollpress.text.hidden import outside_code

_LABEL = (
    r"(?m:^[ >]*(?:[-*+] )?\[(?!comment\]|_|//)(?P<label>[^\[\]\n^]{1,80})\]:[ \t]*"
    r"(?P<value>[-+]?\d+/\d+|[^\s/.#<:]+\.?)(?:[ \t]+[\"'(].*)?[ \t]*$)"
)


def _call(found: RuleMatch) -> Pieces:
    found.reader.footnotes.is_called = True
    return [Note(label=found[1].lower(), typed=found[0], span=found.span)]


def _labels(text: str) -> Iterator[Substitution]:
    """`[STR]: 12` would define a link, and vanish. It is text unless it gives an address."""
    if "]:" not in text:
        return
    uses = Counter(re.findall(r"\[([^\[\]\n]{1,80})\]", text.lower()))
    for found in outside_code(_LABEL, text):
        if found["value"].lstrip("+-")[:1].isdigit() or uses[found["label"].lower()] < 2:
            yield found.start("label") - 1, found.start("label") - 1, "\\"


GITHUB = MarkdownDialect(
    substitutions=_labels,
    lines=[
        MarkdownRule("[", r"\[\[?_?(?:TOC|toc)_?\]?\]", lambda f: [ContentsCall(span=f.span)]),
    ],
    phrases=[MarkdownRule("[", r"\[\^([^\s\[\]]+)\]", _call)],
)

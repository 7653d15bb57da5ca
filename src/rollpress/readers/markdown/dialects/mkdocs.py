"""MkDocs' admonitions: `!!! note "Title"`, with the text indented below it."""

import re

from rollpress.readers.markdown.dialects.obsidian import callout
from rollpress.readers.markdown.nesting import Closing
from rollpress.readers.markdown.rules import MarkdownDialect, MarkdownRule, Pieces, RuleMatch


def _admonition(found: RuleMatch) -> Pieces:
    body = found.part("body")
    indents = re.finditer(r"(?m)^(?: {1,4}|\t)", body.text)
    yield callout(found["kind"], found.words("title"), "!!!", found.span)
    yield from found.reader.blocks(body.substituted((*each.span(), "") for each in indents))
    yield Closing("!!!", found.span)


MKDOCS = MarkdownDialect(
    lines=[
        MarkdownRule(
            "!?",
            r"""(?:!!!|\?\?\?\+?) (?P<kind>[\w-]+)[\w -]*(?:"(?P<title>.*)")? *"""
            r"(?P<body>(?:\n+(?: {4}|\t).*)+)",
            _admonition,
            "top",
        )
    ]
)

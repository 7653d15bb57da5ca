"""Jekyll: kramdown's attributes, and the Liquid that only spells an address."""

import re
from collections.abc import Iterator

from rollpress.model.document import ContentsCall
from rollpress.readers.markdown.attributes import attributes_in
from rollpress.readers.markdown.nesting import Naming
from rollpress.readers.markdown.rules import MarkdownDialect, MarkdownRule, Pieces, RuleMatch
from rollpress.readers.markdown.source import Substitution
from rollpress.text.hidden import outside_code

_ADDRESS = (
    r"""\{\{\s*site\.(?:base)?url\s*\}\}|\{%\s*link\s+(\S+)\s*%\}"""
    r"""|\{\{\s*["']([^"']*)["']\s*\|\s*(?:relative|absolute)_url\s*\}\}"""
)
_ATTRIBUTES = r"\{:[^{}\n]*\}"


def _addresses(text: str) -> Iterator[Substitution]:
    return ((*found.span(), found[1] or found[2] or "") for found in outside_code(_ADDRESS, text))


def _attributes(found: RuleMatch) -> Pieces:
    if re.fullmatch(r"\W*toc\W*", found[0]):
        return [ContentsCall(span=found.span)]
    anchor = attributes_in(found[0]).anchor
    return [Naming(anchor, before=True)] if anchor else ()


JEKYLL = MarkdownDialect(
    lines=[
        MarkdownRule("{", _ATTRIBUTES, _attributes),
        # A rule above a table.
        MarkdownRule("|", r"(?<![^\n]\n)\|[-=]{3,}"),
    ],
    phrases=[MarkdownRule("{", _ATTRIBUTES)],
    substitutions=_addresses,
)

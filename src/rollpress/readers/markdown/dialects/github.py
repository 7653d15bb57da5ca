"""GitHub's footnotes and calls for a table of contents. Its alerts are Obsidian's callouts."""

from rollpress.model.document import ContentsCall
from rollpress.model.inlines import Note
from rollpress.readers.markdown.rules import MarkdownDialect, MarkdownRule, Pieces, RuleMatch


def _call(found: RuleMatch) -> Pieces:
    found.reader.footnotes.is_called = True
    return [Note(label=found[1].lower(), typed=found[0], span=found.span)]


GITHUB = MarkdownDialect(
    lines=[
        MarkdownRule("[", r"\[\[?_?(?:TOC|toc)_?\]?\]", lambda f: [ContentsCall(span=f.span)]),
    ],
    phrases=[MarkdownRule("[", r"\[\^([^\s\[\]]+)\]", _call)],
)

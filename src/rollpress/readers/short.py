"""The blocks of an intro, a reminder or a setting."""

from functools import lru_cache

from rollpress.model.document import Flow, Paragraph
from rollpress.regex import regex
from rollpress.text.markup import inlines_of

_ONE_LINE = regex(
    r"(?=\**[^\W\d_])(?>(?:[^\n|*_`\[<&\\~=%{]|(?<![^ ])(\*\*?)\w(?:[\w ]*\w)?\1(?![\w*]))*)"
)


@lru_cache(maxsize=1024)
def blocks(text: str) -> Flow:
    # Most are one line with at most some emphasis, which needs no reader of blocks.
    if _ONE_LINE.fullmatch(text):
        return (Paragraph(inlines_of(text)),)
    from rollpress.readers.markdown.reader import read_short

    return read_short(text)

"""The blocks of an intro, a reminder or a setting."""

import re
from functools import lru_cache

from rollpress.model.document import Flow, Paragraph
from rollpress.model.inlines import Text


@lru_cache(maxsize=1024)
def blocks(text: str) -> Flow:
    # Most are one plain line, which needs no parser.
    if re.fullmatch(r"[^\W\d_][^\n|*_`\[<&\\~=%{]*", text):
        return (Paragraph((Text(text),)),)
    from rollpress.readers.markdown.reader import read_short

    return read_short(text)

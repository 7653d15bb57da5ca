"""A picture's size and place, however they are written."""

import re

from rollpress.model.document import Picture
from rollpress.model.inlines import Words
from rollpress.model.problem import quoted
from rollpress.readers.boxes import classes_of
from rollpress.readers.markdown.rules import RuleMatch
from rollpress.regex import regex

_LENGTH = regex(r"(\d{1,4}(?:\.\d+)?)(%|mm|cm|in|pt|px|em|)")


def picture_of(
    found: RuleMatch, source: str, description: str, style: str = "", caption: Words = ()
) -> Picture:
    """`style` may have `.classes`, and `width` or `float` as attributes or as CSS."""
    # Obsidian puts a width in pixels after a bar.
    if size := re.search(r"\|(\d+)(?:x\d+)?$", description):
        description, style = description[: size.start()], f"{style} width={size[1]}"
    words = re.findall(r"(?<![\w.])\.[\w-]+", style) + re.findall(r"float:\s*(\w+)", style)
    anchor = re.search(r"(?<![^\s{])#([\w-]+)", style)
    return Picture(
        source,
        description,
        caption,
        _width(style, found),
        classes_of(words),
        anchor=anchor[1] if anchor else "",
        span=found.span,
    )


def _width(style: str, found: RuleMatch) -> str:
    given = re.search(r"""(?<![\w-])width\s*[=:]\s*["']?([^\s"',;]*)""", style)
    if not given or given[1] == "auto":
        return ""
    if length := _LENGTH.fullmatch(given[1]):
        return length[1] + (length[2] or "px")
    message, hint = f"{quoted(given[1])} is not a width", "write one such as 50% or 40mm"
    found.reader.report.warning(found.span, message, hint, code="bad-width")
    return ""

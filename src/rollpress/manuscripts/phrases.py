"""The inline marks of GitHub, Obsidian, kramdown and Homebrewery, as plain inline Markdown."""

import re
from collections.abc import Callable
from urllib.parse import quote

from rollpress.manuscripts.marks import ATTRIBUTES
from rollpress.manuscripts.pictures import PICTURE, attributes_of, picture_of
from rollpress.model.problem import Report
from rollpress.tables.formats.obsidian import without_rollers
from rollpress.text.markup import PROSE_TAGS, outside_code
from rollpress.text.plain import literal

_NOTHING = (
    r"%%(?s:.*?)%%|<!--(?s:.*?)-->|\{:[^{}]*\}|\s\^[\w-]+\Z|\{\{pageNumber\b[^{}]*\}\}"
    rf"|(?i:</?(?:span|font|big|nobr|wbr|p|div|center){ATTRIBUTES}>)"
)
# Homebrewery's `{{pen,#author some words}}`.
_BREW_SPAN = r"""\{\{[A-Za-z#](?:"[^"]*"|[^\s{}"])*(?:\s+([^{}]*))?\}\}"""
_ANCHOR = rf"(?is:<a({ATTRIBUTES})>(.*?)</a>)"
_WITH_ATTRIBUTES = rf"(?i:<({PROSE_TAGS})(?=\s+\w){ATTRIBUTES}>)"
_ADDRESS = r"""\]\([^()]*\)|\[[^\[\]]*\]|<[^<>]*>|(?<![\w/"'=])(https?://[^\s<>()\[\]]*[\w/])"""
_UNKNOWN_TAG = rf"(?i:</?(?!(?:{PROSE_TAGS})\s*/?>)([a-z][a-z\d-]*)(?:\s[^<>]*)?/?>)"
_MAY_BE_MARKED = re.compile(r"[%<{^`]|!\[|://")


class Phrases:
    def __init__(self, report: Report, name: Callable[[str], None]) -> None:
        """`name` is told of each anchor that the text sets."""
        self.report, self.name = report, name
        self._unknown: set[str] = set()

    def plainer(self, text: str, line: int) -> str:
        if not _MAY_BE_MARKED.search(text):
            return text

        def picture(found: re.Match[str]) -> str:
            shown = picture_of(found, line, self.report)
            return f"![{literal(shown.description)}](<{shown.source}>)"

        def unknown(found: re.Match[str]) -> str:
            self.stays_text(found[1], line + text.count("\n", 0, found.start()))
            return found[0]

        text = outside_code(_NOTHING, lambda _: "", without_rollers(text))
        text = outside_code(_BREW_SPAN, lambda found: found[1] or "", text)
        text = outside_code(_WITH_ATTRIBUTES, lambda found: f"<{found[1]}>", text)
        text = outside_code(_ANCHOR, self._link, outside_code(PICTURE, picture, text))
        text = outside_code(r"!(?=\[\[)", lambda _: "", text)  # An embedded note is linked to.
        text = outside_code(_ADDRESS, lambda found: f"<{found[1]}>" if found[1] else found[0], text)
        outside_code(rf"(?<!\]\(){_UNKNOWN_TAG}", unknown, text)
        return text.strip()

    def stays_text(self, tag: str, line: int) -> None:
        if tag.lower() not in self._unknown:
            self._unknown.add(tag.lower())
            hint = "remove it; or if it is meant to be read, put it between `backticks`"
            self.report.warning(
                line,
                f"`<{tag}>` is not obeyed, and prints as it is typed",
                hint,
                code="unsupported-html",
            )

    def _link(self, found: re.Match[str]) -> str:
        given = attributes_of(found[1])
        if name := given.get("id") or given.get("name"):
            self.name(name)
        address = quote(given.get("href", ""), safe=":/?#&=%@+,;~")
        return f"[{found[2]}]({address})" if address else found[2]

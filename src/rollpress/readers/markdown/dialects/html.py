"""The HTML that is obeyed in a manuscript. Any other tag prints as it is typed."""

import re
from dataclasses import replace
from html import unescape

from rollpress.model.document import Code, Divider, Turn
from rollpress.model.inlines import Anchor, Break, Inline, Link, Styled, Text, Words, rewritten
from rollpress.model.problem import Span
from rollpress.readers.boxes import THEMED, classes_of
from rollpress.readers.html import read_html
from rollpress.readers.markdown.grammar import LAYOUT_TAGS
from rollpress.readers.markdown.nesting import Closing, Naming, Opening
from rollpress.readers.markdown.pictures import picture_of
from rollpress.readers.markdown.rules import MarkdownDialect, MarkdownRule, Pieces, RuleMatch
from rollpress.readers.markdown.source import standing_at
from rollpress.text.tags import (
    ATTRIBUTES,
    ROLLED,
    STYLES,
    TagEnd,
    TagStart,
    attributes_of,
    roll_tag,
)

_BOXES = {"details": ("note", "details"), "aside": ("aside",), "center": ("center",)}
# Their words print plainly.
_WITHOUT_STYLE = "span|font|big|nobr|wbr|picture|source"


def _tag(names: str) -> str:
    return rf"(?i:<(?P<end>/?)(?P<tag>{names})(?P<given>{ATTRIBUTES})>)"


def _is_placeholder(found: RuleMatch) -> bool:
    """Whether it is such as the `<B>` of "<A> owes <B>": bare, and never ended."""
    tag = found["tag"].lower()
    return not (found["given"] or tag == "wbr" or tag in found.reader.ended)


def _as_text(found: RuleMatch) -> Pieces:
    _warn(found, "is never ended")
    return [Text(found[0], span=found.span)]


def _style(found: RuleMatch) -> Pieces:
    tag = found["tag"].lower()
    if tag == "br":
        return [Break(typed="<br>", span=found.span)]
    if _is_placeholder(found):
        return _as_text(found)
    styled = Styled({"strike": "s"}.get(tag, tag), typed=f"<{tag}>", span=found.span)
    return [TagEnd(tag) if found["end"] else TagStart(tag, styled)]


def _anchor(found: RuleMatch) -> Pieces:
    given, is_link = attributes_of(found["given"]), found["tag"].lower() == "a"
    if _is_placeholder(found):
        yield from _as_text(found)
    if name := given.get("id") or (is_link and given.get("name")):
        yield Anchor(str(name), span=found.span)
    if is_link and found["end"]:
        yield TagEnd("a")
    elif is_link and given.get("href"):
        yield TagStart("a", Link(given["href"], span=found.span))


def _picture(found: RuleMatch) -> Pieces:
    given = attributes_of(found["given"])
    places = f"{given.get('class', '')} {given.get('align', '')}".split()
    style = " ".join(f".{place}" for place in places) + f" {given.get('style', '')}"
    style += f" width={given['width']}" if "width" in given else ""
    caption = found.reader.words(standing_at(found.span, given.get("title", "")))
    return [picture_of(found, given.get("src", ""), given.get("alt", ""), style, caption)]


def _layout(found: RuleMatch) -> Pieces:
    tag, given, span = found["tag"].lower(), attributes_of(found["given"]), found.span
    if re.search(r"break-(before|after):\s*(always|page)", given.get("style", "")):
        yield Turn("page", span=span)
    if tag == "hr":
        yield Divider(span=span)
    elif tag == "p" or found["end"]:
        yield Closing(tag, span)
    else:
        centred = ["center"] if given.get("align") == "center" else []
        classes = classes_of([*given.get("class", "").split(), *centred])
        if not set(classes) & set(THEMED):
            classes = (*_BOXES.get(tag, ()), *classes)
        number = given.get("start") or given.get("value") or ""
        opening = Opening(
            tag, span, classes, number=int(number[:9]) if number.isdecimal() else None
        )
        yield replace(opening, letters=given.get("type", ""), is_reversed="reversed" in given)
    if given.get("id"):
        yield Naming(given["id"])


def _table(found: RuleMatch) -> Pieces:
    def hard(inline: Inline) -> list[Inline]:
        return [replace(inline, hard=True) if isinstance(inline, Break) else inline]

    def words(text: str, span: Span) -> Words:
        return rewritten(found.reader.words(standing_at(span, text)), hard)

    return read_html(found[0], found.span, words, in_markdown=True)


def _code(found: RuleMatch) -> Pieces:
    text = unescape(re.sub(r"(?i)</?(pre|code)\b[^<>]*>", "", found[0])).strip("\n")
    return [Code(text, span=found.span)]


def _warn(found: RuleMatch, fault: str) -> None:
    if (tag := f"<{found['tag'].lower()}>") not in found.reader.seen:
        found.reader.seen.add(tag)
        message = f"`{tag}` {fault}, and prints as it is typed"
        hint = "remove it; or if it is meant to be read, put it between `backticks`"
        found.reader.report.warning(found.span, message, hint, code="unsupported-html")


def _unknown(found: RuleMatch) -> Pieces:
    _warn(found, "is not obeyed")
    return [Code(found[0], span=found.span) if found["script"] else found.as_typed]


_STYLES = MarkdownRule("<", _tag(f"br|strike|{STYLES}"), _style)
HTML_STYLES = MarkdownDialect(
    phrases=[
        _STYLES,
        MarkdownRule("<", rf"<(/?){ROLLED}>", lambda f: [roll_tag(f["roll"], bool(f[1]))]),
    ]
)
HTML = MarkdownDialect(
    phrases=[
        _STYLES,
        MarkdownRule("<", _tag(f"a|{_WITHOUT_STYLE}"), _anchor),
        MarkdownRule("<", _tag("img"), _picture),
        MarkdownRule("<", _tag(LAYOUT_TAGS), _layout),
        MarkdownRule("<", r"(?is)<table\b(?=[^<>]*>\s*<)(?:.*</table>|.*)", _table),
        MarkdownRule("<", r"(?is)<pre\b.*?</pre>", _code),
        MarkdownRule(
            "<",
            r"(?is)</?(?P<tag>[a-z][a-z\d-]*)(?:(?P<script>(?<=<script).*?</script>)|(?:\s[^<>]*)?/?>)",
            _unknown,
        ),
    ]
)

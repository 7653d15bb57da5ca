"""Short texts, such as a table's cells, are kept as inline Markdown. To words, and back."""

import re
import threading
from collections.abc import Iterator
from functools import cache, lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions.nl2br import Nl2BrExtension
from markdown.inlinepatterns import InlineProcessor, SimpleTagInlineProcessor

from rollpress.model.inlines import (
    Braces,
    Break,
    Image,
    Inline,
    Link,
    Note,
    Styled,
    Text,
    Verbatim,
    WikiLink,
    Words,
    stripped,
    text_of,
)
from rollpress.regex import regex
from rollpress.text.hidden import hidden_in, without_hidden
from rollpress.text.tags import ROLLED, STYLES, TagEnd, Tagged, TagStart, nested_words, roll_tag

MAY_BE_MARKUP = regex(r"[*_`\[<&\\\n~]|==|%%")
MARKED = r"(?<![\w=])(==)(?=[^\s=])(.+?)(?<=[^\s=])==(?![\w=])"
# `[eels]{.index}` or `[eels]{index="monsters: eel"}`
_FOR_INDEX = r"""\[([^\[\]]*)\]\{((?: ?(?:\.index|\.main|(?:index|see)=(?:"[^"]*"|[\w-]+)))+)\}"""

# What a backslash can escape.
_SIGNS = "\\`*_{}[]()>#+-.!<&~="
_MARKS = {"strong": "**", "em": "*", "s": "~~", "mark": "=="}
_WOULD_BE_MARKUP = regex(
    r"[\\`]|(?<!\d)\*|\*(?!\d)|(?<![^\W_])_|_(?![^\W_])|(?<=\])\(|~(?=~)|=(?==)"
    r"|<(?=[/!]?[a-zA-Z-])|&(?=#?\w+;)"
)
# A converter keeps its state while it works, and the site is made beside the PDF.
_IN_USE = threading.Lock()


class _Typed(InlineProcessor):
    """Keeps a tag or an entity as an element, for `_pieces` to read."""

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        return Element("typed", m.groupdict("")), m.start(), m.end()


class _IndexMark(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        element = Element("span", marks=m[2])
        element.text = m[1]
        return element, m.start(), m.end()


@cache
def _converter() -> Markdown:
    markdown = Markdown(extensions=[Nl2BrExtension()])  # By name, it would search every package.
    markdown.ESCAPED_CHARS = list(_SIGNS)
    patterns = markdown.inlinePatterns
    tags = rf"(?i)<(?P<end>/?)(?:(?P<name>br|{STYLES})|{ROLLED})\s*/?>"
    patterns.register(_IndexMark(_FOR_INDEX), "index", 175)
    patterns.register(_Typed(tags), "html", 90)
    patterns.register(_Typed(r"(?P<entity>&#?\w{1,30};)"), "entity", 80)
    patterns.register(_Typed(r"<(?P<mail>[^<> !@]+@[^@<> ]+)>"), "automail", 110)
    patterns.register(SimpleTagInlineProcessor(r"(~~)(?=\S)(.+?)(?<=\S)~~", "s"), "struck", 65)
    patterns.register(SimpleTagInlineProcessor(MARKED, "mark"), "marked", 64)
    return markdown


@lru_cache(maxsize=32768)
def inlines_of(text: str) -> Words:
    """Returns the words of a short text. "1. Run" is a line, never a list; most HTML is text."""
    if not MAY_BE_MARKUP.search(text):
        return (Text(text),)
    root = Element("div")
    root.append(line := Element("p"))
    lines = without_hidden(re.sub("[\2\3]", "", text)).strip().expandtabs(4)
    line.text = re.sub(r"\n\s*\n\s*", "\n", lines)
    with _IN_USE:
        for name in ("inline", "unescape"):
            _converter().treeprocessors[name].run(root)
    return stripped(nested_words(_inside(line)))


def _inside(element: Element) -> Iterator[Tagged]:
    yield Text(element.text or "")
    for child in element:
        yield from _pieces(child)
        yield Text(child.tail or "")


def _pieces(element: Element) -> Iterator[Tagged]:
    given, tag = element.attrib, element.tag
    name = given.get("name", "").lower()
    if "br" in (tag, name):
        yield Break()
    elif tag == "code":
        yield Verbatim(unescape(element.text or ""))
    elif tag == "img":
        yield Image(unescape(given["src"]), text_of(inlines_of(given.get("alt", ""))))
    elif marks := given.get("marks"):
        found = re.findall(r'\.(\w+)|(\w+)=(?:"([^"]*)"|(\S+))', marks)
        classes = tuple(name for name, *_ in found if name)
        values = tuple((key, unescape(quoted or bare)) for _, key, quoted, bare in found if key)
        yield Styled(tag, nested_words(_inside(element)), classes, values)
    elif tag != "typed":
        words = nested_words(_inside(element))
        yield Link(unescape(given["href"]), words) if tag == "a" else Styled(tag, words)
    elif "entity" in given:
        yield Text(unescape(given["entity"]), typed=given["entity"])
    elif "mail" in given:
        address = given["mail"].removeprefix("mailto:")
        yield Link(f"mailto:{address}", (Text(address),))
    elif given["roll"]:
        yield roll_tag(given["roll"], bool(given["end"]))
    else:
        yield TagEnd(name) if given["end"] else TagStart(name, Styled(name))


def markdown_of(words: Words, soft: str = " ") -> str:
    """Returns a short text that has these words, as near as can be to how they were typed.

    `soft` stands for a soft line break.
    """
    text = "".join(_spelled(inline, soft) for inline in words)
    # These words were seen, as in Word, so no signs among them may be taken for a comment.
    while starts := [start for start, end in hidden_in(text, styles=False) if end]:
        for start in reversed(starts):
            text = text[:start] + re.sub(r"\S", entity, text[start:], count=1)
    return text


def entity(sign: re.Match[str]) -> str:
    """Returns a spelling of the sign that is never markup."""
    return f"&#{ord(sign[0])};"


def _spelled(inline: Inline, soft: str) -> str:
    typed = inline.typed
    match inline:
        case Text(text=text) if typed is None:
            return _WOULD_BE_MARKUP.sub(r"\\\g<0>", text)
        case Text(text=text):
            return text if typed == f"\\{text}" and text not in _SIGNS else typed or ""
        case Verbatim(text=text):
            return f"`` {text} ``" if "`" in text else f"`{text}`"
        case Styled(tag="span"):
            inside = markdown_of(inline.words, soft)
            marks = [f".{name}" for name in inline.classes]
            marks += (f'{key}="{escape(value)}"' for key, value in inline.attributes)
            marked = f"[{inside}]{{{' '.join(marks)}}}"
            return marked if re.fullmatch(_FOR_INDEX, marked) else inside
        case Styled(tag=tag):
            inside = markdown_of(inline.words, soft)
            mark = typed or (_MARKS.get(tag) if inside and inside == inside.strip() else "")
            is_tag = not mark or mark.startswith("<")
            return f"<{tag}>{inside}</{tag}>" if is_tag else f"{mark}{inside}{mark}"
        case Link() if text_of(inline.words) == inline.address and "://" in inline.address:
            return f"<{inline.address}>"
        case Link():
            return f"[{markdown_of(inline.words, soft)}]({_address(inline.address)})"
        case Image():
            description = re.sub(r"[\[\]\\]", r"\\\g<0>", inline.description)
            return f"![{description}]({_address(inline.source)})"
        case Break():
            return typed or ("\n" if inline.hard else soft)
        case WikiLink():
            return f"[[{inline.target}|{inline.label}]]" if inline.label else f"[[{inline.target}]]"
        case Braces():
            return inline.source
        case Note():
            return f" ({markdown_of(inline.words, soft)})"
    return ""


def _address(address: str) -> str:
    return f"<{address}>" if re.search(r"[\s()]", address) else address

"""Other kinds of text as the inline Markdown that cells hold, with the same meaning in print."""

import re
import unicodedata
from html.parser import HTMLParser

from rollpress.regex import regex

_CODE = r"(?<![\w`])`[^`]+`(?![\w`])"
# Marks that are no emphasis.
LITERAL_MARKS = (
    # As in `1d6*10`, `10*d6` and `5*level`.
    r"(?<=[\d)%])\*(?=[\d(]|d\d)|(?<=[^\W_])\*(?=\d)|(?<=\d)\*(?=[^\W_]{2})"
    # Letters left out of an oath, as in `d**n`.
    r"|(?:(?<=(?<![\w*])[A-Za-z])|(?<=(?<![\w*])[A-Za-z]{2}))\*{1,5}(?=[a-z]{1,6}(?![\w*]))"
    # A blank to fill in, as in `___/___` and `(___)`.
    r"""|(?<![^\s(\["'“‘])_{2,80}(?=[/)\],.:;%'"’”?!-]{1,2}(?:[\s_]|$))"""
)
_LITERAL = regex(rf"{_CODE}|\\.|({LITERAL_MARKS})")
# Markup around whole words is meant, even in a text file. Any other star or tick is a character.
_MEANT_OR_STRAY = regex(
    rf"{_CODE}|\\.|(?<![\w*)])(\*{{1,3}})(?=[^\s*])[^*]{{1,500}}(?<=\S)\1(?![\w*])|(?<=\s)\*(?=\s)"
    r"|(?P<stray>[*`]|(?<!\w)_{2,}+(?![^\W_])|(?<=\])\((?!https?:|mailto:|#|[^()\s]{1,200}\.\w+[#)]))"
)
_MARKUP = regex(r"[*`]|\\(?=\W|_)|(?<![^\W_])_|_(?![^\W_])|(?<=\])\(")
_LOOKS_LIKE_HTML = regex(r"<(?=[/!]?[a-z-])|&(?=#?\w+;)", re.IGNORECASE)

_CONTROL = regex(r"\x1b\[[\d;]{0,20}m|[\0-\x08\x0e-\x1f\x7f]")
_COMMENT = regex(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_STRAY_BRACKET = regex(
    r"""<(?![/?!]?[a-zA-Z](?>(?:= ?"[^"<]*+"|= ?'[^'<]*+'|[^<>=]|=(?! ?["']))*)>)"""
)

_MARKS = {"b": "**", "strong": "**", "i": "*", "em": "*", "cite": "*", "s": "~~", "del": "~~"}
_BREAKS = {"br", "p", "div", "li", "tr", "ul", "ol", "dt", "dd", "hr", "blockquote", "section"}
_BREAKS |= {"table", "h1", "h2", "h3", "h4", "h5", "h6"}
UNSEEN_TAGS = {"script", "style", "title", "nav", "template", "svg", "button", "select"}
_KEPT = {*_MARKS, *UNSEEN_TAGS, "a", "sub", "sup"}


def printable(text: str) -> str:
    """Returns it less control characters and a terminal's colours, with accents joined."""
    return unicodedata.normalize("NFC", _CONTROL.sub("", text))


def with_products(markdown: str) -> str:
    """Markdown in which the stars of `1d6*10 or 1d4*100` stay stars, and blanks blanks."""
    if markdown.count("*") < 2 and not re.search("__[^_]+__", markdown):
        return markdown
    return _LITERAL.sub(
        lambda found: "".join(f"\\{sign}" for sign in found[1] or "") or found[0], markdown
    )


def from_plain(text: str) -> str:
    # One star or tick cannot pair with another, so is safe as it is.
    if text.count("*") < 2 and text.count("`") < 2 and "__" not in text and "](" not in text:
        return text
    return _MEANT_OR_STRAY.sub(
        lambda found: "".join(f"\\{sign}" for sign in found["stray"] or "") or found[0], text
    )


def well_formed(html: str) -> str:
    """Returns it less its comments, and with every `<` that opens no tag as text.

    The library's parser seeks the end of each such `<` afresh, which takes quadratic time.
    """
    if "<" not in html:
        return html
    html = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), html)
    return _STRAY_BRACKET.sub("&lt;", html)


def from_html(html: str, in_markdown: bool = False) -> str:
    """`in_markdown` says that the text between the tags is Markdown already."""
    parser = _Flattener(in_markdown)
    parser.feed(well_formed(html))
    parser.close()
    while len(parser.open) > 1:
        parser.shut()
    lines = (" ".join(line.split()) for line in "".join(parser.open[0][2]).split("\n"))
    return "\n".join(filter(None, lines))


class _Flattener(HTMLParser):
    """Keeps words, emphasis, web links and line breaks."""

    def __init__(self, in_markdown: bool) -> None:
        super().__init__()
        self.in_markdown = in_markdown
        # Each open tag, with its address and its text so far.
        self.open: list[tuple[str, str, list[str]]] = [("", "", [])]
        # The next number of each open list; None for bullets.
        self.counts: list[int | None] = []

    def write(self, text: str) -> None:
        self.open[-1][2].append(text)

    def handle_data(self, data: str) -> None:
        text = re.sub(r"\s+", " ", data)
        if not self.in_markdown:
            text = _MARKUP.sub(r"\\\g<0>", text)
        self.write(_LOOKS_LIKE_HTML.sub(lambda sign: "&lt;" if sign[0] == "<" else "&amp;", text))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag in _BREAKS and (tag != "p" or self.open[-1][2][-1:] != [" "]):
            self.write("\n")
        if tag in ("ol", "ul"):
            start = given.get("start", "")
            first = int(start) if re.fullmatch(r"\d{1,9}", start) else 1
            self.counts.append(first if tag == "ol" else None)
        elif tag == "li" and self.counts:
            count, own = self.counts[-1], given.get("value", "")
            count = int(own) if count is not None and re.fullmatch(r"\d{1,9}", own) else count
            self.write("•" if count is None else f"{count}.")
            self.write(" ")
            self.counts[-1] = None if count is None else count + 1
        elif tag in ("td", "th"):
            self.write(" ")
        elif tag == "img" and self.in_markdown:
            self.write(self.get_starttag_text() or "")
        elif tag == "img":
            self.handle_data(given.get("alt", ""))
        elif tag in _KEPT and all(tag != name for name, _, _ in self.open):
            self.open.append((tag, given.get("href", ""), []))

    def handle_endtag(self, tag: str) -> None:
        while any(tag == name for name, _, _ in self.open):
            self.shut()
        if tag in _BREAKS:
            self.write("\n")
        if tag in ("ol", "ul") and self.counts:
            self.counts.pop()

    def shut(self) -> None:
        tag, address, pieces = self.open.pop()
        text = "".join(pieces)
        words = text.strip()
        if tag in UNSEEN_TAGS:
            return
        if words and tag in _MARKS:
            mark, before = _MARKS[tag], self.open[-1][2]
            if before and before[-1].endswith(mark) and text.startswith(words):
                # Marks that touch would read as another mark; these tags are obeyed in cells.
                name = tag if tag in ("b", "strong", "i", "em") else {"*": "i", "~~": "s"}[mark]
                text = text.replace(words, f"<{name}>{words}</{name}>")
            else:
                text = text.replace(words, f"{mark}{words}{mark}")
        elif words and tag in ("sub", "sup"):
            text = f"<{tag}>{text}</{tag}>"
        elif words and re.fullmatch(r"https?://[^\s()]+", address):
            text = text.replace(words, f"[{words}]({address})")
        self.write(text)

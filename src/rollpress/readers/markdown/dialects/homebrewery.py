"""Homebrewery: its boxes and spans, header, contents, variables, icons and lists of terms."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rollpress.model.document import (
    ContentsCall,
    Divider,
    Element,
    Flow,
    Heading,
    Inset,
    Paragraph,
    Quote,
    Terms,
    Turn,
    rebuilt,
    walk,
)
from rollpress.model.inlines import Anchor, Styled, Text
from rollpress.readers.boxes import classes_of
from rollpress.readers.markdown.dialects.brew_variables import variables
from rollpress.readers.markdown.nesting import Closing, Opening
from rollpress.readers.markdown.rules import MarkdownDialect, MarkdownRule, Pieces, RuleMatch
from rollpress.readers.markdown.source import Excerpt
from rollpress.text.tags import TagEnd, TagStart

if TYPE_CHECKING:
    from rollpress.readers.markdown.reader import MarkdownReader

# After `{{`: classes, an #id and styles, with commas and no spaces.
_STYLES = r"""(?P<styles>(?>(?:"[^"\n]*"|[^\s{}"])*))"""
_BREW = re.compile(
    r"^```metadata$|\$\[\w|^[ \t]*\{\{[\w#-]+(?:[,:][^\s{}]*)?[ \t]*$|:(?:fa[srb]|gi|df|ei)_\w+:"
    r"|\{\{(?:[\w-]+,[\w#-]|(?:color|font-\w+):|pageNumber|footnote )|class=.pageNumber|\.phb\b",
    re.MULTILINE,
)
# These are signs of a brew only beside its breaks, which are ours too.
_MAY_BE_BREW = re.compile(r"\{\{[a-zA-Z#][\w-]*(?: |\}\})|\w\^\w+\^|\^\||\{(?:color|font|margin)")
# They belong to Homebrewery's own pages, and the book has its own.
_FURNITURE = {"pagenumber", "footnote", "watermark", "logo"}
_UNSEEN = re.compile(r"display:\W*none|visibility:\W*hidden")
_CSS = r"(?:font|color|margin|padding|text|width|height|position|top|left|float|background|border)"
# `{color:red}`, after what it is for. With a space after its colon, it is the author's own text.
_INJECTED = rf"\{{(?:[\w#-]+[:,](?! )| *{_CSS}[\w-]*: )[^{{}}|\n]*\}}"
_ICON = r":(?:fa[srb]|gi|ei|df)_(?P<name>\w+):"


def is_brew(text: str) -> bool:
    has_breaks = re.search(r"(?m)^\\(?:page|column)", text)
    return bool(_BREW.search(text) or (has_breaks and _MAY_BE_BREW.search(text)))


def _classes(found: RuleMatch) -> tuple[str, ...]:
    hidden = ["footnote"] if _UNSEEN.search(found["styles"]) else []
    return classes_of([*found["styles"].split(","), *hidden])


def _anchor(found: RuleMatch) -> str:
    return next(iter(re.findall(r"(?:^|,)#([\w-]+)", found["styles"])), "")


def _box(found: RuleMatch) -> Pieces:
    return [Opening("}}", found.span, _classes(found), anchor=_anchor(found))]


def _span(found: RuleMatch) -> Pieces:
    if anchor := _anchor(found):
        yield Anchor(anchor, span=found.span)
    yield TagStart("}}", None if _FURNITURE & set(_classes(found)) else Styled("span"))


def _icon(found: RuleMatch) -> Pieces:
    """The icons' fonts are not at hand. A die is read as its name, and any other is left out."""
    die = re.fullmatch(r"(?:dice_)?(d\d+)(?:_(\d+))?", found["name"])
    return [Text(die[2] or die[1], span=found.span)] if die else ()


def _terms(found: RuleMatch) -> Pieces:
    lines = [line.strip() for line in found.part("meaning").lines()]
    meanings = (line.part(2 * line.text.startswith("::")).strip() for line in lines)
    flow = tuple(Paragraph(found.reader.words(each), span=each.span) for each in meanings)
    term = Paragraph(found.words("term"), span=found.span)
    return [Terms(((term,),), (flow,), span=found.span)]


def _header(info: str, body: Excerpt, reader: "MarkdownReader") -> Pieces | None:
    """A downloaded brew starts with its settings, and then its style sheet."""
    if info == "metadata":
        title = re.search(r"""(?m)^title: +(['"]?)(?![>|])(.*)\1$""", body.text)
        reader.title = title[2].replace("''", "'") if title else ""
        reader.seen.add("header")
        return ()
    is_sheet = "header" in reader.seen or re.search(r"\.(?:page|phb)\b", body.text)
    return () if info == "css" and is_sheet else None


def _without_furniture(element: Element) -> Iterator[Element]:
    if isinstance(element, Inset) and "toc" in element.classes:
        yield ContentsCall(span=element.span)
    elif isinstance(element, Inset) and _FURNITURE & set(element.classes):
        yield from (each for each in walk(element.flow) if isinstance(each, Turn))
    else:
        yield element


def _with_old_stat_blocks(flow: Flow) -> Flow:
    """Before it had boxes, a stat block was a rule, and then a quote that starts with a heading."""
    done: list[Element] = []
    for element in flow:
        first = element.flow[0] if isinstance(element, Quote) and element.flow else None
        if isinstance(first, Heading) and first.level == 2 and done[-1:] == [Divider()]:
            while done[-1:] == [Divider()]:
                done.pop()
            element = Inset(("statblock",), (), element.inside()[0], span=element.span)
        done.append(element.holding(tuple(map(_with_old_stat_blocks, element.inside()))))
    return tuple(done)


_TERM = r"(?![#>|{<]|[-*+] |\d+[.)] )(?P<term>[^\n`]*?[^\s:`])"
ANYWHERE = MarkdownDialect(
    lines=[
        MarkdownRule("{", rf"\{{\{{{_STYLES}", _box, "indented"),
        MarkdownRule("}", r"\}\}", lambda f: [Closing("}}", f.span)], "indented"),
        MarkdownRule(":", r":{1,2}"),
        MarkdownRule("", rf"(?=.*::){_TERM}[ \t]*::(?!:)[ \t]+(?P<meaning>.*)", _terms, "top"),
        MarkdownRule(
            "", rf"(?=.*\n::){_TERM}[ \t]*\n(?P<meaning>::[^:\n].*(?:\n::[^:\n].*)*)", _terms, "top"
        ),
    ],
    finish=_with_old_stat_blocks,
)


def brew_dialect(text: str) -> MarkdownDialect:
    """Returns the rules for marks that mean something else outside a brew."""
    own = "|".join(re.findall(r"\{%-?\s*set\s+(\w+)", text)) or "(?!)"
    # A figure calls a function with a name in quotes, or starts with what the page has set.
    figure = rf"""(?![^{{}}]*\w\(["']|\s*(?:{own})\b)"""
    has_boxes = re.search(r"(?m)^:{3,} *[\w{]", text)
    return MarkdownDialect(
        lines=[
            MarkdownRule("{", rf"(?<!\)\n){_INJECTED}|\{{[\w-]+\}}"),
            *([] if has_boxes else [MarkdownRule(":", ":+")]),
        ],
        phrases=[
            MarkdownRule("{", rf"\{{\{{{figure}{_STYLES} ?", _span),
            MarkdownRule("}", r"\}\}", lambda _: [TagEnd("}}")]),
            MarkdownRule("{", rf"{_INJECTED}|(?<=[*_)}}])\{{[\w-]+\}}"),
            MarkdownRule(":", _ICON, _icon),
            MarkdownRule(":", r":>+", lambda found: [Text(" ", span=found.span)]),
            MarkdownRule(
                "^",
                r"(\^\^?)([^\s^\[](?:[^^\n]{0,100}[^\s^])?)\1",
                lambda f: [Styled("sub" if f[1][1:] else "sup", f.words(2), span=f.span)],
            ),
        ],
        fence=_header,
        substitutions=variables,
        merges_cells=True,
        finish=lambda flow: rebuilt(flow, _without_furniture),
    )

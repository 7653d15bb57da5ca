"""Homebrewery: its boxes and spans, header, contents, variables, icons and lists of terms."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING

from rollpress.model.document import (
    Code,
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
from rollpress.readers.markdown.source import Excerpt, Substitution
from rollpress.regex import regex
from rollpress.text.hidden import hidden_by_styles, outside_code
from rollpress.text.tags import TagEnd, TagStart

if TYPE_CHECKING:
    from rollpress.readers.markdown.reader import MarkdownReader

# After `{{`: classes, an #id and styles, with commas and no spaces.
_STYLES = r"""(?P<styles>(?>(?:"[^"\n]*"|[^\s{}"])*))"""
_BREW = regex(
    r"^```metadata$|\$\[\w|^[ \t]*\{\{[\w#-]+(?:[,:][^\s{}]*)?[ \t]*$|:(?:fa[srb]|gi|df|ei)_\w+:"
    r"|\{\{(?:[\w-]+,[\w#-]|(?:color|font-\w+):|pageNumber|footnote )|class=.pageNumber|\.phb\b",
    re.MULTILINE,
)
# These are signs of a brew only beside its breaks, which are ours too.
_MAY_BE_BREW = regex(r"\{\{[a-zA-Z#][\w-]*(?: |\}\})|\w\^\w+\^|\^\||\{(?:color|font|margin)")
# They belong to Homebrewery's own pages, and the book has its own.
_FURNITURE = {"pagenumber", "footnote", "watermark", "logo"}
_UNSEEN = regex(r"display:\W*none|visibility:\W*hidden")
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
    elif isinstance(element, Inset) and "".join(element.classes).startswith("imagemask"):
        yield from element.flow
    elif isinstance(element, Code) and not element.text.strip():  # The old column break.
        yield Turn("column", span=element.span)
    else:
        yield element


def _finish(flow: Flow, is_old: bool) -> Flow:
    """The first block of each page gets the page's name, `p2`. An old brew's quote is a note."""
    pages, name = count(2), "p1"

    def changed(element: Element) -> Iterator[Element]:
        nonlocal name
        if is_old and isinstance(element, Quote):
            element = Inset(("note",), (), element.flow, span=element.span)
        if isinstance(element, Turn) and element.to == "page":
            name = f"p{next(pages)}"
        elif name and not isinstance(element, Turn):
            element, name = replace(element, names=(*element.names, name)), ""
        yield element

    return rebuilt(rebuilt(_with_old_stat_blocks(flow), _without_furniture), changed)


def _substitutions(text: str, is_old: bool) -> Iterator[Substitution]:
    yield from variables(text)
    hidden = hidden_by_styles(text)
    for found in outside_code(rf"\{{\{{{_STYLES}", text) if hidden else ():
        if any(name in hidden or f".{name}" in hidden for name in found["styles"].split(",")):
            yield found.end(), found.end(), ",display:none"
    # On a cover, this box is the blurb, not the foot of the page.
    for found in outside_code(
        r"\{\{frontCover\}\}(?:(?!\\page)[\s\S]){0,3000}?\{\{(?P<box>footnote)\s*\n", text
    ):
        yield *found.span("box"), "blurb"
    # Its first parser needed no space after a heading's marks.
    for found in outside_code(r"(?m:^[> ]*#{1,6}(?=[^\W\d_]))", text) if is_old else ():
        yield found.end(), found.end(), " "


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


# In brackets, `::` is a field of Dataview's.
_TERM = r"(?![#>|{<]|[-*+] |\d+[.)] |[^:\n]*[\[(][\w -]+::)(?P<term>[^\n`]*?[^\s:`])"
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
    # Written for the legacy renderer, which has no boxes in braces.
    is_old = "{{" not in text and bool(re.search(r"\.phb\b|.pageNumber|renderer: legacy", text))
    has_boxes = re.search(r"(?m)^:{3,} *[\w{]", text)
    return MarkdownDialect(
        lines=[
            MarkdownRule("{", rf"(?<!\)\n){_INJECTED}|\{{[\w-]+\}}"),
            MarkdownRule("", rf"(?=.*::){_TERM}[ \t]*::(?!:)(?P<meaning>.+)", _terms, "top"),
            *([] if has_boxes else [MarkdownRule(":", ":+")]),
        ],
        phrases=[
            MarkdownRule("{", rf"\{{\{{{figure}{_STYLES} ?", _span),
            MarkdownRule("}", r"\}\}", lambda _: [TagEnd("}}")]),
            MarkdownRule("{", rf"{_INJECTED}|(?<=[*_)}}])\{{[\w-]+\}}"),
            MarkdownRule(":-", r"\A(?::-:|:-|-:) "),
            MarkdownRule(":", _ICON, _icon),
            MarkdownRule(":", r":>+", lambda found: [Text(" ", span=found.span)]),
            MarkdownRule(
                "^",
                r"(\^\^?)([^\s^\[](?:[^^\n]{0,100}[^\s^])?)\1",
                lambda f: [Styled("sub" if f[1][1:] else "sup", f.words(2), span=f.span)],
            ),
        ],
        fence=_header,
        substitutions=lambda text: _substitutions(text, is_old),
        merges_cells=True,
        finish=lambda flow: _finish(flow, is_old),
    )

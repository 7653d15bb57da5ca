"""Obsidian: links and embeds in double brackets, block ids, callouts, and its line breaks."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePosixPath

from rollpress.model.document import Element, Flow, Paragraph, Transclusion, rebuilt
from rollpress.model.inlines import (
    Anchor,
    Break,
    Inline,
    Note,
    Styled,
    Text,
    WikiLink,
    Words,
    lines_in,
    stripped,
    text_of,
)
from rollpress.model.problem import Span
from rollpress.readers.boxes import THEMED, classes_of
from rollpress.readers.markdown.nesting import WITH_ITS_QUOTE, Naming, Opening
from rollpress.readers.markdown.pictures import picture_of
from rollpress.readers.markdown.rules import MarkdownDialect, MarkdownRule, Pieces, RuleMatch

# A roller, a block id, an embed, a link into a note or folder, a callout, or a note's properties.
_VAULT = re.compile(
    r"[`|] *dice(?:-mod|[+-])?:|(?:^|[ |])\^[\w-]+ *$|!\[\[|\[\[[^\[\]\n|]*[#^/]|^> ?\[!\w+\]"
    r"|^(?:aliases|cssclass(?:es)?|tags|obsidianUIMode):|^```(?:ad-|statblock|dataview)",
    re.MULTILINE,
)
_LINK = r"\[\[(?P<target>[^\[\]|\n]{1,300}?)(?:\\?\|(?P<label>[^\[\]\n]{0,300}))?\]\]"
_PICTURE = re.compile(r"(?i)(.+\.(?:png|jpe?g|gif|webp|svg|avif|bmp))(?:#.*)?")
# In letters. Where a program or an author has wrapped lines, each is about this long.
_WRAPPED = range(55, 125)


def is_from_vault(text: str) -> bool:
    """Whether Markdown has what only Obsidian writes."""
    return bool(_VAULT.search(text))


def callout(kind: str, title: Words, until: str, span: Span) -> Opening:
    """Returns the start of a box. A kind that the theme lacks is a note, headed by its name."""
    classes = classes_of([kind]) or ("note",)
    if classes[0] in THEMED[1:]:
        return Opening(until, span, classes, title)
    title = title or (Text(kind.capitalize(), span=span),)
    return Opening(until, span, classes_of(["note", *classes]), title)


def _embed(found: RuleMatch) -> Pieces:
    target, label = found["target"].strip(), found["label"].strip()
    if not (picture := _PICTURE.fullmatch(target)):
        return [Transclusion(target, label, span=found.span)]
    parts = [part.strip() for part in label.split("|") if part.strip()]
    sizes = [part for part in parts if re.fullmatch(r"\d+(x\d+)?", part)]
    places = [part for part in parts if part in ("left", "right", "center")]
    said = " ".join(part for part in parts if part not in (*sizes, *places))
    style = " ".join([*(f".{p}" for p in places), *(f"width={s.partition('x')[0]}" for s in sizes)])
    description = said or PurePosixPath(picture[1]).stem
    return [picture_of(found, picture[1], description, f"{style} {found['style']}")]


def _with_breaks(flow: Flow, as_typed: bool) -> Flow:
    def broken(element: Element) -> Iterator[Element]:
        if isinstance(element, Paragraph) and (lines := lines_in(element.words))[1:]:
            words: list[Inline] = [*lines[0]]
            for above, (end, *line) in pairwise(lines):
                assert isinstance(end, Break)
                hard = end.hard or _is_meant(stripped(above), stripped(line), as_typed)
                words += (replace(end, hard=hard), *line)
            element = replace(element, words=tuple(words))
        yield element

    return rebuilt(flow, broken)


def _is_meant(above: Words, below: Words, as_typed: bool) -> bool:
    """Whether the end of a line is more than the place where a long one was wrapped."""
    before, after = text_of(above), text_of(below)
    if _is_labelled(below) and (as_typed or _is_labelled(above)):
        return True
    return as_typed and len(before) not in _WRAPPED and not after[:1].islower()


def _is_labelled(line: Words) -> bool:
    if not line or not isinstance(line[0], Styled):
        return False
    label = text_of(line[:1])
    return len(label) < 40 and ":" in text_of(line[:2])[len(label) - 1 : len(label) + 1]


ANYWHERE = MarkdownDialect(
    lines=[
        MarkdownRule(
            "[",
            r"\[!(?P<kind>[\w-]+)[^\[\]\n]*\][-+]? *(?P<title>.*)",
            lambda f: [callout(f["kind"], f.words("title"), WITH_ITS_QUOTE, f.span)],
            "quote",
        ),
        MarkdownRule("^", r"(\^[\w-]+)", lambda found: [Naming(found[1], before=True)]),
    ],
    phrases=[
        MarkdownRule("!", rf"!{_LINK}(?:\{{(?P<style>[^{{}}]*)\}})?", _embed),
        MarkdownRule(
            "[",
            rf"{_LINK}(?!\([^()\s]*[./#][^()\s]*\))",
            lambda found: [WikiLink(found["target"], found["label"], span=found.span)],
        ),
        MarkdownRule(
            "^", r"(?<=\s)\^[\w-]+(?=[ \t]*(?:\n|\Z))", lambda f: [Anchor(f[0], span=f.span)]
        ),
        MarkdownRule(
            "^",
            r"\^\[((?:[^\[\]]|\[[^\[\]]*\]|\[\[[^\[\]]*\]\]){1,2000})\]",
            lambda found: [Note(found.words(1), span=found.span)],
        ),
    ],
    finish=lambda flow: _with_breaks(flow, as_typed=False),
)
IN_VAULT = MarkdownDialect(finish=lambda flow: _with_breaks(flow, as_typed=True))

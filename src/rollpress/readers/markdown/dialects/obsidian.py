"""Obsidian: links and embeds in double brackets, block ids, callouts, and its line breaks."""

import re
from pathlib import PurePosixPath

from rollpress.model.document import Transclusion
from rollpress.model.inlines import Anchor, Note, Styled, Text, WikiLink, Words
from rollpress.model.problem import Span, quoted
from rollpress.readers.boxes import THEMED, classes_of
from rollpress.readers.markdown.line_ends import with_line_breaks
from rollpress.readers.markdown.nesting import WITH_ITS_QUOTE, Naming, Opening
from rollpress.readers.markdown.pictures import picture_of
from rollpress.readers.markdown.rules import MarkdownDialect, MarkdownRule, Pieces, RuleMatch
from rollpress.regex import regex
from rollpress.text.hidden import outside_code

# A roller, a block id, an embed, a link into a note or folder, a callout, or a note's properties.
_VAULT = regex(
    r"[`|] *dice(?:-mod|[+-])?:|(?:^|[ |])\^[\w-]+ *$|!\[\[|\[\[[^\[\]\n|]*[#^/]"
    r"|^> ?\[!(?!NOTE|TIP|IMPORTANT|WARNING|CAUTION)\w+\]"
    r"|^(?:aliases|cssclass(?:es)?|tags|obsidianUIMode):|^```(?:ad-|statblock|dataview)",
    re.MULTILINE,
)
_LINK = r"\[\[(?P<target>[^\[\]|\n]{1,300}?)(?:\\?\|(?P<label>[^\[\]\n]{0,300}))?\]\]"
_PICTURE = regex(r"(?i)(.+\.(?:png|jpe?g|gif|webp|svg|avif|bmp))(?:#.*)?")
_NOT_FOR_PAPER = regex(
    r"(?i).+\.(?:pdf|mp[34]|wav|m4a|ogg|flac|webm|mov|mkv|canvas|base|excalidraw(?:\.md)?)(?:#.*)?"
)
# Words by which themes place and crop a picture.
_THEME_WORDS = regex(
    r"(?:cover|banner|portrait|profile|clear|loc[lr]|[wh][a-z]?-?(?:micro|tiny|small|med|tall)| )+"
)
_FIELD = r"[^\W\d][\w -]{0,40}"
_VALUE = r":: ?(?P<value>(?:\[\[[^\[\]]*\]\]|\([^()\n]*\)|[^\[\]()\n]){1,500})"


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
    if _NOT_FOR_PAPER.fullmatch(target):
        message = f"{quoted(target)} is neither a note nor a picture, and is left out"
        hint = "to print what it shows, save that as a picture"
        found.reader.report.warning(found.span, message, hint, code="bad-embed")
        return ()
    if not (picture := _PICTURE.fullmatch(target)):
        return [Transclusion(target, label, span=found.span)]
    parts = [part.strip() for part in label.split("|") if part.strip()]
    sizes = [part for part in parts if re.fullmatch(r"\d+(x\d+)?", part)]
    places = [part for part in parts if part in ("left", "right", "center")]
    said = " ".join(
        p for p in parts if p not in (*sizes, *places) and not _THEME_WORDS.fullmatch(p)
    )
    style = " ".join([*(f".{p}" for p in places), *(f"width={s.partition('x')[0]}" for s in sizes)])
    description = said or PurePosixPath(picture[1]).stem
    return [picture_of(found, picture[1], description, f"{style} {found['style']}")]


def _field(found: RuleMatch) -> Pieces:
    """Dataview's `[name:: value]`. In round brackets, it shows only the value."""
    name = Styled("strong", found.words("name"), span=found.span)
    return name, Text(" ", span=found.span), *found.reader.phrases(found.part("value"))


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
        MarkdownRule("[", rf"\[(?P<name>{_FIELD}){_VALUE}\](?![(\[])", _field),
        MarkdownRule(
            "^", r"(?<=\s)\^[\w-]+(?=[ \t]*(?:\n|\Z))", lambda f: [Anchor(f[0], span=f.span)]
        ),
        MarkdownRule(
            "^",
            r"\^\[((?:[^\[\]]|\[[^\[\]]*\]|\[\[[^\[\]]*\]\]){1,2000})\]",
            lambda found: [Note(found.words(1), span=found.span)],
        ),
    ],
    finish=lambda flow: with_line_breaks(flow, as_typed=False),
)
IN_VAULT = MarkdownDialect(
    substitutions=lambda text: (
        (*found.span(), found["value"]) for found in outside_code(rf"\({_FIELD}{_VALUE}\)", text)
    ),
    finish=lambda flow: with_line_breaks(flow, as_typed=True),
)

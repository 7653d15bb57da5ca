"""The fences of Obsidian's plug-ins: admonitions, stat blocks, and those that only a screen has."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from rollpress.model.document import Turn
from rollpress.model.problem import Mistake, Report
from rollpress.readers.markdown.dialects.obsidian import callout
from rollpress.readers.markdown.dialects.statblocks import statblock
from rollpress.readers.markdown.nesting import Closing, Opening
from rollpress.readers.markdown.rules import (
    MarkdownDialect,
    MarkdownPiece,
    MarkdownRule,
    Pieces,
    RuleMatch,
)
from rollpress.readers.markdown.source import Excerpt
from rollpress.regex import regex
from rollpress.sources.yaml_nodes import parse_yaml

if TYPE_CHECKING:
    from rollpress.readers.markdown.reader import MarkdownReader

# Each holds the settings of a map, a query, a chart or a button.
_ON_SCREEN = regex(
    r"leaflet|zoommap|mapview|dataview(?:js)?|datacore\w*|query|base|tasks|button|meta-bind[\w-]*"
    r"|encounter(?:-table)?|chart(?:sview)?|tracker|timeline[\w-]*|aat-[\w-]+|calendarium|mermaid"
    r"|toc|table-of-contents|folder-overview|ccard|cardlink|iron-vault[\w-]*|excalidraw"
    r"|compressed-json|audio-player|custom-frames"
)
# Each holds Markdown, to be set in a box with these classes.
_BOXES = {
    **dict.fromkeys(("pf2e-stats", "sf2e-stats"), ("statblock",)),
    **{"col": ("columns",), "col-md": ()},
}
# The plug-in's YAML is often typed with a colon in a sentence.
_UNQUOTED = regex(r"""(?m)^([ -]*(?:desc|text|description): +)([^\s"'|>\[].*: .*)$""")
_SETTING = regex(r"(title|collapse|icon|color|metadata):[ \t]*(.*)\n")


def _fence(info: str, body: Excerpt, reader: "MarkdownReader") -> Pieces | None:
    kind = info.partition(" ")[0].lower()
    # The fence's own line, which is the one above its text.
    span = replace(body.span, line=body.span.line and body.span.line - 1)
    if kind.startswith("ad-"):
        return _admonition(kind[3:], body, reader)
    if kind in _BOXES:
        settings = re.match(r"(?:\w+=.*\n)*===\n|", body.text)
        inside = reader.blocks(body.part(settings.end() if settings else 0))
        return Opening("```", span, _BOXES[kind]), *inside, Closing("```", span)
    if kind in ("column-settings", "col-settings"):
        return ()
    if kind == "statblock":
        text = _UNQUOTED.sub(lambda found: found[1] + json.dumps(found[2]), body.text)
        try:
            return statblock(parse_yaml(text, Report(""), body.span.line or 1), span, reader)
        except Mistake as mistake:
            message = f"this stat block prints as it is typed: {mistake.message}"
            line = mistake.at(span.file, span).line
            reader.report.warning(line, message, mistake.hint, code=mistake.code)
            return None
    if not _ON_SCREEN.fullmatch(kind):
        return None
    message = f"this `{kind}` block is drawn by a plug-in, and is left out"
    hint = "to print what it shows, put that here as text, a table or a picture"
    reader.report.note(span, message, hint, code="plug-in-left-out")
    return ()


def _admonition(kind: str, body: Excerpt, reader: "MarkdownReader") -> Iterator[MarkdownPiece]:
    at, title = 0, None
    while setting := _SETTING.match(body.text, at):
        at = setting.end()
        title = reader.words(body.part(*setting.span(2))) if setting[1] == "title" else title
    box = callout(kind, title or (), "```", body.span)
    yield replace(box, title=()) if title == () else box
    yield from reader.blocks(body.part(at))
    yield Closing("```", body.span)


def _query(found: RuleMatch) -> Pieces:
    message = "this is worked out by a plug-in, and is left out"
    hint = "to print what it shows, type that here"
    found.reader.report.warning(found.span, message, hint, code="plug-in-left-out")
    return ()


OBSIDIAN_PLUGINS = MarkdownDialect(
    # Multi-Column Markdown's.
    lines=[
        MarkdownRule(
            "-=", r"[-=]{3} start-multi-column.*", lambda f: [Opening("---", f.span, ("columns",))]
        ),
        MarkdownRule(
            "-=",
            r"[-=]{3} (?:(?:column-(?:break|end)|(?:end|break)-column) [-=]{3})",
            lambda found: [Turn("column", span=found.span)],
        ),
        MarkdownRule("-=", r"[-=]{3} end-multi-column", lambda f: [Closing("---", f.span)]),
    ],
    # Dataview's, Meta Bind's and Templater's marks among words.
    phrases=[
        MarkdownRule("`", r"`(?:= ?this\.|\$= ?dv\.|(?:INPUT|VIEW|BUTTON)\[)[^`\n]*`", _query),
        MarkdownRule("<", r"<%[\s\S]{0,2000}?%>", _query),
    ],
    fence=_fence,
)

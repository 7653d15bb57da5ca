"""Markdown: the pipe tables among its prose, each with the heading and paragraph above it."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

from rollpress.model.problem import Mistake, has_errors
from rollpress.readers.draft import Context, Grid, Line
from rollpress.readers.native import read_settings
from rollpress.readers.pages import split_document
from rollpress.readers.rolls import dice_in
from rollpress.readers.source import Report
from rollpress.readers.spans import bare

# The line of dashes under a header.
RULE = re.compile(
    r"^[ >]*+(?=.*\|)\|?[ \t]*+:?-++:?[ \t]*+(?:\|[ \t]*+:?-++:?[ \t]*+)*+\|?[ \t]*$", re.MULTILINE
)
# A pipe that is escaped, or inside a [[link|label]], does not end a cell.
_CELL = re.compile(r"((?:\\.|\[\[[^\[\]|]*\|[^\[\]|]*\]\]|[^|])*+)\|")
_CAPTION = re.compile(r"(?:Table\s?\d*\s?[-:–—.]|:)\s+(.+)", re.IGNORECASE)
# Obsidian's name for the block above: "^folk".
_BLOCK_ID = re.compile(r"\^[\w-]+")


def read_markdown(text: str, report: Report) -> tuple[str, list[Grid]]:
    """The document's title, if it has one, and its tables."""
    from markdown_it import MarkdownIt

    document = split_document(text, report)
    base = read_settings(document.front_matter, Context(), report)
    if base.settings.skip:
        return document.title, []
    lines = document.text.split("\n")
    tokens = MarkdownIt("commonmark").enable("table").disable("inline").parse(document.text)
    headings = {0: document.heading or document.title}
    section = 0
    paragraphs: list[str] = []
    found: list[tuple[int, Grid]] = []
    unread = []
    has_prose = False
    for place, token in enumerate(tokens):
        if token.map is None:
            continue
        start, stop = token.map
        line = document.line + start
        if token.type == "heading_open":
            level = int(token.tag[1])
            headings = {above: words for above, words in headings.items() if above < level}
            headings[level] = tokens[place + 1].content
            section, paragraphs = line, []
        elif token.type == "table_open" or _lacks_rule(tokens, place, lines):
            if token.type != "table_open":
                hint = "add a line such as `|---|` under its header"
                report.note(
                    line, "these rows have no line of dashes, but are read as a table", hint
                )
            context = _context(replace(base, line=line), list(headings.values()), paragraphs)
            rows, paragraphs = _rows(lines[start:stop], line)
            captioned = context.heading != _unmarked(headings[max(headings)])
            found.append((-line if captioned else section, Grid(rows, context, headed=True)))
        elif token.type == "paragraph_open":
            words = tokens[place + 1].content
            if not _is_broken_table(words, line, report) and not _BLOCK_ID.fullmatch(words):
                paragraphs.append(words if token.level == 0 else "")
                has_prose = has_prose or not _caption(words)
        elif token.type == "html_block" and "<table" in token.content.lower():
            unread.append((line, "an HTML table"))
        elif token.type == "ordered_list_open" and token.level == 0:
            if dice_in(" ".join((headings[max(headings)], *paragraphs[-1:]))):
                unread.append((line, "a numbered list"))
        elif token.type == "code_block" and RULE.search(token.content):
            unread.append((line, "an indented code block"))

    for line, kind in unread:
        say = report.warning if found else report.error
        say(line, f"{kind} cannot be read as a table", "write it as an unindented pipe table")
    if not found and not has_errors(report.problems):
        raise Mistake(
            "this Markdown file has no pipe table",
            "save a list as a .txt file with one entry a line, and move prose to pages/",
        )
    under = Counter(section for section, _ in found)
    grids = []
    for section, grid in found:
        context = replace(
            grid.context,
            shares_heading=len(found) > 1 and (under[section] > 1 or section == 0),
            in_document=has_prose or len(found) > 1,
        )
        grids.append(replace(grid, context=context))
    return document.title, grids


def _caption(paragraph: str) -> str:
    words = bare(paragraph)
    if "\n" in words or len(words) > 80:
        return ""
    if labelled := _CAPTION.fullmatch(words):
        return labelled[1]
    return (
        words
        if paragraph.startswith(("**", "__")) and words != paragraph and words[-1] != "."
        else ""
    )


def _context(base: Context, headings: list[str], paragraphs: list[str]) -> Context:
    caption = _caption(paragraphs[-1]) if paragraphs else ""
    above = paragraphs[:-1] if caption else paragraphs
    names = [_unmarked(name) for name in (*headings, *filter(None, [caption]))]
    lead = above[-1] if above else ""
    settings = base.settings
    # Only a paragraph that says how to roll is surely about this table.
    if settings.intro is None and re.search(r"\broll\b", lead, re.IGNORECASE):
        settings = replace(settings, intro=lead)
    prose = (lead, *reversed(above[-3:-1]), *reversed(names[:-1]))
    return replace(base, heading=names[-1], prose=prose, settings=settings)


def _unmarked(heading: str) -> str:
    """A heading's words, less links, emphasis and an {#anchor}."""
    return re.sub(
        r"\*+|`|\{[#:][^{}]*\}", "", re.sub(r"\[([^\[\]]*)\]\([^()]*\)", r"\1", heading)
    ).strip()


def _rows(block: list[str], first_line: int) -> tuple[tuple[Line, ...], list[str]]:
    """The table's rows, and any prose that follows them with no blank line between."""
    rows: list[Line] = []
    quoted = block[0].lstrip().startswith(">")
    for offset, written in enumerate(block):
        line = (written.lstrip("> \t") if quoted else written).strip()
        if (offset == 1 and RULE.match(line)) or _BLOCK_ID.fullmatch(line):
            continue
        if "|" not in line and not any("|" in later for later in block[offset:]):
            return tuple(rows), ["\n".join(block[offset:])]
        line = re.sub(r"(?<=\|)\s*\^[\w-]+$", "", line).removeprefix("|")
        closed = line.endswith("|") and not line.endswith("\\|")
        cells = _CELL.findall(line if closed else f"{line} |")
        rows.append(Line(tuple(cell.replace("\\|", "|") for cell in cells), first_line + offset))
    return tuple(rows), []


def _lacks_rule(tokens: list[Any], place: int, lines: list[str]) -> bool:
    """Whether a paragraph is a whole table but for its dashes, not the tail of the one above."""
    if tokens[place].type != "paragraph_open":
        return False
    start, stop = tokens[place].map
    rows = [line.strip() for line in lines[start:stop] if not _BLOCK_ID.fullmatch(line.strip())]
    if len(rows) < 2 or not all(row.startswith("|") and not RULE.match(row) for row in rows):
        return False
    above = next((lines[n] for n in reversed(range(start)) if lines[n].strip()), "")
    return not above.lstrip().startswith("|")


def _is_broken_table(paragraph: str, line: int, report: Report) -> bool:
    """Markdown takes a table with a slip in it for prose, which would lose its rows unseen."""
    rows = [
        n for n, text in enumerate(paragraph.split("\n")) if re.fullmatch(r"\s*\|.*\|\s*", text)
    ]
    if rule := RULE.search(paragraph):
        report.error(
            line + paragraph.count("\n", 0, rule.start()),
            "this line of dashes does not match a header above it, so the table cannot be read",
            "give the header and the dashes the same number of columns",
        )
    elif rows:
        report.error(
            line + rows[0],
            "this row belongs to no table",
            "remove the blank line above it, or give it a header and a line such as `|---|---|`",
        )
    return bool(rule or rows)

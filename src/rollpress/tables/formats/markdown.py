"""Markdown: the pipe tables, HTML tables and lists among its prose."""

import re
from dataclasses import replace
from typing import Any

from rollpress.model.problem import Report
from rollpress.sources.front_matter import TitledText
from rollpress.tables.draft import Context, Draft, RawRow, RawTable
from rollpress.tables.formats.html_tables import read_html
from rollpress.tables.formats.obsidian import BLOCK_ID, without_rollers
from rollpress.tables.formats.outline import Outline
from rollpress.tables.formats.pipe_tables import (
    is_broken_table,
    lacks_rule,
    pipe_rows,
    upper_header,
)
from rollpress.tables.inference.numbered import starting_rolls
from rollpress.text.inline import from_html, well_formed
from rollpress.text.pipes import RULE, with_matching_rules

# HTML tables whose end tag is sought to the last line in vain, before the search is given up.
MAX_UNCLOSED = 10

_TAG = re.compile(r"</?(?:a|span|font|p|div|ul|ol|li|img|center|code|abbr|mark)\b[^<>]*>|<\w+ \w+=")
_QUOTE = re.compile(r"^(?: {0,3}> ?)+")
_BULLET = re.compile(r"^[-*+] +(?:\[[ x]\] +)?")
_CALLOUT = re.compile(r"\[!\w+\][-+]? *(.*)")


def read_markdown(document: TitledText, base: Context, report: Report) -> list[RawTable | Draft]:
    from markdown_it import MarkdownIt

    # Kramdown, which Jekyll uses, allows a rule above the header.
    text = re.sub(r"(?m)(?<![^\n]\n)^\|[-=]{3,}$", "", document.text)
    document = replace(document, text=with_matching_rules(text))
    tokens = MarkdownIt("commonmark").enable("table").disable("inline").parse(document.text)
    outline = Outline(document.heading or document.title, base, report)
    _Reader(document, tokens, outline, report).read()
    return outline.tables()


class _Reader:
    def __init__(
        self, document: TitledText, tokens: list[Any], outline: Outline, report: Report
    ) -> None:
        self.lines = document.text.split("\n")
        self.first = document.line
        self.tokens, self.outline, self.report = tokens, outline, report
        # The list so far, by line. Markdown ends one at "3-4. Rats", but the table goes on.
        self.items: dict[int, str] = {}
        self.last_roll: int | None = None
        self.unclosed = 0

    def read(self) -> None:
        done = 0
        for place, token in enumerate(self.tokens):
            if token.map and token.map[0] >= done:
                done = self.block(place, *token.map)
        self.end_list()

    def block(self, place: int, start: int, stop: int) -> int:
        """Returns the first line that is still to be read."""
        token, line = self.tokens[place], self.first + start
        block = self.lines[start:stop]
        text = "\n".join(block)
        if token.type in ("ordered_list_open", "bullet_list_open"):
            if not RULE.search(text) and "<table" not in text.lower():
                self.add_items(block, line, token.type == "bullet_list_open")
                return stop
            self.report.note(
                line, "this list holds a table, so is itself read as prose", code="prose-assumed"
            )
        if token.type not in _LEAVES:
            return start
        words = self.tokens[place + 1].content if token.type.endswith("_open") else token.content
        if token.type == "paragraph_open" and self.is_items(words) and not RULE.search(words):
            self.add_items(block, line, False)
            return stop
        self.end_list()
        if token.type == "heading_open":
            self.outline.heading(int(token.tag[1]), words, line)
        elif token.type == "table_open":
            self.table(block, line)
        elif end := upper_header(self.tokens, place, self.lines):
            self.table(self.lines[start:end], line)
            return end
        elif lacks_rule(self.tokens, place, self.lines):
            hint = "add a line such as `|---|` under its header"
            self.report.note(
                line,
                "these rows have no line of dashes, but are read as a table",
                hint,
                code="table-assumed",
            )
            self.table(block, line)
        elif token.type in ("code_block", "fence"):
            self.code(words, line + (token.type == "fence"))
        elif token.type == "html_block" or re.search(r"<table\b[^`]*$", words, re.IGNORECASE):
            stop = self.end_of_html(start, stop)
            html = "\n".join(_QUOTE.sub("", text) for text in self.lines[start:stop])
            read_html(without_rollers(html), self.outline, line, in_markdown=True)
            if RULE.search(well_formed(html)):
                hint = "put an empty line between the HTML tag and the table"
                self.report.error(
                    line, "a pipe table inside HTML cannot be read", hint, code="table-in-html"
                )
        elif not is_broken_table(words, line, self.report):
            self.paragraph(words, line, token.level == 0)
        return stop

    def paragraph(self, words: str, line: int, may_lead: bool) -> None:
        first, _, rest = words.partition("\n")
        if BLOCK_ID.fullmatch(first.strip()):
            self.outline.name_last(first.strip()[1:])
            words = rest
        if callout := _CALLOUT.fullmatch(words):
            words, may_lead = callout[1] and f"**{callout[1]}**", True
        # A roller alone is a button for the table beside it, and `{: .wide}` a class for it.
        if words and not re.fullmatch(r"`dice[^`]*`|\{:[^{}]*\}", words):
            self.outline.paragraph(without_rollers(words), line, may_lead)

    def table(self, block: list[str], line: int) -> None:
        rows, after = pipe_rows(block, line)
        header = tuple("" if re.search(r"dice\S*:.*\[", cell) else cell for cell in rows[0].cells)
        rows = (RawRow(header, rows[0].number), *rows[1:])
        self.outline.table(tuple(RawRow(tuple(map(_cell, r.cells)), r.number) for r in rows), line)
        for text in block[-2:]:
            if anchor := re.search(rf"(?:^|\|)[\s>]*({BLOCK_ID.pattern})\s*$", text):
                self.outline.name_last(anchor[1][1:])
        for words in after:
            self.paragraph(words, line + len(rows) + 1, True)

    def code(self, text: str, line: int) -> None:
        if RULE.search(text) or self.is_items(text):
            hint = "if it is a table to print, take away its indent or its ``` lines"
            self.report.warning(
                line,
                "this looks like a table, but is code, so is left out",
                hint,
                code="table-in-code",
            )

    def is_items(self, paragraph: str) -> bool:
        """Whether a paragraph is rows such as "1-2 Rats", which Markdown does not call a list."""
        starts = [starting_rolls(text.strip()) for text in paragraph.split("\n")]
        if not starts[0]:
            return False
        goes_on = self.last_roll is not None and starts[0].low == self.last_roll + 1
        opens = starts[0].marked and starts[0].low <= 3
        return goes_on or opens or (len(starts) > 1 and all(starts))

    def add_items(self, block: list[str], line: int, bullets: bool) -> None:
        block = [_QUOTE.sub("", text).expandtabs(4) for text in block]
        indent = len(block[0]) - len(block[0].lstrip())
        start = starting_rolls(block[0].strip())
        if bullets or not start or self.last_roll is None or start.low <= self.last_roll:
            self.end_list()
        anchor = None
        for number, written in enumerate(block, line):
            if found := re.search(rf"(?:^|\s)({BLOCK_ID.pattern})\s*$", written):
                anchor, written = found[1][1:], written[: found.start()]
            text = written.strip()
            if not text:
                continue
            start = starting_rolls(text)
            marker = _BULLET.match(f"{text} ") if bullets else start
            # Numbers may be set flush right, so " 9." and "10." are of one list.
            if not self.items or (marker and len(written) - len(written.lstrip()) < indent + 2):
                self.items[number] = _BULLET.sub("", f"{text} ").strip() if bullets else text
                self.last_roll = start.high if start and not bullets else None
            else:
                nested = start or _BULLET.match(text)
                joint = "\n" if nested else " "
                self.items[next(reversed(self.items))] += joint + _BULLET.sub("• ", text)
        if anchor or bullets:
            self.end_list()
        if anchor:
            self.outline.name_last(anchor)

    def end_list(self) -> None:
        items = {number: _cell(text) for number, text in self.items.items() if text}
        if len(items) > 1:
            self.outline.items(items, min(items))
        elif items:
            self.outline.paragraph(items[min(items)], min(items))
        self.items, self.last_roll = {}, None

    def end_of_html(self, start: int, stop: int) -> int:
        """An empty line ends HTML for Markdown, but a table goes on to its end tag."""
        depth = 0
        for number in range(start, stop if self.unclosed > MAX_UNCLOSED else len(self.lines)):
            text = self.lines[number].lower()
            depth += text.count("<table") - text.count("</table")
            if depth <= 0 and number + 1 >= stop:
                return number + 1
        self.unclosed += 1
        return stop


_LEAVES = ("heading_open", "table_open", "paragraph_open", "html_block", "code_block", "fence")


def _cell(text: str) -> str:
    text = without_rollers(text)
    return from_html(text.replace("\n", "<br>"), in_markdown=True) if _TAG.search(text) else text

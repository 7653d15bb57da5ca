"""The rows of a Markdown pipe table, and the slips that make Markdown take one for prose."""

import re
from typing import Any

from rollpress.model.problem import Report
from rollpress.tables.draft import RawRow
from rollpress.tables.formats.obsidian import BLOCK_ID
from rollpress.text.pipes import RULE, split_row

# The line under a header, as it is typed or as a word processor leaves it.
_DASHES = re.compile(r"(?=.*\|)(?=.*[-–—=])[-–—=+:|>\s]+")


def pipe_rows(block: list[str], first_line: int) -> tuple[tuple[RawRow, ...], list[str]]:
    """The table's rows, and any prose that follows them with no blank line between."""
    rows: list[RawRow] = []
    quoted = block[0].lstrip().startswith(">")
    last = max(offset for offset, written in enumerate(block) if "|" in written or not offset)
    rule = next((n for n, text in enumerate(block[:3]) if n and _DASHES.fullmatch(text)), None)
    for offset, written in enumerate(block):
        line = (written.lstrip("> \t") if quoted else written).strip()
        if offset == rule or BLOCK_ID.fullmatch(line):
            continue
        if offset > last:
            return tuple(rows), ["\n".join(block[offset:])]
        rows.append(RawRow(split_row(line), first_line + offset))
    return tuple(rows), []


def upper_header(tokens: list[Any], place: int, lines: list[str]) -> int:
    """Where a table ends, if this paragraph is a first row of headings on top of it; or 0."""
    if tokens[place].type != "paragraph_open" or place + 3 >= len(tokens):
        return 0
    (start, stop), table = tokens[place].map, tokens[place + 3]
    touches = table.type == "table_open" and table.map[0] == stop == start + 1
    return int(table.map[1]) if touches and lines[start].lstrip("> ").startswith("|") else 0


def lacks_rule(tokens: list[Any], place: int, lines: list[str]) -> bool:
    """Whether a paragraph is a whole table but for its dashes, not the tail of the one above."""
    if tokens[place].type != "paragraph_open":
        return False
    start, stop = tokens[place].map
    rows = [line.strip() for line in lines[start:stop] if not BLOCK_ID.fullmatch(line.strip())]
    if len(rows) < 2 or not all(row.startswith("|") and not RULE.match(row) for row in rows):
        return False
    above = next((lines[n] for n in reversed(range(start)) if lines[n].strip()), "")
    return not above.lstrip().startswith("|")


def is_broken_table(paragraph: str, line: int, report: Report) -> bool:
    """Markdown takes a table with a slip in it for prose, which would lose its rows unseen."""
    rows = [
        n for n, text in enumerate(paragraph.split("\n")) if re.fullmatch(r"\s*\|.*\|\s*", text)
    ]
    if rule := RULE.search(paragraph):
        report.error(
            line + paragraph.count("\n", 0, rule.start()),
            "this line of dashes does not match a header above it, so the table cannot be read",
            "give the header and the dashes the same number of columns",
            code="header-differs",
        )
    elif rows:
        report.error(
            line + rows[0],
            "this row belongs to no table",
            "remove the blank line above it, or give it a header and a line such as `|---|---|`",
            code="stray-row",
        )
    return bool(rule or rows)

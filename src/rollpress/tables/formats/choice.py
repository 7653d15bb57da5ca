"""Which reader a file needs, going by its name and then by its text."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field, replace
from pathlib import Path

from rollpress.immutable import immutable
from rollpress.model.document import Heading, Paragraph, Turn
from rollpress.model.inlines import Text, Words
from rollpress.model.problem import MistakeOnLine, Report, Span, has_errors
from rollpress.readers.choice import (
    MARKDOWN_SUFFIXES,
    PICTURE_DATA,
    SourceDocument,
    is_in_vault,
    markdown_document,
    read_document,
)
from rollpress.regex import regex
from rollpress.sources.files import read_bytes, read_text
from rollpress.sources.front_matter import split_front_matter
from rollpress.sources.json_nodes import parse_json
from rollpress.sources.limits import (
    MAX_CHARACTERS,
    MAX_COLUMNS,
    SPLIT_IT,
    check_cells,
    check_lines,
    check_rows,
    check_tables,
    check_tags,
)
from rollpress.sources.nodes import Node
from rollpress.sources.yaml_nodes import parse_yaml
from rollpress.tables.draft import Context, Draft, RawTable
from rollpress.tables.formats.delimited import (
    read_delimited,
    read_delimited_if_headed,
    without_comments,
)
from rollpress.tables.formats.native import read_nodes, read_settings
from rollpress.tables.formats.plain import read_lines
from rollpress.tables.formats.plain_sections import read_plain
from rollpress.tables.formats.roll20 import read_roll20
from rollpress.tables.formats.tree import RULE, tables_in
from rollpress.tables.strays import NoTable, Unreadable, check_data, check_text
from rollpress.text.hidden import without_hidden
from rollpress.text.inline import from_plain, with_products
from rollpress.text.markup import markdown_of

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
# In letters. A longer paragraph of a Word file is prose, and not an entry.
LONGEST_LISTED = 300

_COPY_OUT = "copy its tables into a text, CSV or Markdown file"
UNREAD_KINDS = {
    **dict.fromkeys((".numbers", ".xlsb", ".fods"), ("such spreadsheets", "save it as .xlsx")),
    ".xml": ("XML files", _COPY_OUT),
    ".ldb": ("Foundry's databases", "in Foundry, right-click a table and choose Export Data"),
    **dict.fromkeys((".doc", ".odt", ".rtf"), ("such documents", "save it as .docx")),
    ".pdf": ("PDFs", _COPY_OUT),
    **dict.fromkeys((".zip", ".gz", ".7z", ".rar"), ("archives", "unpack it")),
}
# The Markdown reader's other warnings are about prose, which does not print from here.
_OF_TABLES = ("stray-row", "table-assumed", "unclosed-comment")
_JSON = regex(r'\s*(\[\s*)?\{\s*"[^"]*"\s*:|\s*\[\s*(\[\s*)?"[^"]*"\s*,')
_HTML = regex(r"\s*<(!doctype|html|table|\?xml)", re.IGNORECASE)


@immutable
class Contents:
    parts: Sequence[RawTable | Draft] = ()
    title: str = ""
    # Makes a cell's text safe to print as Markdown.
    escape: Callable[[str], str] = with_products
    # The front matter's `tables`: the settings of single tables, by their titles.
    tables: dict[str, Node] = field(default_factory=dict)
    # False after an error that may have cost any of the tables a row or a setting.
    sound: bool = True
    # From Foundry, Datasworn or Obsidian.
    imported: bool = False


def read_format(
    path: Path, report: Report, encoding: str | None, styles: Mapping[str, str]
) -> Contents:
    """Raises Mistake."""
    suffix = path.suffix.lower()
    if suffix in UNREAD_KINDS:
        kind, hint = UNREAD_KINDS[suffix]
        raise Unreadable(
            f"{kind} ({suffix}) cannot be read as tables", hint, code="unsupported-format"
        )
    if suffix in WORKBOOK_SUFFIXES:
        from rollpress.tables.formats.workbooks.reader import read_workbook

        grids, stressed = read_workbook(read_bytes(path), report)
        return Contents(grids, escape=lambda text: from_plain(stressed.get(text, text)))
    if suffix == ".docx":
        return _word(read_document(path, report, styles), report)
    text = read_text(path, report, encoding)
    if suffix not in MARKDOWN_SUFFIXES:
        # The fence that comes along when a table is copied from a chat or a forum.
        text = re.sub(r"(?m)^```\w*$", "", text)
    if not text.strip():
        raise NoTable(
            "the file is empty",
            "write one entry on each line, or remove the file",
            code="empty-file",
        )
    check_text(text)
    check_tags(text)
    if suffix in (".yaml", ".yml"):
        return _data(parse_yaml(text, report, several=True), with_products, report)
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(text):
        return _data(parse_json(text, report), from_plain, report)
    if suffix in (".html", ".htm") or (_HTML.match(text) and suffix not in MARKDOWN_SUFFIXES):
        from rollpress.readers.html import read_html

        page = read_html(text, Span(report.file, 1, 1), _as_typed)
        return _document(SourceDocument(page), report)
    if commands := read_roll20(text, report):
        return Contents(commands, escape=from_plain, sound=not has_errors(report.problems))
    return _text(text, path, report)


def _data(node: Node, escape: Callable[[str], str], report: Report) -> Contents:
    from rollpress.tables.formats.datasworn import read_datasworn
    from rollpress.tables.formats.foundry import read_foundry

    check_data(node)
    if exported := read_foundry(node, report) or read_datasworn(node, report):
        return Contents(exported, sound=not has_errors(report.problems), imported=True)
    title, parts = read_nodes(node, report)
    return Contents(parts, title, escape, sound=not has_errors(report.problems))


def _as_typed(markdown: str, span: Span) -> Words:
    """A web page's words go straight to cells, which are Markdown, so they need no parsing."""
    return (Text(markdown, typed=markdown, span=span),)


def _document(document: SourceDocument, report: Report, imported: bool = False) -> Contents:
    base = read_settings(document.front_matter, Context(), report)
    tables = document.front_matter.get("tables", Node("", 1)).keys
    sound = not has_errors(report.problems)
    found, title = tables_in(document.flow, document.title, base, report)
    return Contents(found, title, tables=tables, sound=sound, imported=imported)


def _word(document: SourceDocument, report: Report) -> Contents:
    """A file of only paragraphs under one heading has an entry in each, as a text file has."""
    blocks = [each for each in document.flow if not isinstance(each, Turn)]
    title = blocks.pop(0) if blocks and isinstance(blocks[0], Heading) else None
    if len(blocks) < 2 or not all(isinstance(each, Paragraph) for each in blocks):
        return _document(document, report)
    if any(len("".join(each.texts())) > LONGEST_LISTED for each in blocks):
        return _document(document, report)
    lines = {each.span.line or 0: markdown_of(each.phrases()[0]) for each in blocks}
    if title:
        lines = {title.span.line or 0: f"# {markdown_of(title.phrases()[0])}"} | lines
    return Contents([read_lines(lines, report)], sound=not has_errors(report.problems))


def _markdown(text: str, path: Path, report: Report) -> Contents:
    from rollpress.readers.markdown.dialects.obsidian import is_from_vault

    own = Report(report.file)
    document = markdown_document(text, own, is_in_vault(path, report.file))
    kept = (each for each in own.problems if each.severity == "error" or each.code in _OF_TABLES)
    # A page prints a stray row as it is typed. Here it would be lost.
    report.problems += (replace(p, severity="error") if p.code == "stray-row" else p for p in kept)
    return _document(document, report, is_from_vault(text))


def _text(text: str, path: Path, report: Report) -> Contents:
    text, suffix = re.sub(PICTURE_DATA, "", text), path.suffix.lower()
    check_lines(text)
    if suffix in MARKDOWN_SUFFIXES or RULE.search(text):
        return _markdown(text, path, report)
    if "@" in text:
        from rollpress.readers.markdown.dialects.foundry import FOUNDRY_LINK

        text = re.sub(FOUNDRY_LINK, r"\1", text)
    document = split_front_matter(text, report)
    base = read_settings(document.front_matter, Context(), report)
    tables = document.front_matter.get("tables", Node("", 1)).keys
    body = "\n" * (document.line - 1) + document.text
    # Cells pasted from a spreadsheet. A tab after a number may also begin wrapped lines.
    tabbed = ["\t" in line.strip() for line in body.split("\n") if line.strip()]
    parts: Sequence[RawTable | Draft]
    if suffix in (".csv", ".tsv"):
        parts = [read_delimited(without_comments(body, report))]
    elif any(tabbed) and all(tabbed[tabbed.index(True) :]) and 2 * sum(tabbed) > len(tabbed):
        parts = [read_delimited(body, "\t")]
    elif grid := read_delimited_if_headed(body):
        parts = [grid]
    else:
        parts = read_plain(without_hidden(body, keep_lines=True), report)
    parts = [replace(part, context=part.context.under(base.settings)) for part in parts]
    return Contents(parts, document.title, from_plain, tables, not has_errors(report.problems))


def check_parts(parts: Sequence[RawTable | Draft]) -> None:
    """All the tables of a file together."""
    check_tables(len(parts), None)
    cells = characters = 0
    for part in parts:
        line = part.context.line
        rows = [row.cells for row in (part.lines if isinstance(part, RawTable) else part.rows)]
        rows = [row for row in rows if any(row)]
        check_rows(len(rows), line)
        # Short rows are filled out to the width of the longest.
        cells += len(rows) * min(max(map(len, rows), default=0), MAX_COLUMNS)
        check_cells(cells, line)
        characters += sum(len(cell) for row in rows for cell in row)
        characters += len(part.context.settings.intro or "") + len("".join(part.context.footnotes))
        if characters > MAX_CHARACTERS:
            message = f"the file's tables come to over {MAX_CHARACTERS:,} characters"
            raise MistakeOnLine(line, message, SPLIT_IT, code="over-limit")

"""One file of tables: pick its reader, then name and audit each table in it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rollpress.model.problem import Mistake, Problem, has_errors
from rollpress.model.project import TableFile
from rollpress.model.settings import Settings
from rollpress.model.table import Table, TableSettings
from rollpress.readers.delimited import read_delimited
from rollpress.readers.draft import Draft, Grid
from rollpress.readers.grid import read_grid
from rollpress.readers.json_nodes import parse_json
from rollpress.readers.names import file_id, file_title, numbered, slug
from rollpress.readers.native import read_nodes
from rollpress.readers.pipe_tables import RULE, read_markdown
from rollpress.readers.plain import read_plain
from rollpress.readers.source import Report, read_text
from rollpress.readers.tables import make_table, title_of
from rollpress.readers.yaml_nodes import parse_yaml

MAX_PROBLEMS = 200
MARKDOWN_SUFFIXES = (".md", ".markdown")

_SAVE_AS_CSV = "save each sheet as CSV"
_COPY_OUT = "copy its tables into a text, CSV or Markdown file"
UNREAD_KINDS = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods", ".numbers"), ("spreadsheets", _SAVE_AS_CSV)),
    **dict.fromkeys((".html", ".htm", ".xml"), ("HTML and XML files", _COPY_OUT)),
    **dict.fromkeys((".doc", ".docx", ".odt", ".rtf", ".pdf"), ("formatted documents", _COPY_OUT)),
    **dict.fromkeys((".db", ".jsonl", ".ndjson"), ("files of one JSON value a line", _COPY_OUT)),
    **dict.fromkeys(
        (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".zip"),
        ("pictures and archives", "move it out of tables/"),
    ),
}


def read_file(
    path: Path, name: str, overrides: TableSettings | None = None, zine: Settings | None = None
) -> tuple[TableFile, list[Problem]]:
    """The tables of a file, less those with errors. `name` is the file's name in messages.

    `overrides` beat the file's own settings. `zine` gives the bag that pins are checked against.
    """
    overrides = overrides or TableSettings()
    report = Report(name)
    title = ""
    found: Sequence[Grid | Draft] = ()
    try:
        if not overrides.skip:
            title, found = _read_format(path, report)
    except Mistake as mistake:
        report.add(mistake)
    # In YAML and JSON, an error so far may have cost any of the tables a row or a setting.
    sound = path.suffix.lower() in MARKDOWN_SUFFIXES or not has_errors(report.problems)
    drafts = [draft for part in found for draft in _drafts(part, overrides, report)]

    titles = [title_of(draft) for draft, _ in drafts]
    several = len(drafts) > 1
    if drafts and not several:
        title = drafts[0][0].context.settings.title or title or titles[0]
    title = title or file_title(name)
    titles = numbered([own or title for own in titles]) if several else [title] * len(drafts)
    tables: list[Table] = []
    ids: set[str] = set()
    for position, ((draft, whole), table_title) in enumerate(zip(drafts, titles, strict=True), 1):
        id = f"{file_id(name)}-{slug(table_title) or position}" if several else file_id(name)
        while id in ids:
            id += f"-{position}"
        ids.add(id)
        if draft.context.settings.skip or not (draft.rows or (sound and whole)):
            continue
        own = Report(name)
        table = make_table(draft, id, table_title, zine or Settings(), own)
        report.problems += own.problems
        if table and sound and whole:
            tables.append(table)
    return TableFile(file_id(name), title, name, tuple(tables)), _in_order(report)


def _drafts(
    part: Grid | Draft, overrides: TableSettings, report: Report
) -> list[tuple[Draft, bool]]:
    """Each draft, and whether all of its rows could be read."""
    context = replace(part.context, settings=overrides.over(part.context.settings))
    part = replace(part, context=context)
    if isinstance(part, Draft):
        return [(part, True)]
    own = Report(report.file)
    try:
        drafts = read_grid(part, own)
    except Mistake as mistake:
        own.add(mistake, context.line)
        drafts = [Draft((), context)]
    if not context.settings.skip:
        report.problems += own.problems
    return [(draft, not has_errors(own.problems)) for draft in drafts]


def _read_format(path: Path, report: Report) -> tuple[str, Sequence[Grid | Draft]]:
    """The file's own title, if it has one, and its tables."""
    suffix = path.suffix.lower()
    if suffix in UNREAD_KINDS:
        kind, hint = UNREAD_KINDS[suffix]
        raise Mistake(f"{kind} ({suffix}) cannot be read as tables", hint)
    text = read_text(path)
    if not text.strip():
        raise Mistake("the file is empty", "write one entry on each line, or remove the file")
    if suffix in (".yaml", ".yml"):
        return "", read_nodes(parse_yaml(text, report), report)
    if suffix == ".json":
        return "", read_nodes(parse_json(text, report), report)
    if suffix not in MARKDOWN_SUFFIXES:
        # The fence that comes along when a table is copied from a chat or a forum.
        text = re.sub(r"(?m)^```\w*$", "", text)
    if suffix in (".csv", ".tsv"):
        return "", [read_delimited(text)]
    if suffix in MARKDOWN_SUFFIXES or RULE.search(text):
        return read_markdown(text, report)
    if re.match(r'\s*(\{\s*"[^"]*"\s*:|<(!doctype|html|table|\?xml))', text, re.IGNORECASE):
        raise Mistake(
            "this is JSON or HTML, not lines of text", "name a JSON file .json; " + _COPY_OUT
        )
    # Cells pasted from a spreadsheet. A tab after a number may also begin wrapped lines.
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    tabbed = ["\t" in line for line in lines]
    if any(tabbed) and all(tabbed[tabbed.index(True) :]) and 2 * sum(tabbed) > len(lines):
        return "", [read_delimited(text, "\t")]
    return "", [read_plain(text, report)]


def _in_order(report: Report) -> list[Problem]:
    problems = list(dict.fromkeys(report.problems))
    if len(problems) > MAX_PROBLEMS:
        problems.sort(key=lambda problem: ("error", "warning", "note").index(problem.severity))
        rest = f"{len(problems) - MAX_PROBLEMS:,} more problems in this file are not shown"
        problems[MAX_PROBLEMS:] = [Problem(report.file, None, "note", rest)]
    return sorted(problems, key=lambda problem: problem.line or 0)

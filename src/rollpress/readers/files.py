"""One file of tables: pick its reader, then name and audit each table in it."""

from dataclasses import replace
from pathlib import Path

from rollpress.model.problem import Mistake, Problem, has_errors
from rollpress.model.project import TableFile
from rollpress.model.settings import Settings
from rollpress.model.table import Table, TableSettings
from rollpress.readers.draft import Draft, Grid
from rollpress.readers.names import file_id, file_title, numbered, slug
from rollpress.readers.native import read_nodes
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
    title, found = "", list[Grid | Draft]()
    try:
        if not overrides.skip:
            title, found = _read_format(path, report)
    except Mistake as mistake:
        report.add(mistake)
    # An error in the file's own syntax or keys may have cost any of its tables a row.
    sound = not has_errors(report.problems)
    drafts: list[tuple[Draft, Report]] = []
    for part in found:
        settings = overrides.over(part.context.settings)
        part = replace(part, context=replace(part.context, settings=settings))
        drafts += _drafts(part, name)

    titles = [title_of(draft) for draft, _ in drafts]
    several = len(drafts) > 1
    if drafts and not several:
        title = drafts[0][0].context.settings.title or title or titles[0]
    title = title or file_title(name)
    titles = numbered([own or title for own in titles]) if several else [title] * len(drafts)
    tables: list[Table] = []
    for position, ((draft, own), table_title) in enumerate(zip(drafts, titles, strict=True), 1):
        if draft.context.settings.skip:
            continue
        id = file_id(name)
        if several:
            id = f"{id}-{slug(table_title) or position}"
            id += f"-{position}" * any(table.id == id for table in tables)
        table = (
            make_table(draft, id, table_title, zine or Settings(), own)
            if sound or draft.rows
            else None
        )
        report.problems += own.problems
        if table and sound:
            tables.append(table)
    return TableFile(file_id(name), title, name, tuple(tables)), _in_order(report)


def _drafts(part: Grid | Draft, name: str) -> list[tuple[Draft, Report]]:
    assert isinstance(part, Draft)
    return [(part, Report(name))]


def _read_format(path: Path, report: Report) -> tuple[str, list[Grid | Draft]]:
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
    raise Mistake("only YAML is read so far")


def _in_order(report: Report) -> list[Problem]:
    problems = list(dict.fromkeys(report.problems))
    if len(problems) > MAX_PROBLEMS:
        problems.sort(key=lambda problem: ("error", "warning", "note").index(problem.severity))
        rest = f"{len(problems) - MAX_PROBLEMS:,} more problems in this file are not shown"
        problems[MAX_PROBLEMS:] = [Problem(report.file, None, "note", rest)]
    return sorted(problems, key=lambda problem: problem.line or 0)

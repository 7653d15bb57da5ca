"""One file of tables: read it, then name each table in it, give it its settings and audit it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path, PurePosixPath

from rollpress.model.problem import Mistake, Problem, Report, did_you_mean, has_errors, quoted
from rollpress.model.project import TableFile
from rollpress.model.settings import Settings
from rollpress.model.table import Table, TableSettings
from rollpress.sources.files import written_in
from rollpress.sources.limits import check_tables
from rollpress.sources.records import check_record
from rollpress.tables.audit.checks import make_table, title_of
from rollpress.tables.draft import Draft, RawTable
from rollpress.tables.formats.choice import Contents, check_parts, read_format
from rollpress.tables.formats.links import with_ids
from rollpress.tables.formats.stacked import parted
from rollpress.tables.inference.drafts import read_grid
from rollpress.tables.inference.tidy import with_odds_and_evens
from rollpress.tables.naming import NamedDraft, name_tables
from rollpress.tables.overrides import file_names, said_of
from rollpress.tables.strays import NoTable, Stray, Unreadable, check_name
from rollpress.tables.summing_up import summed_up
from rollpress.text.hidden import without_hidden
from rollpress.text.inline import printable
from rollpress.text.names import file_id, file_title, slug


def read_file(
    path: Path, name: str, zine: Settings | None = None
) -> tuple[TableFile, list[Problem]]:
    """The tables of a file, less those with errors. `name` is the file's name in messages."""
    report = Report(name)
    try:
        file, problems = read_tables_of(path, name, zine or Settings(), file_id(name))
        return file, summed_up(problems)
    except Stray as stray:
        report.note(None, f"left out: this is {stray.message}, not a table", code="file-left-out")
    except Mistake as mistake:
        report.add(mistake)
    return without_tables(name), report.problems


def without_tables(name: str) -> TableFile:
    names = frozenset([*file_names(name), file_title(name)])
    return TableFile(file_id(name), file_title(name), name, (), names, unread=True)


def read_tables_of(
    path: Path, name: str, zine: Settings, own_id: str
) -> tuple[TableFile, list[Problem]]:
    """Raises Stray, NoTable or Unreadable, unless the file is skipped.

    What `zine.tables` says beats the file's own settings, and a table's beat its file's.
    """
    report, names = Report(name), [own_id, *file_names(name)]
    said = said_of([*names, file_title(name)], zine.tables)
    try:
        if not said.random:
            check_name(name)
        with written_in(zine.language):
            contents = read_format(path, report, said_of(names, zine.tables).encoding, zine.styles)
        check_parts(contents.parts)
        parts = [each for part in contents.parts for each in parted(part, report)]
        contents = replace(contents, parts=parts)
    except Mistake as mistake:
        if isinstance(mistake, Stray | NoTable | Unreadable) and not said.skip:
            raise
        report.add(mistake)
        contents = Contents()
    title = contents.title or file_title(name)
    # A file of several tables may share its title with one of them, which then has the name.
    headings = {part.context.heading for part in contents.parts}
    names += [title] if len(contents.parts) < 2 or title not in headings else []
    whole = said_of(names, zine.tables)
    found = [
        one
        for place, part in enumerate(contents.parts)
        for one in _drafts(
            part, replace(whole, title=None, intro=None if place else whole.intro), name
        )
    ]
    try:
        check_tables(len(found), None)
    except Mistake as mistake:
        report.add(mistake)
        found = []
    title = name_tables(found, contents.title, name, own_id)
    front_matter = _front_matter(contents, found, report)
    anchors = {one.draft.context.anchor.lower(): one.id for one in reversed(found)}
    titles = {slug(title_of(one.draft)): one.id for one in reversed(found)}
    titles |= {slug(one.title): one.id for one in found}

    stem = file_id(name)

    def clean(text: str) -> str:
        return with_ids(contents.escape(without_hidden(printable(text))), stem, anchors, titles)

    tables: list[Table] = []
    skipped = bool(whole.skip) or bool(found)
    for one in found:
        own = said_of((one.id, one.title), zine.tables)
        own = own.over(whole if len(found) == 1 else replace(whole, title=None, intro=None))
        own = own.over(front_matter.get(one.id, TableSettings()))
        names += [one.id, one.title]
        if not own.over(one.draft.context.settings).skip:
            skipped = False
            tables += _tables(one, own, clean, contents, zine, report)
    title = tables[0].title if len(found) == len(tables) == 1 else whole.title or title
    file = TableFile(own_id, title, name, tuple(tables), frozenset(names), not found)
    return file, [] if skipped else sorted(report.problems, key=lambda problem: problem.line or 0)


def _drafts(part: RawTable | Draft, settings: TableSettings, name: str) -> list[NamedDraft]:
    part = replace(part, context=part.context.under(settings))
    if isinstance(part, Draft):
        return [NamedDraft(part, [])]
    report = Report(name)
    try:
        drafts = read_grid(with_odds_and_evens(part), report)
    except Mistake as mistake:
        report.add(mistake, part.context.line)
        drafts = [Draft((), part.context)]
    return [NamedDraft(draft, report.problems, None if drafts[1:] else part) for draft in drafts]


def _front_matter(
    contents: Contents, found: list[NamedDraft], report: Report
) -> dict[str, TableSettings]:
    """The settings under the front matter's `tables`, by the id of each table."""
    ids = {key: one.id for one in found for key in (one.id, slug(one.title))}
    settings = {}
    for key, node in contents.tables.items():
        if slug(key) not in ids:
            hint = did_you_mean(key, [one.title for one in found])
            report.error(
                node.line,
                f"this file has no table called {quoted(key)}",
                hint,
                code="unknown-table",
            )
        elif value := check_record(TableSettings, node, report).value:
            settings[ids[slug(key)]] = value
    return settings


def _tables(
    one: NamedDraft,
    settings: TableSettings,
    clean: Callable[[str], str],
    contents: Contents,
    zine: Settings,
    report: Report,
) -> list[Table]:
    """One table as a rule; its own settings can show that its grid holds more."""
    again = one.grid and (
        settings.roll or settings.dice or settings.reindex or settings.random is not None
    )
    tables, sound = [], contents.sound
    parts = _drafts(one.grid, settings, report.file) if one.grid and again else [one]
    for place, part in enumerate(parts, 1):
        draft = replace(part.draft, context=part.draft.context.under(settings))
        number = f" {place}" if place > 1 else ""
        own = Report(report.file)
        if draft.rows or (sound and not has_errors(part.problems)):
            id, title = one.id + number.replace(" ", "-"), (settings.title or one.title) + number
            table = make_table(_cleaned(draft, clean), id, title, zine, own)
            if table and sound and not has_errors(part.problems):
                anchor = draft.context.anchor
                alias = f"{PurePosixPath(report.file).stem}#^{anchor}" if anchor else ""
                said = draft.context.settings.imported
                imported = contents.imported if said is None else said
                tables.append(replace(table, alias=alias, imported=imported))
        sheet = draft.context.sheet and f"sheet {quoted(draft.context.sheet)}: "
        report.problems += [
            replace(problem, message=sheet + problem.message)
            for problem in part.problems + own.problems
        ]
    return tables


def _cleaned(draft: Draft, clean: Callable[[str], str]) -> Draft:
    rows = tuple(
        row if (cells := tuple(map(clean, row.cells))) == row.cells else replace(row, cells=cells)
        for row in draft.rows
    )
    intro = draft.context.settings.intro
    context = draft.context.under(TableSettings(intro=intro and clean(intro)))
    context = replace(context, footnotes=tuple(map(clean, context.footnotes)))
    columns, grid = tuple(map(clean, draft.columns)), draft.as_written
    return replace(
        draft,
        rows=rows,
        columns=columns,
        context=context,
        as_written=grid and _cleaned(grid, clean),
    )

"""The grids and lists of a manuscript that are rolled on. Any other prints as it stands."""

import re
from collections.abc import Iterable
from dataclasses import replace
from math import prod

from rollpress.model.document import Cells, Flow, Items, inlines_of_flow, rebuilt, walk
from rollpress.model.inlines import Braces, Note, text_of
from rollpress.model.problem import Mistake, Problem, Report, did_you_mean, has_errors, quoted
from rollpress.model.project import Manuscript, PageTables, UnrolledTable
from rollpress.model.settings import Settings
from rollpress.model.table import Table, TableSettings
from rollpress.tables.audit.checks import make_table, title_of
from rollpress.tables.draft import Context, Draft, RawTable
from rollpress.tables.formats.choice import check_parts
from rollpress.tables.formats.outline import Outline
from rollpress.tables.formats.tree import TableFinder
from rollpress.tables.inference.drafts import read_grid
from rollpress.tables.inference.rolls import dice_in
from rollpress.tables.layout.own_rolls import is_read_as_thrown
from rollpress.tables.outgrown import outgrown
from rollpress.tables.overrides import file_names, said_of
from rollpress.text.inline import with_products
from rollpress.text.names import slug
from rollpress.text.plain import plain, unlinked

AS_IT_STANDS = "the table prints as it stands, and is not rolled"


def with_tables(
    page: Manuscript, zine: Settings, owners: dict[str, str], report: Report
) -> Manuscript:
    """Each table's id is entered in `owners`; one that is taken there gets a number."""
    outline = Outline(page.title, Context(), Report(page.file))
    # Obsidian also gives an id to whatever is linked to, which is no reason to roll on it.
    finder = TableFinder(outline, Report(page.file), page.rolls_on)
    finder.read(page.flow)
    candidates = zip(finder.outline.found, finder.sources, strict=True)
    sources, parts = [each for found, each in candidates if not found.doubt], finder.outline.sure()
    try:
        check_parts(parts)
    except Mistake as mistake:
        report.add(mistake)
        return page
    rolled: list[PageTables] = []
    unrolled: list[UnrolledTable] = []
    names, skipped = set(_file_names(page, zine)), set[str]()
    for part, blocks in zip(parts, sources, strict=True):
        if not _may_roll(part, blocks, page):
            continue
        own = Report(page.file)
        id, title, tables = _tables(part, page, zine, owners, own)
        names |= {id, title, *(name for table in tables for name in (table.id, table.title))}
        if _said(id, title, page, zine).skip:
            skipped |= {block.id for block in blocks}
            continue
        if tables and not _holds_all(blocks, tables):
            hint = "to roll on it, keep only its header and its entries in the table"
            message = f"some words here belong to no entry; {AS_IT_STANDS}"
            own.note(blocks[0].span, message, hint, code="stray-words")
            tables = []
        report.problems += map(softened, own.problems)
        if tables:
            owners |= {table.id: page.file for table in tables}
            rolled.append(PageTables(tuple(block.id for block in blocks), tuple(tables)))
        elif id and (isinstance(blocks[0], Cells) or id in zine.tables):
            unrolled.append(UnrolledTable(id, plain(title), blocks[0].span.line or 1))
    # An id that a rolled table has taken cannot name another.
    taken = {table.id for each in rolled for table in each.tables}
    free = {each.id: each for each in reversed(unrolled) if each.id not in taken}
    for key in sorted(page.table_settings.keys() - {""}):
        if slug(key) not in map(slug, names):
            message = f"this page has no table called {quoted(key)}"
            report.warning(1, message, did_you_mean(key, names), code="unknown-table")
    if skipped:
        page = replace(page, flow=rebuilt(page.flow, lambda e: [] if e.id in skipped else [e]))
    page = replace(page, table_names=frozenset(names))
    return replace(page, rolled=tuple(rolled), unrolled=tuple(free.values())[::-1])


def _file_names(page: Manuscript, zine: Settings) -> list[str]:
    """Returns those that zine.yaml uses for all its tables. `skip` cannot leave a page out."""
    return [n for n in file_names(page.file) if n in zine.tables and not zine.tables[n].skip]


def _said(id: str, title: str, page: Manuscript, zine: Settings) -> TableSettings:
    """Returns a table's settings. zine.yaml's beat the page's, and a table's beat its file's."""
    whole = replace(said_of(_file_names(page, zine), zine.tables), title=None, intro=None)
    own = {slug(key): said for key, said in page.table_settings.items()}
    in_page = said_of((id, slug(title), ""), own)
    return said_of((id, title), zine.tables).over(whole).over(in_page)


def _may_roll(part: RawTable | Draft, blocks: Flow, page: Manuscript) -> bool:
    """Whether nothing would be lost by printing these blocks as a table's entries."""
    inlines = list(inlines_of_flow(blocks))
    if any(isinstance(each, Note) for each in inlines):
        return False
    if braces := [each.source for each in inlines if isinstance(each, Braces)]:
        everywhere = (
            each.source for each in inlines_of_flow(page.flow) if isinstance(each, Braces)
        )
        if any("(" in each for each in braces) or any(each[1] == "%" for each in everywhere):
            return False  # A figure is known only once the tables are.
    lists = [each for each in walk(blocks) if isinstance(each, Items)]
    if any(tick is not None for each in lists for tick in each.ticks):
        return False
    # A room key has details under its numbers too, so such a list needs a die of its own.
    detailed = any(item[1:] for each in lists for item in each.items)
    context = part.context
    named = dice_in(f"{context.heading} {context.prose[0]}") or context.anchor
    return bool(named) or not detailed


def _tables(
    part: RawTable | Draft, page: Manuscript, zine: Settings, owners: dict[str, str], report: Report
) -> tuple[str, str, list[Table]]:
    """Returns the id and the title that its first table would have, and all its tables or none."""
    # Its lead-in and the notes below it print in their own places.
    part = replace(part, context=replace(part.context, settings=TableSettings(), footnotes=()))
    own = Report(page.file)
    tables: list[Table] = []
    drafts = _drafts(part, own)
    title = (title_of(drafts[0]) or page.title) if drafts else ""
    first_id = _id(page, title, owners) if drafts else ""
    said = _said(first_id, title, page, zine)
    if said.roll or said.random is not None:
        own = Report(page.file)
        drafts = _drafts(replace(part, context=part.context.under(said)), own)
    if said.skip or said.random is False:
        owners[first_id] = page.file  # The next table of this title keeps its number.
    if said.skip or (drafts and not all(map(_has_evidence, drafts))):
        return first_id, title, []
    for draft in drafts:
        id = _id(page, title_of(draft), owners | {table.id: "" for table in tables})
        said = _said(id, title_of(draft) or page.title, page, zine)
        draft = replace(draft, context=draft.context.under(said))
        rows = (replace(row, cells=tuple(map(with_products, row.cells))) for row in draft.rows)
        draft, audit = replace(draft, rows=tuple(rows)), Report(page.file)
        table = make_table(draft, id, title_of(draft) or page.title, zine, audit, may_repeat=True)
        if table and _would_lose_numbers(table, draft, zine):
            hint = "to roll on it with other dice, name a die above its numbers"
            message = f"no die in the bag has these numbers; {AS_IT_STANDS}"
            report.note(table.line, message, hint, code="not-rolled")
            return first_id, title, []
        if table and table.random:
            tables.append(replace(_on_its_own_dice(table, draft), in_manuscript=True))
        own.problems += audit.problems
    report.problems += own.problems
    is_whole = len(tables) == len(drafts) and not has_errors(own.problems)
    return first_id, title, tables if is_whole else []


def _would_lose_numbers(table: Table, draft: Draft, zine: Settings) -> bool:
    """Whether other dice would take the place of the author's numbers, on a guess."""
    context, said = draft.context, draft.context.settings
    if not table.random or not table.roll or said.roll or said.random or said.reindex:
        return False
    named = dice_in(" ".join((draft.index_heading, context.heading, *context.prose)))
    is_guess = all(roll.expression != table.roll for roll in named)
    return is_guess and not is_read_as_thrown(table, table.bag or zine.bag)


def _on_its_own_dice(table: Table, draft: Draft) -> Table:
    """Two rolls in turn keep the dice that head them, if those can give its odds."""
    named = [
        roll.expression
        for name in (draft.index_heading, draft.second_heading)
        for roll in dice_in(name)
    ]
    if (
        table.dice
        or table.roll
        or len(named) != 2
        or not all(re.fullmatch(r"d\d+", n) for n in named)
    ):
        return table
    cells = prod(int(die[1:]) for die in named)
    fits = all(entry.chance and (entry.chance * cells).denominator == 1 for entry in table.entries)
    return replace(table, dice="×".join(named)) if fits else table


def _drafts(part: RawTable | Draft, report: Report) -> list[Draft]:
    try:
        return [part] if isinstance(part, Draft) else read_grid(part, report)
    except Mistake as mistake:
        report.add(mistake, part.context.line)
        return []


def _has_evidence(draft: Draft) -> bool:
    """In tables/, a bare column is rolled. Among rules, it takes an index or a die."""
    context = draft.context
    named = dice_in(" ".join((context.heading, *draft.columns, *context.prose[:1])))
    said = context.settings.random or context.settings.roll or context.anchor
    filled = [r for r in dice_in(draft.index_heading) if r.expression == f"d{len(draft.rows)}"]
    has_sign = said or named or filled or any(row.index for row in draft.rows)
    return draft.random and bool(has_sign or outgrown(draft, Report("")))


def _id(page: Manuscript, title: str, owners: dict[str, str]) -> str:
    id = f"{page.id}-{slug(title or page.title) or 'table'}"
    ids = (f"{id}-{number}" if number > 1 else id for number in range(1, len(owners) + 2))
    return next(each for each in ids if each not in owners)


def _holds_all(blocks: Flow, tables: list[Table]) -> bool:
    """Whether every word under the header will still print."""
    first = blocks[0]
    written = [text for block in blocks for text in block.wording]
    if isinstance(first, Cells):
        written = [text_of(cell.words) for row in first.rows[first.head :] for cell in row]
    kept = [text for table in tables for text in (table.title, table.intro, *table.columns)]
    kept += [note for table in tables for note in table.footnotes]
    kept += [cell for table in tables for entry in table.entries for cell in entry.cells]
    indexes = {"or", "less", "more", "to", "and", "higher", "lower", "up", "under", "over", "roll"}
    kept += [unlinked(text) for text in kept if "[[" in text]  # `[[eel]]s` is one word.
    return _words(written) <= _words(map(plain, kept)) | indexes


def _words(texts: Iterable[str]) -> set[str]:
    return set(re.findall(r"[^\W\d_]{2,}", " ".join(texts).casefold()))


def softened(problem: Problem) -> Problem:
    """Returns an error as a warning, unless it is of a limit."""
    if problem.severity != "error" or problem.code == "over-limit":
        return problem
    return replace(problem, severity="warning", message=f"{problem.message}; {AS_IT_STANDS}")

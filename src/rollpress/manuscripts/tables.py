"""The grids and lists of a manuscript that are rolled on. Any other prints as it stands."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import prod

from rollpress.model.document import (
    CALL,
    Cells,
    Element,
    Flow,
    Heading,
    Inset,
    Items,
    Paragraph,
    Quote,
)
from rollpress.model.problem import Mistake, Problem, Report, has_errors
from rollpress.model.project import Manuscript, Rolled
from rollpress.model.settings import Settings
from rollpress.model.table import Table, TableSettings
from rollpress.tables.audit.checks import make_table, title_of
from rollpress.tables.draft import Context, Draft, RawRow, RawTable
from rollpress.tables.formats.outline import Outline
from rollpress.tables.inference.drafts import read_grid
from rollpress.tables.inference.rolls import dice_in
from rollpress.tables.overrides import said_of
from rollpress.text.names import slug
from rollpress.text.plain import plain

AS_IT_STANDS = "the table prints as it stands, and is not rolled"


def with_tables(
    page: Manuscript, zine: Settings, owners: dict[str, str], report: Report
) -> Manuscript:
    """Each table's id is entered in `owners`; one that is taken there gets a number."""
    outline = Outline(page.title, Context(), Report(page.file))
    written = dict(_feed(page.document.flow, outline))
    rolled: list[Rolled] = []
    for part in outline.sure():
        element = written[part.context.line or 0]
        own = Report(page.file)
        tables = _tables(part, page, zine, owners, own)
        if tables and not _holds_all(element, tables):
            hint = "to roll on it, keep only its header and its entries in the table"
            message = f"some words here belong to no entry; {AS_IT_STANDS}"
            own.note(part.context.line, message, hint, code="stray-words")
            tables = []
        report.problems += map(softened, own.problems)
        if tables:
            owners |= {table.id: page.file for table in tables}
            rolled.append(Rolled(element.wording, tuple(tables)))
    return replace(page, rolled=tuple(rolled))


def _feed(flow: Flow, outline: Outline) -> Iterator[tuple[int, Element]]:
    """Gives each grid and list that it hands to the outline, by its line."""
    for element in flow:
        fixed = not any(sign in text for text in element.wording for sign in ("{{", "{%", CALL))
        match element:
            case Heading():
                outline.heading(element.level, element.markdown, element.line)
            case Paragraph():
                outline.paragraph(element.markdown, element.line)
            case Cells() if fixed:
                rows = tuple(map(RawRow, element.rows, element.lines))
                outline.table(rows, element.lines[0], element.caption)
                yield element.lines[0], element
            case Items() if fixed and (lines := _lines(element)):
                outline.items(lines, element.line)
                yield element.line, element
            case Inset() | Quote():
                if isinstance(element, Inset) and element.title:
                    outline.paragraph(f"**{element.title}**", 0)
                yield from _feed(element.flow, outline)
            case _:
                outline.paragraph("", 0)


def _lines(items: Items) -> dict[int, str]:
    """Nothing unless each of several items is one paragraph."""
    if len(items.items) < 2 or any(tick is not None for tick in items.ticks):
        return {}
    lines = {}
    for place, item in enumerate(items.items):
        if len(item) != 1 or not isinstance(item[0], Paragraph):
            return {}
        typed = len(set(items.numbers)) > 1
        number = items.numbers[place] if typed else items.start and items.start + place
        text = re.sub(r" {2,}\n", "<br>", item[0].markdown).replace("\n", " ")
        lines[item[0].line] = text if items.start is None else f"{number or place}. {text}"
    return lines if len(lines) == len(items.items) else {}


def _tables(
    part: RawTable | Draft, page: Manuscript, zine: Settings, owners: dict[str, str], report: Report
) -> list[Table]:
    """All the tables of a grid, or none."""
    # Its lead-in prints in its own place.
    part = replace(part, context=replace(part.context, settings=TableSettings()))
    own = Report(page.file)
    tables: list[Table] = []
    drafts = _drafts(part, own)
    first_id = _id(page, title_of(drafts[0]), owners) if drafts else ""
    said = said_of([first_id], zine.tables)
    if said.roll or said.random is not None:
        own = Report(page.file)
        drafts = _drafts(replace(part, context=part.context.under(said)), own)
    if said.skip or (drafts and not all(map(_has_evidence, drafts))):
        return []
    for draft in drafts:
        id = _id(page, title_of(draft), owners | {table.id: "" for table in tables})
        draft = replace(draft, context=draft.context.under(said_of([id], zine.tables)))
        audit = Report(page.file)
        table = make_table(draft, id, title_of(draft) or page.title, zine, audit, may_repeat=True)
        tables += [_on_its_own_dice(table, draft)] if table and table.random else []
        own.problems += audit.problems
    report.problems += own.problems
    return tables if len(tables) == len(drafts) and not has_errors(own.problems) else []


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
    said = context.settings.random or context.settings.roll
    return draft.random and bool(said or named or any(row.index for row in draft.rows))


def _id(page: Manuscript, title: str, owners: dict[str, str]) -> str:
    id = f"{page.id}-{slug(title or page.title) or 'table'}"
    ids = (f"{id}-{number}" if number > 1 else id for number in range(1, len(owners) + 2))
    return next(each for each in ids if each not in owners)


def _holds_all(element: Element, tables: list[Table]) -> bool:
    """Whether every word under the header will still print."""
    body = element.rows[1:] if isinstance(element, Cells) else (element.wording,)
    kept = [text for table in tables for text in (table.title, table.intro, *table.columns)]
    kept += [cell for table in tables for entry in table.entries for cell in entry.cells]
    indexes = {"or", "less", "more", "to", "and", "higher", "lower", "up", "under", "over", "roll"}
    return _words(cell for row in body for cell in row) <= _words(kept) | indexes


def _words(texts: Iterable[str]) -> set[str]:
    return set(re.findall(r"[^\W\d_]{2,}", " ".join(map(plain, texts)).casefold()))


def softened(problem: Problem) -> Problem:
    if problem.severity != "error":
        return problem
    return replace(problem, severity="warning", message=f"{problem.message}; {AS_IT_STANDS}")

"""The last step for every format: a draft becomes an audited table."""

import re
from dataclasses import replace
from itertools import zip_longest

from rollpress.model.problem import Mistake, Report, has_errors, quoted
from rollpress.model.settings import Settings
from rollpress.model.table import Entry, Table, TableSettings
from rollpress.regex import regex
from rollpress.schemes.bags import check_bag
from rollpress.schemes.choice import MOST_ENTRIES
from rollpress.schemes.pins import pinned
from rollpress.schemes.weights import room_of, slots
from rollpress.sources.limits import check_columns, check_length, check_rows
from rollpress.tables.audit.chances import RowChances
from rollpress.tables.audit.guesses import tried_chances, unrolled
from rollpress.tables.draft import Draft
from rollpress.tables.inference.headings import may_name_index
from rollpress.tables.inference.rolls import is_die, without_die
from rollpress.tables.outgrown import outgrown
from rollpress.text.plain import plain as plain_text

_MADE_DATE = regex(r"20\d\d-\d\d-\d\d|\d\d?-(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)")
_INLINE_ROLL = regex(r"\[\[(?:/r(?:oll)? )?(\d*d\d[^\[\]]*)\]\]")
# Column names that say nothing about the table.
PLAIN_NAMES = {"", "result", "results", "entry", "entries", "text", "description", "value"}


def title_of(draft: Draft) -> str:
    """Returns an empty text where the file gives the table no name."""
    context = draft.context
    if context.settings.title:
        return context.settings.title
    heading = without_die(_INLINE_ROLL.sub(r"\1", context.heading))
    column = draft.columns[0] if draft.columns else ""
    if column.lower() not in PLAIN_NAMES and context.shares_heading:
        return (
            without_die(column)
            if len(draft.columns) == 1 or not heading
            else f"{heading}: {column}"
        )
    return heading


def make_table(
    draft: Draft, id: str, title: str, zine: Settings, report: Report, may_repeat: bool = False
) -> Table | None:
    """Returns None if the table has an error. `report` holds the problems of this table alone."""
    context, settings = draft.context, draft.context.settings
    if settings.random is not None:
        draft = replace(draft, random=settings.random)
    if not draft.random:
        draft = unrolled(draft)
    draft = outgrown(draft, report) or draft
    width = max([len(draft.columns), *(len(row.cells) for row in draft.rows)])
    try:
        if not draft.rows:
            raise Mistake(
                "this table has no entries", "add some, or remove the table", code="empty-table"
            )
        check_rows(len(draft.rows), context.line, spare=0)
        check_columns(width, context.line)
        around = (title, settings.intro or "", settings.credit or "", *context.footnotes)
        for text in (*around, *draft.columns):
            check_length(text, "a title, intro, credit or header", context.line)
        for row in draft.rows:
            check_length(max(row.cells, key=len, default=""), "a cell", row.line)
        odds = (
            tried_chances(draft, report) if draft.random else RowChances([None] * len(draft.rows))
        )
    except Mistake as mistake:
        report.add(mistake, context.line)
        return None
    if odds is None:
        plain = replace(draft, context=context.under(TableSettings(random=False)))
        return make_table(plain, id, title, zine, report)
    index = odds.index or [()] * len(draft.rows)
    table = Table(
        id=id,
        title=title,
        file=report.file,
        line=context.line,
        entries=tuple(
            Entry(row.cells + ("",) * (width - len(row.cells)), row.line, chance, spans, row.tags)
            for row, chance, spans in zip(draft.rows, odds.chances, index, strict=True)
        ),
        columns=draft.columns if any(draft.columns) else (),
        random=draft.random,
        roll=odds.roll.expression if odds.roll else None,
        counted_off=bool(odds.roll)
        and all(row.index is None and row.second is None for row in draft.rows),
        modified=bool(odds.roll and odds.roll.modified),
        modifier_name=_modifier_name(settings.roll or draft.index_heading),
        dice=settings.dice,
        prefer=settings.prefer,
        bag=settings.bag,
        intro=_intro(draft, title),
        footnotes=context.footnotes,
        credit=(settings.credit or "").strip(),
    ).with_growth(settings)
    if table.random:
        _check_entries(table, report, may_repeat)
        if not has_errors(report.problems):
            _check_dice(table, context.setting_lines, zine, report)
    return None if has_errors(report.problems) else table


def _intro(draft: Draft, title: str) -> str:
    """Returns the intro, and a heading such as "d6 per hour" or "Luck" that prints nowhere else."""
    intro = (draft.context.settings.intro or "").strip()
    printed = " ".join((title, intro, *draft.columns, *draft.context.prose[:1])).casefold()
    lost = []
    for heading in (draft.index_heading, draft.second_heading) if draft.random else ():
        words = without_die(heading).strip("() ")
        # The brackets of "Roll (GM only)" say more than how it is rolled.
        remark = re.search(r"\S \(([^()\d]{4,})\)", words + ")")
        is_plain = may_name_index(words) and (not remark or may_name_index(remark[1]))
        if not (is_die(heading) or is_plain or words.casefold() in printed):
            lost.append(heading)
    return f"{intro}\n\n{', '.join(lost)}".strip()


def _modifier_name(roll: str) -> str:
    """Returns "depth" from "d6+depth", and nothing from "d6+" or "d6+d4"."""
    found = re.search(
        r"\d ?\+ ?((?![dw]\d)[^\W\d_][\w ']{0,19})\)?$", plain_text(roll), re.IGNORECASE
    )
    return found[1] if found else ""


def _check_entries(table: Table, report: Report, may_repeat: bool) -> None:
    """A finished rulebook's table `may_repeat` an entry, to make it likelier."""
    last = table.entries[-1]
    if not table.roll and table.entries[1:] and re.match(r"(?i)notes?:", "".join(last.cells)):
        hint = "if it is a footnote, make it the table's `intro`"
        report.note(last.line, "this line is read as an entry", hint, code="entry-assumed")
    seen: dict[tuple[str, ...], Entry] = {}
    for entry in table.entries:
        if not any(entry.cells):
            report.warning(
                entry.line,
                "this entry has no text",
                "write some, such as `Nothing`",
                code="empty-entry",
            )
            continue
        for cell, heading in zip_longest(entry.cells, table.columns, fillvalue=""):
            if _MADE_DATE.fullmatch(cell) and not re.search("dat|day|born", heading.lower()):
                report.warning(
                    entry.line,
                    f"{quoted(cell)} may be a range or fraction that a spreadsheet made a date",
                    "if so, format the column as text and type it again; if not, head it `Date`",
                    code="range-became-date",
                )
        first = seen.setdefault(tuple(cell.casefold() for cell in entry.cells), entry)
        if first is not entry and first.tags == entry.tags:
            (report.note if may_repeat else report.warning)(
                entry.line,
                f"duplicate entry {quoted(' '.join(entry.cells))}, first on line {first.line}",
                "remove one, or join them into one entry with more weight or a wider range",
                code="duplicate-entry",
            )


def _check_dice(table: Table, lines: dict[str, int], zine: Settings, report: Report) -> None:
    """Whether the weights fit on dice at all, and on the pinned ones if there are any."""
    try:
        check_bag(table.bag or zine.bag)
    except Mistake as mistake:
        # The project's own bag is reported once, in its settings.
        if table.bag:
            report.add(mistake, lines.get("bag", table.line))
        return
    if table.room and (table.roll or not 0 < table.room <= MOST_ENTRIES):
        message = f"`room` is a number of entries, from 1 to {MOST_ENTRIES:,}"
        hint = "write the most that the table may come to have"
        if table.roll:
            message = (
                f"`room` picks new dice, but this table has its own ranges on the {table.roll}"
            )
            hint = "remove `room`, or set `reindex: true` to replace the ranges"
        report.error(lines.get("room", table.line), message, hint, code="bad-room")
        return
    line = lines.get("dice", table.line)
    if table.roll:
        if table.dice:
            report.error(
                line,
                f"`dice` pins new dice, but this table keeps its own ranges on the {table.roll}",
                "to name the die of the ranges use `roll`; to replace it set `reindex: true`",
                code="pin-unused",
            )
        return
    try:
        shares = slots([entry.chance for entry in table.entries if entry.chance])
    except Mistake as mistake:
        report.add(mistake, table.line)
        return
    try:
        if table.dice:
            count = sum(shares) + room_of(table, shares)
            pinned(table.dice, count, table.prefer or zine.prefer, table.bag or zine.bag)
    except Mistake as mistake:
        report.add(mistake, line)

"""A file in any format that tables have, as lists of records."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from rollpress.model.document import Paragraph
from rollpress.model.problem import Mistake, MistakeOnLine, Report, Span, quoted
from rollpress.records.drafts import ListDraft, RecordDraft
from rollpress.records.keyed import keyed_lists
from rollpress.regex import regex
from rollpress.sources.files import read_text
from rollpress.sources.json_nodes import parse_json
from rollpress.sources.yaml_nodes import parse_yaml
from rollpress.tables.draft import Draft, RawRow, RawTable
from rollpress.tables.formats.choice import check_parts, read_format
from rollpress.tables.formats.stacked import parted
from rollpress.tables.inference.header import find_header
from rollpress.tables.inference.headings import names_index
from rollpress.tables.inference.spans import parse_spans
from rollpress.text.inline import from_plain, printable, with_products
from rollpress.text.markup import inlines_of
from rollpress.text.plain import plain

_DESCRIBED = regex(r"(?s)\**([^:*]{1,60}?)\**(?::\**|\.\*\*| [-–—]) (.+)")


def read_lists(path: Path, report: Report) -> list[ListDraft]:
    """Returns a list for each table of the file, untitled unless it says. Raises Mistake."""
    if (suffix := path.suffix.lower()) in (".yaml", ".yml", ".json"):
        own = Report(report.file)
        text = read_text(path, own)
        if suffix == ".json":
            found = keyed_lists(parse_json(text, own), from_plain, own) if text.strip() else []
        else:
            found = keyed_lists(parse_yaml(text, own, several=True), with_products, own)
        if found:
            report.problems += own.problems
            return found
    contents = read_format(path, report, None, {})
    check_parts(contents.parts)
    lists: list[ListDraft] = []
    for part in contents.parts:
        pieces = parted(part, report)
        for place, piece in enumerate(pieces):
            title, header, rows = _grid(piece, report)
            if not rows:
                continue
            listed = _list(header, rows, contents.escape, report)
            if place and lists and piece.context.shares_heading:
                # New headings with no title above them go on with the sheet's list.
                lists[-1] = replace(lists[-1], records=[*lists[-1].records, *listed.records])
            else:
                alone = len(contents.parts) == 1 and not place
                title = (contents.title or title) if alone else (title or part.context.sheet)
                lists.append(replace(listed, title=plain(title), tab=part.context.sheet))
    return lists


def _grid(part: RawTable | Draft, report: Report) -> tuple[str, tuple[str, ...], list[RawRow]]:
    """Returns its title, its header and its rows. A grid of records always has a header."""
    title = part.context.settings.title or part.context.heading
    if isinstance(part, Draft):
        return title, part.columns, [RawRow(row.cells, row.line) for row in part.rows]
    lines = [RawRow(tuple(cell.strip() for cell in line.cells), line.number) for line in part.lines]
    titles: list[str] = []
    if not part.headed:
        # Rows may end early, but a title has the header below it.
        while (
            len(lines) > 1
            and sum(map(bool, lines[0].cells)) < 2
            and any(sum(map(bool, line.cells)) > 1 for line in lines)
        ):
            titles += filter(None, lines.pop(0).cells)
    if not any(any(line.cells) for line in lines):
        return title, (), []
    sheet = find_header(replace(part, lines=tuple(lines), headed=True), report)
    return next(iter(titles), title), sheet.header, list(sheet.lines)


def _list(
    header: tuple[str, ...], rows: list[RawRow], escape: Callable[[str], str], report: Report
) -> ListDraft:
    width = max(len(row.cells) for row in rows)
    labels = [" ".join(plain(cell).split()).rstrip(":") for cell in header]
    labels += [""] * (width - len(labels))
    if len(rows) > 1 and plain(rows[-1].cells[0]).lower().rstrip(":") in ("total", "totals"):
        *rows, last = rows
        report.note(last.number, "this row is read as a total, and left out", code="total-assumed")
    # A column of rolls or numbers before the names only counts the rows.
    is_counted = width > 1 and all(parse_spans(row.cells[0]) for row in rows)
    first = int(is_counted and (names_index(labels[0]) or labels[0].lower() in ("", "id", "#")))
    naming = _name_column(labels, rows, first)
    others = [place for place in range(first, width) if place != naming]
    for place in others:
        label = labels[place]
        used = next((row for row in rows if any(row.cells[place : place + 1])), None)
        if used and not label:
            message = f"column {place + 1}, which holds {quoted(used.cells[place])}, has no heading"
            hint = "the first row must name every column"
            raise MistakeOnLine(used.number or 1, message, hint, code="missing-heading")
        if used and label in (labels[each] for each in others if each < place):
            message, hint = f"two columns are headed {quoted(label)}", "rename one of them"
            raise Mistake(message, hint, code="given-twice")
    records = []
    for row in rows:
        cells = [escape(printable(cell)) for cell in row.cells] + [""] * (width - len(row.cells))
        fields = {labels[place]: cells[place] for place in others if labels[place]}
        records.append(RecordDraft(cells[naming], report.file, row.number, fields))
    if width == 1 and all(_DESCRIBED.fullmatch(each.name) for each in records):
        records = [_described(each) for each in records]
    return ListDraft("", labels[naming], records)


def _described(record: RecordDraft) -> RecordDraft:
    """Returns a line such as "Bell Eel: a long fish" as a name and a text."""
    name, text = _DESCRIBED.findall(record.name)[0]
    words = Paragraph(inlines_of(text), span=Span(record.file, record.line))
    return replace(record, name=name, text=(words,))


def _name_column(labels: list[str], rows: list[RawRow], first: int) -> int:
    """Returns the first, unless its cells cannot be names and another is headed Name."""
    cells = ["".join(row.cells[first : first + 1]) for row in rows]
    are_names = len(set(cells)) == len(cells) and all(re.search(r"[^\W\d]{3}", c) for c in cells)
    named = (place for place, label in enumerate(labels) if label.lower() == "name")
    return first if are_names else next(named, first)

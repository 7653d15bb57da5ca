"""A workbook as a grid for each sheet."""

import io
import re
from fractions import Fraction
from typing import Any
from xml.etree.ElementTree import ParseError
from xml.parsers import expat
from zipfile import BadZipFile
from zlib import error as zlib_error

from rollpress.model.problem import Mistake, Report, quoted
from rollpress.regex import regex
from rollpress.sources.limits import SPARE_ROWS, SPLIT_IT, check_cells, check_rows
from rollpress.tables.draft import Context, RawRow, RawTable
from rollpress.tables.formats.workbooks.looks import (
    MAX_SHEET_CELLS,
    SheetLook,
    check_reach,
    read_looks,
)
from rollpress.tables.formats.workbooks.number_formats import shown
from rollpress.tables.formats.workbooks.rich_text import with_tags, without_stress
from rollpress.tables.inference.headings import names_weight
from rollpress.tables.inference.weights import is_weight, parse_weight

# In words. A shorter text may be the name of a column or a record.
SHORTEST_STRESSED = 3
_DAMAGE = (BadZipFile, expat.ExpatError, ParseError, zlib_error, RuntimeError)
_SAVE_AGAIN = "open it and save it again without a password, or save each sheet as CSV"
_ALL_STRUCK = regex(r"(?:<s>(?:(?!</s>).)*</s>\s*)+")
_PAPERS = regex(r"read ?me|instructions|licen[cs]e|change ?log", re.IGNORECASE)
_UNNAMED = regex(r"(?:sheet|tabelle|feuille?|hoja|foglio|blad|planilha|arkusz|лист) ?\d*", re.I)


def read_workbook(data: bytes, report: Report) -> tuple[list[RawTable], dict[str, str]]:
    """Returns the grids, and some of their texts with their bold and italics. Raises Mistake.

    The grids have neither, which would hide a roll or a heading from those who look for it.
    """
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    grids, area, forms = [], 0, dict[str, str]()
    try:
        looks = read_looks(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            look = looks.get(about.name, SheetLook())
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=look.merged is None)
            check_reach(sheet.total_height, sheet.total_width)
            area += (sheet.total_height + 1) * (sheet.total_width + 1)
            if area > 2 * MAX_SHEET_CELLS:
                raise Mistake(
                    f"the sheets reach over {2 * MAX_SHEET_CELLS:,} cells",
                    SPLIT_IT,
                    code="over-limit",
                )
            lines = lines_read = _lines(sheet, look, forms)
            if lines and about.visible != SheetVisibleEnum.Visible:
                report.note(
                    None,
                    f"the sheet {quoted(about.name)} is hidden, so is left out",
                    code="hidden-sheet",
                )
            elif lines and _PAPERS.fullmatch(about.name):
                message = f"the sheet {quoted(about.name)} is left out: by its name, not a table"
                report.note(None, message, "rename it if it is one", code="sheet-left-out")
            elif lines and (lines := _without_hidden(lines, look, about.name, report)):
                _check_formulas(lines_read, look, about.name, report)
                _check_struck(lines, about.name, report)
                name = "" if _UNNAMED.fullmatch(about.name) else about.name
                grids.append(RawTable(lines, Context(1, name, sheet=about.name)))
    except (CalamineError, *_DAMAGE) as error:
        raise Mistake(
            f"this spreadsheet cannot be opened: {error}", _SAVE_AGAIN, code="unreadable-file"
        ) from error
    if not grids:
        raise Mistake(
            "this spreadsheet is empty",
            "write one entry in each row, or remove the file",
            code="empty-file",
        )
    phrases = {text: form for text, form in forms.items() if len(text.split()) >= SHORTEST_STRESSED}
    return grids, {text: form for text, form in phrases.items() if form != text}


def _lines(sheet: Any, look: SheetLook, forms: dict[str, str]) -> tuple[RawRow, ...]:
    """Gives `forms` each text as it is stressed; or plain, if its cells differ in that."""
    if sheet.end is None:
        return ()
    values = sheet.to_python(skip_empty_area=False)
    check_rows(sum(row.count("") < len(row) for row in values), None)
    rows = [
        [value if value == "" else _text(value, look, (r, c)) for c, value in enumerate(row)]
        for r, row in enumerate(values)
    ]
    for r, c, form in ((r, c, t) for r, row in enumerate(rows) for c, t in enumerate(row) if t):
        rows[r][c] = without_stress(form) if (r, c) in look.letters else form
        if forms.setdefault(text := rows[r][c].strip(), form.strip()) != form.strip():
            forms[text] = text
    _keep_odds_exact(rows, values)
    # A cell merged down several rows stands in each of them.
    merged = sheet.merged_cell_ranges or () if look.merged is None else look.merged
    check_cells(sum(len(range(len(rows))[top:bottom]) for (top, _), (bottom, _) in merged), None)
    for (top, left), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            if any(row) and left < len(row):
                row[left] = rows[top][left]
    lines = tuple(RawRow(tuple(row), number) for number, row in enumerate(rows, 1))
    return lines if any(any(line.cells) for line in lines) else ()


def _check_formulas(lines: tuple[RawRow, ...], look: SheetLook, name: str, report: Report) -> None:
    rows, columns = _places(look.hidden_rows, len(lines)), look.hidden_columns
    for row in dict.fromkeys(
        row
        for row, column in look.computed
        if not any(any(line.cells[column : column + 1]) for line in lines[row : row + 1])
        if row not in rows and not any(column in run for run in columns)
    ):
        message = f"sheet {quoted(name)}: a formula in this row has no result, so its cell is empty"
        hint = "open the sheet, correct any error such as #REF!, and save it again"
        report.warning(row + 1, message, hint, code="formula-without-result")


def _check_struck(lines: tuple[RawRow, ...], name: str, report: Report) -> None:
    for line in lines:
        words = [cell for cell in line.cells if any(map(str.isalpha, cell))]
        if words and all(map(_ALL_STRUCK.fullmatch, words)):
            message = f"sheet {quoted(name)}: rows that are struck out, like this one, print so"
            hint = "they still count as entries; to leave them out, hide or delete them"
            report.note(line.number, message, hint, code="struck-row")
            return


def _text(value: object, look: SheetLook, place: tuple[int, int]) -> str:
    runs, font = look.letters.get(place, ([], {}))
    if runs and "".join(text for text, _ in runs).split() == str(value).split():
        value, font = with_tags(runs, font), {}
    text = look.texts[place] if place in look.texts else shown(value, look.formats.get(place, ""))
    text = text.strip() if place in look.texts else text
    return with_tags([(text, {})], font) if font else text


def _keep_odds_exact(rows: list[list[str]], values: list[list[object]]) -> None:
    """A chance that is shown as 17% may be 1/6, so such a column takes its cells' true values."""
    for top, header in enumerate(rows[:SPARE_ROWS]):
        for column in (place for place, cell in enumerate(header) if cell and names_weight(cell)):
            below = zip(rows[top + 1 :], values[top + 1 :], strict=True)
            numbers = [
                (row, n) for row, given in below if isinstance(n := given[column], int | float)
            ]
            if any(_is_rounded(row[column], number) for row, number in numbers):
                for row, number in numbers:
                    row[column] = _exactly(number)


def _exactly(value: float) -> str:
    """`=1/6` is kept as 0.16666666666666666, which no dice could give."""
    text = f"{value:.15g}"
    near = Fraction(value).limit_denominator(10_000) if 0 < value < 1 and len(text) > 12 else 0
    return str(near) if near and abs(near - value) < 1e-14 else text


def _is_rounded(text: str, value: float) -> bool:
    try:
        return parse_weight(text) != Fraction(_exactly(value)) * (100 if "%" in text else 1)
    except (Mistake, ValueError):
        return is_weight(text)


def _without_hidden(
    lines: tuple[RawRow, ...], look: SheetLook, name: str, report: Report
) -> tuple[RawRow, ...]:
    width = len(lines[0].cells)
    rows = _places(look.hidden_rows, len(lines))
    columns = _places(look.hidden_columns, width)
    kept = tuple(
        RawRow(tuple(cell for p, cell in enumerate(line.cells) if p not in columns), line.number)
        for place, line in enumerate(lines)
        if place not in rows
    )
    filled = [sum(bool(cell) for line in each for cell in line.cells) for each in (lines, kept)]
    if filled[0] > filled[1]:
        message = f"the hidden rows and columns of the sheet {quoted(name)} are left out"
        report.note(
            None, message, "to print them, unhide them and clear any filter", code="hidden-cells"
        )
    return kept if filled[1] else ()


def _places(runs: list[range], count: int) -> set[int]:
    """Returns the places below `count` that the runs hold, however often they overlap."""
    places: set[int] = set()
    reached = 0
    for run in sorted(runs, key=lambda run: run.start):
        places.update(range(max(run.start, reached), min(run.stop, count)))
        reached = max(reached, run.stop)
    return places

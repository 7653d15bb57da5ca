"""Excel and OpenDocument workbooks: a grid for each sheet."""

import io
import re
from datetime import date, datetime
from fractions import Fraction
from typing import Any
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile, is_zipfile
from zlib import error as zlib_error

from rollpress.model.problem import Mistake, Report, quoted
from rollpress.sources.limits import SPLIT_IT, check_cells, check_rows
from rollpress.tables.draft import Context, RawRow, RawTable

MAX_UNPACKED_BYTES = 20_000_000
# From the first cell of a sheet to its last filled one. The library holds them all, empty or not.
MAX_SHEET_CELLS = 1_100_000

_SAVE_AGAIN = "open it and save it again without a password, or save each sheet as CSV"
_PAPERS = re.compile(r"read ?me|instructions|licen[cs]e|change ?log", re.IGNORECASE)
_UNNAMED = re.compile(
    r"(?:sheet|tabelle|feuille?|hoja|foglio|blad|planilha|arkusz|лист) ?\d*", re.I
)


def read_workbook(data: bytes, report: Report) -> list[RawTable]:
    """Raises Mistake."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    grids, area = [], 0
    try:
        _check_size(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            sheet = workbook.get_sheet_by_name(about.name)
            _check_reach(sheet.total_height, sheet.total_width)
            area += (sheet.total_height + 1) * (sheet.total_width + 1)
            if area > 2 * MAX_SHEET_CELLS:
                raise Mistake(
                    f"the sheets reach over {2 * MAX_SHEET_CELLS:,} cells",
                    SPLIT_IT,
                    code="over-limit",
                )
            lines = _lines(sheet)
            if lines and about.visible != SheetVisibleEnum.Visible:
                report.note(
                    None,
                    f"the sheet {quoted(about.name)} is hidden, so is left out",
                    code="hidden-sheet",
                )
            elif lines and _PAPERS.fullmatch(about.name):
                message = f"the sheet {quoted(about.name)} is left out: by its name, not a table"
                report.note(None, message, "rename it if it is one", code="sheet-left-out")
            elif lines:
                name = "" if _UNNAMED.fullmatch(about.name) else about.name
                grids.append(RawTable(lines, Context(1, name, sheet=about.name)))
    except (CalamineError, BadZipFile, expat.ExpatError, zlib_error, RuntimeError) as error:
        raise Mistake(
            f"this spreadsheet cannot be opened: {error}", _SAVE_AGAIN, code="unreadable-file"
        ) from error
    if not grids:
        raise Mistake(
            "this spreadsheet is empty",
            "write one entry in each row, or remove the file",
            code="empty-file",
        )
    return grids


def _lines(sheet: Any) -> tuple[RawRow, ...]:
    if sheet.end is None:
        return ()
    values = sheet.to_python(skip_empty_area=False)
    check_rows(sum(row.count("") < len(row) for row in values), None)
    rows = [[value if value == "" else _text(value) for value in row] for row in values]
    # A cell merged down several rows stands in each of them.
    merged = sheet.merged_cell_ranges or ()
    check_cells(sum(len(range(len(rows))[top:bottom]) for (top, _), (bottom, _) in merged), None)
    for (top, left), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            if any(row) and left < len(row):
                row[left] = rows[top][left]
    lines = tuple(RawRow(tuple(row), number) for number, row in enumerate(rows, 1))
    return lines if any(any(line.cells) for line in lines) else ()


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        # `=1/6` is kept as 0.16666666666666666, which no dice could give.
        near = Fraction(value).limit_denominator(10_000) if abs(value) < 1 else None
        is_long = len(f"{value:.15g}") > 12
        return str(near) if near and is_long and abs(near - value) < 1e-14 else f"{value:.15g}"
    if isinstance(value, datetime):
        return value.isoformat(" ", "minutes")
    return value.isoformat() if isinstance(value, date) else str(value).replace("_x000D_", "")


def _check_size(data: bytes) -> None:
    if not is_zipfile(io.BytesIO(data)):
        return
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise Mistake(
                f"this spreadsheet unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB",
                "copy its tables to a new one, without pictures or unused rows",
                code="over-limit",
            )
        for name in archive.namelist():
            if name == "content.xml" or re.search(r"worksheets/[^/]*\.xml$", name):
                parser = expat.ParserCreate()
                parser.StartElementHandler = _Reach().element
                with archive.open(name) as part:
                    parser.ParseFile(part)


class _Reach:
    """Follows a sheet's XML to its last filled cell: a tiny file can place one billions away."""

    def __init__(self) -> None:
        self.row = self.column = self.height = self.width = self.filled = 0

    def element(self, name: str, given: dict[str, str]) -> None:
        def repeats(what: str) -> int:
            count = given.get(f"table:number-{what}-repeated", "1")
            return int(count[:12]) if count.isdecimal() else 1

        tag = name.rpartition(":")[2]
        if tag == "table":
            self.row = self.height = self.width = 0
        elif tag in ("row", "table-row"):
            self.row, self.column = self.row + repeats("rows"), 0
        elif tag in ("c", "table-cell", "covered-table-cell"):
            self.column += repeats("columns")
            if place := re.fullmatch(r"([A-Z]{1,7})(\d{1,12})", given.get("r", "").upper()):
                letters = enumerate(reversed(place[1]))
                self.column = sum((ord(letter) - ord("A") + 1) * 26**n for n, letter in letters)
                self.row = int(place[2])
        if tag in ("v", "is") or "office:value-type" in given:
            self.filled += 1
            check_cells(self.filled, None)
        if tag in ("v", "is", "p") or "office:value-type" in given:
            self.height, self.width = max(self.height, self.row), max(self.width, self.column)
            _check_reach(self.height, self.width)


def _check_reach(height: int, width: int) -> None:
    if height * width > MAX_SHEET_CELLS:
        raise Mistake(
            f"a sheet reaches to row {height:,} and column {width:,}, "
            f"which is over {MAX_SHEET_CELLS:,} cells",
            "clear the cells that lie far from its table",
            code="over-limit",
        )

"""What the library of values does not say about a sheet: its formats, and what is hidden."""

import io
import posixpath
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from xml.parsers import expat
from zipfile import ZipFile, is_zipfile

from rollpress.model.problem import Mistake
from rollpress.sources.limits import check_cells
from rollpress.tables.formats.workbooks.number_formats import BUILT_IN
from rollpress.tables.formats.workbooks.rich_text import (
    Font,
    Runs,
    fonts_of_excel,
    letters_of_old_excel,
    open_document_font,
    runs_of_excel,
    runs_of_open_document,
)

MAX_UNPACKED_BYTES = 20_000_000
# From the first cell of a sheet to its last filled one. The library holds them all, empty or not.
MAX_SHEET_CELLS = 1_100_000

Attributes = dict[str, str]


@dataclass
class SheetLook:
    """Rows and columns count from 0."""

    # Excel keeps a number format for each cell, and OpenDocument the very text that it shows.
    formats: dict[tuple[int, int], str] = field(default_factory=dict)
    texts: dict[tuple[int, int], str] = field(default_factory=dict)
    # The runs and the font of each cell whose letters differ in look, or are all struck out.
    letters: dict[tuple[int, int], tuple[Runs, Font]] = field(default_factory=dict)
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    # Cells that cannot truly be empty: errors such as #REF!, and formulas that give no text.
    computed: list[tuple[int, int]] = field(default_factory=list)
    # The first and last place of each merged cell; None where the library can find them.
    merged: list[tuple[tuple[int, int], tuple[int, int]]] | None = None


def read_looks(data: bytes) -> dict[str, SheetLook]:
    """Returns each sheet's by its name. Raises Mistake for a workbook that is too large."""
    if not is_zipfile(io.BytesIO(data)):
        return _of_old_excel(data)
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise Mistake(
                f"this spreadsheet unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB",
                "copy its tables to a new one, without pictures or unused rows",
                code="over-limit",
            )
        if "content.xml" in archive.namelist():
            xml, fonts = archive.read("content.xml"), dict[str, Font]()
            # The walk has found every style by the time that it asks for the first cell's runs.
            return _Walk([], fonts, runs_of_open_document(xml, fonts)).through(xml).named
        return _of_excel(archive)


def check_reach(height: int, width: int) -> None:
    if height * width > MAX_SHEET_CELLS:
        raise Mistake(
            f"a sheet reaches to row {height:,} and column {width:,}, "
            f"which is over {MAX_SHEET_CELLS:,} cells",
            "clear the cells that lie far from its table",
            code="over-limit",
        )


def _of_excel(archive: ZipFile) -> dict[str, SheetLook]:
    parts = {posixpath.basename(name).lower(): name for name in archive.namelist()}

    def read(part: str) -> bytes:
        return archive.read(parts[part]) if part in parts else b""

    def elements(part: str) -> list[tuple[str, Attributes]]:
        found: list[tuple[str, Attributes]] = []
        if part in parts:
            _parse(read(part), lambda tag, given: found.append((tag, given)))
        return found

    codes, formats, within = {str(id): code for id, code in BUILT_IN.items()}, [], ""
    for tag, given in elements("styles.xml"):
        if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            within = tag
        elif (within, tag) == ("numFmts", "numFmt"):
            codes[given.get("numFmtId", "")] = given.get("formatCode", "")
        elif (within, tag) == ("cellXfs", "xf"):
            formats.append(codes.get(given.get("numFmtId", ""), ""))
    targets = {g.get("Id"): g.get("Target", "") for _, g in elements("workbook.xml.rels")}
    looks: dict[str, SheetLook] = {}
    by_part: dict[str, SheetLook] = {}
    shared = [*runs_of_excel(read("sharedstrings.xml"), "si")]
    fonts = fonts_of_excel(read("styles.xml"))
    for tag, given in elements("workbook.xml"):
        part = parts.get(posixpath.basename(targets.get(given.get("id"), "")).lower())
        if tag == "sheet" and part:
            if part not in by_part:
                xml = archive.read(part)
                by_part[part] = (
                    _Walk(formats, fonts, runs_of_excel(xml, "is"), shared).through(xml).look
                )
            looks[given.get("name", "")] = by_part[part]
    return looks


def _of_old_excel(data: bytes) -> dict[str, SheetLook]:
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except Exception as error:  # It has no one kind of error for a damaged file.
        raise RuntimeError("it is damaged, or has a password") from error
    codes = {key: each.format_str for key, each in book.format_map.items() if key not in (14, 22)}
    formats = [codes.get(style.format_key) or "" for style in book.xf_list]
    return {
        sheet.name: SheetLook(
            {
                (row, column): formats[cell.xf_index]
                for row in range(sheet.nrows)
                for column, cell in enumerate(sheet.row(row))
                if cell.value != "" and cell.xf_index < len(formats)
            },
            {},
            {place: (runs, font) for place, runs, font in letters_of_old_excel(book, sheet)},
            [range(n, n + 1) for n, about in sheet.rowinfo_map.items() if about.hidden],
            [range(n, n + 1) for n, about in sheet.colinfo_map.items() if about.hidden],
            [
                (row, column)
                for row in range(sheet.nrows)
                for column, kind in enumerate(sheet.row_types(row))
                if kind == xlrd.XL_CELL_ERROR
            ],
        )
        for sheet in book.sheets()
    }


def _parse(
    xml: bytes,
    start: Callable[[str, Attributes], None],
    text: Callable[[str], None] | None = None,
) -> None:
    """`start` is given the names of a tag and of its attributes without their prefixes."""
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda name, given: start(
        name.rpartition(":")[2], {key.rpartition(":")[2]: value for key, value in given.items()}
    )
    parser.CharacterDataHandler, parser.buffer_text = text, True
    parser.Parse(xml, True)


def _count(given: Attributes, key: str, default: int = 1) -> int:
    return int(given[key][:12]) if given.get(key, "").isdecimal() else default


class _Walk:
    """Follows a sheet's XML to its last filled cell: a tiny file can place one billions away."""

    def __init__(
        self,
        formats: list[str],
        fonts: dict[str, Font],
        runs: Iterator[Runs],
        shared: Sequence[Runs] = (),
    ) -> None:
        """`runs` are those of each text that a cell holds itself, and `shared` are by number."""
        self.formats, self.fonts, self.runs, self.shared = formats, fonts, runs, shared
        # In OpenDocument: the last style begun, and that of the cells in each run of columns.
        self.style_name = ""
        self.column_styles: list[tuple[int, str]] = []
        self.font: Font = {}
        self.in_shared_number = False
        self.look = SheetLook()
        self.named: dict[str, SheetLook] = {}
        # The rows and columns that the open cell covers, as one may stand for several.
        self.rows = self.columns = range(0)
        self.height = self.width = self.filled = self.style = 0
        # In OpenDocument: the open cell is a number or a date, and its text is being read.
        self.has_number = self.in_text = False
        self.kind = ""

    def through(self, xml: bytes) -> "_Walk":
        _parse(xml, self._start, self._text)
        return self

    def _start(self, tag: str, given: Attributes) -> None:
        hidden = (
            given.get("hidden") in ("1", "true") or given.get("visibility", "visible") != "visible"
        )
        hidden |= given.get("ht", given.get("width")) in ("0", "0.0")
        self.in_text = self.has_number and tag in ("p", "span", "s")
        if tag == "table":
            self.look = self.named[given.get("name", "")] = SheetLook(merged=[])
            self.rows = self.columns = range(0)
            self.height = self.width = 0
            self.column_styles = []
        elif tag == "col" and hidden:
            self.look.hidden_columns.append(range(_count(given, "min") - 1, _count(given, "max")))
        elif tag in ("row", "table-row"):
            first = _count(given, "r", self.rows.stop + 1) - 1
            self.rows = range(first, first + _count(given, "number-rows-repeated"))
            self.columns, self.has_number = range(0), False
            self.look.hidden_rows += [self.rows] if hidden else []
        elif tag in ("c", "table-cell", "covered-table-cell", "table-column"):
            self._move(given)
            self.style, self.kind = (
                _count(given, "s", 0),
                given.get("t", given.get("value-type", "")),
            )
            if self.look.merged is not None and (down := _count(given, "number-rows-spanned")) > 1:
                top, left = self.rows.start, self.columns.start
                self.look.merged.append(((top, left), (top + down - 1, left)))
            self.has_number = given.get("value-type", "string") != "string"
            # A text's value is given apart where its format shows something else.
            self.has_number |= "string-value" in given and "formula" not in given
            self.look.hidden_columns += [self.columns] if hidden else []
        if tag in ("v", "is") or "value-type" in given:
            self.filled += 1
            check_cells(self.filled, None)
        if tag in ("v", "is", "p") or "value-type" in given:
            self.height = max(self.height, self.rows.stop)
            self.width = max(self.width, self.columns.stop)
            check_reach(self.height, self.width)
        if tag in ("v", "is") and self.style < len(self.formats):
            self.look.formats[self.rows.start, self.columns.start] = self.formats[self.style]
        if (tag == "f" and self.kind != "str") or (
            tag in ("v", "p") and self.kind in ("e", "error")
        ):
            self.look.computed.append((self.rows.start, self.columns.start))
        if tag == "p" and self.has_number:
            # A comment's paragraphs come first, so only the cell's last is kept.
            self._show("")
        elif tag == "s":
            self._text(" ")
        self._follow_fonts(tag, given)

    def _follow_fonts(self, tag: str, given: Attributes) -> None:
        self.in_shared_number = tag == "v" and self.kind == "s"
        if tag == "style":
            self.style_name = given.get("name", "")
        elif tag == "text-properties":
            self.fonts[self.style_name], self.style_name = open_document_font(given), ""
        elif tag == "table-column":
            self.column_styles.append((self.columns.stop, given.get("default-cell-style-name", "")))
        elif tag == "table-cell":
            place = bisect_right(self.column_styles, self.columns.start, key=lambda run: run[0])
            usual = "".join(name for _, name in self.column_styles[place : place + 1])
            self.font = self.fonts.get(given.get("style-name") or usual or "?", {})
            runs = next(self.runs, [])
            if "value-type" in given:
                self._letter(runs)
        elif tag in ("v", "is"):
            self.font = self.fonts.get(str(self.style), {})
            self._letter(next(self.runs, []) if tag == "is" else [])

    def _letter(self, runs: Runs) -> None:
        if runs or self.font.get("s"):
            check_cells(len(self.look.letters) + len(self.rows) * len(self.columns), None)
            self.look.letters |= dict.fromkeys(product(self.rows, self.columns), (runs, self.font))

    def _move(self, given: Attributes) -> None:
        first = self.columns.stop
        if place := re.fullmatch(r"([A-Z]{1,7})(\d{1,12})", given.get("r", "").upper()):
            letters = enumerate(reversed(place[1]))
            first = sum((ord(letter) - ord("A") + 1) * 26**n for n, letter in letters) - 1
            self.rows = range(int(place[2]) - 1, int(place[2]))
        self.columns = range(first, first + _count(given, "number-columns-repeated"))

    def _text(self, text: str) -> None:
        if self.in_shared_number and text.isdecimal() and int(text[:12]) < len(self.shared):
            self._letter(self.shared[int(text[:12])])
        if self.in_text:
            self._show(self.look.texts.get((self.rows.start, self.columns.start), "") + text)

    def _show(self, text: str) -> None:
        check_cells(len(self.look.texts) + len(self.rows) * len(self.columns), None)
        self.look.texts |= {(row, column): text for row in self.rows for column in self.columns}

import io
import shutil
import subprocess
from datetime import date, time, timedelta

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font


def saved(book):
    book.save(out := io.BytesIO())
    return out.getvalue()


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def test_a_table_for_each_sheet(read):
    book = workbook(
        Fish=[["Entry", "Weight"], ["Eel", 1 / 3], ["Pike", 2 / 3]],
        Birds=[["d4", "Bird"], ["1-3", "Heron"], [4, "Tern"]],
        Secret=[["Entry"], ["Hoard"]],
        Readme=[["Enjoy"]],
    )
    book["Secret"].sheet_state = "hidden"
    tables, notes = read("t.xlsx", saved(book))
    assert {table.id: [str(entry.chance) for entry in table.entries] for table in tables} == {
        "t-fish": ["1/3", "2/3"],
        "t-birds": ["3/4", "1/4"],
    }
    assert ["left out" in note.message for note in notes] == [True, True]


def test_a_range_that_became_a_date(read):
    book = workbook(Fish=[["d6", "Fish"], [date(2024, 1, 2), "Eel"], ["3-6", "Pike"]])
    tables, (error,) = read("t.xlsx", saved(book))
    assert (tables, error.line) == ((), 2)
    assert "`Fish`" in error.message and "turned into a date" in error.message


@pytest.mark.parametrize("place", ["XFD1048576", "Z100000"])
def test_a_far_cell_is_refused(read, place):
    book = workbook(Fish=[["Eel"]])
    book["Fish"][place] = "Stray"
    assert "over 1,100,000 cells" in read("t.xlsx", saved(book))[1][0].message


RAISED, STRUCK = InlineFont(vertAlign="superscript"), InlineFont(strike=True)
BOLD, ITALIC = InlineFont(b=True), InlineFont(i=True)
BOLD_NAME = CellRichText(TextBlock(BOLD, "Eel. "), "It ", TextBlock(ITALIC, "bites"))
SHOWN = [
    (CellRichText("10", TextBlock(RAISED, "2"), " m"), "General", "10<sup>2</sup> m"),
    *(
        (CellRichText(TextBlock(STRUCK, "5"), "8 gp"), ";;;@", "<s>5</s>8 gp"),
        ("Secret", ";;;", ""),
    ),
    *(("102 m", "General", "102 m"), (BOLD_NAME, "General", "<b>Eel.</b> It <i>bites</i>")),
    *((0.25, "0%", "25%"), (0.125, "# ?/?", "1/8"), (2.5, "# ?/?", "2 1/2"), (2, "# ?/?", "2")),
    *((0.5, "?/8", "4/8"), (101, "0000", "0101"), (304, "00\\.00", "03.04"), (2, "+0;-0", "+2")),
    *((-2, "+0;-0", "-2"), (0, '+0;-0;"none"', "none"), (50, '0" gp"', "50 gp")),
    *((1234.5, "[$€-407]#,##0.00", "€1,234.50"), (-5, "#,##0_);[Red](#,##0)", "(5)")),
    *((2.675, "0.00", "2.68"), (0.5, "#.0#", ".5"), (12500, '0.0,"k"', "12.5k")),
    *((-3, 'General" ft"', "-3 ft"), (1, '[=1]0" day";0" days"', "1 day"), (7, ";;;", "")),
    *((1500, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"_);_(@_)', "$1,500"), (7, "@", "7")),
    *(("Oar", "0.0", "Oar"), (1500, "0.0E+00", "1.5E+03"), (time(13, 5), "h:mm", "13:05")),
    (date(2024, 3, 1), "dddd d mmmm yyyy", "Friday 1 March 2024"),
    *((time(13, 5), "h:mm AM/PM", "1:05 PM"), (timedelta(hours=30), "[h]:mm", "30:00")),
]


def formatted():
    rows = ([f"Row {n}", "Secret", value] for n, (value, _, _) in enumerate(SHOWN))
    book = workbook(Loot=[["Entry", "Notes", "Shown"], *rows, ["Cut", "Secret", 1]])
    sheet = book["Loot"]
    for row, (_, code, _) in enumerate(SHOWN, 2):
        sheet.cell(row, 3).number_format = code
    sheet.column_dimensions["B"].hidden = sheet.row_dimensions[sheet.max_row].hidden = True
    return saved(book)


def assert_as_shown(tables, problems):
    assert [entry.cells[1:] for entry in tables[0].entries] == [(text,) for _, _, text in SHOWN]
    assert "hidden-cells" in [problem.code for problem in problems]


def test_a_sheet_is_read_as_it_shows(read):
    assert_as_shown(*read("t.xlsx", formatted()))


def struck():
    """Its header and its names are bold, the second row is struck out, and so are the prices."""
    rows = [["d4", "Fish", "Price"], *([n, fish, n * 5] for n, fish in enumerate(FISH, 1))]
    sheet = (book := workbook(Fish=rows))["Fish"]
    for cell in (cell for row in sheet for cell in row):
        is_struck = cell.row == 3 or (cell.column == 3 and cell.row > 1)
        cell.font = Font(b=cell.row == 1 or cell.column == 2, strike=is_struck)
    return saved(book)


FISH = ["Eel", "Pike", "Dab", CellRichText("Ray. ", TextBlock(InlineFont(), "A flat one"))]


def assert_struck(tables, problems):
    assert [(entry.spans[0].low, *entry.cells) for entry in tables[0].entries] == [
        (1, "Eel", "<s>5</s>"),
        (2, "<s>Pike</s>", "<s>10</s>"),
        (3, "Dab", "<s>15</s>"),
        (4, "<b>Ray.</b> A flat one", "<s>20</s>"),
    ]
    assert tables[0].columns == ("Fish", "Price")
    assert [(problem.code, problem.line) for problem in problems] == [("struck-row", 3)]


def test_bold_letters_hide_no_roll(read):
    cells = (("1-2:", " Eel of the ebb"), ("3-5: Pike", " of the flood"), ("6", ": Dab"))
    rows = [[CellRichText(TextBlock(BOLD, first), rest)] for first, rest in cells]
    (table,), _ = read("t.xlsx", saved(workbook(Fish=rows)))
    assert [str(entry.chance) for entry in table.entries] == ["1/3", "1/2", "1/6"]


def test_an_entry_that_is_struck_out_keeps_its_rolls(read):
    book = workbook(Fish=[["1-2: Eel"], ["3-5: Pike"], ["6: Dab"]])
    book["Fish"]["A2"].font = Font(strike=True)
    (table,), _ = read("t.xlsx", saved(book))
    found = [(str(entry.chance), *entry.cells) for entry in table.entries]
    assert found == [("1/3", "Eel"), ("1/2", "<s>Pike</s>"), ("1/6", "Dab")]


def test_a_cell_that_is_struck_out_prints_so(read):
    assert_struck(*read("t.xlsx", struck()))


@pytest.mark.thorough
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.parametrize("kind", ["ods", "xls", "xlsx"])
def test_sheets_that_libreoffice_saved_are_read_alike(read, tmp_path, kind):
    (tmp_path / "a.xlsx").write_bytes(formatted())
    (tmp_path / "b.xlsx").write_bytes(struck())
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--convert-to", kind, "--outdir", "saved", "a.xlsx", "b.xlsx"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert_as_shown(*read(f"t.{kind}", (tmp_path / f"saved/a.{kind}").read_bytes()))
    assert_struck(*read(f"t.{kind}", (tmp_path / f"saved/b.{kind}").read_bytes()))


def test_a_cell_with_no_format_has_the_ten_digits_that_excel_shows(read):
    book = workbook(Fish=[["Entry", "Size"], ["Eel", 1 / 3], ["Pike", 200 / 3], ["Dab", 0.1 + 0.2]])
    (table,), _ = read("t.xlsx", saved(book))
    assert [entry.cells[1] for entry in table.entries] == ["0.333333333", "66.66666667", "0.3"]


@pytest.mark.parametrize("code", ["0%", "General", "0.000000000000000"])
def test_odds_come_from_the_values_and_not_their_rounding(read, code):
    book = workbook(Fish=[["Entry", "Chance"], ["Eel", 1 / 6], ["Pike", 1 / 3], ["Dab", 0.5]])
    for cell in book["Fish"]["B"]:
        cell.number_format = code
    (table,), _ = read("t.xlsx", saved(book))
    assert [str(entry.chance) for entry in table.entries] == ["1/6", "1/3", "1/2"]


@pytest.mark.parametrize("cell", ["#REF!", "=B3*2"])
def test_a_formula_with_no_result_is_not_left_empty_in_silence(read, cell):
    book = workbook(Fish=[["d2", "Fish", "Worth"], [1, "Eel", cell], [2, "Pike", 3]])
    _, (warning,) = read("t.xlsx", saved(book))
    assert (warning.code, warning.line) == ("formula-without-result", 2)
    book["Fish"].column_dimensions["C"].hidden = True
    assert [problem.code for problem in read("t.xlsx", saved(book))[1]] == ["hidden-cells"]

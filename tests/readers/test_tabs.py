"""Cells that are set apart by tabs stay in their columns, in Word and in Markdown alike."""

import pytest
from word_files import docx, p

from rollpress.model.inlines import text_of
from rollpress.model.problem import Report
from rollpress.readers.markdown.reader import read_titled
from rollpress.readers.word.reader import read_word


@pytest.mark.parametrize("kind", ["docx", "md"])
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("\tSTR\tDEX/Orc\t12\t9/Elf\t\t14", "|STR|DEX/Orc|12|9/Elf||14"),
        ("Arm\tReach\tCost/Club\t\t1/Bow\t60", "Arm|Reach|Cost/Club||1/Bow|60|"),
        ("Arm\t\tCost/Long war bow\t20/Axe\t\t3", "Arm|Cost/Long war bow|20/Axe|3"),
        ("Arm\t\tReach\tCost/Long war bow\t60\t\t20", "Arm|Reach|Cost/Long war bow|60|20"),
        (
            "Arm\t\tReach\tCost/Club\t\t\t1/Sling\t\t30/Long war bow\t60\t20",
            "Arm|Reach|Cost/Club||1/Sling|30|/Long war bow|60|20",
        ),
    ],
)
def test_an_empty_cell_moves_no_other(kind, typed, meant):
    lines, report = typed.split("/"), Report("t")
    if kind == "docx":
        (table,) = read_word(docx(*map(p, lines)), report, {}).flow
    else:
        (table,), _ = read_titled("\n".join(lines), report, 1)
    assert "/".join("|".join(text_of(cell.words) for cell in row) for row in table.rows) == meant

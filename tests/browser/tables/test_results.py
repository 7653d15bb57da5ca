"""The site words a result as `rollpress roll` does."""

import pytest
from browser.tray import load_dice, many, table, visit
from tables.test_results_as_prose import RESULTS, files

pytestmark = pytest.mark.thorough


def test_each_kind_of_entry(tab, publish):
    visit(tab, publish(files(t={"entries": list(RESULTS)})) + "/tables/t.html")
    straight = str.maketrans("“”’", '""\'')  # The site curls them, as the book does.
    assert {text.translate(straight) for text in many(tab, 600)} == set(RESULTS.values())


def test_a_copied_row_keeps_its_column_names(tab, publish):
    rows = table([["Rat", "2d1", "d4"]], columns=["Beast", "Number", "Damage"])
    visit(tab, publish({"tables/t.yaml": rows}) + "/tables/t.html")
    assert many(tab, 1) == ["Beast: Rat | Number: 2 | Damage: d4"]


THROWS = {
    "2d6r1": ((1, 1, 6, 2), 8),
    "2d6ro1": ((1, 1, 6), 7),
    "4d6 drop lowest": ((3, 1, 6, 4), 13),
    "d20 adv": ((17, 4), 17),
    "3d10cs>=8": ((8, 7, 10), 2),
    "3d10!cs>=8": ((8, 7, 10, 9), 3),
    "ceil(2d6/4)": ((2, 3), 2),
    "2W6 x 10": ((2, 3), 50),
}


def test_dice_are_thrown_as_at_the_table(tab, publish):
    entries = [f"{dice} eels" for dice in THROWS]
    visit(tab, publish({"tables/t.yaml": table(entries)}) + "/tables/t.html")
    for face, (dice, (faces, total)) in enumerate(THROWS.items(), 1):
        load_dice(tab, face, *faces)
        assert many(tab, 1) == [f"{total} eels"], dice

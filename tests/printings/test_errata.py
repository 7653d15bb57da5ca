import json

import pdfplumber
import pytest

import rollpress as api

FOUR = ["Grey seal", "Marsh hound", "Conger eel", "Soldier crab"]
GAME = """
title: Bailing
state: {water: 0}
turn:
  - water += d6
  - {if: water >= 12, then: end sunk}
  - {if: turn >= 3, then: end afloat}
sheet: {tracks: [{label: Water, of: water}]}
"""


def test_a_book_that_is_as_printed_has_no_errata(author):
    author.write({"rules/bailing.yaml": GAME})
    author.table(FOUR)
    author.freeze("first")
    author.table(FOUR[::-1])
    assert author.errata("first") is None


def test_the_errata_have_new_parts_replaced_entries_figures_and_sheets(author):
    weather = "kind: process\ntitle: Sky\nmemory: {last: 1}\nroll: min(last + d4 - 1, 3)"
    author.write({"rules/bailing.yaml": GAME, "rules/sky.yaml": weather, "tables/old.txt": "a\nb"})
    author.table(FOUR)
    author.freeze("first")
    (author.root / "tables/old.txt").unlink()
    author.table([FOUR[0], "Kelpie <b", *FOUR[2:], "Gull", "Rat"])
    author.write({"rules/bailing.yaml": GAME.replace("12", "7"), "tables/omens.txt": "Fog\nHail"})
    author.write({"rules/sky.yaml": weather.replace("d4", "d6")})
    errata = author.errata("first")
    for words in (
        "Finds, page 7",
        "First throw a d6: on 1–4 use part 1, and on 5–6 use part 2.",
        "Gull",
        "Marsh hound",
        "Kelpie <b",
        "A new table: Omens",
        "Old, page 7 This table is no longer in the book.",
        "Sky, page 7 Its rolls have changed.",
        # 3d6 is 12 or more in 81 of 216 throws, and 7 or more in 196.
        "Chance of “sunk” 37.5% 90.7%",
        "Sheets to print again Bailing, page 7",
    ):
        assert words in errata
    assert "Conger eel" not in errata


def test_the_errata_have_changed_and_new_records(author):
    beasts = "Name,HP,Wants\nBell Eel,6,A [[Mud Hen]]\nMud Hen,2,Corn\n"
    author.write({"records/beasts.csv": beasts, "pages/zoo.md": "# Zoo\n\n![[beasts]]"})
    author.freeze("first")
    assert author.errata("first") is None
    author.write({"records/beasts.csv": beasts.replace("6", "8") + "Kelpie,9,A rider"})
    errata = author.errata("first")
    assert "Bell Eel, page 7 As printed Should read HP 6 8 Not in your copy Kelpie" in errata
    assert "A rider" in errata and "Hen" not in errata


def test_the_errata_have_a_column_called_back_that_prints(author):
    capes = "Name,Front,Back\nCape,Plain,Red\nCoat,Buttons,Plain\n"
    author.write({"records/capes.csv": capes, "pages/shop.md": "# Shop\n\n![[capes]]"})
    author.freeze("first")
    author.write({"records/capes.csv": capes.replace("Red", "Blue")})
    assert "Back Red Blue" in author.errata("first")


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda record: "{", "damaged-printing"),
        (lambda record: json.dumps(record | {"version": 3}), "newer-format"),
        (lambda record: json.dumps(record).replace("[1, 2, 3, 4]", "[1, 9]"), "damaged-printing"),
    ],
)
def test_a_record_that_cannot_be_read_changes_nothing(author, rollpress, change, code):
    author.table(FOUR)
    author.freeze("first")
    path = author.root / "printings/first.json"
    path.write_text(change(json.loads(path.read_bytes())))
    before = sorted(author.root.rglob("*"))
    assert [problem.code for problem in author.problems()] == [code]
    assert rollpress("build", author.root, "--only", "html").exit_code == 1
    assert sorted(author.root.rglob("*")) == before


def test_a_second_printing_from_the_command_line(project, rollpress):
    root = project({"tables/a.txt": "\n".join(f"Filler {n} of a long list" for n in range(100))})
    project({"tables/t.txt": "\n".join(FOUR), "zine.yaml": "title: Fen\nappendix: false"})
    assert rollpress("freeze", "first", root).exit_code == 0
    record = (root / "printings/first.json").read_bytes()
    assert not (root / "site").exists()
    assert rollpress("build", root, "--only", "pdf").exit_code == 0
    with pdfplumber.open(root / "site/zine.pdf") as pdf:
        page = next(each.page_number for each in pdf.pages if "Grey seal" in each.extract_text())

    project({"tables/a.txt": "Short\nNow", "tables/t.txt": "\n".join([*FOUR, "Gull", "Rat"])})
    for name in ("First", "../up"):
        assert rollpress("freeze", name, root).exit_code == 1
    assert [path.read_bytes() for path in (root / "printings").iterdir()] == [record]
    assert "errata/first.pdf" in rollpress("build", root, "--only", "pdf").stdout
    with pdfplumber.open(root / "site/errata/first.pdf") as pdf:
        text = "".join(each.extract_text() for each in pdf.pages).lower().replace(" ", "")
    assert page > 1
    assert "gull" in text


@pytest.mark.thorough
def test_a_grown_list_in_a_page_is_not_headed_with_its_old_die(author, texts):
    def lines(entries):
        rows = "".join(f"| {n} | {text} |\n" for n, text in enumerate(entries, 1))
        author.write({"pages/a.md": f"# A\n\nThe mud gives it up.\n\n| d4 | |\n|-|-|\n{rows}"})
        assert api.build(author.root, only="pdf").ok
        return "\n".join(texts(author.root / "site/zine.pdf")).splitlines()

    assert "d4" in lines(["Seal", "Hound", "Eel", "Crab"])
    author.freeze("first")
    grown = lines(["Seal", "Hound", "Eel", "Crab", "Gull"])
    assert any("use part 2" in line for line in grown) and not any(line[0] == "d" for line in grown)

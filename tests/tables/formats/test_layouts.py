"""Grids and text files that hold more than one plain table."""

import pytest


def grid(*rows):
    rule = "|".join(["---"] * (rows[0].count("|") + 1))
    return "## T\n\nRules.\n\n" + "".join(f"|{row}|\n" for row in (rows[0], rule, *rows[1:]))


def summary(tables):
    return " / ".join(
        f"{t.title} {t.roll} " + " ".join(f"{'|'.join(e.cells)}={e.chance}" for e in t.entries)
        for t in tables
    )


GRIDS = [
    (
        grid("Sea|Fen|Hill|X", "1-3|1|1-2|A", "4|2-4|3-4|B"),
        "T: Sea d4 A=3/4 B=1/4 / T: Fen d4 A=1/4 B=3/4 / T: Hill d4 A=1/2 B=1/2",
    ),
    (
        grid("X|Roll (day)|Roll (night)", "A|1-3|1", "B|4|2-4"),
        "T: Roll (day) d4 A=3/4 B=1/4 / T: Roll (night) d4 A=1/4 B=3/4",
    ),
    (
        grid("Town|Wild|X", "1-2|1|A", "3|2-3|B", "4|4-6|C"),
        "T: Town d4 A=1/2 B=1/4 C=1/4 / T: Wild d6 A=1/6 B=1/3 C=1/2",
    ),
    (
        grid("Level|d4|Coin|d4|Gem", "1st|1-3|A|1-4|C", " |4|B||", "2nd|1-4|D|1|E", " |||2-4|F"),
        "T: 1st: Coin d4 A=3/4 B=1/4 / T: 1st: Gem d4 C=1 / T: 2nd: Coin d4 D=1 / "
        "T: 2nd: Gem d4 E=1/4 F=3/4",
    ),
    (
        grid("d4|X", "|**Land**", "1-3|A", "4|B", "|**Sea**", "1-2|C", "3-4|D"),
        "T: Land d4 A=3/4 B=1/4 / T: Sea d4 C=1/2 D=1/2",
    ),
    (
        grid("d4|X", "Land|", "1-3|A", "4|B", "Sea|", "d6|X", "1-2|C", "3-6|D"),
        "T: Land d4 A=3/4 B=1/4 / T: Sea d6 C=1/3 D=2/3",
    ),
    (
        grid("d6|Kind|d4|Sort", "1-2|A|1-3|a", " | |4|b", "3-6|B|-|c"),
        "T None A|a=1/4 A|b=1/12 B|c=2/3",
    ),
    (
        grid("d4|Arm||Cost", "1|Shot||", " |1-3|Bolt|1", " |4|Dart|2", "2-4|Axe||6"),
        "T None Shot: Bolt|1=3/16 Shot: Dart|2=1/16 Axe|6=3/4",
    ),
    (grid("d4|Sky|", "|May|June", "1-3|A|a", "4|B|b"), "T d4 A|a=3/4 B|b=1/4"),
    (grid("d4|d6|", "|1-3|4-6", "1-3|A|B", "4|C|D"), "T None A=3/8 B=3/8 C=1/8 D=1/8"),
    ("|Roll|What||\n|d4|X|Y|\n|-|-|-|\n|1-3|A|a|\n|4|B|^|\n", "T d4 A|a=3/4 B|a=1/4"),
    ("|d4|X|Y|\n|---|---|\n|1-3|A|a|\n|4|B|b|\n", "T d4 A|a=3/4 B|b=1/4"),
    ("## T\n\n|---|---|\n|1-3|A|\n|4|B|\n", "T d4 A=3/4 B=1/4"),
    ("|d4|X|\n|—|—|\n|1-3|A|\n|4|B|\n", "T d4 A=3/4 B=1/4"),
    (grid("Wight|AC 15|HP 20"), "T None Wight|AC 15|HP 20=None"),
    (
        grid("Way|Safe|Lost", "Old|1-5|6", "New (d2+4)|5|6"),
        "T: Old d6 Safe=5/6 Lost=1/6 / T: New d2+4 Safe=1/2 Lost=1/2",
    ),
]
TWO = "Hide None A=1/2 B=1/2 / Gait None C=1/2 D=1/2"
TEXTS = [
    ("Mine\nby Ann Other\n\nHide\n----\nA\nB\n\nGait\n----\nC\nD\n", TWO),
    ("Beasts\n\nHide:\nA\nB\n\nGait:\nC\nD\n", TWO),
    ("d2 Hide\nA\nB\nd2 Gait\nC\nD\n", TWO.replace("None", "d2")),
    ("d2 Hide\n1 A\n2 B\nd2 Gait\n1 C\n2 D\n", TWO.replace("None", "d2")),
    ("d2 Hide\n1. A\n2. B\n\nd2 Gait\nC\nD\n\nThanks for reading.\n", TWO.replace("None", "d2")),
    ("d2 Moon\n1 Dry\n2 Icy\nRings are made of grit and ice.\n", "Moon d2 Dry=1/2 Icy=1/2"),
    (
        "d2 Moon\n1 A\n2 Home of\nKing Frost the Old\n",
        "Moon d2 A=1/2 Home of King Frost the Old=1/2",
    ),
    ("1. A\n\nMore.\n\n2. B\n\nMore.\n\nThe end.\n", "T d2 A More.=1/2 B More.=1/2"),
    ("Fen\nBy Ann Other\n\nFor a jam.\n\nd2 Moons\n1. A\n2. B\n", "Moons d2 A=1/2 B=1/2"),
    ("By Royal Decree\n\nA\n\nB\n", "T None By Royal Decree=1/3 A=1/3 B=1/3"),
    ("A\nB\nC\n\nD\n\nE\nF\nG\n", "T None " + " ".join(f"{x}=1/7" for x in "ABCDEFG")),
]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [("t.md", *case) for case in GRIDS] + [("t.txt", *case) for case in TEXTS],
)
def test_layout(read, name, text, expected):
    tables, problems = read(name, text)
    assert {problem.severity for problem in problems} <= {"note"}
    assert summary(tables) == expected


def test_subheadings_and_footnotes_are_kept(read):
    text = grid("d6|X", "**Common**|", "1-4|A", "**Rare**|", "5-6|B", "1 Not at night.|")
    (table,), _ = read("t.md", text)
    assert summary([table]) == "T d6 A=2/3 B=1/3"
    assert (table.intro, table.footnotes) == ("Common: 1-4; Rare: 5-6", ("1 Not at night.",))


def test_subheadings_in_a_later_column_of_rolls(read):
    tables, _ = read("t.csv", "X,d4\n,Land\nA,1-3\nB,4\n,Sea\nC,1-2\nD,3-4\n")
    assert summary(tables) == "Land d4 A=3/4 B=1/4 / Sea d4 C=1/2 D=1/2"


def test_a_byline_is_a_credit_and_names_no_table(read):
    (moons, _), _ = read("t.txt", "by A. Writer\n\nd2 Moons\n1. A\n2. B\n\nd2 Air\n1. C\n2. D\n")
    assert (moons.id, moons.title, moons.credit) == ("t-moons", "Moons", "by A. Writer")

from fractions import Fraction

import pytest

from rollpress.model.problem import has_errors


def pipes(*rows):
    rule = "|".join("-" * (rows[0].count("|") + 1))
    return "".join(f"|{row}|\n" for row in (rows[0], rule, *rows[1:]))


def summary(tables):
    return " / ".join(
        " ".join([str(t.roll), *(f"{'|'.join(e.cells)}={e.chance}" for e in t.entries)])
        for t in tables
    )


SHAPES = [
    ("t.md", pipes("2d6|X", "6 or less|A", "7-9|B", "10+|C"), "2d6 A=5/12 B=5/12 C=1/6"),
    ("t.md", pipes("d10|X", "1-9|A", "0|B"), "d10 A=9/10 B=1/10"),
    ("t.md", pipes("d%|X", "00-09|A", "10-99|B"), "d100 A=1/10 B=9/10"),
    ("t.md", pipes("d66|X", "11-26|A", "31-66|B"), "d66 A=1/3 B=2/3"),
    ("t.md", pipes("2d6 + CHA|X", "0-6|A", "7+|B"), "2d6 A=None B=None"),
    ("t.md", pipes("d4|X|d4|X", "1|A|3|C", "2|B|4|D"), "d4 A=1/4 B=1/4 C=1/4 D=1/4"),
    ("t.md", pipes("d2|X|d2|Y", "1|A|1|C", "2|B|2|D"), "d2 A=1/2 B=1/2 / d2 C=1/2 D=1/2"),
    ("t.md", pipes("1-3|A", "4|B"), "d4 A=3/4 B=1/4"),
    ("t.md", pipes("d6|1-2|3-6", "X|A|B"), "d6 A=1/3 B=2/3"),
    ("t.md", pipes("d4|1-3|4", "1-2|A|B", "3-4|C|D"), "None A=3/8 B=1/8 C=3/8 D=1/8"),
    ("t.md", pipes("Level|X", "1-4|A", "5-20|B"), "None 1-4|A=None 5-20|B=None"),
    ("t.md", pipes("d2|X", "1|[[a|b]]", "2|c \\| d"), "d2 [[a|b]]=1/2 c | d=1/2"),
    ("t.md", "---\nreindex: true\n---\n" + pipes("d6|X", "1-2|A", "6|B"), "None A=2/3 B=1/3"),
    ("t.csv", "Item,Cost,Weight\nRope,1 gp,10\n", "None Rope|1 gp|10=None"),
    ("t.csv", "Entry,Chance\nA,25%\nB,75%\nTotal,100%\n", "None A=1/4 B=3/4"),
    ("t.csv", "Entry,Weight\nA,1.5\nB,2\nC,3\n", "None A=3/13 B=4/13 C=6/13"),
    ("t.csv", "Entry;Weight\nA;1,5\nB;6,5\n", "None A=3/16 B=13/16"),
    ("t.csv", "Weight,Entry\n1,A\n2,B\n3,C\n", "None A=1/6 B=1/3 C=1/2"),
    ("t.csv", "Marsh,Draft\nEntry,Odds\nA,1/3\nB,2/3\n", "None A=1/3 B=2/3"),
    ("t.md", "| X |\n| A |\n| B |\n", "None A=1/2 B=1/2"),
    ("t.csv", "#,Entry,Weight\n1,A,5\n2,B,1\n", "None A=5/6 B=1/6"),
    ("t.txt", "1 A 3 C\n2 B 4 D\n", "d4 A=1/4 B=1/4 C=1/4 D=1/4"),
    ("t.txt", "75% Rain\n25% Sun\n", "None Rain=3/4 Sun=1/4"),
    ("t.txt", "1. A\n1. B\n", "None A=1/2 B=1/2"),
    ("t.txt", "2d6\n6 or less A\n7 and up B\n", "2d6 A=5/12 B=7/12"),
    ("t.csv", "Min,Max,Result\n1,5,A\n6,6,B\n", "d6 A=5/6 B=1/6"),
    ("t.csv", "Title\n\nd4,X\n1-3,A\n4,B\n", "d4 A=3/4 B=1/4"),
    ("t.csv", "Entry\nA, b\nC\nD\n", "None A, b=1/3 C=1/3 D=1/3"),
    ("t.csv", "Day,Night,X\n1-3,1,A\n4,2-4,B\n", "d4 A=3/4 B=1/4 / d4 A=1/4 B=3/4"),
    ("t.txt", "1. Lose\n10 gold\n2. 3 rats\n", "d2 Lose 10 gold=1/2 3 rats=1/2"),
    ("t.txt", "1-4 imps\n1-6 rats\n", "None 1-4 imps=1/2 1-6 rats=1/2"),
    ("t.txt", "10 gold\n20 gold\n", "None 10 gold=1/2 20 gold=1/2"),
    ("t.txt", "2d6\n2-6 A\n7 B\n8-12 C\n", "2d6 A=5/12 B=1/6 C=5/12"),
    ("t.yaml", "roll: 1d7\nentries: {1-3: A, 4-7: B}", "d7 A=3/7 B=4/7"),
    ("t.yaml", "roll: 2d2\nentries: [A, B, C]", "2d2 A=1/4 B=1/2 C=1/4"),
    ("t.json", '[{"name": "A", "weight": 0.5}, {"name": "B", "weight": 1}]', "None A=1/3 B=2/3"),
    ("t.csv", "Entry,Weight\n1,1\n2,1\n3,2\n", "None 1=1/4 2=1/4 3=1/2"),
    ("t.csv", "A,3\nB,1\n", "None A=3/4 B=1/4"),
    ("t.txt", "3,A\n1,B\n2,C\n", "None A=1/2 B=1/6 C=1/3"),
    ("t.csv", "2,A\n4,B\n1,C\n3,D\n", "d4 A=1/4 B=1/4 C=1/4 D=1/4"),
    ("t.txt", "1,000 gp\n2,500 gp\n", "None 1,000 gp=1/2 2,500 gp=1/2"),
    ("t.csv", "Entry\nA\n\nB\nC\nD\n", "None A=1/4 B=1/4 C=1/4 D=1/4"),
    ("t.csv", "# Draft\nEntry\nA\nB\n", "None A=1/2 B=1/2"),
    ("t.csv", "d4,X\n1-3,A\n4,B\nFrom my notes,\n", "d4 A=3/4 B=1/4"),
    ("t.txt", "01 – 05 • A\n\n06 – 20 • B\n", "d20 A=1/4 B=3/4"),
    ("t.txt", "1-2:Ant\n3 -Bat\n4–6—Cat\n", "d6 Ant=1/3 Bat=1/6 Cat=1/2"),
    ("t.txt", "1-foot rod\n2-man saw\n", "None 1-foot rod=1/2 2-man saw=1/2"),
    ("t.txt", "d2\n1 A half-\nelf\n2 B\n", "d2 A half-elf=1/2 B=1/2"),
    ("t.txt", "A (75%)\nB (25%)\n", "None A=3/4 B=1/4"),
    ("t.txt", "Up 10%\nDown 20%\n", "None Up 10%=1/2 Down 20%=1/2"),
    ("t.txt", "d4   X   Y\n1    A   a\n2-4  B   b\n", "d4 A|a=1/4 B|b=3/4"),
    ("t.md", "**1. A** a\n**2. B** b\n", "d2 **A** a=1/2 **B** b=1/2"),
    ("t.md", pipes("d4|X", "1¹|A", "2-4<sup>2</sup>|B"), "d4 A¹=1/4 B<sup>2</sup>=3/4"),
    ("t.md", pipes("2D|X", "2-7|A", "8-12|B"), "2d6 A=7/12 B=5/12"),
    ("t.md", pipes("d6|X", "1-6|A", "7+|B"), "d6 A=None B=None"),
    ("t.md", pipes(" | ", "1. A|3. C", "2. B|4. D"), "d4 A=1/4 B=1/4 C=1/4 D=1/4"),
    ("t.md", pipes(" | | | ", "1|A|2|B", "3|C|4|D"), "d4 A=1/4 B=1/4 C=1/4 D=1/4"),
    ("t.md", "Act.\n\n" + pipes("Roll|X", "6-|A", "7+|B"), "None 6-|A=None 7+|B=None"),
    ("t.md", "Arms.\n\n" + pipes("Weapon|Weight", "A|2", "B|1"), "None A|2=None B|1=None"),
    ("t.md", "Rules. " * 120 + "\n\n" + pipes("Kit", "A", "B"), "None A=None B=None"),
    (
        "t.md",
        "|---\n" + pipes("Sea|Fen|X", "1-3|&ndash;|A", "4|1-4|B"),
        "d4 A=3/4 B=1/4 / d4 A=0 B=1",
    ),
    (
        "t.html",
        "<table><tr><th colspan=2>d4<th rowspan=2>X<tr><th>Day<th>Night"
        "<tr><td>1-3<td>1<td>A<tr><td>4<td>2-4<td>B</table>",
        "d4 A=3/4 B=1/4 / d4 A=1/4 B=3/4",
    ),
    ("t.yaml", "sky: {dice: 2d6, results: {2-6: A, 7-12: B}}", "2d6 A=5/12 B=7/12"),
    ("t.yaml", "```yaml\n- A: 3\n- B: 1\n```\n", "None A=3/4 B=1/4"),
    ("t.json", '[["A", 3], ["B", 1]]', "None A=3/4 B=1/4"),
    ("t.json", '["\\u001b[32mA\\u001b[0m", "e\\u0301"]', "None A=1/2 é=1/2"),
    ("t.json", '{"a": ["A"], "b": [1.50]}', "None A=1 / None 1.50=1"),
]


@pytest.mark.parametrize(("name", "text", "expected"), SHAPES)
def test_shape(read, name, text, expected):
    tables, problems = read(name, text)
    assert not has_errors(problems)
    assert summary(tables) == expected


FAULTS = [
    ("t.md", pipes("d6|X", "1-2|A", "5|B"), 1, "rolls 3-4 and 6"),
    ("t.md", pipes("d6|X", "1-3|A", "3-6|B"), 4, "overlap at roll 3"),
    ("t.md", pipes("d6|X", "1-3|A", "4-8|B"), 4, "cannot give rolls 7-8"),
    ("t.md", pipes("d6|X", "3-1|A", "4-6|B"), 3, "backwards"),
    ("t.md", pipes("d2|X", "1|A|a", "2|B"), 3, "more cells"),
    ("t.csv", "d6,X\n1-2,\n3-6,\n", 1, "no entries"),
    ("t.csv", "d6,X\n2-Jan,A\n3-6,B\n", 2, "date"),
    ("t.csv", "Entry,Weight\nA,1\nB,-2\nC,1\n", 3, "not a weight"),
    ("t.csv", "Entry;Weight\nA;1,000\nB;2\n", 2, "thousands"),
    ("t.csv", "d6,X\n45293,A\n3-6,B\n", 2, "date"),
    ("t.csv", "d6,Result,Worth\n", 1, "no entries"),
    ("t.txt", "d100\tX\n01–90\tA\n91–95\tB. 96–100 C\n", 1, "rolls 96-100"),
    ("t.txt", "d4\n1 Ant\n2 Bat\n4 Cat\n", 1, "roll 3"),
    ("t.yaml", "entries:\n- A\n- Note: b\n", 3, "colon"),
    ("t.yaml", "entries:\n- text: Note: b\n", 2, "colon"),
    ("t.yaml", "entries:\n- *Bold* b\n", 2, "`*`"),
    ("t.yaml", "entries:\n- [[beasts]]\n", 2, "`[[`"),
    ("t.yaml", "entries:\n- [[beasts]] attack\n", 2, "`[[`"),
    ("t.yaml", "entries: [A, B, C, D, E]\ndice: d4\n", 2, "d4"),
    ("t.yaml", "entries: [A]\ntitel: x\n", 2, "did you mean `title`"),
    ("t.json", '["A",\n"B"\n"C"]', 3, "not valid JSON"),
    ("t.xlsx", "PK", None, "cannot be opened"),
]


@pytest.mark.parametrize(("name", "text", "line", "words"), FAULTS)
def test_fault(read, name, text, line, words):
    tables, problems = read(name, text)
    (error,) = [problem for problem in problems if problem.severity == "error"]
    assert (tables, error.line) == ((), line)
    assert words in str(error)


def test_the_dice_of_a_d66_written_apart(read):
    rows = (f"{a},{b}|No. {a}{b}" for a in range(1, 7) for b in range(1, 7))
    (table,), _ = read("t.md", pipes("d6, d6|X", *rows))
    assert (table.roll, {entry.chance for entry in table.entries}) == ("d66", {Fraction(1, 36)})


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("t.txt", "Ant, Bat, Cat, Dog\n", "only entry"),
        ("t.txt", "Ant x3\nBat x1\n", "read as text"),
        ("t.csv", "Ant,3\nBat,1\n", "read as its weight"),
        ("t.csv", "Marsh\n\nAnt\nBat\nCat\n", "read as the title"),
        ("t.csv", "Item,Cost\nOar,2\nNet,9\n", "price list"),
        ("t.md", "## Names (d6)\nA, B, C, D, E, F\n## X (d2)\n1. A\n2. B\n", "not printed"),
        ("t.md", pipes("d6|X", "1-6|A", "7+|B"), "taking a modifier"),
    ],
)
def test_a_guess_is_stated_with_its_remedy(read, name, text, words):
    assert any(words in problem.message and problem.hint for problem in read(name, text)[1])


def test_titles(read):
    table = pipes("d2|X", "1|A", "2|B")
    text = (
        f"## Spring\n### Sky\n{table}\n## Fall\n### Sky\n{table}\n**d2 The ale is...**\n\n{table}"
    )
    assert [(table.id, table.title) for table in read("t.md", text)[0]] == [
        ("t-sky", "Spring: Sky"),
        ("t-sky-2", "Fall: Sky"),
        ("t-the-ale-is", "The ale is..."),
    ]

import csv
import io
import json
import random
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
    ("t.json", '{"a": ["A"], "b": [1.50]}', "None A=1 / None 1.50=1"),
]


@pytest.mark.parametrize(("name", "text", "expected"), SHAPES)
def test_shape(read, name, text, expected):
    tables, problems = read(name, text)
    assert not has_errors(problems)
    assert summary(tables) == expected


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30))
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
    ("t.txt", "1 Ant\n2 Bat\n4 Cat\n", 1, "roll 3"),
    ("t.yaml", "entries:\n- A\n- Note: b\n", 3, "colon"),
    ("t.yaml", "entries:\n- text: Note: b\n", 2, "colon"),
    ("t.yaml", "entries:\n- *Bold* b\n", 2, "`*`"),
    ("t.yaml", "entries:\n- [[beasts]]\n", 2, "`[[`"),
    ("t.yaml", "entries:\n- [[beasts]] attack\n", 2, "`[[`"),
    ("t.yaml", "entries: [A, B, C, D, E]\ndice: d4\n", 2, "d4"),
    ("t.yaml", "entries: [A]\ntitel: x\n", 2, "did you mean `title`"),
    ("t.yaml", BOMB, 16, "aliases"),
    ("t.json", '["A",\n"B"\n"C"]', 3, "not valid JSON"),
    ("t.xlsx", "PK", None, "cannot be opened"),
]


@pytest.mark.parametrize(("name", "text", "line", "words"), FAULTS)
def test_fault(read, name, text, line, words):
    tables, problems = read(name, text)
    (error,) = [problem for problem in problems if problem.severity == "error"]
    assert (tables, error.line) == ((), line)
    assert words in str(error)


def test_overrides_beat_the_file(read):
    text = pipes("Level|X", "2-6|A", "7-12|B")
    tables, _ = read("t.md", text, title="Luck", roll="2d6")
    assert (tables[0].title, summary(tables)) == ("Luck", "2d6 A=5/12 B=7/12")
    assert read("t.md", text, skip=True) == ((), [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("word", ["café", "“×” ½ – †", "Größe"])
def test_encodings(read, encoding, word):
    assert summary(read("t.txt", f"{word}\r\n".encode(encoding))[0]) == f"None {word}=1"


def written_out(form, die, rows, rng):
    if form == "md":
        return pipes(f"{die}|Result", *(f"**{index}**|{text}" for index, text in rows))
    if form == "csv":
        out = io.StringIO()
        csv.writer(out, delimiter=rng.choice(",;\t")).writerows([(die, "Result"), *rows])
        return out.getvalue()
    if form == "txt":
        gap, wrap = rng.choice([" ", ". ", "\t", "\n", ": ", "\n\n"]), rng.choice(" \n")
        return f"{die} Omen\n" + "".join(f"{i}{gap}{t.replace(' ', wrap, 1)}\n" for i, t in rows)
    return json.dumps({"roll": die, "entries": [{"roll": i, "text": t} for i, t in rows]})


@pytest.mark.parametrize("form", ["md", "csv", "txt", "json", "yaml"])
def test_any_spelling_reads_back_the_same(read, form):
    rng = random.Random(form)
    for _ in range(120):
        sides = rng.choice([6, 7, 10, 20, 100])
        cuts = [0, *sorted(rng.sample(range(1, sides), rng.randint(1, 5))), sides]
        dash, pad = rng.choice(["-", "–", "—", " - ", " to ", "−"]), rng.choice([1, 2])
        rows, expected = [], []
        for n in range(1, len(cuts)):
            low, high = cuts[n - 1] + 1, cuts[n]
            ends = ["00" if end == 100 else str(end).zfill(pad) for end in sorted({low, high})]
            text = f"Omen {rng.choice(['1d6 rats', 'of ash, and', 'žár 火'])} no{n}"
            rows.append((dash.join(ends), text))
            expected.append(((text,), Fraction(high - low + 1, sides)))
        text = written_out(form, f"d{sides}", rows, rng)
        tables, problems = read(f"t.{form}", text)
        assert [(e.cells, e.chance) for t in tables for e in t.entries] == expected, (
            text,
            problems,
        )


def test_mangled_files_give_whole_odds_or_an_error(read):
    rng = random.Random(1)
    scraps = [*"|,\t\n-:\"'[]{}*#0 9", "d6", "00", "10+", "\n\n", "||", "999999999", ""]
    for _ in range(2500):
        name, text, _ = rng.choice(SHAPES)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(scraps) + text[at + rng.choice([0, 1, 4]) :]
        tables, problems = read(name, text)
        assert tables or has_errors(problems), text
        for table in tables:
            if table.random and not table.modified:
                assert sum(entry.chance for entry in table.entries) == 1, text

"""Numbers, rows and headings that could mean two things: the likelier reading, said aloud."""

from fractions import Fraction
from itertools import product

import pytest

from rollpress.tables.formats.lead_ins import in_english


def cells(table):
    return ["|".join(entry.cells) for entry in table.entries]


def codes(problems):
    return [problem.code for problem in problems]


FOES = ["1 Goblin with knives", "2 Giant Rats", "3 Watchmen", "4 Orcs on wargs"]


@pytest.mark.parametrize(("name", "row"), [("t.txt", "{}"), ("t.md", "- {}"), ("t.yaml", "- {}")])
@pytest.mark.parametrize("count", [2, 4])
def test_counts_that_happen_to_rise_are_kept(read, name, row, count):
    (table,), _ = read(name, "\n".join(map(row.format, FOES[:count])))
    assert cells(table) == FOES[:count] and table.random


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.txt", "d2\n1 Goblin\n2 Orcs"),
        ("t.txt", "1. Goblin\n2. Orcs"),
        ("t.md", "## Foes (d2)\n\n- 1 Goblin\n- 2 Orcs"),
        ("t.yaml", "roll: d2\nentries: [1 Goblin, 2 Orcs]"),
    ],
)
def test_under_a_die_or_with_a_stop_they_are_rolls(read, name, text):
    assert cells(read(name, text)[0][0]) == ["Goblin", "Orcs"]


@pytest.mark.parametrize(
    ("name", "text"), [("t.txt", "1 Kobold\n2 Wölfe"), ("t.csv", "Number,Foe\n1,Kobold\n2,Orcs")]
)
def test_bare_numbers_are_never_dropped_in_silence(read, name, text):
    (table,), problems = read(name, text)
    assert table.roll == "d2" and codes(problems) == ["rolls-assumed"]


def test_bullets_keep_their_wrapped_lines_and_signs_are_no_bullets(read):
    (table,), _ = read("t.txt", "Loot\n• A map of the\nnorth coast\n• An oar\n• A net\n• A hat")
    assert (table.title, cells(table)[:2]) == ("Loot", ["A map of the north coast", "An oar"])
    assert cells(read("t.txt", "- 1 STR\n+ 2 DEX")[0][0]) == ["- 1 STR", "+ 2 DEX"]


@pytest.mark.parametrize("header", ["Weapon,Min,Max", "Age,From,To", "Hull class,Low,High"])
def test_bounds_that_measure_are_no_rolls(read, header):
    text = f"{header}\nA,1,4\nB,5,12\n"
    (table,), _ = read("t.csv", text)
    assert not table.random and cells(table) == ["A|1|4", "B|5|12"]
    assert read("t.csv", text, random=True)[0][0].roll == "d12"


def test_bounds_beside_another_name_are_rolls_only_in_a_data_file(read):
    (table,), problems = read("t.csv", "Beast,Min,Max\nRat,1,4\nBat,5,6\n")
    assert table.roll == "d6" and "rolls-assumed" in codes(problems)
    assert not read("t.md", "|Beast|Min|Max|\n|-|-|-|\n|Rat|1|4|\n|Bat|5|6|")[0][0].random


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("Name,Job\nAda,Smith\nBo,Cook", "Place,Mood\nInn,Warm\nFen,Cold"),
        ("Names\nAda\nBo", "Places\nInn\nFen"),
        ("Name,Job\nAda,Smith\nBo,Cook", "Place,Mood,Size\nInn,Warm,Big\nFen,Cold,Vast"),
        ("Boat,Oars\nPunt,1\nGig,4", "Sail,Yards\nJib,30\nMain,75"),
        ("Folk\nEntry,Chance\nAda,1\nBo,2", "Sites\nEntry,Chance\nInn,3\nFen,1"),
        ("d2,Who\n1,Ada\n2,Bo", "Item,Cost\nOar,3\nNet,1"),
    ],
)
def test_tables_one_under_another_read_as_they_do_alone(read, above, below):
    def facts(tables):
        return [(table.columns, cells(table), table.random, table.roll) for table in tables]

    tables, problems = read("t.csv", f"{above}\n,\n{below}\n")
    assert facts(tables) == facts(read("a.csv", above)[0] + read("b.csv", below)[0])
    assert "several-tables" in codes(problems)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,Job\nAda,Smith\nBo,Cook\n\nCy,Thief\nDi,Page\nEd,Monk", ["entry-assumed"]),
        ("Entry,Chance\nAda,1\nBo,2\n\nCy,1\nDi,1\nEd,1", []),
        ("#,Name\n1,Ada\n2,Bo\n\n#,Name\n3,Cy\n4,Di\n5,Ed", []),
    ],
)
def test_an_empty_row_alone_parts_nothing(read, text, said):
    (table,), problems = read("t.csv", text)
    assert (len(table.entries), codes(problems)) == (5, said)


def test_lists_side_by_side_are_pointed_out(read):
    _, (note,) = read("t.csv", "Name,Place\nAda,Inn\nBo,Fen\nCy,Hill\nDi,\n")
    assert (note.code, note.line) == ("entry-assumed", 5)


@pytest.mark.parametrize(
    ("row", "heading"),
    [
        (",,kg", "Load (kg)"),
        (",,(stones)", "Load (stones)"),
        ("Units,-,sacks", "Load (sacks)"),
        (",,-", "Load"),
    ],
)
def test_a_row_of_units(read, row, heading):
    (table,), (note,) = read("t.csv", f"d2,Item,Load\n{row}\n1,Oar,3\n2,Net,1\n")
    assert (table.columns, cells(table)) == (("Item", heading), ["Oar|3", "Net|1"])
    assert (note.code, note.line) == ("units-assumed", 2)


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("t.csv", "Name,Job\nAda,Smith\nBo,Cook\nNote: both lie,", "footnote-assumed"),
        ("t.csv", "d2,Job\n1,Smith\n2,Cook\nNote: both lie,", "footnote-assumed"),
        ("t.txt", "1. Smith\n2. Cook\n\nNote: both lie", "footnote-assumed"),
        ("t.txt", "Smith\nCook\nPage\nNote: all lie", "entry-assumed"),
    ],
)
def test_a_last_note(read, name, text, code):
    (table,), (note,) = read(name, text)
    assert (note.code, note.line) == (code, 4)
    assert table.footnotes == (("Note: both lie",) if code == "footnote-assumed" else ())


def rulebook(title="Mood", lead="", die="Roll", first=1, last=6):
    return f"## {title}\n\n{lead}\n\n|{die}|Mood|\n|-|-|\n|{first}-4|Cold|\n|5-{last}|Warm|\n"


def highest_two(throw):
    return sum(throw) - min(throw)


@pytest.mark.parametrize(
    ("text", "count", "kept"),
    [
        (rulebook("Mood (d6 with advantage)"), 2, max),
        (rulebook("Mood (d6 with disadvantage)", die="d6"), 2, min),
        (rulebook("Mood (3d6 drop lowest)", first=2, last=12), 3, highest_two),
        (rulebook(lead="Roll 3d6 and keep the highest two.", first=2, last=12), 3, highest_two),
        (rulebook(lead="Roll a d6 twice and take the lower.", die="d6"), 2, min),
        (rulebook(lead="Wirf einen W6 mit Vorteil."), 2, max),
        (rulebook(lead="Lancez 2d6 et gardez le plus bas."), 2, min),
        (rulebook(lead="Tira 2d6 y quédate con el más alto."), 2, max),
        (rulebook(lead="Role 2d6 e fique com o maior."), 2, max),
        (rulebook(lead="2D6を振り、低い方を使う。"), 2, min),
        (rulebook(lead="Roll d6 with advantage if you have a guide."), 1, sum),
        (rulebook(lead="Roll a d6. At night, roll 2d6 and take the lowest."), 1, sum),
        (rulebook(lead="Roll d6 and take the best seat."), 1, sum),
        (rulebook("d6 Advantage"), 1, sum),
    ],
)
def test_words_after_the_dice_give_the_odds(read, text, count, kept):
    throws = list(product(range(1, 7), repeat=count))
    (table,), _ = read("t.md", text)
    assert table.entries[0].chance == Fraction(sum(kept(t) <= 4 for t in throws), len(throws))


@pytest.mark.parametrize("place", ["title", "lead", "die"])
@pytest.mark.parametrize("dice", ["2d6 with advantage", "2d6 (disadvantage)"])
def test_dice_on_which_games_differ_get_no_odds(read, place, dice):
    text = rulebook(**{place: f"Roll {dice}"}, first=2, last=12)
    (table,), (warning,) = read("t.md", text)
    assert not table.random and dice in warning.message and "3d6kh2" in warning.hint
    assert read("t.md", text, roll="3d6kh2")[0][0].random


@pytest.mark.parametrize(
    "lead",
    [
        "Wirf zwei Würfel.",
        "Würfle mit zwei Würfeln.",
        "Lance deux dés à six faces.",
        "Tira dos dados.",
        "Jogue dois dados de seis lados.",
        "サイコロを2個振る。",
        "二つのサイコロを振って合計する。",
    ],
)
def test_two_dice_are_no_d12_in_any_language(read, lead):
    (table,), _ = read("t.md", rulebook(lead=lead, last=12))
    assert (table.random, table.intro) == (False, lead)
    assert read("t.md", rulebook(lead=lead, first=2, last=12))[0][0].roll == "2d6"


def test_english_is_not_taken_for_another_language():
    for text in ("Some take a role.", "A lance deals d8.", "Roll for the lance d8 or a dado."):
        assert in_english(text) == text


def test_headings_that_have_no_column_still_print(read):
    (table,), _ = read("t.csv", "Sailor's luck,Omen\n01-50,Gull\n51-00,Seal\n")
    assert table.intro == "Sailor's luck"
    (table,), _ = read("t.md", "||Town|Wild|\n|-|-|-|\n|d2|Who|Beast|\n|1|Ada|Elk|\n|2|Bo|Fox|")
    assert table.intro == "Town: Who; Wild: Beast"
    (table,), _ = read("t.csv", "d4,Cheap,d4,Dear\n1,Cup,3,Hat\n2,Oar,4,Net")
    assert table.intro == "Cheap: 1-2; Dear: 3-4"
    (table,), _ = read("t.csv", "d2 (land),d2 (beast),Who\n1,1,A\n1,2,B\n2,1,C\n2,2,D")
    assert table.intro == "d2 (land), d2 (beast)"
    (table,), _ = read("t.csv", "d2 wind / d4 tide,1-2,3-4\n1,A,B\n2,C,D")
    assert table.intro == "d2 wind / d4 tide"


def test_a_key_to_rooms_is_not_rolled(read):
    rows = "|No.|Room|\n|-|-|\n|1|Hall|\n|2|Well|\n|3|Crypt|\n|4|Vault|"
    assert not read("t.md", f"The abbey.\n\n{rows}")[0][0].random
    assert read("t.md", f"Roll for a room.\n\n{rows}")[0][0].roll == "d4"


def test_an_open_end_in_brackets(read):
    (table,), _ = read("t.csv", "2d6,Mood\n6 (or less),Cold\n7 (or more),Warm")
    assert table.entries[0].chance == Fraction(15, 36)


@pytest.mark.parametrize("mark", ["¹", "<sup>a</sup>"])
def test_a_raised_mark_on_a_roll_goes_to_its_entry(read, mark):
    (table,), _ = read("t.md", f"|d2|Who|\n|-|-|\n|1{mark}|Ada|\n|2|Bo|")
    assert cells(table) == [f"Ada{mark}", "Bo"]


def test_even_one_sentence_is_not_left_out_in_silence(read):
    _, (note,) = read("t.md", "|d2|Who|\n|-|-|\n|1|Ada|\n|2|Bo|\n\nBo always lies.")
    assert (note.code, note.line) == ("prose-left-out", 6)

"""Numbers, signs and words that belong to an entry or a heading, and are no rolls or weights."""

import pytest


def cells(table):
    return [" | ".join(entry.cells) for entry in table.entries]


def chances(table):
    return [str(entry.chance) for entry in table.entries]


@pytest.mark.parametrize(("name", "bullet"), [("t.txt", ""), ("t.md", "- "), ("t.csv", "")])
@pytest.mark.parametrize(
    "listed",
    [
        "-1 STR; -2 DEX; +1 CON; +2 WIS",
        "1 gp; 2 sp; 3 cp; 4 pp",
        "1 XP; 5 XP; 10 XP; 50 XP",
        "1-3 days; 4-6 weeks; 7-9 months; 10-12 years",
        "1 AM Rats; 2 AM Bats; 3 AM Ghost; 4 AM Baker",
        "1 x rope; 2 x torch; 3 x oil; 4 x spike",
        "1 000 po; 2 000 pa; 3 000 pc; 4 000 pp",
        "1.000 Gold; 2.000 Silber; 3.000 Kupfer; 500 Platin",
        "10% off; 25% off; 50% off; 5% surcharge",
        "$1 bill; $2 bill; $5 bill; $10 bill",
        "No; Yes; Maybe; Ask again",
    ],
)
def test_a_list_of_amounts_keeps_them(read, name, bullet, listed):
    entries = listed.split("; ")
    (table,), _ = read(name, "".join(f"{bullet}{entry}\n" for entry in entries))
    assert (cells(table), chances(table)) == (entries, ["1/4"] * 4)


@pytest.mark.parametrize(
    ("name", "text", "entries"),
    [
        ("t.txt", "d2\n1 -1 STR\n2 -2 DEX", ["-1 STR", "-2 DEX"]),
        ("t.txt", "1. Meet 4 imps\n2. Find 5 cp\n3. Rest", ["Meet 4 imps", "Find 5 cp", "Rest"]),
        ("t.txt", "d6\n1-3 hours\n4-6 days", ["hours", "days"]),
        ("t.txt", "1. Hex\n-1 STR\n-1 DEX\n2. Boon\n+1 AC", ["Hex -1 STR -1 DEX", "Boon +1 AC"]),
        ("t.md", "# Wait (d6)\n\n- 1-3 hours\n- 4-6 days", ["hours", "days"]),
        ("t.csv", "d6,Foe\n1 a 3,Rata\n4 o 5,Lobo\n6,Oso", ["Rata", "Lobo", "Oso"]),
        ("t.csv", "d4,Foe\n1†,Rat\n2*,Bat\n**3**,Cat\n*4*,Dog", ["Rat†", "Bat\\*", "Cat", "Dog"]),
    ],
)
def test_only_the_rolls_are_taken_from_a_row(read, name, text, entries):
    (table,), _ = read(name, text)
    assert table.roll and cells(table) == entries


@pytest.mark.parametrize(
    "text",
    [
        "Weapon,Range\nDagger,1-2\nSpear,3-6\nBow,7-20",
        "Weapon,Damage\nDagger,1-2\nSpear,3-4\nSword,5-6",
        "Trap,Chance,Harm\nPit,2 in 6,Fall\nDart,1 in 6,Sting\nGas,4 in 6,Sleep",
        "Name,Count,Notes\nRat,4,bites\nBat,5,flies\nTotal,9,",
        "Sword,+1\nAxe,+2\nBow,+1",
    ],
)
def test_facts_are_not_made_odds(read, text):
    (table,), _ = read("t.csv", text)
    assert not table.random
    assert [",".join(entry.cells) for entry in table.entries] == text.split("\n")[-3:]


@pytest.mark.parametrize("last", ["Grand total,4", "Summe,4", "* Only at night,"])
def test_a_total_or_a_footnote_has_no_chance(read, last):
    (table,), _ = read("t.csv", f"Entry,Chance\nRope,1\nLamp,3\n{last}")
    assert chances(table) == ["1/4", "3/4"] and ("night" in "".join(table.footnotes)) is (
        "night" in last
    )


def test_a_row_of_units_ends_the_headings(read):
    (table,), _ = read("t.csv", "d2,Item,Cost,Weight\n,,gp,(kg)\n1,Rope,1,5\n2,Lamp,5,1")
    assert table.columns == ("Item", "Cost (gp)", "Weight (kg)") and len(table.entries) == 2


def test_a_column_headed_percent_should_add_up(read):
    _, problems = read("t.csv", "Ore,Percent\nIron,60\nTin,5")
    assert [problem.code for problem in problems] == ["percentages-differ"]


@pytest.mark.parametrize(
    ("heading", "is_kept"),
    [("d6 per hour", True), ("d6 (night)", True), ("Roll (1d6)", False), ("Wurf (W6)", False)],
)
def test_the_words_beside_a_die_print(read, heading, is_kept):
    (table,), _ = read("t.csv", f"{heading},Foe\n1-3,Rat\n4-6,Bat")
    assert table.intro == (heading if is_kept else "")


def test_an_order_to_roll_leaves_no_stray_title(read):
    (table,), _ = read("t.txt", "Roll 2d6.\n2-6 Bad\n7-12 Good")
    assert (table.title, table.columns) == ("T", ())


@pytest.mark.parametrize(
    ("lead", "low", "high", "roll"),
    [
        ("Roll two six-sided dice.", 1, 12, None),
        ("Throw 2 dice.", 1, 12, None),
        ("Roll a d12 and a d8.", 2, 20, None),
        ("Roll 3d6 and drop the lowest.", 2, 12, None),
        ("Roll 2d6 and take the difference.", 0, 5, None),
        ("Roll two six-sided dice.", 2, 12, "2d6"),
        ("Roll a d6 twice.", 2, 12, "2d6"),
        ("Roll three dice.", 3, 18, "3d6"),
        ("Roll two d10s.", 1, 100, "d100"),
        ("Roll a d6 each hour. On a 1, roll below.", 1, 12, "d12"),
    ],
)
def test_a_guess_never_contradicts_the_authors_dice(read, lead, low, high, roll):
    rows = f"| Roll | Omen |\n|-|-|\n| {low}-3 | Bad |\n| 4-{high} | Good |"
    (table,), _ = read("t.md", f"# Omens\n\n{lead}\n\n{rows}")
    assert table.roll == roll and table.random is bool(roll)


def test_an_entry_called_total_is_kept_if_it_cannot_be_one(read):
    (table,), _ = read("t.csv", "Cover,Chance\nNone,3\nPartial,2\nTotal,1")
    assert chances(table) == ["1/2", "1/3", "1/6"]


def test_one_roll_below_nought_is_still_a_roll(read):
    _, problems = read("t.txt", "2d6+\n-1 Dead\n1-6 Bad\n7+ Good")
    assert "missing-rolls" in [problem.code for problem in problems]

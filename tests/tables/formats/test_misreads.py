"""Files that are easily misread: each is read right, or refused with its remedy."""

import json

import pytest


def cells(table):
    return [entry.cells for entry in table.entries]


@pytest.mark.parametrize(
    "hidden",
    [
        "<tr hidden><td>ZZ</td></tr>",
        "<tr hidden><td>ZZ",
        "<tr style='color: red; DISPLAY : none'><td><table><tr><td>ZZ</table>ZZ</td></tr>",
        "<tr class='odd gm'><td>ZZ<p>ZZ",
        "<!-- <tr><td>ZZ -->",
    ],
)
def test_hidden_html_is_left_out(read, hidden):
    style = "<style>.gm { display: none } @media print { .wide { display: none } }</style>"
    rows = f"<tr><th>Entry<tr><td>Eel<span hidden>Z<span>Z</span>\nZ</span>s{hidden}"
    (table,), _ = read("t.html", f"{style}<table>{rows}\n<tr class=wide><td>Pike</table>")
    assert [(" ".join(e.cells), e.line) for e in table.entries] == [("Eels", 1), ("Pike", 3)]


def test_foundry_secrets_are_left_out(read):
    secret = '<section class="secret" id="s"><p>ZZ</p></section>'
    texts = [f"<p>Eel</p>{secret}", '<section class="secret revealed">Pike</section>']
    results = [{"type": "text", "range": [n, n], "text": text} for n, text in enumerate(texts, 1)]
    record = {"formula": "1d2", "description": f"{secret}<p>Cast.</p>", "results": results}
    (table,), _ = read("t.json", json.dumps(record))
    assert (table.intro, cells(table)) == ("Cast.", [("Eel",), ("Pike",)])


@pytest.mark.parametrize("settings", [{}, {"random": True}])
@pytest.mark.parametrize("header", ["Weapon,Damage,Weight", "Name,Cost,Gewicht"])
def test_a_weight_beside_facts_is_a_fact(read, header, settings):
    (table,), _ = read("t.csv", f"{header}\nMaul,2d6,10\nSling,1d4,0\n", **settings)
    assert cells(table) == [("Maul", "2d6", "10"), ("Sling", "1d4", "0")]
    assert table.entries[0].chance == table.entries[1].chance


def test_a_weight_that_could_be_either_is_refused_until_it_is_told(read):
    text = "Name,{}\nRope,1\nAnvil,3\n".format
    tables, (error,) = read("t.csv", text("Weight"))
    assert not tables and error.code == "ambiguous-weight"
    for heading, settings in [("Chance", {}), ("Weight", {"random": True})]:
        assert read("t.csv", text(heading), **settings)[0][0].entries[1].chance == 0.75
    for heading, settings in [("Weight (kg)", {}), ("Weight", {"random": False})]:
        assert cells(read("t.csv", text(heading), **settings)[0][0])[1] == ("Anvil", "3")


@pytest.mark.parametrize("items", ["1,000 gold, A map", "Worth 2,500", "5, 1,500", "1,5 kg, Oar"])
def test_a_comma_in_a_number_does_not_part_entries(read, items):
    tables, (error, *_) = read("t.yaml", f"entries: [{items}]")
    assert not tables and error.code == "comma-in-number"


@pytest.mark.parametrize("items", ["10,200,300", "1d4,1d6,2d6", '"1,000 gold", Map, 1'])
def test_other_commas_do(read, items):
    assert len(read("t.yaml", f"entries: [{items}]")[0][0].entries) == 3


@pytest.mark.parametrize(
    "comment",
    ["# Exported: May 5, 2024", "#version: 2", "# do not edit,", "Exported on 2024-05-05 12:00,"],
)
@pytest.mark.parametrize("header", ["#,Fish", "d2;Fish"])
def test_a_comment_in_csv_is_no_title(read, comment, header):
    rows = "1,Eel\n2,Pike".replace(",", header[-5])
    (table,), _ = read("t.csv", f"{comment}\n{header}\n{rows}\n{comment}\n")
    assert (table.title, table.intro, cells(table)) == ("T", "", [("Eel",), ("Pike",)])


@pytest.mark.parametrize(
    ("name", "row"), [("t.txt", "{} {}"), ("t.md", "- {} {}"), ("t.csv", "{},{}")]
)
def test_a_bonus_is_no_roll(read, name, row):
    loot = [("+1", "sword"), ("+2", "shield"), ("+3", "axe")]
    (table,), _ = read(name, "\n".join(row.format(*each) for each in loot))
    assert [" ".join(each) for each in cells(table)] == ["+1 sword", "+2 shield", "+3 axe"]


def test_but_it_is_on_a_scale_that_passes_nought(read):
    (table,), _ = read("t.txt", "dF\n-1 Foul\n0 Calm\n+1 Fair")
    assert cells(table) == [("Foul",), ("Calm",), ("Fair",)]


@pytest.mark.parametrize("row", ["{}. {}", "**{}. {}**  "])
def test_bullets_between_two_rows_belong_to_the_first(read, row):
    rows = [row.format(*each) for each in enumerate(["Fog", "Want", "Sign", "Luck"], 1)]
    rows[2:2] = ["- 1-3: Food\n- 4-6: Rest\n"]
    (table,), _ = read("t.md", "## Events (d4)\n\n" + "\n".join(rows))
    assert ["4-6: Rest" in text for (text,) in cells(table)] == [False, True, False, False]


def bands(header, *rolls):
    return f"|{header}|\n|-|-|\n" + "".join(f"|{roll}|Kind {roll}|\n" for roll in rolls)


TIERS = "- 1-4: 1d10\n- 5-10: 2d10\n- 11-16: 3d10\n- 17-20: 4d10\n"
NOT_ROLLED = [
    ("md", f"## Ember\n\nIt burns.\n\n{TIERS}"),
    ("md", "## Ember\n\nIt grows with your level:\n\n- 1-4: A spark\n- 5-20: A blaze\n"),
    ("md", "## Ember (1d4)\n\n" + "".join(f"- Level {n}: {n}d4\n" for n in (1, 3, 5, 7))),
    ("md", bands("Souls|Place", "1-20", "21-50", "51-100")),
    ("md", bands("Range|Size", "1-20", "21-50", "51-100")),
    ("csv", "Oars,Boat\n1-20,Skiff\n21-50,Longship\n51-100,Galley\n"),
    ("csv", "Span (ft),Boat\n1-10,Skiff\n11-20,Barge\n"),
    ("md", bands(" | ", 3, 2, 1)),
    ("md", bands(" |Mood", 4, 3, 2, 1)),
    ("csv", ",Mood\n3,Glad\n2,Calm\n1,Glum\n"),
]


@pytest.mark.parametrize(("suffix", "text"), NOT_ROLLED)
def test_what_nobody_rolls_gets_no_dice(read, suffix, text):
    (table,), problems = read(f"t.{suffix}", text)
    assert not table.random and {problem.severity for problem in problems} == {"note"}


@pytest.mark.parametrize("order", ["1342", "1432", "2143", "4123"])
@pytest.mark.parametrize("mark", ["", "."])
def test_rows_out_of_order_are_still_rows(read, order, mark):
    words = {"1": "Rats", "2": "some bats", "3": "Owls", "4": "an eel"}
    (table,), _ = read("t.txt", "d4 Foe\n" + "".join(f"{n}{mark} {words[n]}\n" for n in order))
    assert {str(entry.spans[0].low): entry.cells[0] for entry in table.entries} == words


def test_a_list_of_things_whose_weight_is_nought_is_not_odds(read):
    things = '[{"name": "Sling", "weight": 0}, {"name": "Axe", "weight": 3}]'
    tables, (error,) = read("t.json", things)
    assert not tables and error.code == "ambiguous-weight"


@pytest.mark.parametrize("rows", ["Odd,Rain\nEven,Sun", "evens,Sun\n**Odds**,Rain"])
def test_odd_and_even_are_the_faces_of_the_die_above_them(read, rows):
    (table,), problems = read("t.csv", f"1d6,Sky\n{rows}\n")
    faces = {entry.cells: [span.low for span in entry.spans] for entry in table.entries}
    assert faces == {("Rain",): [1, 3, 5], ("Sun",): [2, 4, 6]} and not problems

import json
import re
from collections import Counter

import pytest
from player import places_on_site, play

FOUR = ["Grey seal", "Marsh hound", "Conger eel", "Soldier crab"]
AGAIN = "(roll again)"


@pytest.fixture
def first(author):
    author.table(FOUR)
    author.freeze("first")
    return author


@pytest.mark.parametrize(
    ("entries", "rolls"),
    [
        (FOUR[::-1], FOUR),
        (FOUR[:1] + FOUR[2:], [FOUR[0], AGAIN, *FOUR[2:]]),
        (["Gull", *FOUR[:1], *FOUR[2:]], [FOUR[0], "Gull", *FOUR[2:]]),
        (["Gull", "Rat", *FOUR[2:]], ["Gull", "Rat", *FOUR[2:]]),
        (
            ["Two soldier crabs", *FOUR[1:3], "A gray seal, asleep"],
            ["A gray seal, asleep", *FOUR[1:3], "Two soldier crabs"],
        ),
    ],
)
def test_entries_keep_their_rolls(first, entries, rolls):
    first.table(entries)
    assert first.rolls() == dict(zip("1234", rolls, strict=True))


def test_a_reader_of_a_grown_table_has_exact_odds_and_the_old_rolls(author):
    old = [f"E{n}" for n in range(1, 21)]
    author.table(old)
    author.freeze("first")
    author.table(["E21", *old[::-1], "E22", "E23"])
    author.build()
    page = author.root / "site/tables/t.html"
    sentence = "First throw a d6: on 1–5 use part 1, and on 6 use part 2."
    assert sentence in page.read_text("utf-8")
    places = places_on_site(page)
    one, two = (
        play([place for place in places if place[0][-1][0] == f"d{sides}"], [sides])
        for sides in (20, 4)
    )
    assert list(one.values()) == old
    # Of 6 × 20 × 4 throws, five in six read the d20 and the rest the d4.
    ways = Counter([*one.values()] * 5 * 4 + [*two.values()] * 20)
    assert ways == dict.fromkeys([*old, "E21", "E22", "E23", "roll"], 20)


def test_three_printings_in_turn_and_an_entry_that_returns(first):
    first.table([*FOUR[1:], "Gull", "Rat", "Newt"])
    second = first.rolls()
    first.freeze("second")
    first.table(["Vole", "Newt", "Gull", *FOUR[1:], "Adder", "Heron", "Pike"])
    first.freeze("third")
    third = first.rolls()
    for roll, text in second.items():
        assert text == "Rat" or text in {t for r, t in third.items() if r.endswith(f", {roll}")}

    first.write({"tables/u.txt": "\n".join(f"Omen {word}" for word in "abcdef")})
    first.freeze("fourth")
    first.write({"tables/u.txt": "\n".join(f"Omen {word}" for word in "adef")})
    first.freeze("fifth")
    first.write({"tables/u.txt": "\n".join(f"Omen {word}" for word in "cadef")})
    assert list(first.rolls("u").values())[:4] == ["Omen a", AGAIN, "Omen c", "Omen d"]


def test_a_doubt_stops_the_build_until_the_author_says(first):
    entries = ["Marsh hound, tame", "Marsh hound, wild", "Grey seal", *FOUR[2:]]
    first.table(entries)
    (problem,) = first.problems()
    assert (problem.code, problem.severity) == ("entry-in-doubt", "error")
    answer = re.sub(r"(?m)^  ", "", problem.hint.partition("\n")[2])
    first.write({"zine.yaml": answer})
    assert first.rolls()["1–8, 2"] == "Marsh hound, tame"
    first.write({"zine.yaml": "tables: {t: {was: {wild: Marsh hound}}}"})
    assert first.rolls()["1–8, 2"] == "Marsh hound, wild"
    first.write({"zine.yaml": "tables: {t: {was: {wild: Bog hound}}}"})
    assert [problem.code for problem in first.problems()] == ["bad-was"]


def test_a_doubt_stops_a_book_in_another_language(first):
    first.write({"zine.yaml": "language: de"})
    first.table(["Marsh hound, tame", "Marsh hound, wild", "Grey seal", *FOUR[2:]])
    assert [problem.code for problem in first.problems()] == ["entry-in-doubt"]


def test_a_table_in_a_page_does_not_print_as_it_stands_to_lose_its_rolls(author):
    author.write({"pages/a.md": "# A\n\n## d4 Finds\n\n- " + "\n- ".join(FOUR)})
    author.freeze("first")
    author.write({"zine.yaml": "tables: {a-finds: {was: {seal: Walrus}}}"})
    assert [(each.code, each.severity) for each in author.problems()] == [("bad-was", "error")]


def test_a_list_keeps_its_rolls_whatever_die_is_named_above_it(author):
    def listed(die, entries):
        author.write({"pages/a.md": f"# A\n\n## {die} Finds\n\n- " + "\n- ".join(entries)})
        return [(each.code, each.line) for each in author.problems() if each.severity != "note"]

    assert listed("d4", FOUR) == []
    author.freeze("first")
    assert listed("d4", ["Gull", *FOUR]) == [("die-outgrown", 5)]
    assert listed("d8", ["Gull", *FOUR]) == [("rolls-would-move", 5)]
    for die in ("", "d5"):
        assert listed(die, ["Gull", *FOUR]) == []
        assert list(author.rolls("a-finds").values()) == [*FOUR, "Gull"]
    assert listed("d3", FOUR[1:]) == []
    assert list(author.rolls("a-finds").values()) == [AGAIN, *FOUR[1:]]


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_list_under_a_die_has_no_numbers_of_the_authors(author, language, rollpress, tmp_path):
    author.write({"zine.yaml": f"language: {language}", "tables/t.txt": "\n".join(["d4", *FOUR])})
    author.freeze("first")
    author.write({"tables/t.txt": "\n".join(["d4", *FOUR[::-1]])})
    assert list(author.rolls().values()) == FOUR and author.errata("first") is None
    author.freeze("second")
    assert list(author.rolls().values()) == FOUR
    rollpress("export", "obsidian", "--project", author.root, "--out", tmp_path / "vault")
    assert re.findall(r"\| \d \| (.+) \|", (tmp_path / "vault/t.md").read_text("utf-8")) == FOUR


@pytest.mark.parametrize("title", ["d4", "d4 Finds", "Finds (d4)"])
def test_a_title_with_a_die_does_not_become_an_entry(author, title):
    author.write({"tables/t.txt": "\n".join([title, *FOUR])})
    author.freeze("first")
    author.write({"tables/t.txt": "\n".join([title, "Gull", *FOUR])})
    assert list(author.rolls().values()) == [*FOUR, "Gull"]


def test_a_table_is_followed_to_another_file(first):
    (first.root / "tables/t.json").unlink()
    first.write({"tables/beasts.txt": "\n".join(FOUR[::-1])})
    assert list(first.rolls("beasts").values()) == FOUR
    assert first.errata("first") is None


@pytest.mark.parametrize(
    "entries",
    [
        ["Entry,Mood", *(f"{each},sly" for each in FOUR[::-1])],
        ["Entry", *(f"{each}." for each in FOUR[::-1])],
        ["Entry", "Gull", "Rat", "Newt", "Vole", "Pike", *FOUR],
    ],
)
def test_a_table_is_followed_when_its_file_and_its_words_both_change(first, entries):
    (first.root / "tables/t.json").unlink()
    first.write({"tables/beasts.csv": "\n".join(entries)})
    assert [text.split(" | ")[0].rstrip(".") for text in first.rolls("beasts").values()][:4] == FOUR


@pytest.mark.parametrize(
    ("file", "top", "row"),
    [
        ("pages/a.md", "# A\n\n## d4 Finds\n\n", "{n}. {text}\n"),
        ("pages/a.md", "# A\n\n## Finds\n\nRoll a d4:\n\n", "- {text}\n"),
        ("pages/a.md", "# A\n\n## Finds\n\n| d4 | Find |\n|---|---|\n", "| {n} | {text} |\n"),
        ("tables/a-finds.csv", "d4,Find\n", "{n},{text}\n"),
        ("tables/a-finds.txt", "d4 Finds\n", "{n}. {text}\n"),
    ],
)
def test_a_table_that_no_longer_fits_its_die_keeps_its_rolls(author, file, top, row):
    def rolls(entries):
        rows = (row.format(n=n, text=text) for n, text in enumerate(entries, 1))
        author.write({file: top + "".join(rows)})
        return list(author.rolls("a-finds").values())

    assert rolls(FOUR) == FOUR
    author.freeze("first")
    assert rolls(FOUR[1:]) == [AGAIN, *FOUR[1:]]
    assert rolls(["Gull", *FOUR]) == [*FOUR, "Gull"]
    author.freeze("second")
    assert rolls(["Gull", *FOUR]) == [*FOUR, "Gull"] and author.errata("second") is None
    assert rolls(["Pike", "Gull", *FOUR]) == [*FOUR, "Gull", "Pike"]


def test_typed_ranges_grow_with_their_odds_but_a_slip_in_them_is_an_error(author):
    author.write({"tables/t.csv": "d4,Find\n1-2,Grey seal\n3,Marsh hound\n4,Conger eel"})
    author.freeze("first")
    author.write({"tables/t.csv": "d4,Find\n1-2,Gull\n3-4,Grey seal\n5,Marsh hound\n6,Conger eel"})
    assert list(author.rolls().values()) == ["Grey seal", "Marsh hound", "Conger eel", "Gull"]
    # Four rolls in six go to the printed d4, and the gull has the other two.
    assert "on 1–4 use part 1, and on 5–6 use part 2" in author.errata("first")
    author.write({"tables/t.csv": "d4,Find\n1-2,Grey seal\n2-3,Marsh hound\n4,Conger eel"})
    assert [each.severity for each in author.problems()] == ["error"]


def test_numbers_on_a_larger_die_stand_only_if_they_move_no_roll(author):
    def rolls(entries):
        rows = "".join(f"\n{n},{text}" for n, text in enumerate(entries, 1))
        author.write({"tables/t.csv": f"d{len(entries)},Find{rows}"})
        return author.rolls()

    rolls(FOUR)
    author.freeze("first")
    assert rolls([*FOUR, "Gull", "Pike"])["6"] == "Pike" and author.problems() == []
    assert list(rolls(["Gull", "Pike", *FOUR]).values()) == [*FOUR, "Gull", "Pike"]
    assert [each.code for each in author.problems() if each.severity != "note"] == [
        "numbers-not-used"
    ]
    author.write({"zine.yaml": "tables: {t: {renumber: true}}"})
    assert author.rolls()["1"] == "Gull"


def test_a_table_that_loses_its_rolls_in_a_page_is_pointed_out(first):
    (first.root / "tables/t.json").unlink()
    first.write({"pages/a.md": "# A\n\n## Beasts\n\n- " + "\n- ".join(FOUR)})
    assert [(each.code, each.line) for each in first.problems()] == [("not-rolled", 5)]


def test_a_table_can_go_while_a_like_one_stays_in_its_page(author):
    spring = "# A\n\n## d4 Spring\n\n- " + "\n- ".join(FOUR)
    author.write(
        {"pages/a.md": spring + "\n\n## d4 Summer\n\n- " + "\n- ".join([*FOUR[1:], "Gull"])}
    )
    author.freeze("first")
    author.write({"pages/a.md": spring})
    assert "Summer, page 7 This table is no longer in the book." in author.errata("first")


@pytest.mark.parametrize("folder", ["pages", "tables"])
def test_like_tables_of_one_title_keep_their_rolls_when_they_change_places(author, folder):
    def rolls(*lists):
        text = "".join("\n\n## d4 Finds\n\n- " + "\n- ".join(each) for each in lists)
        author.write({f"{folder}/a.md": "# A" + text})
        return [list(author.rolls(id).values()) for id in ("a-finds", "a-finds-2")]

    other = ["Gull", *FOUR[:0:-1]]
    assert rolls(FOUR, other) == [FOUR, other]
    author.freeze("first")
    assert rolls(other, FOUR) == [other, FOUR] and author.errata("first") is None


def test_a_copy_of_a_file_does_not_take_its_rolls(first):
    first.write({"tables/t 2.txt": "\n".join(FOUR)})
    first.table(["Gull", *FOUR[:0:-1]])
    assert list(first.rolls().values()) == ["Gull", *FOUR[1:]]


def test_a_repeat_that_becomes_a_weight_keeps_its_roll(author):
    author.table(["Rat", "Gull", "Rat", "Gull", "Newt", "Vole"])
    printed = author.rolls()
    author.freeze("first")
    author.table([{"text": "Gull", "weight": 2}, {"text": "Rat", "weight": 2}, "Newt", "Vole"])
    assert author.rolls() == printed and author.errata("first") is None


def test_room_is_left_and_then_used(author):
    author.table(FOUR, room=20)
    assert author.rolls() == dict(zip("1234", FOUR, strict=True)) | {"5–20": AGAIN}
    author.freeze("first")
    more = [f"E{n}" for n in range(16)]
    author.table([*more, *FOUR], room=20)
    assert list(author.rolls().values()) == [*FOUR, *more]


def test_renumbering_is_advised_said_in_the_errata_and_done_once(first):
    six = ["Gull", "Rat", *FOUR]
    first.table(six)
    assert [problem.code for problem in first.problems()] == ["renumber-is-simpler"]
    first.table(six, renumber=True)
    assert list(first.rolls().values()) == six
    assert "numbered afresh" in first.errata("first")
    first.freeze("second")
    first.table(six[::-1], renumber=True)
    assert list(first.rolls().values()) == six
    assert "numbered afresh" in first.errata("first")
    first.table(six[::-1], renumber="second")
    assert list(first.rolls().values()) == six[::-1]


@pytest.mark.parametrize("setting", [{"bag": "d6"}, {"dice": "d8/2"}])
def test_other_dice_need_renumbering(first, setting):
    first.table(FOUR, **setting)
    assert [problem.code for problem in first.problems()] == ["rolls-would-move"]


def test_the_author_s_own_numbers_stand_and_outlast_being_taken_off(author):
    author.write({"tables/t.txt": "1-2 Grey seal\n3 Marsh hound\n4 Conger eel"})
    author.freeze("first")
    author.write({"tables/t.txt": "1-2 Grey seal\n3 Conger eel\n4 Kelpie"})
    assert author.rolls() == {"1–2": "Grey seal", "3": "Conger eel", "4": "Kelpie"}
    assert "3 Marsh hound Conger eel 4 Conger eel Kelpie" in author.errata("first")
    author.write({"tables/t.txt": "", "tables/t.yaml": "{Conger eel: 1, Grey seal: 2}"})
    (author.root / "tables/t.txt").unlink()
    assert author.rolls() == {"1–2": "Grey seal", "3": AGAIN, "4": "Conger eel"}


def test_exports_and_roll_keep_their_numbers(first, rollpress, tmp_path):
    def rolled():
        return rollpress("roll", "t", "--project", first.root, "--seed", 1, "--times", 9).stdout

    before = rolled()
    first.table(FOUR[::-1])
    assert rolled() == before != ""
    first.table(["Gull", FOUR[3], FOUR[2], "Rat", FOUR[0]])
    first.freeze("second")
    first.table(["Gull", FOUR[3], "Rat", FOUR[0]])
    for format in ("foundry", "obsidian", "csv"):
        rollpress("export", format, "--project", first.root, "--out", tmp_path / "out")
    foundry = json.loads((tmp_path / "out/t.json").read_bytes())
    rows = {result["range"][0]: result["text"] for result in foundry["results"]}
    assert (foundry["formula"], rows) == ("1d5", {1: FOUR[0], 2: "Gull", 4: FOUR[3], 5: "Rat"})
    assert "| 3 | `dice: [[t^t]]` |\n| 4 | Soldier crab |" in (tmp_path / "out/t.md").read_text()
    lines = (tmp_path / "out/t.csv").read_text("utf-8").splitlines()[1:]
    assert lines == [f"{text},1" for text in rows.values()]


def test_a_dealt_table_keeps_its_cards(author):
    game = "state: {n: 0}\ndecks: {pile: {table: t}}\nturn: [c = draw(pile), end out]"
    author.write({"rules/g.yaml": game})
    author.table(FOUR)
    author.freeze("first")
    author.table(["Gull", FOUR[3], FOUR[2], FOUR[0]])
    assert author.rolls() == {"A♠": FOUR[0], "3♠": FOUR[2], "4♠": FOUR[3], "5♠": "Gull"}
    assert "just these cards: A♠ and 3–5♠" in author.errata("first")
    assert '["A♠","3♠","4♠","5♠"]' in (author.root / "site/tables/t.html").read_text("utf-8")


@pytest.mark.parametrize(("before", "after"), [(51, 54), (54, 51)])
def test_a_deck_keeps_its_marks_as_it_passes_the_size_of_a_pack(author, before, after):
    game = "state: {n: 0}\ndecks: {pile: {table: t}}\nturn: [c = draw(pile), end out]"
    author.write({"rules/g.yaml": game})
    author.table([f"Omen {n}" for n in range(before)])
    author.freeze("first")
    printed = list(author.rolls().items())
    author.table([f"Omen {n}" for n in range(after)])
    assert list(author.rolls().items())[:51] == printed[:51]
    assert ("Add spare cards, numbered 53–54." in author.errata("first")) is (after > before)
    author.freeze("second")
    assert list(author.rolls().items())[:51] == printed[:51]


def test_pregens_outlast_the_growth_of_their_table(first):
    first.write(
        {"rules/hero.yaml": "kind: sheet\npregens: 3\nlayout: [{field: Pet, roll: '[[t]]'}]"}
    )
    first.freeze("second")
    first.build()
    first.table([*(f"E{n}" for n in range(12)), *FOUR])
    assert not any("pregens" in line for line in first.build().report)
    pets = str(json.loads((first.root / "zine.lock").read_bytes())["rolled"])
    (unused,) = [name for name in FOUR if name not in pets]
    first.table([name for name in FOUR if name != unused])
    assert not any("pregens" in line for line in first.build().report)
    first.table([unused, "Gull", "Rat"])
    assert "hero: pregens rolled afresh" in first.build().report


def test_passages_keep_their_numbers():
    from rollpress.printings.recognising import passages_in_print

    printed = [{"Gate": 1, "Ford": 3}, {"Gate": 1, "Troll": 2, "Ford": 3, "Bank": 4}]
    fresh = {"Gate": 1, "Ford": 2, "Cave": 3, "Troll": 4}
    assert passages_in_print(fresh, printed) == {"Gate": 1, "Troll": 2, "Ford": 3, "Cave": 5}

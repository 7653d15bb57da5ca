"""A creature's line of figures is told from prose, and printed apart as it was written."""

import pytest
from bs4 import BeautifulSoup

import rollpress as api
from rollpress.book.stat_lines import is_stat_line


@pytest.mark.parametrize(
    "line",
    [
        "4 HP, 1 Armour, 8 STR, 14 DEX, 8 WIL, oar (d6)",
        "6hp, STR 12, DEX 9, bite (d8)",
        "AC 7 [12], HD 1+1* (5hp), Att 1 × oar (1d4), MV 90’",
        "Skill 8 Stamina 12 Initiative 2",
        "Hits: 4 | Armour: 1 | Morale: 7",
        "HP 2d6 · Might +2 · Wits −1",
        "4 TP; 1 Rüstung; 8 STÄ",
    ],
)
def test_a_stat_line(line):
    assert is_stat_line(line)


@pytest.mark.parametrize(
    "line",
    [
        "3 eggs, 2 eels, 1 onion",
        "10 Arrows, 2 Torches, 1 Rope",
        "Room 1, Room 2, Room 3",
        "It has 4 HP, 1 Armour, 8 STR and a grudge.",
        "Roll 2 dice, add 3 and take 1 away.",
        "4 HP, 8 STR",
        "4 HP, 1 Armour, 8 STR. " + "It lives under the quay. " * 12,
    ],
)
def test_prose(line):
    assert not is_stat_line(line)


def test_only_running_text_is_set_apart_and_its_words_stay(project):
    line = "**4 HP**, 8 STR, 9 WIL, bite (d6, *slow*)"
    text = f"# Beasts\n\n## Eel\n\n{line}\n\n- {line}\n\n::: statblock Pike\n{line}\n:::\n"
    root = project({"pages/a.md": text})
    assert api.build(root, only="html").problems == ()
    page = BeautifulSoup((root / "site/pages/a.html").read_text("utf-8"), "html.parser")
    (found,) = page.select(".stats")
    assert found.text == line.replace("*", "") and found.find_previous_sibling().text == "Eel"

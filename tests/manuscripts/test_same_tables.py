"""A table or a list gives the same entries on the same dice in pages/ and in tables/."""

import json
import random
from itertools import pairwise

import pytest

import rollpress as api

WORDS = ["crow", "smoke", "rats", "bell", "fog", "eel", "lamp", "boot", "door", "map"]
FACES = {f"d{n}": range(1, n + 1) for n in (2, 3, 4, 6, 7, 8, 12, 13, 16, 20, 24, 30, 47, 100)}
FACES |= {"2d6": range(2, 13), "2d3": range(2, 7)}
FACES |= {"d66": [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]}


def grid(header, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, "-" * len(header), *rows])


def any_table(chance):
    """Returns Markdown for one table, which names its die somewhere."""
    die = chance.choice(list(FACES))
    faces = FACES[die]
    shape = chance.choice(["grid", "columns", "numbered", "bullets", "bare", "weights"])
    cuts = range(len(faces) + 1)
    if shape not in ("bullets", "bare") and die != "d66" and chance.random() < 0.4:
        cuts = [0, *sorted(chance.sample(cuts[1:-1], min(len(faces) - 1, 4))), len(faces)]
    rolls = [
        f"{faces[low]}-{faces[high - 1]}" if high > low + 1 else str(faces[low])
        for low, high in pairwise(cuts)
    ]
    words = [f"A {chance.choice(WORDS)} *{WORDS[n % 10]}* {WORDS[n // 10]}" for n in cuts[:-1]]
    places = ["heading"] + ["sentence"] * (die[0] == "d" or shape != "bullets")
    has_header = shape in ("grid", "columns") or (
        shape == "bare" and die not in ("2d6", "2d3", "d66")
    )
    place = chance.choice(places + ["header"] * has_header)
    index = die if place == "header" else "Roll"
    bodies = {
        "grid": grid([index, "Sign"], zip(rolls, words, strict=True)),
        "columns": grid([index, "Sign", "Then"], zip(rolls, words, words[::-1], strict=True)),
        "numbered": "\n".join(f"{n}. {text}" for n, text in zip(rolls, words, strict=True)),
        "bullets": "\n".join(f"- {text}" for text in words),
        "bare": grid([f"{die} Sign" if place == "header" else "Sign"], zip(words)),
        "weights": grid(["Sign", "Chance"], [(w, str(chance.randint(1, 4))) for w in words[:9]]),
    }
    title = f"Omens ({die})" if place == "heading" else "Omens"
    heading = chance.choice(["# {}", "## {}", "# Fen\n\n### {}"]).format(title)
    sentence = f"Roll {die} for a sign:" if place == "sentence" else "The fen is wide."
    return f"{heading}\n\n{sentence}\n\n{bodies[shape]}\n"


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.thorough) for n in (1, 2, 3))]
)
def test_every_roll_gives_the_same_entry_in_a_page_and_in_a_file_of_tables(project, seed):
    chance = random.Random(seed)
    texts = [any_table(chance) for _ in range(24)]
    files = {f"{each}s/{each}{n}.md": t for each in ("page", "table") for n, t in enumerate(texts)}
    root = project(files)
    assert api.build(root, only="html").ok
    locked = json.loads((root / "zine.lock").read_text("utf-8"))["tables"]
    by_file = {id.split("-")[0]: table for id, table in locked.items()}
    for number, text in enumerate(texts):
        assert by_file.get(f"page{number}") == by_file[f"table{number}"], text


def test_a_link_with_an_ending_does_not_stop_a_table_being_rolled(project):
    table = grid(["d2", "You meet"], [("1", "d4 [[Mud Hen]]s"), ("2", "Nobody")])
    files = {"pages/fen.md": f"# Fen\n\n{table}", "records/birds.csv": "Name,HP\nMud Hen,2"}
    root = project(files)
    assert api.build(root, only="html").problems == ()
    assert list(json.loads((root / "zine.lock").read_text("utf-8"))["tables"]) == ["fen-fen"]

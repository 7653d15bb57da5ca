"""A damaged manuscript, sheet or game gives a book or a located problem, and never a traceback."""

import random
import re

import pytest
from checkout import CHECKOUT
from mangling import ROUNDS, SCRAPS, mangled

import rollpress as api
from rollpress.publish.init import STARTERS

pytestmark = pytest.mark.thorough

MARKS = [
    *SCRAPS,
    "\n::: ",
    "\n:::\n",
    "\n{{note\n",
    "\n}}\n",
    "\n> [!note] ",
    "\n> ",
    "\n- ",
    "\n1. ",
]
MARKS += ["\n\\page\n", "\n\\column\n", "[^1]", "\n[^1]: ", "<details>", "</div>", "<table>", "%%"]
MARKS += ["![", "![[", "]]", "](#", "{width=", "{: ", "\n```", "\n# ", "\n---\n", "{{", "{%", "~~"]
WORDS = [
    "0",
    "-1",
    "1e99",
    "99999999999",
    "2.5",
    "true",
    "null",
    "[]",
    "{}",
    "[[]]",
    "''",
    "d0",
    "x",
]
WORDS += ["[1, 2]", "{a: b}", "d6", "turn", "'{x}'", "'[[x]]'", "100%", "1/0", "'{{ x }}'"]


def checked(project, name, text):
    for problem in api.check(project({name: text})).problems:
        assert problem.file and problem.message, text
        if problem.file == name and problem.line:
            assert problem.line <= text.count("\n") + 1, text


def misworded(text, rng):
    """Most damage to YAML is a syntax error, so one value is swapped for another instead."""
    values = list(re.finditer(r"(?<=: )[^,{}\[\]\n]+|(?<=- )[^,:{}\[\]\n]+$|\b\w+", text, re.M))
    old, new = rng.choice(values), rng.choice([rng.choice(WORDS), rng.choice(values)[0]])
    return text[: old.start()] + new + text[old.end() :]


def test_manuscripts(project):
    rng, text = random.Random(4), (STARTERS / "rulebook/pages/rules.md").read_text("utf-8")
    for _ in range(ROUNDS // 5):
        start = rng.randrange(len(text) - 900)
        checked(project, "pages/p.md", mangled(mangled(text[start:][:900], rng, MARKS), rng, MARKS))


@pytest.mark.parametrize("seed", ["sheets", "characters"])
def test_sheets(project, seed):
    rng, manual = random.Random(seed), (CHECKOUT / "docs/sheets.md").read_text("utf-8")
    examples = re.findall(r"(?s)```yaml\n(kind: sheet.*?)```", manual)
    project({f"tables/{name}.txt": "Eel\nPike\nTench" for name in ("foundlings", "flotsam")})
    for _ in range(ROUNDS // 10):
        checked(project, "rules/s.yaml", misworded(rng.choice(examples), rng))


def test_games_with_cards_and_choices(project):
    rng, manual = random.Random(5), (CHECKOUT / "docs/cards-and-choices.md").read_text("utf-8")
    small = manual.replace("goal: 50, breaths: 5", "goal: 8, breaths: 2").replace("== 8", "== 3")
    examples = re.findall(r"(?s)```yaml\n(.*?)```", small)
    project({"tables/prompts.yaml": next(each for each in examples if "entries:" in each)})
    for _ in range(ROUNDS // 8):
        game = rng.choice([each for each in examples if "turn:" in each]) + "max_turns: 9\n"
        checked(project, "rules/g.yaml", misworded(game, rng))

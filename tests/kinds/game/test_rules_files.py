import json
import re
from contextlib import suppress

import pytest
from checkout import CHECKOUT
from hypothesis import given, settings
from hypothesis import strategies as st

from rollpress.engine.play import play
from rollpress.kinds.game.study import study
from rollpress.model.problem import Stopped, has_errors

HEAD = "params: {bonus: 1}\nstate: {gold: 0}\n"
SOUND = HEAD + "turn: end done\n"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (HEAD + "turn:\n- gold += bonsu", 4, "did you mean `bonus`"),
        (HEAD + "turn:\n- gold += roll\n- roll = d6", 4, "`roll` is read before"),
        (HEAD + "turn:\n- roll += 1", 4, "`roll` is read before"),
        (HEAD + "turn:\n- {if: coin, then: roll = 1}\n- gold = roll", 5, "surely set"),
        ("params: {p: roll}\nturn:\n- {if: p, then: roll = 1}", 3, "through a param"),
        ("params:\n  a: b\n  b: b + 1\nturn: end done", 2, "defined by itself"),
        ("params:\n  a: 1\n  b: 2 +\nturn: end done", 3, "stops too soon"),
        ("state:\n  a: b\n  b: 1\nturn: end done", 2, "start values above it"),
        ("state: {a: turn}\nturn: end done", 1, "`turn` is read before"),
        ("state: {d6: 1}\nturn: end done", 1, "cannot be a name"),
        ("state: {hit points: 1}\nturn: end done", 1, "cannot be a name"),
        ("params: {a: 1}\nstate: {a: 2}\nturn: end done", 2, "already a param"),
        ("state: [a]\nturn: a += 1", 1, "key: value"),
        (HEAD + "turn:\n- bonus += 1", 4, "is a param"),
        (HEAD + "turn:\n- turn = 1", 4, "counts the turns"),
        (HEAD + "turn:\n- gold /= 2", 4, "//="),
        (HEAD + "turn:\n- gold == 2", 4, "cannot read the step"),
        (HEAD + "turn:\n- gold >= 2", 4, "cannot read the step"),
        (HEAD + "turn:\n- gold =", 4, "empty"),
        (HEAD + "turn:\n- end", 4, "name of an ending"),
        (HEAD + "turn:\n- end unfinished", 4, "max_turns"),
        (HEAD + "turn:\n- end won if gold > 3", 4, "cannot hold a condition"),
        (HEAD + "turn:\n- end won if gold >= 3", 4, "cannot hold a condition"),
        (HEAD + "turn:\n- end: won", 4, "`end won`"),
        (HEAD + "turn:\n- if gold > 3: end won", 4, "`then:`"),
        (HEAD + "turn:\n- if: gold", 4, "no `then`"),
        (HEAD + "turn:\n- if: gold\n  then:", 5, "empty"),
        (HEAD + "turn:\n- {if: gold, then: end won}\n- else: end lost", 5, "no `if`"),
        (HEAD + "turn:\n- if: gold\n  then: end won\n  els: end lost", 6, "did you mean `else`"),
        (HEAD + "turn:\n- if: gold\n  then:\n  - gold = 1\n  - gold = luck", 7, "unknown name"),
        (HEAD + "turn:\n" + "- gold += 1\n" * 501, 3, "limit is 500"),
        (HEAD, 1, "needs a `turn`"),
        ("", 1, "needs a `turn`"),
        (SOUND + "max_turns: 0", 4, "1 to 10,000"),
        (SOUND + "variant: {}", 4, "did you mean `variants`"),
        (SOUND + "variants:\n  rich:\n    bonsu: 2", 6, "`rich`, unknown param `bonsu`"),
        (SOUND + "variants:\n  rich:\n    bonus: luck", 6, "unknown name `luck`"),
        (SOUND + "sheet:\n  tracks:\n  - {label: A, of: glod}", 6, "did you mean `gold`"),
        (SOUND + "sheet:\n  tracks:\n  - {label: A}", 6, "nothing sets the size"),
        (SOUND + "sheet:\n  tracks:\n  - {label: A, of: gold, cover: 90}", 6, "90%"),
        (SOUND + "sheet:\n  tracks:\n  - {label: A, of: gold, per_row: 0}", 6, "at least 1"),
        (SOUND + "sheet:\n  clocks:\n  - {label: A, segments: 0}", 6, "`segments`"),
        (SOUND + "sheet:\n  journal: {cover: 0%}", 5, "above 0%"),
        (
            SOUND + "sheet:\n  tracks:\n  - {label: A, boxes: 1}\n  - {label: a, boxes: 1}",
            7,
            "twice",
        ),
        (SOUND + "sheet:\n  stats:\n  - {label: A, start: gold}", 6, "only params and dice"),
        (SOUND + "sweeps:\n- {show: chance of dnoe, over: {bonus: 1}}", 5, "`chance of done`"),
        (SOUND + "sweeps:\n- {show: mean turns, over: {bonsu: 1-3}}", 5, "unknown param"),
        (SOUND + "sweeps:\n- {show: mean turns, over: {bonus: [1, x]}}", 5, "unknown name"),
        (SOUND + "sweeps:\n- {show: mean turns, over: {bonus: 3-1}}", 5, "upwards"),
        (SOUND + "sweeps:\n- {show: mean turns, over: {bonus: 1-99999999999}}", 5, "400 cells"),
        (SOUND + "sweeps:\n- {show: mean turns, over: {}}", 5, "one or two"),
        (
            SOUND + "sweeps:\n- {show: mean turns, over: {bonus: 1}, variant: x}",
            5,
            "unknown variant",
        ),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_mistake_is_located_and_explained(read, text, line, words):
    game, problems = read(text)
    assert game is None
    assert {(problem.file, problem.severity) for problem in problems} == {("game.yaml", "error")}
    assert problems[0].line == line
    assert words in str(problems[0])


def test_all_problems_come_in_one_go_and_once_each(read):
    _, problems = read("""
        max_turns: many
        state: {gold: 0}
        params: {bonus: glod}
        turn:
          - gold += bonus + bonus
          - jump
        variants: {a: {}, b: {malus: 1}}
        sheet: {tracks: [{label: Gold, of: silver}]}
        sweeps: [{show: mean silver, over: {bonus: 1-3}}]
    """)
    assert [problem.line for problem in problems] == [1, 3, 6, 7, 8, 9]


def test_a_name_is_set_if_every_branch_that_goes_on_sets_it(game):
    rules = game("""
        state: {gold: 0, end: 0}
        turn:
          - if: coin
            then: end out of luck
            else: {if: coin, then: find = 1, else: find = 2}
          - gold −= find
          - end = 3
          - end home
    """)
    assert play(rules).final["gold"].chances == {-2: 0.25, -1: 0.25, 0: 0.5}
    assert play(rules).endings == {"out of luck": 0.5, "home": 0.5}
    assert (rules.id, rules.title) == ("game", "Game")


def test_steps_that_do_nothing_are_warned_of(read):
    game, (unread, unreached) = read(HEAD + "turn:\n- glod = gold + 1\n- end done\n- gold = 1")
    assert game is not None
    assert (unread.line, unread.severity, unread.hint) == (4, "warning", "did you mean `gold`?")
    assert (unreached.line, unreached.severity) == (6, "warning")


SCRAPS = "gold roll bonus turn end won if else = += //= /= == < - * // d6 0 1 ( ) : é ٣"
LINES = (
    st.text(max_size=8)
    | st.lists(st.sampled_from([*SCRAPS.split(), " ", "\n"]), max_size=6).map(" ".join)
    | st.sampled_from(["gold += d6", "roll = coin", "gold //= roll", "end won", "coin", "gold > 3"])
)
KEYS = st.sampled_from(["if", "then", "else", "elif", "end", ""])
STEPS = st.recursive(
    LINES,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(KEYS, inner, max_size=3)
        | st.fixed_dictionaries({"if": LINES, "then": inner})
    ),
    max_leaves=6,
)


@pytest.mark.thorough
@settings(max_examples=300)
@given(STEPS)
def test_any_steps_give_a_game_or_a_located_problem(read, steps):
    game, problems = read(f"{HEAD}max_turns: 3\nturn: {json.dumps(steps)}")
    assert (game is None) == has_errors(problems)
    assert all(problem.line for problem in problems)
    if game:
        with suppress(Stopped):
            assert sum(play(game).endings.values()) == pytest.approx(1)


def test_the_manuals_example(game):
    manual = (CHECKOUT / "docs/rules.md").read_text(encoding="utf-8")
    rules, sweeps, _ = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    found, problems = study(game(rules + sweeps))
    assert problems == []
    assert (found.base.method, len(found.variants), len(found.sweeps)) == ("exact", 1, 2)

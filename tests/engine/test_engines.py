"""Both engines against a plain walk through every roll, on random small games."""

from collections import Counter
from math import sqrt
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollpress.dice.exact import odds
from rollpress.dice.parser import parse
from rollpress.engine.batch import Batch
from rollpress.engine.exact import stepping
from rollpress.engine.play import play
from rollpress.engine.states import merge
from rollpress.engine.steps import Assign, End, If, WrittenRules

GAMES = 4_000
NAMES = st.sampled_from(["a", "b", "roll"])
TERMS = NAMES | st.sampled_from(["1", "-2", "turn", "coin", "d3", "dF", "bonus", "(a % 2)d2"])
FORMS = [
    "{}",
    "{} + {}",
    "{} - {}",
    "min({}, {})",
    "{} < {}",
    "{} if coin else {}",
    "({} + {}) // 2",
]
VALUES = st.builds(str.format, st.sampled_from(FORMS), TERMS, TERMS)
LINE = st.just(1)
CHANGES = st.builds(Assign, NAMES, st.sampled_from(["", "+", "-"]), VALUES, LINE)
ENDS = st.builds(End, st.sampled_from(["won", "lost"]), LINE)


def forks(inner):
    branch = st.lists(inner | ENDS, max_size=2).map(tuple)
    return st.builds(If, VALUES, branch, branch, LINE)


@st.composite
def small_games(draw):
    steps = draw(st.lists(st.recursive(CHANGES, forks, max_leaves=3), min_size=2, max_size=4))
    return WrittenRules(
        file="random.yaml",
        params={"bonus": draw(st.sampled_from(["2", "b - coin"]))},
        state={
            "a": draw(st.sampled_from(["0", "d2"])),
            "b": draw(st.sampled_from(["1", "a + coin"])),
        },
        turn=(Assign("roll", "", "coin", 1), *steps),
        max_turns=draw(st.integers(1, 3)),
    )


def walk_every_roll(game):
    """The chance of each (figure, value), with all names and peaks carried together."""
    found = Counter()

    def rolls(text, state):
        return odds(
            parse(text.replace("bonus", f"({game.params['bonus']})")), state
        ).chances.items()

    def finish(ending, states):
        for state, chance in states.items():
            for figure in (*state, ("ending", ending)):
                found[figure] += chance

    def run(steps, states):
        for step in steps:
            if isinstance(step, End):
                finish(step.ending, states)
                return Counter()
            after = [Counter(), Counter()]
            for state, chance in states.items():
                names = dict(state)
                if isinstance(step, If):
                    for value, share in rolls(step.condition, names):
                        after[value == 0][state] += chance * share
                    continue
                text = step.expression
                text = f"{step.name} {step.operator} ({text})" if step.operator else text
                for value, share in rolls(text, names):
                    new = {step.name: value}
                    if step.name in game.state:
                        new[f"top {step.name}"] = max(value, names.get(f"top {step.name}", value))
                    after[0][frozenset((names | new).items())] += chance * share
            states = after[0]
            if isinstance(step, If):
                states = run(step.then, after[0]) + run(step.otherwise, after[1])
        return states

    states = run([Assign(name, "", text, 1) for name, text in game.state.items()], {frozenset(): 1})
    for turn in range(1, game.max_turns + 1):
        states = run([Assign("turn", "", str(turn), 1), *game.turn], states)
    finish("unfinished", states)
    return {figure: float(chance) for figure, chance in found.items() if figure[0] != "roll"}


def figures(results):
    tables = {"turn": results.turns, **results.final}
    tables |= {f"top {name}": peak for name, peak in results.peak.items()}
    chances = {name: table.chances for name, table in tables.items()} | {"ending": results.endings}
    return {(name, key): p for name, table in chances.items() for key, p in table.items() if p}


@settings(max_examples=50)
@given(small_games())
def test_both_engines_agree_with_a_plain_walk(game):
    expected = walk_every_roll(game)
    assert figures(play(game)) == pytest.approx(expected, rel=1e-9)
    with patch.object(stepping, "WORTH_MERGING", 0):
        assert figures(play(game)) == pytest.approx(expected, rel=1e-9)
    sampled = figures(play(game, games=GAMES))
    assert sampled.keys() <= expected.keys()
    # By Hoeffding's bound, a fair sampler strays this far once in 10^7 figures.
    assert all(abs(sampled.get(key, 0) - p) < 3 / sqrt(GAMES) for key, p in expected.items())


EDGES = st.sampled_from([0, 1, -1, 7, 10**6, 2**40, 2**63 - 1, 2**63 - 2, -(2**63) + 1])


@settings(max_examples=150)
@given(st.lists(st.tuples(EDGES, EDGES, EDGES), min_size=1, max_size=12))
def test_merging_keeps_states_of_any_size_apart(rows):
    columns = dict(zip("abc", np.array(rows).T, strict=True))
    merged = merge(Batch(len(rows), columns, np.ones(len(rows))))
    values = [np.broadcast_to(merged.values[name], merged.rows).tolist() for name in "abc"]
    assert merged.rows == len(set(rows))
    assert dict(zip(zip(*values, strict=True), merged.chances, strict=True)) == Counter(rows)

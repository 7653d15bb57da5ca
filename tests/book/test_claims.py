"""Figures read back from the book, and held against the engine and against enumeration."""

import re

import pytest
from bs4 import BeautifulSoup
from engine.random_games import RandomGame

import rollpress as api
from rollpress.engine.play import play
from rollpress.kinds.registry import read_rules_file

# Further than the engine follows these games.
HORIZON = 26


@pytest.fixture
def built(project):
    def build(rules, page="Nothing."):
        root = project({"rules/g.yaml": rules, "pages/p.md": f"# P\n\n{page}"})
        assert api.build(root, only="html").ok
        odds, quoted = (
            BeautifulSoup((root / "site" / path).read_bytes(), "html.parser").article
            for path in ("appendix/odds-of-g.html", "pages/p.html")
        )
        rows = [[cell.text for cell in row.select("th, td:not(.bar)")] for row in odds.select("tr")]
        results = play(read_rules_file(root / "rules/g.yaml", "g.yaml")[0])
        return odds.text, {row[0]: row[1:] for row in rows}, quoted.p.text, results

    return build


def is_true_of(printed, chance):
    if printed in ("0%", "100%"):
        return chance == int(printed[:-1]) // 100
    figure = printed.strip("<>%")
    if printed[0] in "<>":
        return (chance * 100 < float(figure)) == (printed[0] == "<")
    places = 1 if 0.01 <= chance <= 0.99 else 2
    return abs(float(figure) - chance * 100) <= 0.5 / 10**places + 1e-9


@pytest.mark.parametrize("seed", range(24))
def test_what_the_book_says_of_a_game_is_true(built, seed):
    game = RandomGame.seeded(seed)
    text, rows, _, results = built(game.text)
    outcomes = game.outcomes(min(game.max_turns, HORIZON))

    def chance(holds):
        return sum(p for outcome, p in outcomes.items() if holds(*outcome))

    for name, share in results.endings.items():
        printed = rows[f"Ending: {name.capitalize()}"][0]
        key = None if name == "unfinished" else name
        assert is_true_of(printed, share)
        # A game that is still going at the horizon is bound to end `out`, if nothing else can.
        assert is_true_of(printed, chance(lambda e, *_, key=key: e == key)) or (
            printed == "100%" and {e for e, *_ in outcomes} == {key, None}
        )
    for turn, over in zip(
        rows.get("By turn", ()), rows.get("Games that are over", ()), strict=True
    ):
        assert is_true_of(over, chance(lambda e, t, *_, turn=turn: e and t <= int(turn)))
    for label, place in (("Turns", 1), ("Ash, at the end", 2)):
        mean = float(sum(outcome[place] * p for outcome, p in outcomes.items()))
        printed = rows[label][0]
        assert float(printed.strip("≥≈").replace("−", "-")) == pytest.approx(mean, abs=0.00501)
        assert (printed[0] in "≥≈") == bool(results.unfinished)

    # What is said to be impossible must be so however long the game goes on.
    highest = max(peak for *_, peak in game.outcomes(HORIZON))
    boxes = int(re.search(r"Ash has (\d+) box", text)[1])
    assert results.peak["a"].ceiling is None or results.peak["a"].ceiling >= highest
    if "It never overflows" in text:
        assert highest <= boxes
    else:
        printed = re.search(r"overflows in (\S+) of games", text)[1]
        assert is_true_of(printed, chance(lambda *outcome: outcome[3] > boxes))
    if "every way that a game can go" in text:
        assert not chance(lambda ending, *_: ending is None)


def test_an_overflow_too_rare_to_follow_is_not_ruled_out(built):
    rules = """
    state: {paces: 0}
    turn: [paces += 1, {if: d8 > 1, then: end home}]
    sheet: {tracks: [{label: Paces, of: paces, per_row: 20}]}
    """
    text, _, quoted, _ = built(rules, '{{ game("g").tracks.Paces.overflow_chance }}')
    assert "overflows in <0.01% of games" in text and "never" not in text
    assert quoted == "<0.01%"


@pytest.mark.parametrize("test", ["20d6 == 120", "40d10 == 400", "d6! > 200"])
def test_what_is_all_but_certain_is_not_certain(built, test):
    page = '{% set e = game("g").endings %}{{ e.doom }} {{ e.safe }} {{ (1 - e.doom) | percent }}'
    _, rows, quoted, _ = built(f"turn: [{{if: {test}, then: end doom}}, end safe]", page)
    assert (rows["Doom"], rows["Safe"]) == (["<0.01%"], [">99.99%"])
    assert quoted == "<0.01% >99.99% >99.99%"


def test_a_rare_game_that_never_ends_keeps_the_rest_from_certainty(built):
    rules = "state: {stuck: 20d6 == 120}\nturn: [{if: not stuck and d6 > 1, then: end out}]"
    assert built(rules, '{{ game("g").endings.out }}')[2] == ">99.99%"


def test_games_that_were_cut_off_are_not_over(built):
    rules = "max_turns: 5\nturn: [{if: d20 == 1, then: end done}]\nsheet: {journal: {label: Log}}"
    text, rows, quoted, _ = built(rules, '{{ game("g").turns.mean }} {{ game("g").turns.median }}')
    assert dict(zip(rows["By turn"], rows["Games that are over"], strict=True))["5"] == "22.6%"
    assert "overflows in 77.4% of games" in text
    assert not re.search("never|[Ee]xact|half are over", text)
    assert quoted == "≥4.5 >5"


@pytest.mark.parametrize(
    ("steps", "mean"),
    [
        ("pot *= 2, {if: coin or turn == 50, then: end paid}", "51.00"),
        (
            "{if: turn == 45, then: [pot = 35184372088833, end paid]}, {if: coin, then: end out}",
            "3.00",
        ),
    ],
)
def test_a_mean_counts_the_rare_games_that_move_it(built, steps, mean):
    assert built(f"state: {{pot: 1}}\nturn: [{steps}]")[1]["Pot, at the end"][0] == mean


def test_a_mean_that_cannot_be_settled_is_marked(built):
    rules = "state: {pot: 1}\nturn: [pot *= 2, {if: coin, then: end paid}]"
    text, rows, quoted, _ = built(rules, '{{ game("g").state.pot.mean | round }}')
    assert rows["Pot, at the end"][0][0] == quoted[0] == "≈"
    assert "Exact" not in text


@pytest.mark.parametrize(
    ("state", "steps", "boxes"),
    [
        ("n: 5", "n -= coin, {if: n == 0, then: end out}", 5),
        ("n: 5, t: 0", "t += turn, n -= coin, {if: n == 0, then: end out}", 5),
        ("n: 0, t: 0", "t += 1, n += 2 * coin, {if: n >= 6, then: end out}", 6),
        ("n: 1", "'n = min(n + d4, 7)', {if: d6 < turn % 3, then: end out}", 7),
    ],
)
def test_a_track_stops_where_its_variable_must(built, state, steps, boxes):
    text = built(f"state: {{{state}}}\nturn: [{steps}]\nsheet: {{tracks: [{{label: N, of: n}}]}}")[
        0
    ]
    assert f"N has {boxes} boxes" in text and "It never overflows" in text


def test_halves_round_one_way(built):
    rules = """
    params: {n: 1}
    state: {a: 0}
    turn: [a = d20 <= n, end done]
    sweeps: [{show: mean a, over: {n: 1-19 by 2}}]
    """
    page = '{{ odds("d4").mean | round }} {{ odds("d6").mean | round }}'
    _, rows, quoted, _ = built(rules, page)
    assert [rows[str(n)][0] for n in range(1, 20, 2)] == [f"{n / 10:.1f}" for n in range(1, 11)]
    assert quoted == "3 4"

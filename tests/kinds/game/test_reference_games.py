"""Values that were worked out exactly without rollpress. Each must match to its last digit."""

import json
import re
from dataclasses import asdict, replace

import pytest
from sweeps import swept

from rollpress.engine.play import play, unfinished_warnings
from rollpress.kinds.game.study import study


def near(text):
    return pytest.approx(float(text), abs=0.5 * 10 ** -len(text.partition(".")[2]))


@pytest.mark.parametrize(
    ("variant", "turns", "staleness", "ninetieth", "boxes"),
    [
        (None, "10.444771", "33.061359", 48, 50),
        ("either", "5.765698", "16.679941", 26, 30),
        ("ties", "7.446103", "22.561359", 37, 40),
    ],
)
def test_muffin(shipped, variant, turns, staleness, ninetieth, boxes):
    found, problems = study(shipped["muffin"])
    results = found.variants.get(variant, found.base)
    (track,) = found.variant_tracks.get(variant, found.tracks)
    assert (results.method, results.notes, problems) == ("exact", (), [])
    assert results.turns.mean == near(turns)
    assert results.final["staleness"].mean == near(staleness)
    assert (track.needed, track.boxes) == (ninetieth, boxes)


def test_muffin_closing_and_overflow(shipped):
    found, _ = study(shipped["muffin"])
    assert found.base.endings["closed"] == near("0.00133191")
    assert found.base.ended_on["closed"] == {18: near("0.00133191")}
    assert found.tracks[0].overflow_chance == near("0.072080")
    assert (found.sampled.method, found.sampled.games) == ("sampled", 10_000)
    assert abs(found.sampled.turns.mean - 10.444771) < 2 * found.sampled.turns.margin
    assert found == study(shipped["muffin"])[0]
    assert json.loads(json.dumps(asdict(found)))["tracks"][0]["boxes"] == 50


def test_muffin_capped_at_its_sheet(shipped):
    muffin = shipped["muffin"]
    risk, eaten, stale, *rest = muffin.turn
    stales_first = replace(muffin, turn=(risk, stale, eaten, *rest))
    for rules, expected in ((muffin, "32.649317"), (stales_first, "35.765124")):
        chances = play(rules).final["staleness"].chances
        assert sum(min(value, 50) * chance for value, chance in chances.items()) == near(expected)


@pytest.mark.parametrize(
    ("values", "won"),
    [("7 14 9 10", "0.139666"), ("9 18 9 10", "0.866577"), ("12 24 11 18", "0.964745")],
)
def test_duel(shipped, values, won):
    params = zip(("skill", "stamina", "foe_skill", "foe_stamina"), values.split(), strict=True)
    results = play(shipped["duel"], overrides=dict(params))
    assert results.method == "exact"
    assert results.endings == {"won": near(won), "lost": pytest.approx(1 - float(won), abs=1e-6)}
    assert not unfinished_warnings(shipped["duel"], results)


@pytest.mark.parametrize(("rating", "shots", "ten"), [(3, 4.7, "0.018770"), (5, 13.7, "0.728188")])
def test_ammo(shipped, rating, shots, ten):
    results = play(shipped["ammo"], overrides={"rating": str(rating)})
    assert (results.method, results.endings) == ("exact", {"empty": 1})
    assert results.turns.mean == pytest.approx(shots, abs=1e-9)
    assert results.turns.above(9) == near(ten)
    assert "left out" in results.notes[0]


@pytest.mark.parametrize(
    ("params", "won", "turns"),
    swept(
        [
            ({}, "0.757425", "12.1415"),
            ({"safe": "6"}, "0.363462", "21.8025"),
            ({"day": "14"}, "0.908344", "12.5362"),
        ]
    ),
)
def test_mindful(shipped, params, won, turns):
    results = play(shipped["mindful"], overrides=params, peaks=["work"])
    assert results.method == "exact"
    assert (results.endings["won"], results.turns.mean) == (near(won), near(turns))
    assert "rarest games are left out" in results.notes[0]


def test_weather_in_the_long_run(game):
    weather = game("""
        state: {yesterday: 3, before: 3}
        turn:
          - today = clamp((yesterday + before + coin) // 2 + d3 - 2, 1, 5)
          - before = yesterday
          - yesterday = today
          - {if: turn == 200, then: end settled}
    """)
    shares = ["0.188292", "0.202776", "0.217864", "0.202776", "0.188292"]
    assert play(weather).final["yesterday"].chances == dict(enumerate(map(near, shares), 1))


def test_shipped_sweeps(shipped):
    (duel,), (ammo,) = (study(shipped[name])[0].sweeps for name in ("duel", "ammo"))
    cell = duel.cells[duel.row_values.index("9")][duel.column_values.index("18")]
    assert (cell, duel.cells[0][0]) == (near("0.866577"), near("0.139666"))
    assert (duel.is_chance, duel.method, duel.margin) == (True, "exact", 0)
    # Each rating r lasts 6 / (6 - r) shots on average.
    assert [shots for (shots,) in ammo.cells] == pytest.approx([1.2, 2.7, 4.7, 7.7, 13.7])
    assert (ammo.result, ammo.column_param, ammo.column_values) == ("mean turns", None, ())


def test_reminders_are_short(shipped):
    for rules in (shipped[name] for name in ("muffin", "duel", "ammo", "mindful")):
        (reminder,) = (piece.text for piece in rules.pieces if piece.kind == "text")
        assert 30 < len(re.sub(r"{{.*?}}", "0", reminder).split()) < 110


def test_the_card_game_and_the_push_your_luck_game(shipped):
    keeper, diver = (play(shipped[name], peaks=()) for name in ("keeper", "diver"))
    found = keeper.endings["collapsed"], keeper.turns.mean, diver.endings["rich"]
    assert found == pytest.approx((0.409972, 8.760501, 0.545961), abs=1e-6)

"""Decks, repeats and choices, against trying every card and every option."""

from collections import Counter

import pytest
from engine.card_games import CardGame
from sweeps import swept

from rollpress.engine.play import play
from rollpress.engine.players.judging import achieved
from rollpress.engine.proofs.bounds import Bounds
from rollpress.engine.rules import prepare

SEEDS = range(30)


@pytest.mark.parametrize("seed", swept(SEEDS, 6))
def test_every_player_gets_what_brute_force_gets(game, seed):
    model = CardGame(seed)
    rules = game(model.text)
    held = Bounds(prepare(rules)[0]).held
    for player in ("best", "random", "shy"):
        outcomes, found = model.outcomes(player), play(rules, player=player, peaks=())
        assert (found.method, found.player) == ("exact", player)
        score = achieved(rules.aim, found)[0] * rules.aim.sign
        assert score == pytest.approx(float(model.score(outcomes)), abs=1e-9)
        assert all(
            held["a"].low <= s.a <= held["a"].high and s.b <= held["b"].high for _, s in outcomes
        )
        if player == "best":
            # Its ties may be broken either way, so only the aim must agree.
            continue
        endings, values = Counter(), Counter()
        for (ending, state), chance in outcomes.items():
            endings[ending] += float(chance)
            values[state.a] += float(chance)
        assert {name: p for name, p in found.endings.items() if p} == pytest.approx(endings)
        assert found.final["a"].chances == pytest.approx(values)


@pytest.mark.parametrize("seed", swept(SEEDS[::3], 3))
@pytest.mark.parametrize("player", ["best", "random"])
def test_the_sampler_agrees(game, seed, player):
    rules = game(CardGame(seed).text)
    exact, sampled = (play(rules, player=player, games=games) for games in (None, 20_000))
    for name, chance in exact.endings.items():
        assert abs(sampled.endings.get(name, 0) - chance) < 0.016
    for own, theirs in ((exact.final, sampled.final), (exact.peak, sampled.peak)):
        for name, values in own.items():
            assert abs(theirs[name].mean - values.mean) <= 2.3 * theirs[name].margin + 0.002

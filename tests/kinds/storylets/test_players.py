"""Best, skilled and named players, against trying every offer and every choice."""

import json
from fractions import Fraction
from functools import cache

import pytest
from kinds.storylets.test_against_enumeration import FILE, TURNS, WEIGHTS, choices, hands

from rollpress.engine import limits
from rollpress.engine.players.judging import achieved
from rollpress.kinds.storylets.play_as import play_as

AIMS = {
    "chance of rich": lambda ending, gold, turn: ending == "rich",
    "most mean gold": lambda ending, gold, turn: gold,
    "least mean turns": lambda ending, gold, turn: -turn,
    "least chance of dead end": lambda ending, gold, turn: -(ending == "dead end"),
}
WARY = "players: {wary: {Gamble: harm == 0, Ship: always, Storm: never, Ship Board: never}}\n"


def worked_out(offer, payoff, choose):
    """`choose` is given each open choice on offer, in the file's order, with what it is worth."""

    @cache
    def worth(turn, gold, harm, seen):
        def after(name, outcomes):
            total = Fraction(0)
            for g, h, ending in outcomes:
                last = ("rich" if g >= 4 else "finished") if turn == TURNS else None
                if ending := ending or ("dead" if h >= 4 else last):
                    total += payoff(ending, g, turn)
                else:
                    total += worth(turn + 1, g, h, seen or name == "Ship")
            return total / len(outcomes)

        own = {name: choices(name, turn, gold, harm, seen) for name in WEIGHTS}
        total = 0
        for hand, chance in hands([name for name in WEIGHTS if own[name]], offer):
            moves = [(n, each, after(n, each)) for n in WEIGHTS if n in hand for each in own[n]]
            total += chance * (choose(moves, harm) if hand else payoff("dead end", gold, turn))
        return total

    return float(sum(worth(1, gold, 0, False) for gold in (1, 2)) / 2)


def at_best(offer, aim):
    return worked_out(offer, AIMS[aim], lambda moves, _: max(move[2] for move in moves))


@pytest.mark.parametrize("offer", [1, 2, 3, 5])
@pytest.mark.parametrize("aim", AIMS)
def test_best_gets_what_brute_force_gets(game, offer, aim):
    tale = game(FILE.format(offer=offer, policy="best") + f"aim: {aim}")
    balance = play_as(tale)
    assert balance.results.player == "best"
    assert balance.at_best * tale.aim.sign == pytest.approx(at_best(offer, aim), abs=1e-12)
    sampled, margin = achieved(tale.aim, balance.results)
    assert abs(sampled - balance.at_best) <= 2 * margin + 1e-3


def test_with_too_many_states_the_player_is_strong_but_not_called_best(game, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TURN_STATES", 5)
    balance = play_as(game(FILE.format(offer=2, policy="best") + "aim: chance of rich"))
    assert (balance.results.player, balance.at_best) == ("skilled", None)
    assert "too many states" in balance.results.notes[0]
    assert balance.results.endings["rich"] > at_best(2, "chance of rich") - 0.025


def test_a_named_player_follows_its_conditions(game):
    def wary(moves, harm):
        def rank(name, outcomes, _):
            if name == "Work" and len(outcomes) > 1:
                return 2 * (harm == 0)
            return {"Storm": 0, "Ship": 2 * (outcomes[0][2] is None)}.get(name, 1)

        return max(moves, key=lambda move: rank(*move))[2]

    found = play_as(game(FILE.format(offer=2, policy="random") + WARY), "wary", 40_000).results
    gold = found.final["gold"]
    assert abs(gold.mean - worked_out(2, AIMS["most mean gold"], wary)) < 2 * gold.margin


@pytest.mark.parametrize(
    ("policy", "options", "player"),
    [("''", (), "best"), ("rarest", (), "rarest"), ("rarest", ("--player", "best"), "best"),
     ("wary", (), "wary"), ("''", ("--set", "policy=most gold"), "most gold")],
)  # fmt: skip
def test_who_plays(figures, policy, options, player):
    text = FILE.format(offer=2, policy=policy) + WARY + "aim: chance of rich\nkind: storylets"
    assert figures(text, "--games", 100, *options)["player"] == player


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("players: {a: {Gambel: 1}}", "no storylet or choice is called `Gambel`"),
        ("players: {a: {Dig: d6 > 3}}", "cannot roll dice"),
        ("players: {a: [Dig]}", "cannot read the player"),
        ("players: {best: rarest}", "is kept for"),
        ("aim: chance of ritch", "cannot aim at"),
        ("expect: {mean gould: 1 to 2}", "cannot expect"),
    ],
)
def test_a_fault_is_reported_on_its_line(read, line, message):
    problem = read(line + FILE.format(offer=2, policy="random"))[1][0]
    assert (problem.line, problem.severity, message in problem.message) == (1, "error", True)


def test_tuning_and_expecting(project, rollpress):
    text = FILE.format(offer=2, policy="random") + "expect: {mean gold: 9 to 10}\nkind: storylets"
    path = project({"rules/it.yaml": text}) / "rules/it.yaml"
    assert "below the 9 to 10 that is expected" in rollpress("simulate", path).stderr
    said = rollpress("simulate", path, "--set", "rare=8", "--json").stdout
    want = f"chance of away = {json.loads(said)['endings']['away']}"
    said = rollpress("tune", path, "--want", want, "--vary", "rare=1,2,8", "--top", 1, "--json")
    assert json.loads(said.stdout)[0]["params"] == {"rare": 8}

"""Games whose answers are known, and the faults that their files can have."""

from textwrap import dedent

import pytest
from sweeps import swept

from rollpress.engine import limits
from rollpress.engine.actions import Draw, everything
from rollpress.engine.play import advise, play
from rollpress.engine.players.advice import CardLine
from rollpress.engine.players.casting import seat
from rollpress.engine.rules import prepare
from rollpress.kinds.registry import read_rules_file
from rollpress.model.problem import Stopped

KEEPER = """
title: The last keeper
decks:
  cards: standard
state: {kings: 0, tower: 20}
turn:
  - repeat: d6                      # the count is worked out once
    do:
      - card = draw(cards)
      - if: card is king
        then: kings += 1
        else:
          if: card is spades
          then: tower -= count((tower)d6 <= 2)
      - if: kings == 4
        then: end taken
      - if: tower == 0
        then: end collapsed
  - if: turn == 10
    then: end relieved
"""
DIVER = """
title: Pearl diver
params: {goal: 50, breaths: 5}
state: {held: 0, bank: 0, dives: 0}
aim: chance of rich                 # or `most mean NAME`, `least mean NAME`
turn:
  - choose:
      - name: Surface
        if: held > 0                # optional: when it is open
        do: [bank += held, held = 0, dives += 1]
      - name: Go deeper
        if: bank + held < goal
        do:
          - r = d6
          - if: r == 1
            then: [held = 0, dives += 1]
            else: held += r
  - if: bank >= goal
    then: end rich
  - if: dives == breaths
    then: end poor
players:
  careful: {Surface: held >= 20}
expect:
  chance of rich: 50% to 60%
"""
PIG = """
state: {held: 0, bank: 0, dives: 0}
aim: least mean dives
turn:
  - choose:
      - {name: Surface, if: held > 0, do: [bank += held, held = 0, dives += 1]}
      - name: Go deeper
        if: bank + held < 100
        do: [r = d6, {if: r == 1, then: [held = 0, dives += 1], else: held += r}]
  - {if: bank >= 100, then: end rich}
players:
  twenty: {Surface: held >= 20}
"""
HIGHER = """
decks: {cards: standard}
state: {shown: draw(cards), run: 0}
aim: most mean run
turn:
  - choose: [{name: Higher, do: guess = 1}, {name: Lower, do: guess = -1}]
  - card = draw(cards)
  - {if: (card.rank - shown.rank) * guess <= 0, then: end wrong}
  - run += 1
  - shown = card
"""


def near(value):
    return pytest.approx(value, abs=1e-6)


def test_the_last_keeper(game):
    found = play(game(KEEPER), peaks=["kings"])
    assert found.endings == near({"collapsed": 0.409972, "taken": 0.152287, "relieved": 0.437742})
    assert (found.method, found.peak["kings"].ceiling) == ("exact", 4)


@pytest.mark.parametrize(
    ("player", "params", "rich"),
    [
        (None, {}, 0.545961),
        ("careful", {}, 0.408340),
        ("random", {}, 0.033419),
        ("best", {"goal": "100", "breaths": "10"}, 0.465443),
    ],
)
def test_the_pearl_diver(game, player, params, rich):
    found = play(game(DIVER), overrides=params, player=player, peaks=())
    assert (found.player, found.endings["rich"]) == (player or "best", near(rich))


def test_the_rule_of_thumb_is_the_best_single_threshold(game):
    diver = game(DIVER)
    thumb, card = advise(diver, seat(diver, None, None, None))
    assert thumb.lines[0] == CardLine("Surface", "held", True, 25)
    assert thumb.results.endings["rich"] == near(0.494648)
    assert 0.52 < card.results.endings["rich"] < 0.545961


@pytest.mark.parametrize(("player", "dives"), swept([("best", 12.545232), ("twenty", 12.636769)]))
def test_a_game_that_returns_to_its_states(game, player, dives):
    pig = game(PIG)
    found = play(pig, player=player, peaks=())
    assert (found.player, found.final["dives"].mean) == (player, pytest.approx(dives, abs=2e-5))


def test_a_stake_with_no_limit_is_still_played_at_its_best(game):
    text = """
        state: {held: 0}
        aim: most mean held
        turn:
          - choose:
              - {name: Stop, do: end safe}
              - {name: Roll, do: [r = d6, {if: r == 1, then: [held = 0, end bust]}, held += r]}
    """
    worth = {held: held for held in range(20, 26)}
    for held in range(19, -1, -1):
        worth[held] = sum(worth[held + face] for face in range(2, 7)) / 6
    found = play(game(text))
    assert (found.player, found.final["held"].mean) == ("best", near(worth[0]))


def test_best_does_not_wait_for_ever_when_waiting_costs_nothing(game):
    text = """
        aim: chance of won
        turn:
          - choose: [{name: Wait}, {name: Try, do: [{if: d6 > 4, then: end won}, end lost]}]
    """
    assert play(game(text)).endings == near({"won": 1 / 3, "lost": 2 / 3})


def test_best_knows_when_max_turns_will_end_the_game(game):
    text = """
        state: {gold: 0, mill: 0}
        max_turns: 120
        aim: most mean gold
        turn:
          - choose:
              - {name: Build, if: mill < 100, do: mill += 1}
              - {name: Grind, do: gold += mill}
    """
    found = play(game(text), peaks=())
    assert (found.player, found.final["gold"].mean) == ("best", 60 * 60)


def test_cards_up_to_the_fourth_king(game):
    text = """
        decks: {cards: %s}
        turn: ["draw(cards)", {if: "left(cards, king) == 0", then: end crowned}]
    """
    assert play(game(text % "standard")).turns.mean == near(42.4)
    assert play(game(text % "standard with jokers")).turns.mean == near(4 * 55 / 5)


def test_only_cards_that_the_rules_tell_apart_are_in_different_piles(game):
    text = """
        decks: {cards: standard}
        state: {total: 0}
        turn: [card = draw(cards), "total += min(card.rank, 10)", end done]
    """
    (draw,) = (a for a in everything(prepare(game(text))[0].turn) if isinstance(a, Draw))
    assert draw.piles.sizes == (4,) * 9 + (16,)


def test_every_card_can_differ(game):
    text = """
        decks: {cards: {standard: 2}}
        turn:
          - one = draw(cards)
          - two = draw(cards)
          - {if: one.suit == two.suit and one.rank == two.rank, then: end twins}
          - end strangers
    """
    assert play(game(text)).endings["twins"] == near(1 / 103)


def test_a_player_that_is_not_best_is_never_called_so(game, monkeypatch):
    monkeypatch.setattr(limits, "MAX_STATES", 5_000)
    found = play(game(HIGHER + "  - {if: run == 12, then: end done}"), games=20_000, effort=0.1)
    assert found.player == "skilled"
    assert "too many states for best play" in found.notes[-1]
    # Guessing at random gives a run of about 0.9, and guessing by the middle rank about 2.5.
    assert found.final["run"].mean > 2.3


def test_the_new_words_take_no_names(game):
    text = """
        state: {left: 1, draw: 2, is: 3, shuffle: 4, repeat: 0}
        turn: [shuffle = 5, repeat = left + draw * is + shuffle, end done]
    """
    assert play(game(text)).final["repeat"].mean == 12


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("{if: card is knig, then: end won}", "no card in `cards` has the tag `knig`"),
        ("n += card.colour", "`card.colour` is a word"),
        ("n += card", "a card is not a number"),
        ("card = 3", "cannot hold a number"),
        ("n += n.rank", "`n` does not hold a card"),
        ("shuffle crads", "unknown deck `crads`"),
        ("{if: n and draw(cards) is red, then: end won}", "a `draw` cannot follow"),
        ("{repeat: 5000, do: n += 1}", "5,000 times"),
        ("{repeat: 3}", "steps to `do`"),
        ("choose: [{name: A, if: d6 > 3}]", "cannot roll dice"),
        ("choose: [{do: n += 1}]", "has no `name`"),
        ("{repeat: 53, do: draw(cards)}", "`cards` has no card left"),
        ("choose: [{name: A, if: n > 0}]", "no option of this choice is open, when `n` is 0"),
        ("{repeat: 400 * turn, do: shuffle cards}", "would go round 1,200 times"),
    ],
)
@pytest.mark.parametrize("games", [None, 100])
def test_a_fault_is_reported_on_its_line(tmp_path, steps, message, games):
    text = f"""\
        decks: {{cards: standard}}
        state: {{n: 0}}
        turn:
          - card = draw(cards)
          - {steps}
    """
    (tmp_path / "game.yaml").write_text(dedent(text))
    rules, problems = read_rules_file(tmp_path / "game.yaml", "game.yaml")
    if rules:
        with pytest.raises(Stopped) as stop:
            play(rules, games=games)
        problems = [stop.value.problem]
    assert (problems[0].line, problems[0].severity) == (5, "error")
    assert message in problems[0].message


def test_sampling_a_loop_and_a_shrinking_pool_agrees_with_the_exact_figures(game):
    found = play(game(KEEPER), games=200_000)
    right = {"collapsed": 0.409972, "taken": 0.152287, "relieved": 0.437742}
    assert found.endings == pytest.approx(right, abs=0.004)
    assert (found.peak["tower"].chances, found.peak["kings"]) == ({20: 1}, found.final["kings"])


def test_best_counts_cards_but_cannot_see_their_order(game):
    text = """
        decks: {cards: {red: 3, black: 3}}
        state: {right: 0}
        aim: most mean right
        turn:
          - choose:
              - {name: Red, do: right += draw(cards) is red}
              - {name: Black, do: right += draw(cards) is not red}
          - {if: turn == 6, then: end done}
    """
    guessing = game(text)
    # With n of each, the most is n - 1/2 + 2^(2n-1) / C(2n, n).
    assert play(guessing).final["right"].mean == near(2.5 + 32 / 20)
    card = advise(guessing, seat(guessing, None, None, None))[-1]
    assert 3.7 < card.results.final["right"].mean <= 4.1 + 1e-9

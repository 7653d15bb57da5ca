"""No player uses what it cannot see."""

import pytest

from rollpress.engine.play import advise, play
from rollpress.engine.players import beliefs
from rollpress.engine.players.advice import Advice, CardLine
from rollpress.engine.players.casting import seat
from rollpress.kinds.game.skill import sentences, who_plays
from rollpress.kinds.registry import read_rules_file

DOORS = """
state: {tiger: d2}
hidden: [tiger]
aim: chance of safe
turn:
  - choose: [{name: Left, do: door = 1}, {name: Right, do: door = 2}]
  - {if: door == tiger, then: end eaten}
  - end safe
"""
THREE_DOORS = """
state: {prize: d3}
hidden: [prize]
aim: chance of won
turn:
  - opened = 1 + d2 if prize == 1 else 5 - prize
  - choose: [{name: Stay, do: door = 1}, {name: Switch, do: door = 5 - opened}]
  - {if: door == prize, then: end won}
  - end lost
"""
# Each growl is overwritten by the next, so only a player who remembers can take the majority.
LISTENING = """
state: {tiger: d2, growl: 0}
hidden: [tiger]
aim: chance of safe
turn:
  - choose:
      - {name: Listen, if: turn <= 3, do: growl = tiger if d4 > 1 else 3 - tiger}
      - {name: Left, do: [{if: tiger == 1, then: end eaten}, end safe]}
      - {name: Right, do: [{if: tiger == 2, then: end eaten}, end safe]}
"""
FACE_DOWN = """
decks: {cards: {red: 2, black: 2}}
hidden: card
aim: chance of won
turn:
  - card = draw(cards)
  - %s
  - choose: [{name: Red, do: guess = 1}, {name: Black, do: guess = 0}]
  - {if: (card is red) == guess, then: end won}
  - end lost
"""
CUP = """
hidden: [cup]
aim: chance of won
turn:
  - cup = roll(2d6)
  - choose: [{name: Pair, do: guess = 2}, {name: Odd, do: guess = 1}]
  - {if: matches(cup) == guess, then: end won}
  - end lost
"""


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        (DOORS, 1 / 2),
        (DOORS.replace("hidden: [tiger]", ""), 1),
        (THREE_DOORS, 2 / 3),
        (LISTENING, (27 + 3 * 9) / 64),
        (FACE_DOWN % "guess = 0", 1 / 2),
        (FACE_DOWN % "draw(cards)", 2 / 3),
        (CUP, 5 / 6),
    ],
)
def test_best_play_and_its_cards_go_by_what_is_seen(game, text, chance):
    rules = game(text)
    exact, sampled = play(rules), play(rules, games=10_000)
    assert (exact.player, exact.endings[rules.aim.of]) == ("best", pytest.approx(chance))
    assert sampled.endings[rules.aim.of] == pytest.approx(chance, abs=0.02)
    for card in advise(rules, seat(rules, None, None, None)):
        assert card.results.endings[rules.aim.of] <= chance + 1e-9
    assert ("see everything but" in who_plays(rules, exact)) == bool(rules.hidden)
    assert "The player is taken to" in who_plays(rules, exact)


def test_what_is_not_proved_best_is_at_least(game, monkeypatch):
    monkeypatch.setattr(beliefs, "MOVE_WORK", 1e12)
    doors = game(DOORS)
    found = play(doors)
    assert (found.player, found.endings["safe"]) == ("skilled", pytest.approx(0.5))
    assert "Best play scores at least 50%." in who_plays(doors, found)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (DOORS + "params: {peek: tiger}\nplayers: {cheat: {Left: peek == 2}}", "hidden-variable"),
        (
            FACE_DOWN % "x = 0" + "players: {cheat: {Red: left(cards is red) < 2}}",
            "hidden-variable",
        ),
        (DOORS.replace("[tiger]", "[tigre]"), "unknown-variable"),
    ],
)
def test_a_player_cannot_peek(tmp_path, text, code):
    (tmp_path / "it.yaml").write_text(text)
    assert [each.code for each in read_rules_file(tmp_path / "it.yaml", "it.yaml")[1]] == [code]


def test_a_card_says_what_parts_one_otherwise_from_the_next(game):
    shop = game("""
        params: {price: 3}
        state: {gold: d6}
        turn:
          - choose: [{name: Buy, if: gold >= price}, {name: Work}, {name: Beg}, {name: Run}]
          - end done
    """)
    lines = (
        CardLine("Run", "gold", True, 6),
        CardLine("Buy"),
        CardLine("Work"),
        CardLine("Beg"),
        CardLine("Run"),
    )
    assert list(sentences(shop, Advice(lines, None))) == [
        "If Gold is 6 or more, choose **Run**.",
        "If Gold is 3 or more, choose **Buy**.",
        "Otherwise choose **Work**.",
    ]

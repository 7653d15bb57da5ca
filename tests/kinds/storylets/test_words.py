import pytest

from rollpress.kinds.storylets.wording.step_words import sentences
from rollpress.kinds.storylets.wording.words import Words

FILE = """
turns: 4
seasons: {{dry: 1, wet: 1, cold: 1}}
params: {{price: 3, rich: gold > 9}}
state: {{gold: 2, hit_points: 5, boat: 0}}
storylets:
  - title: A
    requires: "{requires}"
    effects: {effects}
"""


@pytest.mark.parametrize(
    ("requires", "said"),
    [
        ("gold > price", "gold is 4 or more"),
        ("hit_points < 0", "hit points is −1 or less"),
        ("gold >= 2 and gold < 6 and wet", "gold is 2 to 5 and it is wet"),
        ("turn > 1 and turn <= 3", "it is turn 2 to 3"),
        ("turn < 3", "it is turn 2 or earlier"),
        ("gold", "gold is not 0"),
        ("not gold", "gold is 0"),
        ("not rich", "gold is 9 or less"),
        ("boat == 1 and not cold", "boat is marked and it is not cold"),
        ("boat < 1", "boat is not marked"),
        ("dry or boat or wet", "it is dry or wet, or boat is marked"),
        ("(rich or boat) and dry", "(gold is 10 or more, or boat is marked) and it is dry"),
        ("rich or boat and dry", "gold is 10 or more, or (boat is marked and it is dry)"),
        ("not (dry and boat)", "it is not true that (it is dry and boat is marked)"),
        ("gold + 1 >= hit_points * 2", "gold + 1 is at least hit points × 2"),
        ("gold - (turn - 1) == 2", "gold − (the turn number − 1) is 2"),
        ("turn % 2 == 0", "(the remainder of the turn number ÷ 2) is 0"),
        ("gold + boat > 1", "gold + (1 if boat is marked, otherwise 0) is 2 or more"),
        (
            "rich if wet else gold",
            "((1 if gold is 10 or more, otherwise 0) if it is wet, otherwise gold) is not 0",
        ),
    ],
)
def test_requirements(game, requires, said):
    found = game(FILE.format(requires=requires, effects="boat = 1"))
    words = Words(found)
    assert words.all_of(words.needs(found.storylets[0].requires)) == said


@pytest.mark.parametrize(
    ("effects", "said"),
    [
        ("[gold -= price, hit_points += 2d6]", "Lose 3 gold, gain 2d6 hit points."),
        (
            "[{if: boat, then: end afloat}, end sunk]",
            "If boat is marked, the game ends: “afloat”. Otherwise the game ends: “sunk”.",
        ),
        ("gold += -2", "Lose 2 gold."),
        ("[boat = 1, boat = 0]", "Mark boat, clear boat."),
        ("[boat = 1, boat += 1]", "Set boat to 1, gain 1 boat."),
        ("gold -= d6 + 1", "Take (d6 + 1) from gold."),
        ("[gold *= 2, gold //= 3]", "Multiply gold by 2, divide gold by 3 (round down)."),
        ("gold = max(gold, 0)", "Raise gold to 0 if it is below that."),
        (
            "gold = clamp(gold, 0, 9)",
            "Raise gold to 0 if it is below that, and lower it to 9 if above.",
        ),
        ("gold = abs(gold - 3)", "Set gold to ((gold − 3) without its sign)."),
        ("[luck = d6, gold += luck]", "Note d6 as “luck”, add luck to gold."),
        ("gold += coin", "Add a coin (heads 1, tails 0) to gold."),
        ("gold = 4d6kh3", "Set gold to 4d6 (keep the highest 3)."),
        ("gold = d12r", "Set gold to d12 (reroll any 12)."),
        ("gold = d6/2", "Set gold to d6 (divide by 2, rounding up)."),
        ("gold = d6!", "Set gold to d6 (on a 6, roll that die again and add)."),
        ("gold = d66 + d% + 4dF", "Set gold to (d66 + d100 + 4dF)."),
        ("gold = (gold)d6", "Set gold to (as many d6 as gold)."),
        ("gold = lowest(2d6)", "Set gold to (the lowest die of 2d6)."),
        ("gold = count(3d6 >= 5)", "Set gold to (1 for each die of 3d6 that is at least 5)."),
        (
            "[{if: 2d6 > 7, then: [gold += 1, {if: wet, then: end lost}], "
            "else: boat = 0}, gold += 2]",
            "If 2d6 is 8 or more, gain 1 gold and (if it is wet, the game ends: “lost”); "
            "otherwise clear boat. Gain 2 gold.",
        ),
    ],
)
def test_effects(game, effects, said):
    found = game(FILE.format(requires="dry", effects=effects))
    assert sentences(found.storylets[0].options[0].effects, Words(found), found.state) == said

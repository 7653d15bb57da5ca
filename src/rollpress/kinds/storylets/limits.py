"""How large a game of storylets may be. Work is counted as it is for other games."""

MAX_STORYLETS = 500
MAX_CHOICES = 12  # in one storylet
MAX_OFFER = 10
MAX_TURNS = 1_000
# A rule is a storylet, a choice, a requirement, a step, or one stat's record of one offer.
# A long expression counts as several.
MAX_RULES = 10_000
PARTS_IN_A_RULE = 5
MAX_SIZE = 1_000_000  # turns × rules
MAX_HELD = 10_000_000  # choices × the playthroughs that go on side by side

USUAL_PLAYTHROUGHS = 10_000
MAX_PLAYTHROUGHS = 1_000_000
# Playthroughs × turns × rules.
MAX_WORK = 30_000_000_000
# For each batch of playthroughs: throwing the dice, and a policy's weighing of the offers.
# Each turn adds its share, so that a game which would overspend is refused in its first turns.
DICE_WORK = 1_500_000_000
POLICY_WORK = 6_000_000_000
WEIGHING_OVERHEAD = 100_000  # for one choice on one turn
# Starting a step that throws dice, which MAX_SIZE limits already.
RULE_OVERHEAD = 10_000

"""How large a game of storylets may be. Work is counted as it is for other games."""

MAX_STORYLETS = 500
MAX_CHOICES = 12  # in one storylet
MAX_OFFER = 10
MAX_TURNS = 1_000
# Turns × rules, where a rule is a storylet, a choice, a requirement or a step.
MAX_SIZE = 500_000

USUAL_PLAYTHROUGHS = 10_000
MAX_PLAYTHROUGHS = 1_000_000
# Playthroughs × turns × rules.
MAX_WORK = 30_000_000_000
# For each batch of playthroughs: throwing the dice, and a policy's weighing of the offers.
DICE_WORK = 1_500_000_000
POLICY_WORK = 1_500_000_000

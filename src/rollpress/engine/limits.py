"""How large a game may be, and how much work goes into playing it.

Work is counted, not timed, so that the same engine runs on every machine. Its unit is about one
step taken in one sampled game.
"""

from rollpress.model.problem import Mistake

MAX_TURNS = 10_000
MAX_STEPS = 500  # in a turn, nested ones included
MAX_NAMES = 100  # params, and state variables
MAX_VARIANTS = 20
MAX_SWEEPS = 20
MAX_SWEEP_CELLS = 400
MAX_DECKS = 20
MAX_CARDS = 1_000  # in one deck
MAX_FACES = 100  # of a die whose faces are listed
MAX_FACE = 10_000  # the number on one, either side of zero
MAX_ROUNDS = 1_000  # of one `repeat`
MAX_NESTED_REPEATS = 4
MAX_OPTIONS = 20  # in one `choose`
MAX_PLAYERS = 10
MAX_VALUES = 500_000  # different values that one variable ends on

# Starting a step costs as much as taking it in this many games.
STEP_OVERHEAD = 1_000

MAX_HELD = 12_000_000  # numbers that the exact solver holds at once: states × variables
EXACT_WORK = 600_000_000
PEAK_WORK = 150_000_000  # for all the peaks that need a solution of their own
TRIAL_WORK = 5_000_000  # done before asking whether the rest will fit

MAX_GAMES = 100_000_000
MAX_SAMPLED_WORK = 20_000_000_000
FIRST_BATCH_WORK = 500_000_000  # for the first thousand games
# Where no number of games is asked for, fewer than usual are played if they are long.
USUAL_GAMES = 100_000
USUAL_SAMPLED_WORK = 200_000_000

# For best play: the states that are told apart, the moves between them, and the work of finding
# and weighing them.
MAX_STATES = 1_500_000
MAX_MOVES = 8_000_000
BEST_WORK = 1_200_000_000
# For best play that is found turn by turn: the states of all the turns, and the work of finding
# them; and the work of fitting values in their place.
MAX_TURN_STATES = 1_000_000
TURN_STATES_WORK = 600_000_000
FITTING_WORK = 1_500_000_000
# For trying out strategy cards, or players to stand in for the best.
CARD_WORK = 300_000_000

# For `rollpress tune`: the params varied, the values of one, and the settings that a search plays.
MAX_VARIED = 8
MAX_VARIED_VALUES = 100_000
MOST_TUNED = 1_000
MOST_TUNED_WHOLE = 100_000  # with `--all`
# A grid is played whole, unasked, if it takes no more work than this.
WHOLE_GRID_WORK = 2_000_000_000
# A first look at a setting: the work of solving it, or else the games and the work of sampling it.
ROUGH_WORK = 100_000_000
ROUGH_GAMES = 20_000
ROUGH_SAMPLED_WORK = 20_000_000


def too_many_rounds(rounds: int) -> Mistake:
    return Mistake(
        f"this `repeat` would go round {rounds:,} times",
        f"the limit is {MAX_ROUNDS:,}; keep its count down, as in `repeat: min(count, 20)`",
        code="over-limit",
    )

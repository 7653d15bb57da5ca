"""The engine that plays games with seeded random dice, a batch at a time."""

from collections.abc import Collection, Iterable

import numpy as np

from rollpress.dice.sampling import Sampler
from rollpress.dice.syntax import dice_thrown, walk
from rollpress.games import limits
from rollpress.games.batch import Batch, Value
from rollpress.games.rules import Change, Fork, Rules
from rollpress.games.runner import Runner, peak_of
from rollpress.games.tally import Tally
from rollpress.model.game import TURN, UNFINISHED
from rollpress.model.problem import Mistake
from rollpress.model.results import Results

# The first batch shows what a game costs. The rest keep their columns in the processor's cache.
FIRST_BATCH = 1_000
BATCH = 2**15


class SampledRunner(Runner):
    """Each row is one game, and a roll gives it one value."""

    def __init__(self, file: str, seed: int, peaks: Iterable[str] = ()) -> None:
        super().__init__(file, peaks)
        self.generator = np.random.default_rng(seed)
        # In all, and without the overhead of starting each step.
        self.work = self.row_work = 0.0
        self._samplers: dict[Change | Fork, tuple[Sampler, float]] = {}

    def roll(self, action: Change | Fork, batch: Batch) -> tuple[Batch, Value]:
        if action not in self._samplers:
            size = len(list(walk(action.expression))) + len(dice_thrown(action.expression))
            self._samplers[action] = Sampler(action.expression), max(1, size / 5)
        sampler, cost = self._samplers[action]
        self.row_work += cost * batch.rows
        self.work += cost * (batch.rows + limits.STEP_OVERHEAD)
        return batch, sampler.roll(self.generator, batch.rows, batch.values)


def sample(
    rules: Rules, games: int, seed: int, peaks: Collection[str], budget: float | None = None
) -> Results:
    """Play so many games; or, given a budget of work, as many of them as it pays for."""
    runner = SampledRunner(rules.file, seed, peaks)
    tally = Tally([*rules.variables, *map(peak_of, peaks)])
    played = min(games, FIRST_BATCH)
    _play_batch(rules, runner, tally, played)
    cost = max(runner.row_work / played, 1)
    affordable = int((budget or limits.MAX_SAMPLED_WORK) / cost) // FIRST_BATCH * FIRST_BATCH
    if games > max(affordable, played) and not budget:
        raise Mistake(
            f"{games:,} games of this length would take too long",
            f"play at most {affordable:,}, or lower `max_turns`",
        )
    while (rows := min(BATCH, min(games, affordable) - played)) > 0:
        _play_batch(rules, runner, tally, rows)
        played += rows
    return tally.results(rules, played)


def _play_batch(rules: Rules, runner: SampledRunner, tally: Tally, rows: int) -> None:
    is_first = not runner.work
    batch = runner.run(rules.start, Batch(rows, {}), tally.add)
    for turn in range(1, rules.max_turns + 1):
        batch.values[TURN] = turn
        batch = runner.run(rules.turn, batch, tally.add)
        if not batch.rows:
            return
        if is_first and runner.work > limits.FIRST_BATCH_WORK:
            raise Mistake(
                f"games are still going after {turn:,} turns, and take too long to play",
                "check that the game can end, or lower `max_turns`",
            )
    tally.add(UNFINISHED, batch)

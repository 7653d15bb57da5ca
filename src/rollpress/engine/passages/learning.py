"""A player for a gamebook that has too many states for best play: it learns the better links."""

import numpy as np

from rollpress.engine.actions import Branch, Decision, Names, everything
from rollpress.engine.batch import Batch, Chances, Value
from rollpress.engine.passages.links import backwards, reached, target_of
from rollpress.engine.passages.rules import PassageRules
from rollpress.engine.passages.walking import SampledGames, games_in
from rollpress.engine.states import Rows
from rollpress.engine.steps import Aim, End

ROUNDS, GAMES_A_ROUND = 8, 4_000
# An option's liking is multiplied by e to this power, times how far its games did better than
# the other options', in standard deviations.
EAGERNESS = 4
# No liking falls below this share of the greatest, so that no loop holds the player for ever.
LEAST_LIKING = 0.004


class Learner:
    """It has a liking for each option, whatever its scores are, and picks by those at random."""

    reads: Names = frozenset()

    def __init__(self, rules: PassageRules, aim: Aim, seed: int) -> None:
        self._dice = np.random.default_rng([seed, 1])
        self._likings = _first_likings(rules, aim)
        self._picks: dict[Decision, list[tuple[Rows, Rows]]] | None = None
        for number in range(ROUNDS):
            self._picks = {}
            played = SampledGames(rules, self, 1, GAMES_A_ROUND, seed + 1 + number)
            for decision, made in self._picks.items():
                games, options = map(np.concatenate, zip(*made, strict=True))
                self._learn(decision, options, played.scores.take(games) * aim.sign)
        self._picks = None

    def pick(self, decision: Decision, batch: Batch, is_open: list[Value]) -> Value:
        columns = np.array([np.broadcast_to(each, batch.rows) for each in is_open])
        totals = (columns * self._likings[decision][:, None]).cumsum(axis=0)
        options = (self._dice.random(batch.rows) * totals[-1] >= totals[:-1]).sum(axis=0)
        if self._picks is not None:
            self._picks.setdefault(decision, []).append((games_in(batch), options))
        return np.asarray(options, np.int64)

    def _learn(self, decision: Decision, options: Rows, scores: Chances) -> None:
        if spread := scores.std():
            count = len(decision.branches)
            sums = np.bincount(options, (scores - scores.mean()) / spread, count)
            # An option that was seldom tried is judged gently.
            gains = sums / (np.bincount(options, minlength=count) + 20)
            likings = self._likings[decision] * np.exp(EAGERNESS * (gains - gains.max()))
            self._likings[decision] = np.maximum(likings / likings.max(), LEAST_LIKING)


def _first_likings(rules: PassageRules, aim: Aim) -> dict[Decision, Chances]:
    """An option after which no link leads to the ending that is aimed at is hardly tried."""
    endings = [[a.ending for a in everything(own) if isinstance(a, End)] for own in rules.passages]
    goals = (place for place, own in enumerate(endings) if aim.of in own)
    hopeful = reached(backwards(rules.links), goals)

    def liking(branch: Branch) -> float:
        last = branch.body[-1] if branch.body else None
        if aim.measure != "chance" or aim.sign < 0 or not isinstance(last, End):
            return 1
        own = (a.ending for a in everything(branch.body) if isinstance(a, End))
        return 1 if any(e == aim.of or target_of(e) in hopeful for e in own) else LEAST_LIKING

    decisions = (a for own in rules.passages for a in everything(own) if isinstance(a, Decision))
    return {each: np.array([float(liking(b)) for b in each.branches]) for each in decisions}

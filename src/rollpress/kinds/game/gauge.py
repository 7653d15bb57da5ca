"""A plain game, as `rollpress tune` plays it."""

from collections.abc import Collection, Mapping, Sequence

from rollpress.engine import limits
from rollpress.engine.balance.measures import Measure, Measures
from rollpress.engine.balance.shared_dice import sample_shared
from rollpress.engine.balance.wants import Trial
from rollpress.engine.exact.solving import solve
from rollpress.engine.exact.spreading import TooLarge, WorkLimit
from rollpress.engine.play import play_out
from rollpress.engine.players.casting import Seat, seat
from rollpress.engine.results import Results
from rollpress.engine.rules import prepare
from rollpress.engine.steps import SKILLED
from rollpress.immutable import immutable
from rollpress.kinds.game.model import Game
from rollpress.model.problem import Mistake, Problem, Stopped

# Reading the rules and starting an engine cost about this much.
SETTING_WORK = 1_000_000


@immutable
class GameGauge:
    game: Game
    variant: str | None
    overrides: dict[str, str]
    player: str | None
    # Given a number, it samples where it could solve.
    games: int | None
    seed: int

    @property
    def measures(self) -> Measures:
        return self.game.measures

    def check(self, params: Mapping[str, str]) -> list[Problem]:
        return prepare(self.game, self.variant, {**self.overrides, **params})[1]

    def read(self, params: Mapping[str, str], measures: Sequence[Measure], closely: bool) -> Trial:
        played: dict[str | None, Results] = {}
        work, names = 0.0, []
        for player in dict.fromkeys(each.player for each in measures):
            seated = seat(
                self.game, self.variant, {**self.overrides, **params}, player or self.player
            )
            peaks = [each.of for each in measures if each.measure == "peak"]
            if closely:
                games = self.games and max(self.games, limits.USUAL_GAMES)
                played[player] = play_out(seated, games, self.seed + 1, peaks=peaks)
            else:
                played[player], spent = self._roughly(seated, peaks)
                work += SETTING_WORK + spent + seated.work
            names.append(seated.player)
        readings = tuple(each.read(played[each.player]) for each in measures)
        return Trial(readings, work, SKILLED if SKILLED in names else names[0])

    def _roughly(self, seated: Seat, peaks: Collection[str]) -> tuple[Results, float]:
        budget = WorkLimit(limits.ROUGH_WORK)
        try:
            try:
                if not self.games:
                    results = solve(seated.rules, peaks, 0.2, budget)
                    if len(results.peak) == len(set(peaks)):
                        return results, budget.spent
            except TooLarge:
                pass
            games = self.games or limits.ROUGH_GAMES
            allowance = limits.MAX_SAMPLED_WORK if self.games else limits.ROUGH_SAMPLED_WORK
            results, spent = sample_shared(seated.rules, games, self.seed, peaks, allowance)
        except Mistake as mistake:
            raise Stopped(mistake.at(self.game.file)) from None
        return results, budget.spent + spent

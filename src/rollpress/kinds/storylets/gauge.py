"""Storylets, as `rollpress tune` plays them."""

from collections.abc import Mapping, Sequence

from rollpress.engine.balance.measures import Measure, Measures
from rollpress.engine.balance.wants import Trial
from rollpress.engine.limits import TURN_STATES_WORK
from rollpress.engine.steps import BEST
from rollpress.immutable import immutable
from rollpress.kinds.storylets import limits
from rollpress.kinds.storylets.deck import Playable, prepare, with_settings
from rollpress.kinds.storylets.play_as import play_as
from rollpress.model.problem import Mistake, Problem, Stopped


@immutable
class StoryletsGauge:
    game: Playable
    playthroughs: int | None
    seed: int

    @property
    def measures(self) -> Measures:
        return self.game.measures

    def check(self, params: Mapping[str, str]) -> list[Problem]:
        try:
            return prepare(with_settings(self.game, params))[1]
        except Mistake as mistake:
            return [mistake.at(self.game.file)]

    def read(self, params: Mapping[str, str], measures: Sequence[Measure], closely: bool) -> Trial:
        game, problems = prepare(with_settings(self.game, params))
        if problems:
            raise Stopped(problems[0])
        count = self.playthroughs or limits.USUAL_PLAYTHROUGHS
        if closely:
            count = max(
                count, min(4 * limits.USUAL_PLAYTHROUGHS, limits.MAX_WORK // game.deck.size)
            )
        players = dict.fromkeys(each.player for each in measures)
        played = {name: play_as(game, name, count, self.seed + closely).results for name in players}
        work = sum(
            count * game.deck.size + TURN_STATES_WORK * ((name or game.policy) == BEST)
            for name in players
        )
        readings = tuple(each.read(played[each.player]) for each in measures)
        return Trial(readings, work, played[measures[0].player].player)

"""A gamebook's figures: exact where the budget allows, and otherwise sampled."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from math import fsum, sqrt

from rollpress.engine import limits
from rollpress.engine.exact.spreading import TooLarge, WorkLimit
from rollpress.engine.passages.learning import Learner
from rollpress.engine.passages.links import reached
from rollpress.engine.passages.planning import PassagePlan, PassageProgram
from rollpress.engine.passages.rules import prepare_passages
from rollpress.engine.passages.walking import MOST_TRAILED, SampledGames, solved_traffic
from rollpress.engine.rules import Chooser
from rollpress.engine.steps import BEST, RANDOM, SKILLED, UNFINISHED
from rollpress.engine.tally import Z_95, share_margin
from rollpress.kinds.gamebook.model import Gamebook, GamebookFigures, HeroChances, ReaderResults
from rollpress.model.problem import Problem, Report, Stopped, quoted
from rollpress.text.numbers import percent

PLAN_WORK, WALK_WORK = limits.BEST_WORK / 2, limits.EXACT_WORK / 6
# The games that are sampled: of one player, and in all for the table of chances.
USUAL_GAMES, TABLE_GAMES = 20_000, 100_000
# Going round a loop comes this near to a certain ending.
CERTAIN = 1 - 1e-12


class GamebookSolver:
    """Any of its methods may raise Stopped."""

    def __init__(
        self, gamebook: Gamebook, overrides: Mapping[str, str] | None = None, seed: int = 0
    ) -> None:
        self.gamebook, self.seed = gamebook, seed
        self.rules = prepare_passages(gamebook, overrides)[0]
        self.program = PassageProgram(self.rules)

    @cached_property
    def plan(self) -> PassagePlan | None:
        """Returns None if it cannot be found, or would go by what the reader cannot see."""
        if self.gamebook.hidden:
            return None
        with suppress(TooLarge):
            return PassagePlan(self.rules, self.program, WorkLimit(PLAN_WORK))
        return None

    @cached_property
    def strongest(self) -> Chooser | None:
        """Returns None if there is no aim, so that every choice is made at random."""
        aim = self.rules.aim
        return (self.plan or Learner(self.rules, aim, self.seed)) if aim else None

    def results(
        self, at_random: bool = False, games: int | None = None, kept: Iterable[str] = ()
    ) -> ReaderResults:
        """The final means are those of `kept`, if they can be had without sampling."""
        rules, chooser = self.rules, None if at_random else self.strongest
        player = RANDOM if not chooser else BEST if self.plan and self.plan.is_best else SKILLED
        traffic = None
        for own in dict.fromkeys([tuple(kept), ()]) if not games and player != SKILLED else ():
            with suppress(TooLarge):
                traffic = solved_traffic(rules, self.program, chooser, WorkLimit(WALK_WORK), own)
                break
        if traffic is None:
            games = games or USUAL_GAMES
            traffic = SampledGames(rules, chooser, 1, games, self.seed).traffic
        total = fsum(traffic.endings.values())
        met = dict.fromkeys(rules.endings, 0.0) | traffic.endings
        endings = {name: each / total for name, each in met.items()}
        return ReaderResults(
            player,
            games,
            endings,
            {name: share_margin(share, games) for name, share in endings.items()},
            tuple(traffic.seen[place] / total for place in range(len(rules.passages))),
            traffic.read / total,
            {
                name: traffic.finals[name] / total
                for name in rules.variables
                if name in traffic.finals
            },
        )

    def chances(self) -> HeroChances | None:
        if not (aim := self.rules.aim):
            return None
        is_chance = aim.measure == "chance"
        if (plan := self.plan) and plan.is_best:
            best, at_random = (
                tuple(1.0 if is_chance and value > CERTAIN else value for value in values)
                for values in (plan.best, plan.at_random)
            )
            return HeroChances(best, at_random)
        heroes = len(self.rules.heroes)
        games = min(max(TABLE_GAMES // heroes // 1_000, 1) * 1_000, USUAL_GAMES)
        scores = [
            SampledGames(self.rules, chooser, heroes, games, self.seed).scores.reshape(-1, heroes)
            for chooser in (self.strongest, None)
        ]
        best, at_random = (tuple(each.mean(axis=0).tolist()) for each in scores)
        margin = Z_95 * max(float(each.std(axis=0).max()) for each in scores) / sqrt(games)
        if is_chance:
            margin = max(share_margin(share, games) for share in best + at_random)
        return HeroChances(best, at_random, games, margin)

    def route(self) -> tuple[int, ...]:
        """Returns the commonest way in which the strongest player does best, if it ever wins."""
        if not (aim := self.rules.aim):
            return ()
        played = SampledGames(self.rules, self.strongest, 1, MOST_TRAILED, self.seed)
        never_wins = aim.measure == "chance" and aim.sign > 0 and not played.scores.any()
        return () if never_wins else played.commonest_best_route()

    def warnings(self, results: ReaderResults) -> list[Problem]:
        """What the links alone do not show."""
        report, passages = Report(self.gamebook.file), self.gamebook.passages
        linked = reached(self.rules.links, [0])
        for place in sorted(linked - self.plan.entered) if self.plan and self.plan.is_best else ():
            message = f"the passage {quoted(passages[place].name)} cannot be reached"
            hint = "it is linked to, but no roll or choice meets the conditions on the way"
            report.warning(passages[place].line, message, hint, code="unreachable-passage")
        if share := results.endings.get(UNFINISHED):
            line = passages[max(range(len(passages)), key=results.seen.__getitem__)].line
            message = f"{percent(share)} of games go round and round, and cannot end"
            hint = f"they count as `{UNFINISHED}`; see that each loop has a way out"
            report.warning(line, message, hint, code="unfinished-games")
        return report.problems


def solve_gamebook(gamebook: Gamebook) -> tuple[GamebookFigures | None, list[Problem]]:
    solver = GamebookSolver(gamebook)
    try:
        results = solver.results()
        route = solver.route() if gamebook.prints_route else ()
        return GamebookFigures(results, solver.chances(), route), solver.warnings(results)
    except Stopped as stop:
        return None, [stop.problem]

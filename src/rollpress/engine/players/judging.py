"""How well a strategy card does: exactly, on the states of best play, or else by sampling."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf

import numpy as np

from rollpress.engine import limits
from rollpress.engine.actions import Decision, Names
from rollpress.engine.batch import Batch, Value
from rollpress.engine.exact.spreading import WorkLimit
from rollpress.engine.players.advice import CardLine
from rollpress.engine.players.best import Plan, first_open
from rollpress.engine.players.exploring import SLOT
from rollpress.engine.players.value_iteration import ValueIteration
from rollpress.engine.results import Results
from rollpress.engine.rules import Rules
from rollpress.engine.sampled import SampledRunner, play_batch
from rollpress.engine.steps import TURN, USUAL_MAX_TURNS, Aim
from rollpress.engine.tally import Tally
from rollpress.immutable import immutable
from rollpress.model.problem import Mistake, Stopped

# Games for a first look, and for a close one.
GLANCE, STUDY = 1_500, 15_000
# A graph with more moves than this takes longer to weigh than a sample takes to play.
MOST_MOVES_WEIGHED = 600_000
# These dice are not those of any figure that is printed, so a lucky card is not flattered.
SEED = 2**40


@immutable
class Follower:
    lines: tuple[CardLine, ...]

    @property
    def reads(self) -> Names:
        return frozenset(line.name for line in self.lines if line.name)

    def pick(self, decision: Decision, batch: Batch, is_open: list[Value]) -> Value:
        places = {branch.name: place for place, branch in enumerate(decision.branches)}
        wishes: list[tuple[int, object]] = []
        for line in self.lines:
            if line.option in places:
                value = batch.values[line.name] if line.name else line.limit
                wishes.append(
                    (
                        places[line.option],
                        value >= line.limit if line.above else value <= line.limit,
                    )
                )
        return first_open(wishes, is_open, batch.rows)


def achieved(aim: Aim, results: Results) -> tuple[float, float]:
    """The figure that is aimed at, and its margin."""
    if aim.measure == "chance":
        return results.endings.get(aim.of, 0), results.ending_margins.get(aim.of, 0)
    values = results.turns if aim.of == TURN else results.final[aim.of]
    return values.mean, values.margin


class Judge:
    """Scores are larger for better play."""

    def __init__(self, rules: Rules, aim: Aim, plan: Plan | None, effort: float) -> None:
        self.rules, self.aim = rules, aim
        self.allowance, self.work = limits.CARD_WORK * effort, WorkLimit(inf)
        # The margin of the last score.
        self.margin = 0.0
        self._iteration: ValueIteration | None = None
        self._known: dict[object, tuple[float, float]] = {}
        if (
            plan
            and plan.is_brief(rules.max_turns)
            and len(plan.iteration.graph.slots) < MOST_MOVES_WEIGHED
        ):
            self._iteration, self._states = (
                ValueIteration(plan.iteration.graph, self.work),
                plan.states_at_choices(),
            )

    @property
    def is_tired(self) -> bool:
        return self.work.spent > self.allowance

    def card(self, lines: Iterable[CardLine], closely: bool) -> float:
        follower = Follower(tuple(lines))
        if (key := (follower, closely or bool(self._iteration))) not in self._known:
            if self._iteration:
                self._known[key] = self._weighed(follower, self._iteration), 0
            else:
                self._known[key] = self.sampled(replace(self.rules, chooser=follower), closely)
        score, self.margin = self._known[key]
        return score

    def sampled(self, rules: Rules, closely: bool) -> tuple[float, float]:
        """Returns the score with its margin.

        A player that meets an error, or cannot finish, is the worst.
        """
        runner, tally = SampledRunner(rules.file, SEED), Tally(rules.variables)
        runner.work_limit = limits.CARD_WORK / (2 if closely else 20)
        games = STUDY if closely else GLANCE
        try:
            play_batch(rules, runner, tally, games)
            results = tally.results(rules, games)
        except (Mistake, Stopped):
            return -inf, 0
        finally:
            self.work.spend(runner.spent)
        score, margin = achieved(self.aim, results)
        is_stalling = (
            results.unfinished > 0.01 and self.aim.sign < 0 and rules.max_turns >= USUAL_MAX_TURNS
        )
        return -inf if is_stalling else score * self.aim.sign, margin

    def _weighed(self, follower: Follower, iteration: ValueIteration) -> float:
        graph = iteration.graph
        taken = graph.is_open.copy()
        for decision, states in self._states.items():
            slots = np.broadcast_to(states.values[SLOT], states.rows)
            options = range(len(decision.branches))
            picks = follower.pick(
                decision, states, [graph.is_open[slots + n].astype(np.int64) for n in options]
            )
            for place in options:
                taken[slots + place] = picks == place
        return float(iteration.weigh(graph.gains, taken)[0].max())

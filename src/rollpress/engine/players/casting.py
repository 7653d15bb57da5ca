"""A game's rules with a player in the seat."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from rollpress.engine import limits
from rollpress.engine.actions import Decision, everything
from rollpress.engine.exact.solving import solve
from rollpress.engine.exact.spreading import TooLarge
from rollpress.engine.hidden import MEMORY
from rollpress.engine.players.beliefs import RememberingPlan
from rollpress.engine.players.best import Plan
from rollpress.engine.players.judging import STUDY, Follower, Judge
from rollpress.engine.players.program import Program
from rollpress.engine.players.strategy_search import Card, find_cards
from rollpress.engine.players.value_iteration import Unsettled
from rollpress.engine.rules import Rules, prepare
from rollpress.engine.sampled import sample
from rollpress.engine.steps import BEST, SKILLED, Aim, WrittenRules, check_player
from rollpress.immutable import immutable
from rollpress.model.problem import Mistake, Stopped
from rollpress.text.words import say

# A `max_turns` up to this is taken for one of the rules, and not for a guard against endless games.
FEW_TURNS = 100
# Best play that ignores `max_turns` is still best if no more of its games than this reach it.
UNTROUBLED = 1e-9


@immutable
class Seat:
    rules: Rules
    # `skilled` where `best` was asked for and could not be found.
    player: str
    plan: Plan | None = None
    # Strategy cards, if they were searched for on the way, and the rules that they are for.
    cards: tuple[Card, ...] = ()
    unplayed: Rules | None = None

    @property
    def work(self) -> float:
        """About what it took to find the player."""
        if self.player == SKILLED:
            return limits.BEST_WORK
        return self.plan.iteration.budget.spent if self.plan else 0


def seat(
    game: WrittenRules,
    variant: str | None,
    overrides: Mapping[str, str] | None,
    player: str | None,
    effort: float = 1,
) -> Seat:
    """Raises Stopped."""

    def rules_for(name: str) -> Rules:
        rules, problems = prepare(game, variant, overrides, player=name)
        if problems:
            raise Stopped(problems[0])
        return rules

    try:
        rules = rules_for(player := check_player(game, player))
        has_choices = any(isinstance(action, Decision) for action in everything(rules.turn))
        if player != BEST or not game.aim or not has_choices:
            return Seat(rules, player)
        plan, is_best = _plan(rules, game.aim, effort)
    except Mistake as mistake:
        raise Stopped(mistake.at(game.file)) from None
    if is_best:
        return Seat(replace(rules, chooser=plan), BEST, plan)
    if not plan and game.decks and not game.hidden:
        # What is best if cards go straight back is often nearly best, and has far fewer states.
        with suppress(TooLarge, Stopped):
            program = Program(rules, game.aim, rules.max_turns <= FEW_TURNS, replacing=True)
            plan = Plan(rules.file, program, effort / 4)
    judge = Judge(rules, game.aim, None, effort)
    cards = find_cards(judge, Program(rules, game.aim, rules.max_turns <= FEW_TURNS), plan)
    choosers = [*filter(None, [plan]), Follower(cards[-1]), None]
    rivals = [*(replace(rules, chooser=each) for each in choosers), *map(rules_for, game.players)]
    winner = max(rivals, key=lambda rival: judge.sampled(rival, closely=True)[0])
    return Seat(winner, SKILLED, cards=tuple(cards), unplayed=rules)


def skilled_note() -> str:
    return say(
        "This game has too many states for best play to be worked out. The skilled "
        "player is the strongest that was found, and a stronger one may exist."
    )


def _plan(rules: Rules, aim: Aim, effort: float) -> tuple[Plan | None, bool]:
    """Returns the plan, and whether it is optimal. It counts turns only if it must."""
    found, planner = None, RememberingPlan if MEMORY in rules.cards else Plan
    for timed in (True, False) if rules.max_turns <= FEW_TURNS else (False, True):
        try:
            found = planner(rules.file, Program(rules, aim, timed), effort)
        except Unsettled:
            continue
        except TooLarge:
            if timed:
                continue
            break
        if (
            found.is_brief(rules.max_turns)
            or _unfinished(replace(rules, chooser=found), effort) <= UNTROUBLED
        ):
            return found, True
    return found, False


def _unfinished(rules: Rules, effort: float) -> float:
    try:
        return solve(rules, (), effort).unfinished
    except TooLarge:
        return sample(rules, STUDY, 0, ()).unfinished

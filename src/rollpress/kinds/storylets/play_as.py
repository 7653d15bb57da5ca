"""A game of storylets, played by the player that is asked for."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from math import inf

import numpy as np

from rollpress.engine.batch import Batch, Chances
from rollpress.engine.exact.spreading import TooLarge, WorkLimit
from rollpress.engine.limits import FITTING_WORK, TURN_STATES_WORK
from rollpress.engine.players.by_turns import solve_by_turns
from rollpress.engine.players.casting import skilled_note
from rollpress.engine.players.fitting import ROUNDS, SEED, fit_by_turns
from rollpress.engine.players.judging import achieved
from rollpress.engine.states import Rows
from rollpress.engine.steps import BEST, SKILLED, TURN, Aim
from rollpress.kinds.storylets import limits
from rollpress.kinds.storylets.deck import Playable, prepare, with_player
from rollpress.kinds.storylets.lookahead import OfferLookahead
from rollpress.kinds.storylets.model import RANDOM, Balance
from rollpress.kinds.storylets.offers import Truths
from rollpress.kinds.storylets.playing import play
from rollpress.model.problem import Mistake, Stopped

# The share of choices that are made at random in exploring, so that other states are met too.
STRAYING = 0.3
# Playthroughs for choosing among the players that could stand in for the best.
AUDITION = 3_000


def play_as(
    game: Playable,
    player: str | None = None,
    playthroughs: int = limits.USUAL_PLAYTHROUGHS,
    seed: int = 0,
) -> Balance:
    """With no `player`, the file's own plays. Raises Stopped."""
    game = _as(game, player) if player else game
    if game.policy != BEST or not game.aim:
        return _by(game.policy, play(game, playthroughs, seed))
    try:
        ahead = OfferLookahead(game.deck, game.aim, WorkLimit(TURN_STATES_WORK))
        try:
            figure = solve_by_turns(ahead)
        except TooLarge:
            balance = _by(SKILLED, _guided(*_strongest(game, game.aim), playthroughs, seed))
            return replace(balance, results=replace(balance.results, notes=(skilled_note(),)))
        return replace(_by(BEST, _guided(game, ahead, playthroughs, seed)), at_best=figure)
    except TooLarge:
        mistake = Mistake(
            "the choices have too many outcomes to weigh", "throw fewer dice", code="over-limit"
        )
        raise Stopped(mistake.at(game.file, game.lines.get(("aim",)))) from None


def _as(game: Playable, player: str) -> Playable:
    found, problems = prepare(with_player(game, player))
    if problems:
        raise Stopped(problems[0])
    return found


def _by(player: str, balance: Balance) -> Balance:
    return replace(balance, results=replace(balance.results, player=player))


def _guided(game: Playable, ahead: OfferLookahead | None, playthroughs: int, seed: int) -> Balance:
    if ahead:
        ahead.budget.limit = inf
    return play(game, playthroughs, seed, ahead)


def _strongest(game: Playable, aim: Aim) -> tuple[Playable, OfferLookahead | None]:
    names = [RANDOM, *game.players]
    if aim.measure == "final" and aim.of != TURN:
        names.append(f"{'most' if aim.sign > 0 else 'least'} {aim.of}")
    rivals: list[tuple[Playable, OfferLookahead | None]] = [
        (_as(game, name), None) for name in names
    ]
    with suppress(TooLarge):
        scout = _Scout(game, OfferLookahead(game.deck, aim, WorkLimit(FITTING_WORK)))
        fit_by_turns(scout.ahead, scout.explore)
        rivals.insert(0, (game, scout.ahead))

    def score(rival: tuple[Playable, OfferLookahead | None]) -> float:
        with suppress(Stopped, TooLarge):
            return aim.sign * achieved(aim, _guided(*rival, AUDITION, SEED + ROUNDS).results)[0]
        return -inf

    return max(rivals, key=score)


class _Scout:
    """Plays by what is known so far, and keeps the states that it meets."""

    def __init__(self, game: Playable, ahead: OfferLookahead) -> None:
        self.game, self.ahead = game, ahead
        self.seen: dict[int, list[Batch]] = defaultdict(list)

    def explore(self, games: int, seed: int, dice: np.random.Generator) -> dict[int, list[Batch]]:
        self.dice = dice
        play(self.game, games, seed, self)
        return self.seen

    def scores(self, offers: Rows, is_open: Truths, batch: Batch) -> Chances:
        self.seen[int(batch.values[TURN])].append(batch.take(np.arange(batch.rows)))
        alike = np.where(is_open, 0.0, -np.inf)
        if not self.ahead.worth:
            return alike
        strays = self.dice.random(batch.rows) < STRAYING
        return np.where(strays, alike, self.ahead.scores(offers, is_open, batch))

"""A game of storylets, played by the player that is asked for."""

from contextlib import suppress
from dataclasses import replace
from math import inf

from rollpress.engine.exact.spreading import TooLarge
from rollpress.engine.players.judging import achieved
from rollpress.engine.steps import BEST, SKILLED, TURN, Aim
from rollpress.kinds.storylets import limits
from rollpress.kinds.storylets.deck import Playable, prepare, with_player
from rollpress.kinds.storylets.model import RANDOM, Balance
from rollpress.kinds.storylets.players.best import best_play
from rollpress.kinds.storylets.players.foresight import Foresight
from rollpress.kinds.storylets.players.skilled import ROUNDS, SEED, skilled_play
from rollpress.kinds.storylets.playing import play
from rollpress.model.problem import Mistake, Stopped
from rollpress.text.words import say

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
        try:
            sight, figure = best_play(game.deck, game.aim)
        except TooLarge:
            balance = _by(SKILLED, _guided(*_strongest(game, game.aim), playthroughs, seed))
            note = say(
                "This game has too many states for best play to be worked out. The skilled "
                "player is the strongest that was found, and a stronger one may exist."
            )
            return replace(balance, results=replace(balance.results, notes=(note,)))
        return replace(_by(BEST, _guided(game, sight, playthroughs, seed)), at_best=figure)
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


def _guided(game: Playable, sight: Foresight | None, playthroughs: int, seed: int) -> Balance:
    if sight:
        sight.runner.budget.limit = inf
    return play(game, playthroughs, seed, sight)


def _strongest(game: Playable, aim: Aim) -> tuple[Playable, Foresight | None]:
    names = [RANDOM, *game.players]
    if aim.measure == "final" and aim.of != TURN:
        names.append(f"{'most' if aim.sign > 0 else 'least'} {aim.of}")
    rivals: list[tuple[Playable, Foresight | None]] = [(_as(game, name), None) for name in names]
    with suppress(TooLarge):
        rivals.insert(0, (game, skilled_play(game, aim)))

    def score(rival: tuple[Playable, Foresight | None]) -> float:
        with suppress(Stopped, TooLarge):
            return aim.sign * achieved(aim, _guided(*rival, AUDITION, SEED + ROUNDS).results)[0]
        return -inf

    return max(rivals, key=score)

"""All that the book prints about one game."""

from collections.abc import Mapping
from dataclasses import replace

from rollpress.engine.balance.expecting import out_of_band
from rollpress.engine.play import advise, play, play_out, unfinished_warnings
from rollpress.engine.players.casting import seat
from rollpress.engine.results import Results
from rollpress.engine.steps import listed_players, option_names
from rollpress.kinds.game.figures import Study
from rollpress.kinds.game.model import Game
from rollpress.kinds.game.sweeps.solving import tabulate
from rollpress.kinds.game.tracks import size_for_all, sizes
from rollpress.model.problem import Problem, Stopped, has_errors

# Played to print beside the exact figures; fewer, where that would make too many turns.
GAMES_BESIDE = 10_000
TURNS_BESIDE = 2_000_000


def study(game: Game) -> tuple[Study | None, list[Problem]]:
    try:
        seated = seat(game, None, None, None)
        base = play_out(seated)
        games = (
            GAMES_BESIDE if base.turns.mean * GAMES_BESIDE < TURNS_BESIDE else GAMES_BESIDE // 10
        )
        sampled = base if base.method == "sampled" else play_out(seated, games)
        players = with_others(game, base)
    except Stopped as stop:
        return None, [stop.problem]
    problems = unfinished_warnings(game, base)
    for name in (name for name in game.players if name in players):
        problems += unfinished_warnings(game, players[name], f"for the player `{name}`")
    problems += out_of_band(game.file, game.expect, lambda name: players.get(name or "", base))
    sheet = game.sized
    variants, variant_tracks, sweeps = {}, {}, []
    for name in game.variants:
        case = f"in the variant `{name}`"
        try:
            variants[name] = play(game, name)
            problems += unfinished_warnings(game, variants[name], case)
            rivals = with_others(game, variants[name], name).values() if sheet.tracks else ()
            variant_tracks[name] = sizes(sheet.tracks, *rivals)
        except Stopped as stop:
            problems.append(replace(stop.problem, message=f"{case}, {stop.problem.message}"))
    for sweep in game.sweeps:
        try:
            tables, warnings = tabulate(game, sweep)
            sweeps += tables
            problems += warnings
        except Stopped as stop:
            problems.append(stop.problem)
    if has_errors(problems):
        return None, problems
    everyone = list(players.values())
    found = Study(
        base=base,
        sampled=sampled,
        variants=variants,
        tracks=sizes(sheet.tracks, *everyone),
        clocks=sizes(sheet.clocks, *everyone),
        journal=size_for_all(sheet.journal, everyone) if sheet.journal else None,
        variant_tracks=variant_tracks,
        players=players if len(players) > 1 else {},
        advice=advise(game, seated),
        sweeps=tuple(sweeps),
    )
    return found, problems


def with_others(
    game: Game,
    first: Results,
    variant: str | None = None,
    overrides: Mapping[str, str] | None = None,
) -> dict[str, Results]:
    """`first`, and if there are choices, those of the other listed players. Raises Stopped."""
    players = {first.player: first}
    for name in listed_players(game)[1:] if option_names(game) else ():
        try:
            players[name] = play(game, variant, overrides, player=name)
        except Stopped as stop:
            message = f"for the player `{name}`, {stop.problem.message}"
            raise Stopped(replace(stop.problem, message=message)) from None
    return players

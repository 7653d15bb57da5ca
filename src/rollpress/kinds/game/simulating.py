"""`rollpress simulate` on a plain game."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace

from rollpress.book.parts import Part
from rollpress.engine.balance.expecting import out_of_band
from rollpress.engine.play import advise, play_out, unfinished_warnings
from rollpress.engine.players.casting import seat
from rollpress.engine.results import Results, results_json
from rollpress.engine.rules import prepare
from rollpress.engine.steps import BEST, SKILLED, check_player, listed_players, option_names
from rollpress.kinds.game.figures import SweepTable
from rollpress.kinds.game.model import Game
from rollpress.kinds.game.reading import with_tables
from rollpress.kinds.game.skill import StrategyCard, knowledge, skill_parts
from rollpress.kinds.game.study import with_others
from rollpress.kinds.game.sweeps.solving import tabulate
from rollpress.kinds.game.tracks import size_for_all, sizes
from rollpress.kinds.game.view import sweep_view, view_of
from rollpress.kinds.players import bound_on_best
from rollpress.kinds.printout import Call, Printout, TextTable, WrongCall
from rollpress.model.problem import Mistake, Problem, Stopped
from rollpress.text.plain import plain


def ready_for(game: Game, call: Call) -> Game:
    """Returns the game with the cards of its tables. Raises Stopped, or WrongCall."""
    found, problems = with_tables(
        game, lambda: {id: each.table for id, each in call.tables().items()}
    )
    if not found:
        raise Stopped(problems[0])
    try:
        player = check_player(found, call.player)
    except Mistake as mistake:
        raise WrongCall(mistake.at(game.file)) from None
    if wrong := prepare(found, call.variant, call.overrides, player=player)[1]:
        raise WrongCall(*wrong)
    return found


def printout_of(game: Game, call: Call) -> Printout:
    game = ready_for(game, call)
    seated = seat(game, call.variant, call.overrides, call.player)
    results = play_out(seated, call.games, call.seed)
    is_usual = call.player in (None, listed_players(game)[0])
    sheet, players = game.sized, {results.player: results}
    if not call.player and any(sheet):
        players = with_others(game, results, call.variant, call.overrides)
    everyone = list(players.values())
    tracks, clocks = sizes(sheet.tracks, *everyone), sizes(sheet.clocks, *everyone)
    journal = [size_for_all(sheet.journal, everyone)] if sheet.journal else []
    sweeps, problems = _sweeps(game, call)
    data = results_json(results) | {
        "seed": call.seed,
        "tracks": [asdict(track) for track in tracks],
        "clocks": [asdict(clock) for clock in clocks],
        "journal": asdict(journal[0]) if journal else None,
        "sweeps": [asdict(table) for tables in sweeps for table in tables],
    }

    def results_of(name: str | None) -> Results | None:
        return (
            results
            if name == call.player or (is_usual and name in (None, listed_players(game)[0]))
            else players.get(name or "")
        )

    def text() -> Iterator[str | TextTable | Part]:
        """Only worked out if it is shown."""
        yield call.heading(game.title)
        if option_names(game):
            yield f"Player: {results.player}."
        if option_names(game) and game.aim and results.player in (BEST, SKILLED):
            if results.player == SKILLED:
                yield f"Best play scores {plain(bound_on_best(game.aim, results))}."
            yield plain(knowledge(game))
        yield from view_of(results, call.seed, [*tracks, *clocks, *journal])
        if option_names(game) and not call.player and not call.games:
            with suppress(Stopped):
                rivals = (
                    players
                    if len(players) > 1
                    else with_others(game, results, call.variant, call.overrides)
                )
                for part in skill_parts(game, rivals, advise(game, seated)):
                    yield from part.as_prose() if isinstance(part, StrategyCard) else [part]
        for tables in sweeps:
            yield from sweep_view(tables)

    problems += unfinished_warnings(game, results)
    problems += out_of_band(game.file, game.expect, results_of)
    return Printout(data, text(), problems)


def _sweeps(game: Game, call: Call) -> tuple[list[list[SweepTable]], list[Problem]]:
    """The call's player, variant and params hold wherever a sweep does not name its own."""
    sweeps, problems = [], []
    for sweep in game.sweeps if call.sweeps else ():
        shows = tuple(replace(show, player=show.player or call.player) for show in sweep.shows)
        sweep = replace(sweep, shows=shows, variant=sweep.variant or call.variant)
        try:
            sweeps.append(tabulate(game, sweep, call.overrides)[0])
        except Stopped as stop:
            problems.append(replace(stop.problem, severity="warning"))
    return sweeps, problems

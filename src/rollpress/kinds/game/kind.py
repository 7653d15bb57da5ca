"""A plain game in the book and in the terminal."""

from dataclasses import replace

from rollpress.engine.balance.wants import Gauge
from rollpress.kinds.game.figures import Study
from rollpress.kinds.game.model import Game
from rollpress.kinds.game.odds import game_odds
from rollpress.kinds.game.quotes import game_quotes, headlines
from rollpress.kinds.game.reading import read_game, with_tables
from rollpress.kinds.game.tracks import size_for_all
from rollpress.kinds.kind import BookTables, Composed, Kind
from rollpress.kinds.printout import Call, Printout
from rollpress.kinds.sheet.composing import compose_sheet
from rollpress.kinds.sheet.kit import kit_of
from rollpress.kinds.sheet.model import Piece
from rollpress.kinds.sheet.section import SheetSection
from rollpress.model.problem import Problem, Report


def solve(game: Game) -> tuple[Study | None, list[Problem]]:
    # This brings in numpy, which a build that has its figures already does without.
    from rollpress.kinds.game.study import study

    return study(game)


def compose(game: Game, study: Study, book: BookTables, report: Report) -> Composed:
    def count(piece: Piece) -> int:
        return size_for_all(piece, [*study.players.values()] or [study.base]).boxes

    layout = game.layout
    made = layout and compose_sheet(game, layout, count, game.params, book, report)
    sheets = [
        replace(each, kit=kit_of(game)) if isinstance(each, SheetSection) else each
        for each in made or ()
    ]
    odds = game_odds(game, study) if book.settings.appendix else ()
    return Composed(sheets, odds, quotes=game_quotes(game, study))


def simulate(game: Game, call: Call) -> Printout:
    from rollpress.kinds.game.simulating import printout_of

    return printout_of(game, call)


def gauge(game: Game, call: Call) -> Gauge:
    from rollpress.kinds.game.gauge import GameGauge
    from rollpress.kinds.game.simulating import ready_for

    game = ready_for(game, call)
    return GameGauge(game, call.variant, call.overrides, call.player, call.games, call.seed)


KIND = Kind(
    read_game,
    Study,
    solve,
    simulate,
    compose,
    has_variants=True,
    with_tables=with_tables,
    headlines=headlines,
    gauge=gauge,
)

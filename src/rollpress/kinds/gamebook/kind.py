"""A gamebook's figures in the book and in the terminal."""

from rollpress.book.parts import Part
from rollpress.book.quoting.quotes import Chance, Quotes
from rollpress.engine.steps import SKILLED
from rollpress.kinds.gamebook.model import Gamebook, GamebookFigures
from rollpress.kinds.gamebook.odds import chances_parts, route_parts, what_is_known
from rollpress.kinds.kind import BookTables, Composed, Kind
from rollpress.kinds.printout import Call, Printout
from rollpress.model.problem import Problem, Report
from rollpress.text.names import record_key
from rollpress.text.numbers import rounded, with_margin
from rollpress.text.plain import plain
from rollpress.text.words import say


def solve(gamebook: Gamebook) -> tuple[GamebookFigures | None, list[Problem]]:
    if not gamebook.has_endings:
        return GamebookFigures(), []
    # This brings in numpy, which a build that has its figures already does without.
    from rollpress.kinds.gamebook.solving import solve_gamebook

    return solve_gamebook(gamebook)


def compose(
    gamebook: Gamebook, figures: GamebookFigures, book: BookTables, report: Report
) -> Composed:
    odds: list[Part] = chances_parts(gamebook, figures.chances) if figures.chances else []
    if figures.route:
        numbers = book.history.numbers[gamebook.id]
        odds += route_parts([numbers[record_key(gamebook.passages[n].name)] for n in figures.route])
    return Composed(odds=odds, quotes=_quotes(gamebook, figures))


def _quotes(gamebook: Gamebook, figures: GamebookFigures) -> Quotes:
    quotes: dict[str, object] = {"title": gamebook.title, "passages": len(gamebook.passages)}
    quotes["params"] = {
        name: int(text) if text.removeprefix("-").isdecimal() else text
        for name, text in gamebook.params.items()
    }
    if results := figures.results:
        margins, aim = results.ending_margins, gamebook.aim
        endings: dict[str, object] = {
            name: with_margin(share, margins[name]) if results.games else Chance(share)
            for name, share in results.endings.items()
        }
        if results.player == SKILLED and aim and aim.of in endings and aim.measure == "chance":
            figure = endings[aim.of]
            at_least = say("at least {figure}", figure=figure)
            endings[aim.of] = at_least if aim.sign > 0 else say("at most {figure}", figure=figure)
        quotes |= {"endings": endings, "knows": plain(what_is_known(gamebook))}
    return quotes


def simulate(gamebook: Gamebook, call: Call) -> Printout:
    from rollpress.kinds.gamebook.simulating import printout_of

    return printout_of(gamebook, call)


def headlines(gamebook: Gamebook, figures: GamebookFigures) -> dict[str, str]:
    endings = figures.results.endings if figures.results else {}
    return {f"chance of {name}": f"{rounded(p * 100, 1) / 10}%" for name, p in endings.items()}


# It is read as a page is, and never from rules/.
KIND = Kind(lambda *_: None, GamebookFigures, solve, simulate, compose, headlines=headlines)

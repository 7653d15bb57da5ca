"""A sheet that needs no game, and its place in the registry."""

from dataclasses import replace

from rollpress.engine.steps import TURN
from rollpress.kinds.game.figures import Study
from rollpress.kinds.game.tracks import size
from rollpress.kinds.kind import BookTables, Composed, Kind
from rollpress.kinds.printout import Call, Printout, WrongCall
from rollpress.kinds.sheet.composing import compose_sheet
from rollpress.kinds.sheet.model import Piece, SheetFile
from rollpress.kinds.sheet.reading import read_sheet_file
from rollpress.model.problem import Mistake, Report, did_you_mean, quoted
from rollpress.text.names import slug


def _compose(sheet: SheetFile, _: bool, book: BookTables, report: Report) -> Composed:
    games = {id: each.base for id, each in book.figures.items() if isinstance(each, Study)}

    def count(piece: Piece) -> int:
        game, _, variable = piece.of.rpartition(".")
        if not game:
            hint = f"write its file's id first, as in `of: {next(iter(games), 'GAME')}.{variable}`"
            raise Mistake(
                f"{quoted(piece.of)} does not say which game it is from", hint, code="missing-game"
            )
        if (results := games.get(slug(game))) is None:
            raise Mistake(
                f"this zine has no game {quoted(game)}",
                did_you_mean(game, games),
                code="unknown-game",
            )
        if variable not in (known := (TURN, *results.peak)):
            message = f"{quoted(variable)} is not a variable in the `state` of `{game}`"
            raise Mistake(message, did_you_mean(variable, known), code="unknown-variable")
        return size(replace(piece, of=variable), results).boxes

    sections = compose_sheet(sheet, sheet.layout, count, {}, book, report)
    return Composed(sections, quotes={"title": sheet.title})


def _simulate(sheet: SheetFile, call: Call) -> Printout:
    mistake = Mistake(
        "a sheet has no game to play", f"try `rollpress roll {sheet.id}`", code="wrong-kind"
    )
    raise WrongCall(mistake.at(sheet.file))


# There is nothing to solve.
KIND = Kind(read_sheet_file, bool, lambda _: (True, []), _simulate, _compose)

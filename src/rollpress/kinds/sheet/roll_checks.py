"""Checks that every character can be rolled, and fits on the sheet."""

from rollpress.dice.exact import odds
from rollpress.dice.syntax import Expression, Name, Number, names_used, substitute
from rollpress.kinds.kind import BookTables
from rollpress.kinds.sheet.generator import Generator, Line
from rollpress.kinds.sheet.model import TICKED, Piece
from rollpress.model.problem import Mistake, Report, quoted
from rollpress.model.script import Reference
from rollpress.tables.references.chains import Throw, chances, times_of


def check_rolls(generator: Generator, book: BookTables, report: Report) -> None:
    steps = {step.name: step for step in generator.steps}
    # Each number written out as dice alone. Its extremes are at least as wide as the true ones.
    numbers: dict[str, Expression] = {}
    for name, step in steps.items():
        try:
            for each in step.sums:
                words = sorted(names_used(each.expression) - numbers.keys())
                if words and (step.piece.kind in TICKED or not isinstance(each.expression, Name)):
                    message = f"{quoted(steps[words[0]].piece.label)} is not rolled as a number"
                    raise Mistake(
                        message,
                        "sums can use only pieces whose `roll` is dice",
                        code="not-a-number",
                    )
                if not words:
                    values = odds(substitute(each.expression, numbers)).chances
                    _check_room(step.piece, max(values) * (step.piece.kind in TICKED))
            if step.sum and names_used(step.sum.expression) <= numbers.keys():
                numbers[name] = substitute(step.sum.expression, numbers)
            for reference in step.references:
                _check_reference(reference, book)
            if step.piece.kind == "slots":
                _check_room(step.piece, sum(map(_most_slots, step.lines)))
        except Mistake as mistake:
            report.add(mistake, step.piece.line)
            numbers[name] = Number(1)


def _most_slots(line: Line) -> int:
    return max(times_of(line[0])) if len(line) == 1 and isinstance(line[0], Reference) else 1


def _check_room(piece: Piece, most: int) -> None:
    if most > len(piece.blanks):
        message = f"{quoted(piece.label)} has room for {len(piece.blanks)}, and can roll {most}"
        raise Mistake(message, "make it larger, or roll less", code="roll-exceeds-room")


def _check_reference(reference: Reference, book: BookTables) -> None:
    if reference.table in book.tables:
        entries = len(chances(book.tables[reference.table], Throw.of(reference)))
        if reference.no_repeats and (wanted := max(times_of(reference))) > entries:
            message = f"`{reference.table}` cannot give {wanted} different entries"
            raise Mistake(
                message,
                f"it has {entries}; roll fewer times, or allow repeats",
                code="too-few-entries",
            )

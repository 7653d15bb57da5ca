"""The `roll` of each piece -> a generator."""

import re
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter

from rollpress.dice.parser import parse
from rollpress.dice.syntax import Name, has_dice, names_used, substitute
from rollpress.kinds.kind import BookTables
from rollpress.kinds.sheet.generator import Generator, Line, Part, RolledColumn, RollStep, Sum
from rollpress.kinds.sheet.model import TICKED, Piece, folded
from rollpress.model.problem import Mistake, Report, did_you_mean, quoted
from rollpress.model.script import InlineDice, Reference
from rollpress.regex import regex
from rollpress.tables.references.scripts import script_of
from rollpress.text.plain import plain

BRACES = regex(r"(?<!\\)\{([^{}]+)\}")
BRACES_IN_REFERENCE = regex(r"\[\[[^\]]*\{[^\]]*\]\]")


def read_generator(
    top: Piece, params: Mapping[str, str], book: BookTables, report: Report
) -> Generator:
    if not any(piece.roll for piece in top.leaves()):
        return Generator()
    rolled = {f"_{n}": p for n, p in enumerate(top.leaves()) if p.roll or p.start}
    reader = _Reader(rolled, params, book, report)
    steps = {}
    for name, piece in rolled.items():
        try:
            lines = tuple(reader.line(text, piece) for text in piece.roll or (piece.start,))
            steps[name] = RollStep(
                name, piece, lines, reader.cell(name, piece.show) if piece.show else None
            )
        except Mistake as mistake:
            report.add(mistake, piece.line)
    if len(steps) < len(rolled):
        return Generator()
    try:
        TopologicalSorter({name: step.uses for name, step in steps.items()}).prepare()
    except CycleError as error:
        circle = [rolled[name] for name in error.args[1]]
        message = "these rolls use each other: " + " -> ".join(piece.label for piece in circle)
        report.error(circle[0].line, message, "break the circle", code="circular-definition")
        return Generator()

    order: dict[str, RollStep] = {}
    while waiting := [step for step in steps.values() if step.name not in order]:
        step = next(step for step in waiting if order.keys() >= set(step.uses))
        order[step.name] = step
    return Generator(tuple(order.values()))


class _Reader:
    def __init__(
        self,
        rolled: Mapping[str, Piece],
        params: Mapping[str, str],
        book: BookTables,
        report: Report,
    ) -> None:
        self.rolled, self.book, self.report = rolled, book, report
        self.params = {name: parse(text) for name, text in params.items()}
        self.names = {_as_name(p.label): name for name, p in [*rolled.items()][::-1] if p.label}
        longest_first = sorted((p.label for p in rolled.values() if p.label), key=len, reverse=True)
        labels = "|".join(re.escape(label).replace(r"\ ", "[ _]+") for label in longest_first)
        self.labels = re.compile(rf"(?<!\w)(?:{labels or '(?!)'})(?![\w(])", re.IGNORECASE)

    def sum(self, typed: str) -> Sum:
        """A piece's label stands for its value, unless a param is spelt just so."""

        def name(found: re.Match[str]) -> str:
            return found[0] if found[0] in self.params else self.names.get(_as_name(found[0]), "")

        expression = substitute(parse(self.labels.sub(name, typed)), self.params)
        for unknown in sorted(names_used(expression) - set(self.names.values())):
            message = f"{quoted(typed)} uses `{unknown}`, which is no piece with a `roll`"
            raise Mistake(message, did_you_mean(unknown, self.names), code="unknown-name")
        return Sum(typed, expression)

    def cell(self, name: str, heading: str) -> RolledColumn:
        piece = self.rolled[name]
        # Any fault in its roll is reported with its own step.
        script = script_of("".join(piece.roll), None, self.book.directory, Report(self.report.file))
        if len(script) != 1 or not isinstance(script[0], Reference):
            message = f"{quoted(piece.label)} has no columns, as it is not rolled on one table"
            raise Mistake(
                message,
                'give it a roll such as `"[[people]]"`, and nothing else',
                code="unknown-column",
            )
        table = self.book.directory.ids[script[0].table]
        headings = [folded(plain(column)) for column in table.columns]
        if folded(heading) not in headings:
            message = f"the table `{table.id}` has no column {quoted(heading)}"
            raise Mistake(
                message, did_you_mean(heading, filter(None, headings)), code="unknown-column"
            )
        place = headings.index(folded(heading))
        return RolledColumn(name, place, piece.label, plain(table.columns[place]))

    def line(self, text: str, piece: Piece) -> Line:
        try:
            whole = self.sum(text)
            if piece.kind in ("stat", *TICKED) or _is_sum(whole):
                return (whole,)
        except Mistake:
            if piece.kind in TICKED or (piece.kind == "stat" and not re.search(r"\[\[|\{", text)):
                raise
        if found := BRACES_IN_REFERENCE.search(text):
            message = f"{quoted(found[0])} cannot use another piece's value"
            raise Mistake(
                message, "give it a number or dice, as in `[[gear, d4 times]]`", code="bad-roll"
            )
        if piece.kind == "field" and text in self.book.tables:
            hint = f'to roll on that table, write `roll: "[[{text}]]"`'
            self.report.warning(
                piece.line, f"this writes the word {quoted(text)} itself", hint, code="literal-word"
            )
        parts: list[Part] = []
        for place, run in enumerate(BRACES.split(text)):
            if place % 2 and "|" in run:
                hint = "put the options in a table, and write its name as in `[[names]]`"
                raise Mistake("only a table's entry can pick between words", hint, code="bad-roll")
            if place % 2:
                label, _, heading = run.rpartition(".")
                other = self.names.get(_as_name(label))
                parts.append(self.cell(other, heading) if other else self.sum(run.strip()))
                continue
            for part in script_of(run, piece.line, self.book.directory, self.report):
                if isinstance(part, InlineDice):
                    parts.append(Sum(part.typed, parse(part.expression)))
                elif isinstance(part, str | Reference):  # Only a table's entry has more kinds.
                    parts.append(part)
        return tuple(parts)


def _is_sum(roll: Sum) -> bool:
    """On a writing line, `Coin`, `3-4` and a word that happens to be a label are only words."""
    if names_used(roll.expression):
        return not isinstance(roll.expression, Name)
    return has_dice(roll.expression) and not roll.typed.isalpha()


def _as_name(label: str) -> str:
    return folded(label.replace("_", " "))

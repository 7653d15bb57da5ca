"""Checks on the names and the texts of a whole file."""

import re
from collections.abc import Container, Iterator

from rollpress.dice.other_readings import other_readings
from rollpress.engine.readers.steps import check_name
from rollpress.engine.steps import Assign, Choose, If, RepeatStep, WrittenRules, every_step
from rollpress.model.problem import Mistake, Report, did_you_mean


def check_names(game: WrittenRules, report: Report, seasons: Container[str] = ()) -> None:
    """`seasons` are params to the engine, but not to the author."""

    def refuse(line: int | None, name: str, message: str, hint: str) -> None:
        what, hint = (
            ("season", "give the stat another name") if name in seasons else ("param", hint)
        )
        report.error(line, message.format(name, what), hint, code="name-clash")

    for key, names in (("params", game.params), ("state", game.state)):
        for name in names:
            try:
                check_name(name)
            except Mistake as mistake:
                report.add(mistake, game.lines[key, name])
    for name in game.state:
        if name in game.params:
            hint = f"rename one of them, as in `{name}_left: {name}`"
            refuse(game.lines["state", name], name, "`{}` is already a {}", hint)
    for step in every_step(game.turn):
        if isinstance(step, Assign) and step.name in game.params.keys() - game.state.keys():
            hint = "for a value that changes, use a variable in `state`"
            refuse(step.line, step.name, "`{}` is a {}, so a step cannot change it", hint)


def _texts(game: WrittenRules) -> Iterator[tuple[str, int | None]]:
    """Every expression, with its line."""
    for step in every_step(game.turn):
        match step:
            case Assign(_, _, text) | If(text) | RepeatStep(text):
                yield text, step.line
            case Choose(options):
                yield from ((option.condition, option.line) for option in options)
    for key, texts in (("params", game.params), ("state", game.state)):
        yield from ((text, game.lines.get((key, name))) for name, text in texts.items())
    for key, sets in (("variants", game.variants), ("players", game.players)):
        for owner, texts in sets.items():
            yield from ((text, game.lines.get((key, owner, name))) for name, text in texts.items())


def warn_of_unread_names(game: WrittenRules, report: Report) -> None:
    """A slip in the name before `=` would otherwise make a new name, and change nothing."""
    read = {*re.findall(r"\w+", " ".join(text for text, _ in _texts(game))), *game.state}
    for step in every_step(game.turn):
        if isinstance(step, Assign) and step.name not in read and "draw(" not in step.expression:
            message = f"`{step.name}` is never read, and is not in `state`, so this does nothing"
            report.warning(
                step.line, message, did_you_mean(step.name, game.state), code="unused-variable"
            )


def note_other_readings(game: WrittenRules, report: Report) -> None:
    for text, line in _texts(game):
        for note in other_readings(text):
            report.note(line, note, code="other-reading")

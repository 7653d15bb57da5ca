"""Checks on the names and the texts of a whole file."""

import re
from collections.abc import Container

from rollpress.dice.other_readings import other_readings
from rollpress.engine.readers.steps import check_name
from rollpress.engine.steps import (
    Assign,
    WrittenRules,
    every_step,
    every_text,
)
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
    steps = (step for step in every_step(game.turn) if isinstance(step, Assign))
    variables = {*game.state, *(step.name for step in steps)}
    for place, name in enumerate(game.hidden):
        if name not in variables:
            message = f"`{name}` is not a variable, so it cannot be hidden"
            line, hint = game.lines["hidden", place], did_you_mean(name, variables)
            report.error(line, message, hint, code="unknown-variable")
    for name in game.state:
        if name in game.params:
            hint = f"rename one of them, as in `{name}_left: {name}`"
            refuse(game.lines["state", name], name, "`{}` is already a {}", hint)
    for step in every_step(game.turn):
        if isinstance(step, Assign) and step.name in game.params.keys() - game.state.keys():
            hint = "for a value that changes, use a variable in `state`"
            refuse(step.line, step.name, "`{}` is a {}, so a step cannot change it", hint)
        elif isinstance(step, Assign) and step.name in game.dice:
            refuse(step.line, step.name, "`{}` is a die", "give what it rolls another name")


def warn_of_unread_names(game: WrittenRules, report: Report) -> None:
    """A slip in the name before `=` would otherwise make a new name, and change nothing."""
    if game.hidden:
        return  # A name that only the player reads is a clue.
    read = {*re.findall(r"\w+", " ".join(text for text, _ in every_text(game))), *game.state}
    for step in every_step(game.turn):
        if isinstance(step, Assign) and step.name not in read and "draw(" not in step.expression:
            message = f"`{step.name}` is never read, and is not in `state`, so this does nothing"
            report.warning(
                step.line, message, did_you_mean(step.name, game.state), code="unused-variable"
            )


def note_other_readings(game: WrittenRules, report: Report) -> None:
    for text, line in every_text(game):
        for note in other_readings(text):
            report.note(line, note, code="other-reading")

"""Results go to stdout; progress and problems go to stderr."""

import json
from collections.abc import Iterable
from typing import Annotated, NoReturn

import typer

from rollpress.model.problem import Problem

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]

COLOURS = {"error": "red", "warning": "yellow", "note": None}


def print_json(value: object) -> None:
    # ASCII, so that it survives a console of any encoding.
    typer.echo(json.dumps(value))


def report(problems: Iterable[Problem]) -> None:
    for problem in problems:
        typer.secho(str(problem), fg=COLOURS[problem.severity], err=True)


def fail(problems: Iterable[Problem]) -> NoReturn:
    report(problems)
    raise typer.Exit(1)

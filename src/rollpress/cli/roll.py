"""`rollpress roll`."""

from pathlib import Path
from typing import Annotated

import typer

from rollpress.cli.terminal import AsJson, fail, print_json
from rollpress.model.problem import Mistake, did_you_mean, has_errors

MOST_TIMES = 100_000

ProjectOption = Annotated[
    Path, typer.Option(metavar="DIR", help="The project's folder.", exists=True, file_okay=False)
]


def roll(
    table: Annotated[str, typer.Argument(metavar="TABLE", help="The table's id or title.")],
    project: ProjectOption = Path(),
    times: Annotated[int, typer.Option(min=1, max=MOST_TIMES, help="How many rolls.")] = 1,
    no_repeats: Annotated[bool, typer.Option("--no-repeats", help="Give no entry twice.")] = False,
    modifier: Annotated[int, typer.Option(help="Add this to the table's own roll.")] = 0,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same rolls.")] = None,
    as_json: AsJson = False,
) -> None:
    """Roll on a table, following its references and inline dice."""
    from rollpress.compose.chains import Throw
    from rollpress.compose.references import Directory
    from rollpress.compose.rolling import Roller
    from rollpress.publish.prepare import prepare_tables
    from rollpress.render.standalone import Standalone

    book, problems = prepare_tables(project)
    if has_errors(problems):
        fail(problem for problem in problems if problem.severity == "error")
    tables = {section.id: section for section in book.tables}
    rolled = [section.table for section in book.tables if section.table.random]
    place = str(project)
    try:
        found = Directory(rolled).find(table, "")
        if found is None:
            hint = did_you_mean(table, (each.id for each in rolled))
            raise Mistake(f"there is no table `{table}` to roll on", hint)
        place = found.file
        results = Roller(tables, seed).roll(Throw(found.id, modifier), times, no_repeats)
    except Mistake as mistake:
        fail([mistake.at(place)])
    text = Standalone(book)
    rows = [[text.plain(cell, tables[found.id]) for cell in cells] for cells in results]
    if as_json:
        print_json([{"text": " | ".join(cells), "cells": cells} for cells in rows])
    else:
        typer.echo("\n".join(" | ".join(cells) for cells in rows))

"""`rollpress export`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from rollpress.cli.roll import ProjectOption
from rollpress.cli.terminal import fail, report
from rollpress.model.problem import has_errors


class Format(StrEnum):
    foundry = "foundry"
    roll20 = "roll20"
    obsidian = "obsidian"
    csv = "csv"


def export(
    format: Annotated[
        Format,
        typer.Argument(
            metavar="FORMAT", case_sensitive=False, help="foundry, roll20, obsidian or csv."
        ),
    ],
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Where to write, a file for each table.")
    ],
    project: ProjectOption = Path(),
) -> None:
    """Write the tables for a virtual tabletop or a spreadsheet."""
    from rollpress.compose.wording import counted
    from rollpress.publish.export import export

    names, problems = export(project, format.value, out)
    if has_errors(problems):
        fail(problems)
    report(problems)
    typer.echo(f"Wrote {counted(len(names), 'table', 'tables')} to {out}")

"""`rollpress init`."""

from pathlib import Path
from typing import Annotated

import typer

from rollpress.cli.terminal import fail
from rollpress.model.problem import Stopped


def init(folder: Annotated[Path, typer.Argument(metavar="DIR", help="The new folder.")]) -> None:
    """Make a small starter project."""
    from rollpress.publish.init import start_project

    try:
        names = start_project(folder)
    except Stopped as stop:
        fail([stop.problem])
    for name in names:
        typer.echo(f"  {folder / name}")
    typer.echo(f'Next: rollpress build "{folder}"')
